//! Credits each event of a battle to the unit and the move behind it.

use super::{Entry, Fall, Manner, Recap, Source};
use crate::battle::{Battle, Event, Harm, MoveRef, Seat, Side, Sink, Skip, Status, Trigger};
use crate::effect::Trait;

pub(super) struct Scorer {
    recap: Recap,
    /// Whoever last acted, or whose damage over time or signature last took effect.
    actor: Option<(Seat, String)>,
    /// Who dealt the latest damage, and with what.
    last_blow: Option<(Seat, String)>,
    /// Every debuff with damage over time that has landed, and on whom, the newest last.
    dots: Vec<(Seat, Status)>,
}

impl Scorer {
    pub fn open(battle: &Battle) -> Self {
        let recap = Recap {
            lineup: battle.lineup().clone(),
            rounds: 0,
            winner: None,
            hp: Seat::ALL.map(|seat| battle.hp(seat)),
            hp_left: [1.0; 2],
            entries: Vec::new(),
            falls: Vec::new(),
            triggers: Vec::new(),
            turns_bound: [0; 6],
        };
        Self { recap, actor: None, last_blow: None, dots: Vec::new() }
    }

    pub fn end_round(&mut self) {
        self.recap.rounds += 1;
    }

    pub fn close(self, battle: &Battle) -> Recap {
        Recap { winner: battle.outcome(), hp_left: Side::ALL.map(|side| battle.hp_left(side)), ..self.recap }
    }

    fn move_name(&self, used: MoveRef) -> String {
        self.recap.lineup.move_name(used).to_owned()
    }

    fn source_of(&self, seat: Seat, by: Seat, harm: Harm) -> Source {
        let acting = || self.actor.as_ref().map(|(_, name)| name.clone()).unwrap_or_default();
        let (name, manner) = match harm {
            Harm::Hit { weak: true } => (acting(), Manner::Anti),
            Harm::Hit { weak: false } | Harm::Strip => (acting(), Manner::Plain),
            Harm::Tick(kind) => (self.dot_name(seat, by, kind), Manner::OverTime),
            Harm::Thorns => ("Thorns".to_owned(), Manner::Retaliation),
            Harm::Counter => ("Counter".to_owned(), Manner::Retaliation),
            Harm::Recoil => ("Recoil".to_owned(), Manner::Plain),
        };
        Source { name, manner }
    }

    fn dot_name(&self, seat: Seat, by: Seat, kind: Trait) -> String {
        let cause = self
            .dots
            .iter()
            .rfind(|(bearer, dot)| (*bearer, dot.caster) == (seat, by) && dot.traits.has(kind));
        cause.map_or_else(|| kind.to_string(), |(_, dot)| format!("{} ({kind})", self.move_name(dot.origin)))
    }

    fn credit(&mut self, user: Seat, source: Source, target: Seat, hp: u32) {
        let before = std::mem::replace(&mut self.recap.hp[target.index()], hp);
        let (damage, healing) = (before.saturating_sub(hp), hp.saturating_sub(before));
        self.recap.entries.push(Entry { user, source, target, damage, healing });
    }
}

impl Sink for Scorer {
    fn emit(&mut self, event: Event) {
        match event {
            Event::Acted { user, used, .. } | Event::Echoed { user, used } => {
                self.actor = Some((user, self.move_name(used)));
            }
            Event::Skipped { seat, cause: Skip::Bound } => self.recap.turns_bound[seat.index()] += 1,
            Event::StatusGained { seat, status } if status.traits.has_dot() => self.dots.push((seat, status)),
            Event::Damaged { seat, by, harm, hp, .. } => {
                let source = self.source_of(seat, by, harm);
                self.last_blow = Some((by, source.name.clone()));
                if source.manner == Manner::OverTime {
                    self.actor.clone_from(&self.last_blow);
                }
                self.credit(by, source, seat, hp);
            }
            Event::Healed { seat, hp, .. } => {
                // A unit that heals during a foe's action is mending as it is hit.
                let healer = self.actor.clone().filter(|(healer, _)| healer.side() == seat.side());
                let (healer, name) = healer.unwrap_or_else(|| (seat, "Mending".to_owned()));
                self.credit(healer, Source { name, manner: Manner::Plain }, seat, hp);
            }
            Event::Downed { seat } => {
                let round = self.recap.rounds + 1;
                self.recap.falls.extend(self.last_blow.clone().map(|(by, to)| Fall { seat, round, by, to }));
            }
            Event::Revived { seat, hp } => self.recap.hp[seat.index()] = hp,
            Event::Signature { boss, trigger } => {
                if trigger == Trigger::Purged {
                    self.actor =
                        self.recap.lineup.fighter(boss).signature.clone().map(|(title, _)| (boss, title));
                }
                self.recap.triggers.push(trigger);
            }
            _ => {}
        }
    }
}
