//! The main cause of a defeat.

use super::{Manner, Recap};
use crate::battle::{Seat, Side, Trigger};
use crate::effect::Signature;

/// Foes with this share of their HP left were never in danger.
const OUTMATCHED: f64 = 0.65;
/// Foes with no more than this share left had nearly fallen.
const NARROW: f64 = 0.12;
/// One manner of damage, or being bound, is to blame from this share on.
const TO_BLAME: f64 = 0.3;
/// A unit that falls within this share of the rounds was lost early.
const EARLY: f64 = 0.4;

/// Shares are of the damage that the losers took, unless they say otherwise.
#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    /// It was given up, forfeited or called off.
    Unfinished,
    /// The boss's signature was at work and was not overcome.
    Signature,
    OutOfRounds,
    Narrow,
    Bound {
        turns: u32,
    },
    Anti {
        share: f64,
    },
    OverTime {
        share: f64,
    },
    Retaliation {
        share: f64,
    },
    /// As a share of the damage that the losers dealt.
    Healing {
        healer: Seat,
        share: f64,
    },
    Outmatched,
    /// The index of that fall.
    EarlyFall(usize),
    Move {
        user: Seat,
        name: String,
        share: f64,
    },
}

impl Recap {
    /// Why that side lost: the first of the [`Cause`]s that holds.
    pub fn cause(&self, losers: Side) -> Cause {
        let foes = losers.other();
        let suffered = || self.entries.iter().filter(|entry| entry.target.side() == losers);
        let taken: f64 = suffered().map(|entry| f64::from(entry.damage)).sum();
        let share_of = |manner| {
            let of_manner = suffered().filter(|entry| entry.source.manner == manner);
            Some(of_manner.map(|entry| f64::from(entry.damage)).sum::<f64>() / taken)
                .filter(|&share| share >= TO_BLAME)
        };
        let bound: u32 = losers.seats().map(|seat| self.turns_bound[seat.index()]).iter().sum();
        let first_fall = self.falls.iter().position(|fall| fall.seat.side() == losers);
        let causes = [
            self.winner.is_none().then_some(Cause::Unfinished),
            self.signature_held(foes).then_some(Cause::Signature),
            (self.hp_left(losers) > 0.0).then_some(Cause::OutOfRounds),
            (self.hp_left(foes) <= NARROW).then_some(Cause::Narrow),
            (f64::from(bound) >= TO_BLAME * 3.0 * f64::from(self.rounds))
                .then_some(Cause::Bound { turns: bound }),
            share_of(Manner::Anti).map(|share| Cause::Anti { share }),
            share_of(Manner::OverTime).map(|share| Cause::OverTime { share }),
            share_of(Manner::Retaliation).map(|share| Cause::Retaliation { share }),
            self.healing(foes),
            (self.hp_left(foes) >= OUTMATCHED).then_some(Cause::Outmatched),
            first_fall
                .filter(|&fall| f64::from(self.falls[fall].round) <= EARLY * f64::from(self.rounds))
                .map(Cause::EarlyFall),
        ];
        let heaviest = || {
            let total = self.totals(|entry| entry.target.side() == losers).into_iter().next()?;
            Some(Cause::Move { user: total.user, name: total.name, share: f64::from(total.damage) / taken })
        };
        causes.into_iter().flatten().next().or_else(heaviest).unwrap_or(Cause::Outmatched)
    }

    fn signature_held(&self, side: Side) -> bool {
        let times =
            |wanted: fn(&Trigger) -> bool| self.triggers.iter().filter(|trigger| wanted(trigger)).count();
        match self.lineup.fighter(side.leader()).signature {
            Some((_, Signature::Layers { .. })) => !self.triggers.contains(&Trigger::LayersBroken),
            Some((_, Signature::Undying)) => !self.triggers.contains(&Trigger::MadeMortal),
            Some((_, Signature::Rebirth(_))) => self.triggers.contains(&Trigger::Reborn),
            Some((_, Signature::Threshold(_))) => {
                times(|trigger| *trigger == Trigger::Ignored) >= self.rounds as usize
            }
            Some(_) => {
                times(|trigger| {
                    matches!(
                        trigger,
                        Trigger::Reinforced
                            | Trigger::Neglected
                            | Trigger::Purged
                            | Trigger::Inherited { .. }
                    )
                }) > 1
            }
            None => false,
        }
    }

    fn healing(&self, side: Side) -> Option<Cause> {
        let own = || self.entries.iter().filter(|entry| entry.target.side() == side);
        let healed_by = |seat| {
            own().filter(|entry| entry.user == seat).map(|entry| f64::from(entry.healing)).sum::<f64>()
        };
        let share = side.seats().map(healed_by).iter().sum::<f64>()
            / own().map(|entry| f64::from(entry.damage)).sum::<f64>();
        let healer =
            side.seats().into_iter().max_by(|&one, &other| healed_by(one).total_cmp(&healed_by(other)))?;
        (share >= TO_BLAME).then_some(Cause::Healing { healer, share })
    }

    /// A headline, and what happened and might be done about it.
    pub fn explain(&self, losers: Side) -> (String, String) {
        let name = |seat: Seat| &self.lineup.fighter(seat).name;
        let percent = |share: f64| format!("{:.0}%", (100.0 * share).max(1.0));
        let left = percent(self.hp_left(losers.other()));
        match self.cause(losers) {
            Cause::Unfinished => {
                ("It was not fought to the end".into(), format!("The foes had {left} of their HP left."))
            }
            Cause::Signature => {
                let boss = self.lineup.fighter(losers.other().leader());
                let signature = boss
                    .signature
                    .as_ref()
                    .map(|(title, rule)| (format!("{title} decided it"), rule.describe()));
                signature.unwrap_or_default()
            }
            Cause::OutOfRounds => (
                "The rounds ran out".into(),
                format!(
                    "After {} rounds the foes still had {left} of their HP. You need more damage.",
                    self.rounds
                ),
            ),
            Cause::Narrow => (
                "It was close".into(),
                format!("The foes had only {left} of their HP left. A little more of anything would do."),
            ),
            Cause::Bound { turns } => (
                "Your party was bound".into(),
                format!("It lost {turns} turns. Bring a cleanse, or fell the binder first."),
            ),
            Cause::Anti { share } => (
                "They struck at your weakness".into(),
                format!(
                    "Their Anti moves dealt {} of the damage. Bring creatures of other types.",
                    percent(share)
                ),
            ),
            Cause::OverTime { share } => (
                "Damage over time wore you down".into(),
                format!(
                    "It dealt {} of the damage, and Defense does not stop it. Bring a cleanse or a heal.",
                    percent(share)
                ),
            ),
            Cause::Retaliation { share } => (
                "Your own blows came back".into(),
                format!(
                    "Thorns and counters dealt {} of the damage. Strip them, or strike elsewhere while they last.",
                    percent(share)
                ),
            ),
            Cause::Healing { healer, share } => (
                format!("{} kept them standing", name(healer)),
                format!(
                    "The foes healed {} of the damage that you dealt. Fell the healer first.",
                    percent(share)
                ),
            ),
            Cause::Outmatched => (
                "You were outmatched".into(),
                format!("The foes kept {left} of their HP. You need better gear or more levels."),
            ),
            Cause::EarlyFall(index) => {
                let fall = &self.falls[index];
                let detail = format!(
                    "{}'s {} felled it in round {} of {}, and the rest fought short-handed.",
                    name(fall.by),
                    fall.to,
                    fall.round,
                    self.rounds
                );
                (format!("{} fell early", name(fall.seat)), detail)
            }
            Cause::Move { user, name: used, share } => (
                format!("{}'s {used} hurt most", name(user)),
                format!(
                    "It dealt {} of the damage, and the foes ended with {left} of their HP.",
                    percent(share)
                ),
            ),
        }
    }
}
