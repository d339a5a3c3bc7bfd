//! Raising an item or a class soul by one grade.

use serde::{Deserialize, Serialize};

use super::{Fitting, Price, Refit};
use crate::account::{Item, Place};
use crate::codex::{Base, GradingStep};
use crate::refusal::{GearError, Refusal};
use crate::situation::Situation;
use crate::units::{ClassId, Grade, System, Uid};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gradable {
    Item(Uid),
    Class(ClassId),
}

/// The terms of one attempt, whether or not it can be paid for.
#[derive(Debug, Clone, PartialEq)]
pub struct Quote {
    pub into: Grade,
    pub chance: f64,
    pub price: Price,
    /// What a success would change.
    pub fitting: Fitting,
}

impl GradingStep {
    /// What one attempt costs for an item of that base.
    pub fn price(&self, base: &Base) -> Price {
        let prices = if base.category.is_stone() { self.stones } else { self.gear };
        Price::of(base.category.material(), prices[base.tier.index()])
    }
}

impl Gradable {
    pub fn quote(self, situation: Situation) -> Result<Quote, Refusal> {
        let grading = &situation.codex.grading;
        let mut refit = Refit::new(situation.codex, situation.account);
        let (step, price) = match self {
            Self::Item(uid) => {
                let (item, base, place) = refit.item(uid)?;
                if base.category.is_stone() {
                    situation.require_open(System::Grading)?;
                }
                GearError::NotInBag.unless(!matches!(place, Place::Held { .. }))?;
                GearError::ScrollApplied.unless(item.enchantment.is_none())?;
                let step = grading.step_from(item.grade).ok_or(GearError::TopGrade)?;
                refit.rewrite(uid, Item { grade: step.into, ..item });
                (step, step.price(base))
            }
            Self::Class(class) => {
                situation.require_open(System::Souls)?;
                let soul = refit.hero.classes.get_mut(&class).ok_or(GearError::ClassNotOwned)?;
                let (step, bundle) = grading
                    .step_from(soul.grade)
                    .zip(grading.bundle_from(soul.grade))
                    .ok_or(GearError::TopGrade)?;
                soul.grade = step.into;
                (step, Price(bundle.into()))
            }
        };
        Ok(Quote { into: step.into, chance: step.chance, price, fitting: refit.judge()? })
    }
}
