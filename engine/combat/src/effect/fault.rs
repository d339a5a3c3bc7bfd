//! Moves whose cells each parse, but do not make sense together.

use std::mem::discriminant;

use super::{Act, Aim, AntiForm, Clause, Condition, Count, Move, StatusSpec, SynergyForm, Verb, Who};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct MoveFault {
    pub part: MovePart,
    pub reason: String,
}

/// The cell to mend.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MovePart {
    Effect,
    Synergy,
    Anti,
}

impl Move {
    pub(super) fn fault(&self) -> Option<MoveFault> {
        let at = |part| move |reason| MoveFault { part, reason };
        let effect = self.effect_fault().map(at(MovePart::Effect));
        effect
            .or_else(|| self.synergy_fault().map(String::from).map(at(MovePart::Synergy)))
            .or_else(|| self.anti_fault().map(String::from).map(at(MovePart::Anti)))
    }

    fn effect_fault(&self) -> Option<String> {
        let clauses = self.effect.clauses();
        if !self.is_attack() && clauses.is_empty() {
            return Some("a move with Power 0 needs an effect".into());
        }
        clauses.iter().enumerate().find_map(|(position, clause)| {
            let flaw = self.clause_flaw(clause, &clauses[..position])?;
            Some(format!("\"{clause}\" {flaw}"))
        })
    }

    fn clause_flaw(&self, clause: &Clause, earlier: &[Clause]) -> Option<&'static str> {
        let single_hit = self.shape().hits == 1;
        match clause {
            _ if single_hit && clause.condition() == Some(Condition::FoeMultiHit) => {
                Some("needs a hits clause")
            }
            Clause::Act(act) if act.who == Who::Ally && self.aim() == Aim::Foe => {
                Some("asks for an ally, but the move is aimed at a foe")
            }
            Clause::Act(act) => {
                let each_hit = act.verb.status().is_some_and(|spec| spec.each_hit);
                (each_hit && !self.is_attack()).then_some("needs a Power above 0 for each-hit")
            }
            _ if !self.is_attack() => Some("needs a Power above 0"),
            Clause::BonusPer { count: Count::Hit, .. } if single_hit => Some("needs a hits clause"),
            Clause::BonusIf { .. } | Clause::BonusPer { .. } => None,
            _ => earlier
                .iter()
                .any(|other| discriminant(other) == discriminant(clause))
                .then_some("repeats an earlier clause"),
        }
    }

    fn synergy_fault(&self) -> Option<&'static str> {
        let synergy = self.synergy.as_ref()?;
        let (works, reason) = match synergy.form() {
            SynergyForm::Also(spec) | SynergyForm::Adds(_, spec) if spec.each_hit => {
                (false, "a Synergy applies once a move, so it cannot be each-hit")
            }
            SynergyForm::Also(also) => (
                !self
                    .buffs()
                    .any(|(act, buff)| act.who == Who::Team && act.condition.is_none() && covers(buff, also)),
                "the move's team buff is already as strong, and the two do not add up: write \"instead\" with \
                 a stronger figure, or another trait",
            ),
            SynergyForm::Instead { .. } => (
                self.buffs().any(|(_, buff)| synergy.improve(*buff) != *buff),
                "\"instead\" needs a buff in the move with that trait, and must be stronger or longer than it",
            ),
            SynergyForm::Heal(_) => (self.heals(), "\"heal\" needs a move that heals"),
            SynergyForm::Adds(..) => (self.is_hostile(), "\"adds\" needs a move that reaches a foe"),
            SynergyForm::Only => (
                self.buffs().any(|(act, _)| act.who != Who::User),
                "\"only\" needs an ally or team buff in the move",
            ),
        };
        (!works).then_some(reason)
    }

    fn anti_fault(&self) -> Option<&'static str> {
        match self.anti?.form() {
            AntiForm::Damage(_) => (!self.is_attack()).then_some("\"damage\" needs a Power above 0"),
            AntiForm::Double => self
                .debuffs()
                .all(|(_, spec)| spec.duration.rounds().is_none())
                .then_some("\"double\" needs a debuff in the move that lasts a number of rounds"),
        }
    }

    fn buffs(&self) -> impl Iterator<Item = (&Act, &StatusSpec)> {
        self.effect.acts().filter_map(|act| match &act.verb {
            Verb::Buff(spec) if !spec.is_burden() => Some((act, spec)),
            _ => None,
        })
    }
}

/// Whether merging `extra` into `buff` would change nothing.
fn covers(buff: &StatusSpec, extra: &StatusSpec) -> bool {
    let mut merged = buff.traits;
    merged.merge(&extra.traits);
    merged == buff.traits && extra.duration <= buff.duration && extra.reprisal.is_none()
}
