//! The combat log: one line for each change.

use super::{Event, Harm, Lineup, Loss, Seat, Skip, Trigger};
use crate::effect::Duration;

impl Event {
    /// Whether the log has told of it already in the same action. A move and its Synergy may each put
    /// on a status of one name, which to a player is one change.
    pub fn repeats(&self, earlier: &[Self], lineup: &Lineup) -> bool {
        let gain = |event: &Self| match event {
            Self::StatusGained { seat, status } => Some((*seat, status.stacks, status.label(lineup))),
            _ => None,
        };
        let Some(gained) = gain(self) else { return false };
        let ends_the_search = |event: &Self| match *event {
            Self::Acted { .. } | Self::Echoed { .. } => true,
            Self::StatusLost { seat, .. } => seat == gained.0,
            _ => false,
        };
        let mut since = earlier.iter().rev().take_while(|event| !ends_the_search(event));
        since.any(|event| gain(event).as_ref() == Some(&gained))
    }

    /// The lines for some events, in order.
    pub fn log(events: &[Self], lineup: &Lineup) -> Vec<String> {
        let news = events.iter().enumerate().filter(|(at, event)| !event.repeats(&events[..*at], lineup));
        news.map(|(_, event)| event.describe(lineup)).collect()
    }

    pub fn describe(&self, lineup: &Lineup) -> String {
        let name = |seat: Seat| &lineup.fighter(seat).name;
        match *self {
            Self::Acted { user, used, target } => {
                let aim =
                    target.filter(|&target| target != user).map(|target| format!(" on {}", name(target)));
                format!("{} uses {}{}.", name(user), lineup.move_name(used), aim.unwrap_or_default())
            }
            Self::Echoed { user, used } => format!("{} echoes {}.", name(user), lineup.move_name(used)),
            Self::Skipped { seat, cause } => match cause {
                Skip::Bound => format!("{} is bound and cannot act.", name(seat)),
                Skip::Waiting => format!("{} has no move ready.", name(seat)),
                Skip::NoTarget => format!("{} finds nobody to strike.", name(seat)),
            },
            Self::Damaged { seat, by, harm, amount, .. } => {
                let source = match harm {
                    Harm::Hit { weak: false } => "damage".into(),
                    Harm::Hit { weak: true } => "damage, struck at its weakness".into(),
                    Harm::Tick(kind) => format!("{kind} damage"),
                    Harm::Thorns => format!("damage from {}'s thorns", name(by)),
                    Harm::Counter => format!("damage from {}'s counter", name(by)),
                    Harm::Recoil => "recoil damage".into(),
                    Harm::Strip => "damage as its buff is torn away".into(),
                };
                format!("{} takes {amount} {source}.", name(seat))
            }
            Self::Healed { seat, amount, .. } => format!("{} recovers {amount} HP.", name(seat)),
            Self::StatusGained { seat, status } => {
                let verb = if status.hostile { "suffers" } else { "gains" };
                let stacks = if status.stacks > 1 { format!(" ×{}", status.stacks) } else { String::new() };
                format!("{} {verb} {}{stacks}.", name(seat), status.label(lineup))
            }
            Self::StatusChanged { seat, status } => {
                let left = match status.left {
                    Duration::Rounds(1) => "until the round ends".into(),
                    Duration::Rounds(rounds) => format!("for {rounds} rounds"),
                    Duration::Battle => "for the battle".into(),
                };
                format!("{} stays on {} {left}.", status.label(lineup), name(seat))
            }
            Self::StatusLost { seat, status, cause } => {
                let fate = match cause {
                    Loss::Expired => "ends",
                    Loss::Spent => "is spent",
                    Loss::Cleansed => "is cleansed",
                    Loss::Stripped => "is stripped",
                    Loss::Stolen => "is stolen",
                    Loss::Transferred => "is passed on",
                };
                format!("{}'s {} {fate}.", name(seat), status.label(lineup))
            }
            Self::Empowered { seat, attack } => {
                format!("{} gains {attack:+} Attack for the battle.", name(seat))
            }
            Self::Survived { seat } => format!("{} holds on at 1 HP.", name(seat)),
            Self::Downed { seat } => format!("{} falls.", name(seat)),
            Self::Revived { seat, hp } => format!("{} rises with {hp} HP.", name(seat)),
            Self::Signature { boss, trigger } => {
                let title = lineup.fighter(boss).signature.as_ref().map_or("Signature", |(title, _)| title);
                format!("{title}: {} {}.", name(boss), trigger.describe(lineup))
            }
            Self::Ended { winner } => format!("{}'s side wins.", name(winner.leader())),
        }
    }
}

impl Trigger {
    /// What follows the boss's name.
    fn describe(self, lineup: &Lineup) -> String {
        match self {
            Self::Reinforced => "calls back a fallen ally".into(),
            Self::ReinforcementsStopped => "can call on nobody any more".into(),
            Self::Ignored => "ignores so light a blow".into(),
            Self::Reborn => "refuses its death".into(),
            Self::Neglected => "grows stronger, left alone".into(),
            Self::LayersBroken => "is laid bare".into(),
            Self::Adapted => "has suffered that once, and shrugs it off".into(),
            Self::Inherited { from } => format!("learns the moves of {}", lineup.fighter(from).name),
            Self::MadeMortal => "and its allies can now die".into(),
            Self::Purged => "purges its foes".into(),
            Self::PurgeCancelled => "staggers, and its next purge is lost".into(),
        }
    }
}
