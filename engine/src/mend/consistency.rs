//! Makes records of different ages agree with the ledger, and with each other.

use super::{DamagedAccount, Repair};
use crate::account::{
    Account, Bags, Book, Creature, Gender, Key, Kind, Name, PartySlot, Place, Record, Spot, Thing, Wallet,
};
use crate::bags::{grant, settle_held};
use crate::codex::Bag;
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::tower::refill;
use crate::units::{Currency, FormId, Grade};

/// No battle so far has had a number above `most_battles`.
pub(super) fn agree(
    draft: &mut Draft,
    damaged: &DamagedAccount,
    most_battles: u64,
    repairs: &mut Vec<Repair>,
) -> Result<(), Refusal> {
    let mut mender = Mender { draft, damaged, repairs };
    mender.name();
    mender.balances();
    mender.places();
    mender.bags();
    mender.climb(most_battles);
    mender.party()?;
    mender.pens();
    let career = &mender.draft.account().career;
    if career.engaged.is_some() && !damaged.is_sound(Key::Career) {
        mender.draft.edit_career(|career| career.engaged = None);
    }
    if !repairs.is_empty() {
        settle_held(draft);
    }
    Ok(())
}

struct Mender<'a, 'd> {
    draft: &'a mut Draft<'d>,
    damaged: &'a DamagedAccount,
    repairs: &'a mut Vec<Repair>,
}

impl Mender<'_, '_> {
    fn account(&self) -> &Account {
        self.draft.account()
    }

    /// Says so, unless where the record comes from has been said.
    fn rebuilt(&mut self, key: Key) {
        let sources = [Repair::FromReceipt(key), Repair::FromCopy(key), Repair::Rebuilt(key)];
        if !sources.iter().any(|source| self.repairs.contains(source)) {
            self.repairs.push(Repair::Rebuilt(key));
        }
    }

    fn name(&mut self) {
        let free = Name::reserved(&self.damaged.name);
        let differs = self.account().hero.name.unique_key() != free.unique_key();
        if differs {
            self.draft.edit_hero(|hero| hero.name = free);
        }
        if differs || !self.damaged.is_name_reserved {
            self.repairs.push(Repair::Named(self.account().hero.name.clone()));
        }
    }

    /// A recovered record takes the ledger's figure. Of a sound one and the ledger, either may be the
    /// one at fault, so the player gets the higher.
    fn figure(&self, key: Key, book: Book, held: u64) -> u64 {
        match self.damaged.ledger.get(&book).and_then(|&sum| u64::try_from(sum).ok()) {
            Some(sum) if sum > held || (sum < held && !self.damaged.is_sound(key)) => sum,
            _ => held,
        }
    }

    fn small_figure(&self, key: Key, book: Book, held: u32) -> u32 {
        self.figure(key, book, held.into()).try_into().unwrap_or(held)
    }

    fn balances(&mut self) {
        let before = self.account().balances();
        self.wallet();
        self.experience();
        for thing in self.account().things.values().cloned().collect::<Vec<_>>() {
            self.thing(thing);
        }
        let after = self.account().balances();
        let moved = self.damaged.ledger.iter().filter(|(book, _)| before.get(book) != after.get(book));
        self.repairs.extend(moved.map(|(&book, &sum)| Repair::Balance(book, sum)));
    }

    fn wallet(&mut self) {
        let held = self.account().billing.paid_wraithgold;
        let paid = self.figure(Key::Billing, Book::PaidWraithgold, held);
        if paid != held {
            self.draft.edit_billing(|billing| billing.paid_wraithgold = paid);
        }
        let mend = |wallet: Wallet, currency| {
            let (held, paid) =
                (wallet.balance(currency), if currency == Currency::Wraithgold { paid } else { 0 });
            let due = self
                .figure(Key::Wallet, Book::Currency(currency), held.saturating_sub(paid))
                .saturating_add(paid);
            let gap = due.checked_signed_diff(held).filter(|&gap| gap != 0);
            gap.and_then(|gap| wallet.moved(currency, gap)).unwrap_or(wallet)
        };
        let wallet = Currency::ALL.into_iter().fold(self.account().wallet.clone(), mend);
        if wallet != self.account().wallet {
            self.draft.put(Record::Wallet(wallet));
            self.rebuilt(Key::Wallet);
        }
    }

    fn experience(&mut self) {
        let mut hero = self.account().hero.clone();
        hero.xp = self.figure(Key::Hero, Book::AccountXp, hero.xp);
        for class in self.draft.codex.classes.iter().map(|class| class.id) {
            let held = hero.classes.get(&class).map_or(0, |soul| soul.xp);
            let xp = self.small_figure(Key::Hero, Book::ClassXp(class), held);
            if xp != held {
                hero.classes.entry(class).or_default().xp = xp;
            }
        }
        if hero != self.account().hero {
            self.draft.put(Record::Hero(hero));
        }
    }

    fn thing(&mut self, Thing { uid, kind: held, .. }: Thing) {
        let (mut kind, key) = (held.clone(), Key::Thing(uid));
        match &mut kind {
            Kind::Creature(creature) => {
                creature.xp = self.small_figure(key, Book::CreatureXp(uid), creature.xp);
            }
            Kind::Keys(keys) => keys.count = self.small_figure(key, Book::Life(uid), keys.count),
            Kind::Consumables(stack) => stack.count = self.small_figure(key, Book::Life(uid), stack.count),
            Kind::Egg(_) | Kind::Item(_) => {}
        }
        if kind != held {
            self.draft.edit_thing(uid, |thing| thing.kind = kind);
        }
    }

    /// Where two things claim one place, a sound record keeps it.
    fn places(&mut self) {
        let mut in_use: Vec<_> =
            self.account().things.values().filter(|thing| !thing.place.is_stored()).collect();
        in_use.sort_by_key(|thing| !self.damaged.is_sound(Key::Thing(thing.uid)));
        let is_astray = |&(at, thing): &(usize, &&Thing)| {
            let is_taken = in_use[..at].iter().any(|other| other.place == thing.place);
            match thing.place {
                Place::Socket(host) => !self.account().things.contains_key(&host),
                Place::Soul(host) => is_taken || !self.account().things.contains_key(&host),
                Place::Party(_) | Place::Pen(..) => is_taken || thing.kind.creature().is_none(),
                _ => is_taken,
            }
        };
        let astray: Vec<_> =
            in_use.iter().enumerate().filter(is_astray).map(|(_, thing)| thing.uid).collect();
        for uid in astray {
            self.draft.edit_thing(uid, |thing| thing.place = Place::Held { kept: true });
            self.repairs.push(Repair::Stored(uid));
        }
    }

    fn bags(&mut self) {
        let (codex, account) = (self.draft.codex, self.account());
        let last_uid = self.damaged.uids().chain(account.things.keys().copied()).max().map_or(0, |uid| uid.0);
        let mut bags = Bags { last_uid: account.bags.last_uid.max(last_uid), ..account.bags.clone() };
        if !self.damaged.is_sound(Key::Bags) {
            // What a bag holds shows how large it had grown.
            let size = |bag, least: u16| {
                let first = account.bags.slots(bag).max(least);
                let sizes =
                    std::iter::successors(Some(first), |&slots| Some(codex.next_block(bag, slots)?.slots));
                let fitting = sizes.clone().find(|&slots| usize::from(slots) >= account.used_slots(bag));
                fitting.or(sizes.last()).unwrap_or(first)
            };
            bags.inventory_slots = size(Bag::Inventory, codex.rules.inventory_slots);
            bags.soul_slots = size(Bag::Souls, codex.rules.soul_bag_slots);
        }
        if bags != account.bags {
            self.draft.put(Record::Bags(bags));
            self.rebuilt(Key::Bags);
        }
    }

    fn climb(&mut self, most_battles: u64) {
        let (codex, damaged) = (self.draft.codex, self.damaged);
        let is_exact = |key| damaged.is_sound(key) || self.repairs.contains(&Repair::FromReceipt(key));
        let is_lost = |key| damaged.is_unreadable(key) && !is_exact(key);
        let is_climb_exact = is_exact(Key::Climb);
        let is_fighting = self.account().fight.is_some();
        let is_in_a_run = self.account().run_fight().is_some();
        let leaves = is_lost(Key::Fight)
            || (is_fighting && (is_lost(Key::Rounds) || !is_climb_exact))
            || (!is_fighting && !self.account().rounds.is_empty());

        if !is_climb_exact {
            // Every wild floor that was ever entered has a pool.
            let entered = self.account().pools.keys().max().copied();
            self.draft.edit_climb(|climb| {
                if let Some(floor) = entered.filter(|&floor| floor > climb.best) {
                    (climb.best, climb.spot, climb.floor_streak) = (floor, Spot::Floor(floor), 0);
                    climb.open = climb.open.max(climb.spot);
                }
                climb.battles = climb.battles.max(most_battles);
            });
            self.rebuilt(Key::Climb);
        }
        let floor = self.account().climb.spot.floor(codex);
        if leaves {
            self.draft.remove(Key::Fight);
            self.draft.remove(Key::Rounds);
            if codex.boss(floor).is_some() && !is_in_a_run {
                grant(self.draft, Kind::key_to(floor));
            }
            self.repairs.push(Repair::BattleLeft);
        }
        if codex.boss(floor).is_none() && !self.account().pools.contains_key(&floor) {
            refill(self.draft, floor);
            self.rebuilt(Key::Pool(floor));
        }
    }

    /// An empty seat goes to the most trained creature that is free, or else to a new starter.
    fn party(&mut self) -> Result<(), Refusal> {
        for slot in PartySlot::ALL {
            let (codex, account) = (self.draft.codex, self.account());
            if account.party_member(slot).is_some() {
                continue;
            }
            let mates = PartySlot::ALL.map(|slot| account.party_member(slot).map(|(_, mate)| mate.form.line));
            let fits =
                |form: &FormId| !mates.contains(&Some(form.line)) && codex.roster.form(*form).is_some();
            let free = account.things.values().filter(|thing| thing.place.is_stored()).filter_map(|thing| {
                Some((thing.kind.creature().filter(|creature| fits(&creature.form))?.xp, thing.uid))
            });
            let uid = if let Some((_, uid)) = free.max() {
                self.draft.edit_thing(uid, |thing| thing.place = Place::Party(slot));
                uid
            } else {
                let mut starters = codex.classes.iter().filter_map(|class| class.starters).flatten();
                let form = starters.find(fits).ok_or(Refusal::NoCharacter)?;
                let starter =
                    Creature { form, grade: Grade::Worn, gender: Gender::Female, mutant: false, xp: 0 };
                self.draft.mint(Kind::Creature(starter), Place::Party(slot))
            };
            self.repairs.push(Repair::Seated(uid));
        }
        Ok(())
    }

    /// A pen that has a parent in it was bought.
    fn pens(&mut self) {
        let mut pens = self.account().pens;
        for thing in self.account().things.values().filter(|_| !self.damaged.is_sound(Key::Pens)) {
            if let Place::Pen(pen, _) = thing.place {
                pens[pen].bought |= self.draft.codex.pen_price(pen).is_some();
            }
        }
        if pens != self.account().pens {
            self.draft.put(Record::Pens(pens));
            self.rebuilt(Key::Pens);
        }
    }
}
