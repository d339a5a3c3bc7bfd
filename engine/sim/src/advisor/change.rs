//! One thing that Advice can change, tried on a copy of the account. None destroys or spends anything.

use engine::account::{Account, GearSlot, Kind, PartySlot, Place, Slot};
use engine::advancement::next_stage;
use engine::battle::{Targeting, UltimateTiming};
use engine::codex::Codex;
use engine::door::Advance;
use engine::gear::Refit;
use engine::refusal::Refusal;
use engine::tower::Earner;
use engine::units::{System, Uid};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// To the highest stage that it has earned.
    Advance(Earner),
    Seat(PartySlot, Uid),
    /// The slot keeps its soul.
    Wear(Slot, Uid),
    Attach(GearSlot, Uid),
    Detach(Uid),
    Targeting(Targeting),
    Ultimate(UltimateTiming),
    PrioritizeDebuffs(bool),
    PrioritizeBuffs(bool),
}

impl Change {
    /// Answers whether the rules allowed it and it changed anything. If not, the account is as it was.
    pub(super) fn apply(self, codex: &Codex, account: &mut Account) -> bool {
        fn set<T: PartialEq + Copy>(option: &mut T, value: T) -> bool {
            std::mem::replace(option, value) != value
        }
        let orders = &mut account.settings.play.orders;
        match self {
            Self::Targeting(targeting) => set(&mut orders.targeting, targeting),
            Self::Ultimate(timing) => set(&mut orders.ultimate, timing),
            Self::PrioritizeDebuffs(on) => set(&mut orders.prioritize_debuffs, on),
            Self::PrioritizeBuffs(on) => set(&mut orders.prioritize_buffs, on),
            Self::Advance(who) => !advance(codex, account, who).is_empty(),
            Self::Seat(slot, creature) => refit(codex, account, |refit| {
                // A soul must leave its piece first. Any other creature is in none.
                refit.detach(creature).ok();
                refit.seat(slot, creature)
            }),
            Self::Wear(slot, piece) => {
                // Like auto-optimise, it takes no locked piece out of its slot.
                let mut worn = account.things.values().filter(|thing| Slot::at(thing.place).is_some());
                let is_pinned =
                    worn.any(|thing| thing.locked && (thing.uid == piece || thing.place == slot.place()));
                !is_pinned && refit(codex, account, |refit| refit.wear(slot, piece, true))
            }
            Self::Attach(slot, creature) => {
                codex.opens_at(System::Souls) <= account.climb.best
                    && refit(codex, account, |refit| refit.attach(slot, creature))
            }
            Self::Detach(creature) => refit(codex, account, |refit| refit.detach(creature)),
        }
    }

    /// What it would take the place of.
    pub(super) fn displaces(self, account: &Account) -> Option<Uid> {
        let place = match self {
            Self::Seat(slot, _) => Place::Party(slot),
            Self::Wear(slot, _) => slot.place(),
            Self::Attach(slot, _) => Place::Soul(account.worn(slot)?.0),
            _ => return None,
        };
        account.things_at(place).next().map(|thing| thing.uid)
    }
}

/// The account after those of the changes that are allowed.
pub(super) fn apply_all(
    codex: &Codex,
    account: &Account,
    changes: impl IntoIterator<Item = Change>,
) -> Account {
    let mut changed = account.clone();
    changes.into_iter().for_each(|change| _ = change.apply(codex, &mut changed));
    changed
}

/// Claims every stage that is earned, and answers the doors that would.
pub(super) fn advance(codex: &Codex, account: &mut Account, who: Earner) -> Vec<Advance> {
    let claim = || {
        let stage = next_stage(codex, account, who).ok()?;
        match who {
            Earner::Class(class) => account.hero.classes.get_mut(&class)?.stage = stage,
            Earner::Creature(uid) => match &mut account.things.get_mut(&uid)?.kind {
                Kind::Creature(creature) => creature.form.stage = stage,
                _ => return None,
            },
        }
        Some(Advance { who, stage })
    };
    std::iter::from_fn(claim).collect()
}

fn refit(
    codex: &Codex,
    account: &mut Account,
    arrange: impl FnOnce(&mut Refit) -> Result<(), Refusal>,
) -> bool {
    let mut refit = Refit::new(codex, account);
    let Ok(fitting) = arrange(&mut refit).and_then(|()| refit.judge()) else { return false };
    account.things.extend(fitting.changed().map(|thing| (thing.uid, thing.clone())));
    true
}
