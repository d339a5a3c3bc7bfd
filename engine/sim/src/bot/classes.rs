//! How the bot buys and trains a class that no new player can pick.

use engine::account::{Account, GearSlot, PartySlot, Slot};
use engine::codex::{Bag, Codex};
use engine::door::{AttachSoul, BuyClass, Equip, SwitchClass};
use engine::refusal::Refusal;
use engine::units::{ClassId, Currency, Floor, System, Uid};

use super::{Backend, Bot, Plan};

/// The bot starts to save for its class this many floors before classes open.
const SAVING_FLOORS: u8 = 15;
/// A class trains until it is within this many levels of the party's younger creature.
const TRAINED_WITHIN: u8 = 8;
/// It trains on floors this far above its level, where XP comes fastest.
const TRAINING_LEAD: i64 = 15;

/// The planned class if a new player can pick it, and otherwise each starter class in turn by seed.
pub(super) fn first_class(codex: &Codex, plan: &Plan) -> Result<ClassId, Refusal> {
    let planned = codex.class(plan.class).ok_or_else(|| Refusal::not_in_codex(plan.class))?;
    let starters: Vec<_> = codex.classes.iter().filter(|class| class.starters.is_some()).collect();
    let stand_in = starters[(plan.seed.0 % starters.len() as u64) as usize];
    Ok(if planned.starters.is_some() { planned.id } else { stand_in.id })
}

impl<G: Backend> Bot<'_, G> {
    /// What is left of a balance once the price of the planned class is set aside.
    pub(super) fn spendable(&self, account: &Account, currency: Currency) -> u64 {
        let is_saving = !account.hero.classes.contains_key(&self.plan.class)
            && account.climb.best.get() + SAVING_FLOORS >= self.codex.opens_at(System::Classes).get();
        let price = self.codex.class(self.plan.class).map(|class| class.price);
        let saved = price.filter(|&(priced_in, _)| is_saving && priced_in == currency);
        account.wallet.balance(currency).saturating_sub(saved.map_or(0, |(_, amount)| amount.into()))
    }

    /// Buys the planned class as soon as it can, and dresses it as the old one was.
    pub(super) fn take_up_class(&mut self) -> Result<(), Refusal> {
        let class = self.plan.class;
        if self.account()?.hero.class == class {
            return Ok(());
        }
        self.attempt(BuyClass { class });
        let old = self.loadout()?;
        if !self.attempt(SwitchClass { class }) {
            return Ok(());
        }
        for slot in GearSlot::ALL {
            let Some(worn) = old.piece(Slot::Gear(slot)) else { continue };
            let piece = if worn.base.class.is_some() { self.best_weapon(slot)? } else { Some(worn.uid) };
            if let Some(piece) = piece {
                self.attempt(Equip { slot: Slot::Gear(slot), piece, carry_soul: false });
            }
            if let Some((creature, _)) = worn.soul {
                self.attempt(AttachSoul { slot, creature });
            }
        }
        Ok(())
    }

    fn best_weapon(&self, slot: GearSlot) -> Result<Option<Uid>, Refusal> {
        let loadout = self.loadout()?;
        let usable = self.account()?.in_bag(Bag::Inventory).filter_map(|thing| {
            let base = self.codex.catalog.base(thing.kind.item()?.base)?;
            loadout.wear_error(Slot::Gear(slot), base).is_none().then_some((base.tier, thing.uid))
        });
        Ok(usable.max().map(|(_, uid)| uid))
    }

    /// Where to raise a class that lags behind the party, if it does.
    pub(super) fn training_ground(&self) -> Result<Option<Floor>, Refusal> {
        let account = self.account()?;
        let level = self.codex.level(account.hero.soul().xp).get();
        let party = PartySlot::ALL.into_iter().filter_map(|slot| account.party_member(slot));
        let younger = party.map(|(_, creature)| self.codex.level(creature.xp).get()).min();
        let lags = account.hero.classes.len() > 1 && Some(level + TRAINED_WITHIN) < younger;
        Ok(lags.then(|| Floor::clamped(i64::from(level) + TRAINING_LEAD)))
    }
}
