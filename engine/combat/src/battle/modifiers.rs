//! Why an attack is stronger or weaker than its Power says, in words for the combat log.

use super::field::{Field, Scene};
use super::{Seat, Status};
use crate::effect::{Anti, AntiForm, Clause, Count, Move, PassiveKind, Percent, Signature, Trait};

impl Field<'_> {
    /// As the field stands when the attack begins.
    pub fn modifiers(self, user: Seat, used: &Move, target: Seat) -> Vec<String> {
        let mut modifiers = self.move_bonuses(user, used, target);
        modifiers.extend(self.status_modifiers(user, &[Trait::Attack, Trait::NextAttack], |_| true));
        let gained = self.unit(user).gained + self.unit(user).wrath;
        modifiers
            .extend((gained > Percent::ZERO).then(|| format!("Empowered: {} Attack", gained.signed_text())));

        let marks = [Trait::Defense, Trait::Taken, Trait::Exposed, Trait::Shield];
        modifiers.extend(self.status_modifiers(target, &marks, |_| true));
        modifiers.extend(self.status_modifiers(target, &[Trait::Prey], |status| status.caster == user));
        modifiers.extend(self.passive_modifiers(user, used, target));
        if let Some((title, Signature::Layers { taken, .. })) = &self.fighter(target).signature
            && !self.state[target.side()].overcome
        {
            modifiers.push(format!("{title}: only {} gets through", taken.size_text()));
        }
        modifiers
    }

    fn move_bonuses(self, user: Seat, used: &Move, target: Seat) -> Vec<String> {
        let scene = Scene::between(user, target).during(used);
        let own = used.effect.bonuses().iter().filter_map(|clause| match *clause {
            Clause::BonusIf { bonus, condition, .. } if self.holds(condition, scene) => {
                Some(format!("{} {}", bonus.signed_text(), condition.describe("the target")))
            }
            Clause::BonusPer { bonus, count: Count::Hit, .. } => {
                Some(format!("{} per {}", bonus.signed_text(), Count::Hit.describe()))
            }
            Clause::BonusPer { bonus, count, max } => {
                let times = Some(self.count(count, user, target)).filter(|&times| times > 0)?;
                Some(format!("{} for {times} × {}", (bonus * times).min(max).signed_text(), count.describe()))
            }
            _ => None,
        });
        let anti = used.anti.as_ref().filter(|_| self.is_weak_to(target, used)).map(Anti::form);
        let anti = anti.and_then(|form| match form {
            AntiForm::Damage(bonus) => Some(format!("Anti: {}", bonus.signed_text())),
            AntiForm::Double => None,
        });
        own.chain(anti).collect()
    }

    fn status_modifiers(
        self,
        bearer: Seat,
        kinds: &[Trait],
        counts: impl Fn(&Status) -> bool,
    ) -> Vec<String> {
        let statuses = self.unit(bearer).statuses.iter().filter(|status| counts(status));
        let granted = statuses.flat_map(|status| kinds.iter().map(move |&kind| (status, kind)));
        let line = |(status, kind): (&Status, Trait)| {
            let figure = status.percent(kind);
            let effect = match kind {
                Trait::Attack => format!("{} Attack", figure.signed_text()),
                Trait::Defense => format!("{} Defense", figure.signed_text()),
                Trait::Shield => format!("{} shielded", figure.size_text()),
                _ => figure.signed_text(),
            };
            format!("{}: {effect}", status.label(self.lineup))
        };
        granted.filter(|&(status, kind)| status.grants(kind)).map(line).collect()
    }

    fn passive_modifiers(self, user: Seat, used: &Move, target: Seat) -> Vec<String> {
        let kinds = [
            (user, target, PassiveKind::Attack, true),
            (user, target, PassiveKind::Damage, true),
            (user, target, PassiveKind::MultiHit, used.is_multi_hit()),
            (user, target, PassiveKind::Heavy, self.physics().is_heavy(used.cooldown)),
            (target, user, PassiveKind::Defense, true),
            (target, user, PassiveKind::Taken, true),
        ];
        let at_work = kinds
            .into_iter()
            .filter(|&(.., applies)| applies)
            .flat_map(|(bearer, foe, kind, _)| self.passives(Scene::between(bearer, foe).during(used), kind));
        at_work.map(|passive| format!("Soul: {}", passive.describe())).collect()
    }
}
