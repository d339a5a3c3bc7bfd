//! A rearrangement of an account, tried out without touching it.
//!
//! Every door that moves gear, stones, souls or the party describes its moves on a [`Refit`]. The
//! rules of the whole (bag room, one of a line) are then judged in one place, and the [`Fitting`]
//! that a preview shows holds the very changes that the commit writes.

use std::collections::{BTreeMap, BTreeSet};

use super::loadout::in_use;
use super::{Loadout, Member, Piece, Rating, Role, Skipped};
use crate::account::{Account, Build, GearSlot, Hero, Item, Kind, PartySlot, Place, Slot, Thing};
use crate::codex::{Bag, Base, Category, Codex};
use crate::draft::Draft;
use crate::refusal::{GearError, Refusal};
use crate::units::{LineId, Uid};

/// A step that is refused changes nothing.
#[derive(Debug, Clone)]
pub struct Refit<'a> {
    pub(super) codex: &'a Codex,
    pub(super) account: &'a Account,
    pub(crate) hero: Hero,
    /// `None` destroys the thing.
    edits: BTreeMap<Uid, Option<Thing>>,
    /// What a build or an optimisation has had to leave out.
    pub skipped: Vec<Skipped>,
}

/// A refit that the rules allow.
#[derive(Debug, Clone, PartialEq)]
pub struct Fitting {
    pub before: Rating,
    pub after: Rating,
    /// What would then be worn.
    pub build: Build,
    pub skipped: Vec<Skipped>,
    hero: Hero,
    edits: BTreeMap<Uid, Option<Thing>>,
}

impl<'a> Refit<'a> {
    pub fn new(codex: &'a Codex, account: &'a Account) -> Self {
        Self { codex, account, hero: account.hero.clone(), edits: BTreeMap::new(), skipped: Vec::new() }
    }

    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        let untouched = self.account.things.values().filter(|thing| !self.edits.contains_key(&thing.uid));
        untouched.chain(self.edits.values().flatten())
    }

    pub fn thing(&self, uid: Uid) -> Result<&Thing, Refusal> {
        let thing = self.edits.get(&uid).map_or_else(|| self.account.things.get(&uid), Option::as_ref);
        thing.ok_or(Refusal::NoSuchThing { uid })
    }

    pub fn item(&self, uid: Uid) -> Result<(Item, &'a Base, Place), Refusal> {
        let thing = self.thing(uid)?;
        let item = *thing.kind.item().ok_or(GearError::WrongKind)?;
        let base = self.codex.catalog.base(item.base).ok_or_else(|| Refusal::not_in_codex(item.base))?;
        Ok((item, base, thing.place))
    }

    pub fn piece(&self, uid: Uid) -> Result<Piece<'a>, Refusal> {
        Ok(Piece::gather(self.codex, self.thing(uid)?, self.things()).ok_or(GearError::WrongKind)?)
    }

    pub fn loadout(&self) -> Result<Loadout<'a>, Refusal> {
        Loadout::assemble(self.codex, &self.hero, &in_use(self.things()))
    }

    pub(super) fn at(&self, place: Place) -> Option<Uid> {
        self.things().find(|thing| thing.place == place).map(|thing| thing.uid)
    }

    pub(super) fn holder(&self, role: Role) -> Option<Uid> {
        self.at(match role {
            Role::Party(slot) => Place::Party(slot),
            Role::Piece(slot) => slot.place(),
            Role::Soul(slot) => Place::Soul(self.at(Place::Worn(slot))?),
        })
    }

    fn creature_place(&self, uid: Uid) -> Result<Place, Refusal> {
        let thing = self.thing(uid)?;
        Ok(thing.kind.creature().map(|_| thing.place).ok_or(GearError::WrongKind)?)
    }

    fn edit(&mut self, uid: Uid, edit: impl FnOnce(&mut Thing)) {
        let Ok(mut thing) = self.thing(uid).cloned() else { return };
        edit(&mut thing);
        if self.account.things.get(&uid) == Some(&thing) {
            self.edits.remove(&uid);
        } else {
            self.edits.insert(uid, Some(thing));
        }
    }

    fn put(&mut self, uid: Uid, place: Place) {
        self.edit(uid, |thing| thing.place = place);
    }

    pub(super) fn rewrite(&mut self, uid: Uid, item: Item) {
        self.edit(uid, |thing| thing.kind = Kind::Item(item));
    }

    /// Sends whatever is in a place back to its bag.
    pub fn vacate(&mut self, place: Place) {
        if let Some(uid) = self.at(place) {
            self.put(uid, Place::Bag);
        }
    }

    /// Puts on a piece from the bag or another slot. The piece that it displaces takes its old
    /// place if it may, and hands over its soul if `carry_soul`.
    pub fn wear(&mut self, slot: Slot, piece: Uid, carry_soul: bool) -> Result<(), Refusal> {
        let (_, base, from) = self.item(piece)?;
        let loadout = self.loadout()?;
        GearError::AlreadyThere.unless(from != slot.place())?;
        if let Some(wear_error) = loadout.wear_error(slot, base) {
            return Err(wear_error.into());
        }
        GearError::NotInBag.unless(from == Place::Bag || Slot::at(from).is_some())?;
        if let Some(displaced) = loadout.piece(slot) {
            let trade = Slot::at(from).filter(|&other| loadout.wear_error(other, displaced.base).is_none());
            self.put(displaced.uid, trade.map_or(Place::Bag, Slot::place));
            if let Some((soul, _)) = displaced.soul.filter(|_| carry_soul) {
                match self.at(Place::Soul(piece)).filter(|_| trade.is_some()) {
                    Some(own) => self.put(own, Place::Soul(displaced.uid)),
                    None => self.vacate(Place::Soul(piece)),
                }
                self.put(soul, Place::Soul(piece));
            }
        }
        self.put(piece, slot.place());
        Ok(())
    }

    /// Seats a creature from the bag or the other party slot, and the two trade places.
    pub fn seat(&mut self, slot: PartySlot, creature: Uid) -> Result<(), Refusal> {
        let (from, to) = (self.creature_place(creature)?, Place::Party(slot));
        GearError::AlreadyThere.unless(from != to)?;
        GearError::NotInBag.unless(matches!(from, Place::Bag | Place::Party(_)))?;
        if let Some(leaver) = self.at(to) {
            self.put(leaver, from);
        }
        self.put(creature, to);
        Ok(())
    }

    /// Attaches a creature from the bag or another piece. The soul that it displaces goes to the bag.
    pub fn attach(&mut self, slot: GearSlot, creature: Uid) -> Result<(), Refusal> {
        let from = self.creature_place(creature)?;
        let to = Place::Soul(self.at(Place::Worn(slot)).ok_or(GearError::NoHost)?);
        GearError::AlreadyThere.unless(from != to)?;
        GearError::NotInBag.unless(matches!(from, Place::Bag | Place::Soul(_)))?;
        self.vacate(to);
        self.put(creature, to);
        Ok(())
    }

    pub fn detach(&mut self, creature: Uid) -> Result<(), Refusal> {
        GearError::NotThere.unless(matches!(self.creature_place(creature)?, Place::Soul(_)))?;
        self.put(creature, Place::Bag);
        Ok(())
    }

    /// Sets a gem, rune or scroll into a free socket, or over the one of its kind that it destroys.
    pub fn set_stone(&mut self, host: Uid, stone: Uid, replacing: Option<Uid>) -> Result<(), Refusal> {
        let (piece, host_place) = (self.piece(host)?, self.thing(host)?.place);
        let (_, base, from) = self.item(stone)?;
        let slot = Slot::at(host_place);
        GearError::WrongKind.unless(base.category.is_stone())?;
        GearError::NotInBag.unless(from == Place::Bag && (host_place == Place::Bag || slot.is_some()))?;
        GearError::TierTooHigh(piece.base.tier).unless(base.tier <= piece.base.tier)?;

        // A spare tag has no creature to test yet.
        let wearer =
            slot.map(Member::wearing).or((piece.base.category != Category::Tag).then_some(Member::Hero));
        let loadout = self.loadout()?;
        if let Some(wear_error) = wearer.and_then(|wearer| loadout.level_error(wearer, base)) {
            return Err(wear_error.into());
        }
        let mut set = piece.stones_of(base.category);
        match replacing {
            Some(old) => {
                GearError::NotThere.unless(set.any(|stone| stone.uid == old))?;
                self.destroy(old);
            }
            None => {
                GearError::NoSocket
                    .unless(set.count() < self.codex.grade(piece.grade).sockets(base.category))?;
            }
        }
        // A set stone has no tile on which to unlock it. Its piece can be locked instead.
        self.edit(stone, |thing| (thing.place, thing.locked) = (Place::Socket(host), false));
        Ok(())
    }

    pub(crate) fn destroy(&mut self, uid: Uid) {
        self.edits.insert(uid, None);
    }

    pub fn is_idle(&self) -> bool {
        self.edits.is_empty() && self.hero == self.account.hero
    }

    /// The rules of the whole.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        let loadout = self.loadout()?;
        let souls = GearSlot::ALL.into_iter().filter_map(|slot| loadout.soul(slot));
        GearError::SoulLineTaken.unless(distinct(souls.map(|(_, creature)| creature.form.line)))?;
        GearError::PartyLineTaken
            .unless(distinct(loadout.party.iter().map(|member| member.creature.form.line)))?;
        Bag::ALL.into_iter().try_for_each(|bag| self.require_room(bag))
    }

    pub fn judge(mut self) -> Result<Fitting, Refusal> {
        self.check()?;
        let (before, after) = (Loadout::of(self.codex, self.account)?, self.loadout()?);
        remember_souls(&mut self.hero, &before, &after);
        Ok(Fitting {
            before: before.rating(),
            after: after.rating(),
            build: after.build(),
            skipped: self.skipped,
            hero: self.hero,
            edits: self.edits,
        })
    }

    fn require_room(&self, bag: Bag) -> Result<(), Refusal> {
        let inside = |thing: &&Thing| thing.place == Place::Bag && thing.kind.bag() == bag;
        let before = self.edits.keys().filter_map(|uid| self.account.things.get(uid)).filter(inside);
        // The slot of an admitted thing is counted in the room already.
        let before = before.filter(|thing| !thing.admitted).count();
        match self.edits.values().flatten().filter(inside).count().saturating_sub(before) {
            0 => Ok(()),
            needed => GearError::require_room(bag, needed, self.account.room(bag)),
        }
    }
}

/// Notes the soul of each slot that is emptied, until the slot is filled again. A class with no such
/// notes of its own takes over those of the class before it.
fn remember_souls(hero: &mut Hero, before: &Loadout, after: &Loadout) {
    let mut former = hero.former_souls.remove(&before.class.id).unwrap_or_default();
    for slot in GearSlot::ALL {
        if after.piece(Slot::Gear(slot)).is_some() {
            former.remove(&slot);
        } else if let Some((soul, _)) = before.soul(slot) {
            former.insert(slot, soul);
        }
    }
    if !former.is_empty() {
        hero.former_souls.entry(after.class.id).or_insert_with(|| former.clone());
        hero.former_souls.insert(before.class.id, former);
    }
}

fn distinct(mut lines: impl Iterator<Item = LineId>) -> bool {
    let mut seen = BTreeSet::new();
    lines.all(|line| seen.insert(line))
}

impl Fitting {
    /// The things that it changes, as they would then be.
    pub fn changed(&self) -> impl Iterator<Item = &Thing> {
        self.edits.values().flatten()
    }

    /// A copy of the account as it would then be.
    pub fn imagine(&self, account: &Account) -> Account {
        let mut imagined = Account { hero: self.hero.clone(), ..account.clone() };
        for (&uid, edit) in &self.edits {
            match edit {
                Some(thing) => imagined.things.insert(uid, thing.clone()),
                None => imagined.things.remove(&uid),
            };
        }
        imagined
    }

    pub(crate) fn carry_out(self, draft: &mut Draft) {
        if self.hero != draft.account().hero {
            draft.edit_hero(|hero| *hero = self.hero);
        }
        for (uid, edit) in self.edits {
            match edit {
                // Whatever the player has handled is no longer news, and has its slot for good.
                Some(edited) => {
                    draft.edit_thing(uid, |thing| *thing = Thing { new: false, admitted: false, ..edited });
                }
                None => draft.burn(uid),
            }
        }
    }
}
