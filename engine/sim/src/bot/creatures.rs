//! Creatures: hatching, advancing, seating, devouring and breeding.

use std::cmp::Reverse;

use engine::account::{Account, Creature, GearSlot, Kind, PartySlot, Slot};
use engine::advancement;
use engine::breeding::{Pair, best_pair, is_open};
use engine::codex::{Bag, Codex};
use engine::door::{Advance, AttachSoul, Breed, BuyPen, Devour, Dismantle, Hatch, JoinParty};
use engine::gear::{Companion, Loadout};
use engine::refusal::Refusal;
use engine::units::{Currency, PenNumber, System, Uid};

use super::{Backend, Bot};
use crate::best::best;

/// A newcomer must make the party this much stronger to be worth the trouble.
const WORTHWHILE: f64 = 1.002;
/// Creatures kept in the bag in the hope of a better pair.
const BREEDING_STOCK: usize = 6;

/// Where a creature can serve.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Post {
    Party(PartySlot),
    Soul(GearSlot),
}

impl<G: Backend> Bot<'_, G> {
    pub(super) fn tend_creatures(&mut self) -> Result<(), Refusal> {
        for uid in self.in_soul_bag(|kind| matches!(kind, Kind::Egg(_)))? {
            self.attempt(Hatch { uid });
        }
        self.advance_all()?;
        self.fuse()?;
        while let Some((post, heir)) = self.better_creature()?
            && self.appoint(post, heir)?
        {}
        self.feed()?;
        self.advance_all()
    }

    fn in_soul_bag(&self, wanted: impl Fn(&Kind) -> bool) -> Result<Vec<Uid>, Refusal> {
        Ok(self
            .account()?
            .in_bag(Bag::Souls)
            .filter(|thing| wanted(&thing.kind))
            .map(|thing| thing.uid)
            .collect())
    }

    fn advance_all(&mut self) -> Result<(), Refusal> {
        while let Some(&(who, stage)) = advancement::ready(self.codex, self.account()?).first() {
            self.open(Advance { who, stage })?;
        }
        Ok(())
    }

    /// Those who serve take the grade of any better hatchling of their line.
    fn fuse(&mut self) -> Result<(), Refusal> {
        let loadout = self.loadout()?;
        for (fodder, spare) in spares(self.account()?) {
            let mut serving = Post::all().filter_map(|post| post.holder(&loadout));
            let kin = serving.find(|(_, held)| held.form.line == spare.form.line && held.grade < spare.grade);
            if let Some((consumer, _)) = kin {
                self.attempt(Devour::one(consumer, fodder));
            }
        }
        Ok(())
    }

    /// A newcomer is judged as it would be once it has devoured the one whose post it takes.
    fn better_creature(&self) -> Result<Option<(Post, Uid)>, Refusal> {
        let (loadout, foe) = (self.loadout()?, self.opposition);
        let posts = Post::all().filter(|post| matches!(post, Post::Party(_)) || self.is_open(System::Souls));
        let mut options = Vec::new();
        for post in posts {
            let inherited = post.holder(&loadout).filter(|_| self.is_open(System::Devour));
            for (uid, spare) in spares(self.account()?) {
                let heir = grown(self.codex, spare, inherited.map_or(0, |(_, holder)| holder.xp));
                options
                    .extend(post.given(&loadout, uid, heir).map(|trial| (foe.strength(&trial), (post, uid))));
            }
        }
        Ok(best(options, foe.strength(&loadout) * WORTHWHILE))
    }

    fn appoint(&mut self, post: Post, heir: Uid) -> Result<bool, Refusal> {
        let holder = post.holder(&self.loadout()?);
        let seated = match post {
            Post::Party(slot) => self.attempt(JoinParty { slot, creature: heir }),
            Post::Soul(slot) => self.attempt(AttachSoul { slot, creature: heir }),
        };
        if let Some((fodder, _)) = holder.filter(|_| seated) {
            self.attempt(Devour::one(heir, fodder));
        }
        self.advance_all()?;
        Ok(seated)
    }

    /// Consumables and idle XP go to the party's younger creature.
    fn feed(&mut self) -> Result<(), Refusal> {
        let is_food =
            |kind: &Kind| kind.consumable().is_some() || kind.creature().is_some_and(|idle| idle.xp > 0);
        for fodder in self.in_soul_bag(is_food)? {
            let [first, second] = self.loadout()?.party;
            let consumer = if first.creature.xp <= second.creature.xp { first.uid } else { second.uid };
            self.attempt(Devour::one(consumer, fodder));
        }
        Ok(())
    }

    /// Keeps the best pairs breeding, and buys the pens that Ichor can buy.
    pub(super) fn mind_pens(&mut self) -> Result<(), Refusal> {
        let codex = self.codex;
        if !self.is_open(System::Breeding) {
            return Ok(());
        }
        for pen in PenNumber::all() {
            if is_open(codex, self.account()?, pen) {
                if let Some(breed) = better_pair(codex, self.account()?, pen) {
                    self.attempt(breed);
                }
            } else if codex.pen_price(pen).is_some_and(|(currency, _)| currency == Currency::Ichor) {
                self.attempt(BuyPen { pen });
            }
        }
        Ok(())
    }

    pub(super) fn release_spare_creatures(&mut self) -> Result<(), Refusal> {
        let mut spares = spares(self.account()?);
        spares.sort_by_key(|&(uid, creature)| Reverse((creature.grade, uid)));
        // Until then, each may yet be a soul.
        let kept = if self.is_open(System::Souls) { BREEDING_STOCK } else { 2 * GearSlot::COUNT };
        for (uid, _) in spares.into_iter().skip(kept) {
            self.attempt(Dismantle { uid });
        }
        Ok(())
    }
}

impl Post {
    fn all() -> impl Iterator<Item = Self> {
        PartySlot::ALL.map(Self::Party).into_iter().chain(GearSlot::ALL.map(Self::Soul))
    }

    fn holder(self, loadout: &Loadout) -> Option<(Uid, Creature)> {
        match self {
            Self::Party(slot) => {
                Some((loadout.party[slot.index()].uid, loadout.party[slot.index()].creature))
            }
            Self::Soul(slot) => loadout.soul(slot),
        }
    }

    /// The loadout with that creature here, if the rules allow it.
    fn given<'a>(self, loadout: &Loadout<'a>, uid: Uid, creature: Creature) -> Option<Loadout<'a>> {
        let is_peer =
            |other: &Self| *other != self && std::mem::discriminant(other) == std::mem::discriminant(&self);
        let mut peers = Self::all().filter(is_peer).filter_map(|peer| peer.holder(loadout));
        if peers.any(|(_, peer)| peer.form.line == creature.form.line) {
            return None;
        }
        let (codex, mut trial) = (loadout.codex, loadout.clone());
        match self {
            Self::Party(slot) => {
                let (form, level) = (codex.roster.form(creature.form)?, codex.level(creature.xp));
                trial.party[slot.index()] = Companion { uid, creature, form: Some(form), level };
            }
            Self::Soul(slot) => trial.pieces[Slot::Gear(slot).index()].as_mut()?.soul = Some((uid, creature)),
        }
        Some(trial)
    }
}

fn spares(account: &Account) -> Vec<(Uid, Creature)> {
    account.in_bag(Bag::Souls).filter_map(|thing| Some((thing.uid, *thing.kind.creature()?))).collect()
}

/// The creature with that much more XP, at the stage that it would then have earned.
fn grown(codex: &Codex, mut creature: Creature, xp: u32) -> Creature {
    creature.xp = creature.xp.saturating_add(xp);
    if let Some(line) = codex.roster.line(creature.form.line) {
        creature.form.stage = creature.form.stage.max(line.form_at(codex.level(creature.xp)).stage);
    }
    creature
}

/// A new pair loses the pen's bar, so it must be of a higher grade.
fn better_pair(codex: &Codex, account: &Account, pen: PenNumber) -> Option<Breed> {
    let [male, female] = best_pair(codex, account, pen)?;
    let pair = Pair::of(codex, account.creature(male)?, account.creature(female)?).ok()?;
    let seated = Pair::in_pen(codex, account, pen);
    seated.is_none_or(|seated| seated.grade < pair.grade).then_some(Breed { pen, male, female })
}
