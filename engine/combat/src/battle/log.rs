//! The combat log: one line for each change.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use super::{Event, Harm, Lineup, Loss, Seat, Side, Sink, Skip, Trigger};
use crate::effect::Duration;

/// A round's events, and what changed the damage of each attack.
#[derive(Debug, Clone, Default)]
pub struct Transcript {
    pub events: Vec<Event>,
    /// By the index of an attack's first hit on a target.
    modifiers: BTreeMap<usize, Vec<String>>,
    /// Those of the attack under way, by the seat that it has yet to hit.
    awaiting_a_hit: [Vec<String>; 6],
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LogLine {
    /// Whose doing it is.
    pub side: Side,
    pub text: String,
    pub modifiers: Vec<String>,
}

impl Sink for Transcript {
    fn emit(&mut self, event: Event) {
        if let Event::Damaged { seat, harm: Harm::Hit { .. }, .. } = event {
            self.modifiers.insert(self.events.len(), std::mem::take(&mut self.awaiting_a_hit[seat.index()]));
        }
        self.events.push(event);
    }

    fn explain(&mut self, target: Seat, modifiers: impl FnOnce() -> Vec<String>) {
        self.awaiting_a_hit[target.index()] = modifiers();
    }
}

/// For events that were kept, whose modifiers were not.
impl From<Vec<Event>> for Transcript {
    fn from(events: Vec<Event>) -> Self {
        Self { events, ..Self::default() }
    }
}

impl Transcript {
    /// Each begins with a unit's move, and holds all that follows from it.
    pub fn actions(&self) -> impl Iterator<Item = Range<usize>> {
        let actions = self.events.chunk_by(|_, next| !matches!(next, Event::Acted { .. }));
        actions.scan(0, |end, action| {
            *end += action.len();
            Some(*end - action.len()..*end)
        })
    }

    /// The line for one event, unless the log has told of it already.
    pub fn line(&self, index: usize, lineup: &Lineup) -> Option<LogLine> {
        let event = self.events.get(index).filter(|event| !event.repeats(&self.events[..index], lineup))?;
        let modifiers = self.modifiers.get(&index).cloned().unwrap_or_default();
        Some(LogLine { side: event.doer(), text: event.describe(lineup), modifiers })
    }

    pub fn lines(&self, lineup: &Lineup) -> Vec<LogLine> {
        (0..self.events.len()).filter_map(|index| self.line(index, lineup)).collect()
    }
}

impl Display for LogLine {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        if self.modifiers.is_empty() { Ok(()) } else { write!(f, " [{}]", self.modifiers.join("; ")) }
    }
}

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

    fn doer(&self) -> Side {
        match *self {
            Self::Acted { user, .. } | Self::Echoed { user, .. } | Self::Damaged { by: user, .. } => {
                user.side()
            }
            Self::StatusGained { status, .. }
            | Self::StatusChanged { status, .. }
            | Self::StatusLost { status, cause: Loss::Expired | Loss::Spent, .. } => status.caster.side(),
            Self::StatusLost { seat, cause: Loss::Stripped | Loss::Stolen, .. } | Self::Downed { seat } => {
                seat.side().other()
            }
            Self::StatusLost { seat, .. }
            | Self::Skipped { seat, .. }
            | Self::Healed { seat, .. }
            | Self::Empowered { seat, .. }
            | Self::Survived { seat }
            | Self::Revived { seat, .. }
            | Self::Signature { boss: seat, .. } => seat.side(),
            Self::Ended { winner } => winner,
        }
    }

    pub fn describe(&self, lineup: &Lineup) -> String {
        let name = |seat: Seat| &lineup.fighter(seat).name;
        let share = |seat: Seat, amount: u32| match f64::from(amount) / f64::from(lineup.fighter(seat).max_hp)
        {
            share if share > 0.0 && share < 0.005 => "<1%".to_owned(),
            share => format!("{:.0}%", 100.0 * share.min(1.0)),
        };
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
                format!("{} takes {amount} {source} ({}).", name(seat), share(seat, amount))
            }
            Self::Healed { seat, amount, .. } => {
                format!("{} recovers {amount} HP ({}).", name(seat), share(seat, amount))
            }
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
