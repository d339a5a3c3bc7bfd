//! The changes that one door is making.

mod collection;

use crate::account::{
    Account, Bags, Billing, Book, Career, Change, Climb, Creature, Entry, Hero, Key, Kind, Place, Provenance,
    Record, Runs, Thing,
};
use crate::codex::Codex;
use crate::dice::{Dice, Seed};
use crate::refusal::Refusal;
use crate::units::{ClassId, Currency, Time, Uid};

/// What only the server knows when a door is opened.
#[derive(Clone, Copy)]
pub struct Moment {
    pub now: Time,
    /// Secret, and the account's own. Every roll grows from it.
    pub key: [u8; 32],
    /// Secret too, but the same for every account. The runs are dealt from it.
    pub runs_key: [u8; 32],
    /// The account's revision before this door.
    pub revision: u64,
}

/// Writes through to the account at once, so that later steps see earlier ones, and can take it
/// all back. Balances move only through methods that also write the ledger.
pub struct Draft<'a> {
    pub codex: &'a Codex,
    pub dice: Dice,
    moment: Moment,
    account: &'a mut Account,
    changes: Vec<Change>,
    undo: Vec<Change>,
    ledger: Vec<Entry>,
}

/// Sets battles' streams apart from doors', which are numbered by revision.
const BATTLE_STREAMS: u64 = 1 << 63;

impl<'a> Draft<'a> {
    pub(crate) fn new(codex: &'a Codex, account: &'a mut Account, moment: Moment) -> Self {
        let dice = Dice::keyed(moment.key, moment.revision);
        Self { codex, dice, moment, account, changes: Vec::new(), undo: Vec::new(), ledger: Vec::new() }
    }

    pub(crate) fn finish(self) -> (Vec<Change>, Vec<Entry>) {
        (self.changes, self.ledger)
    }

    pub(crate) fn abandon(self) {
        for change in self.undo.into_iter().rev() {
            self.account.apply(change);
        }
    }

    pub fn account(&self) -> &Account {
        self.account
    }

    pub fn now(&self) -> Time {
        self.moment.now
    }

    pub(crate) fn runs_key(&self) -> [u8; 32] {
        self.moment.runs_key
    }

    /// Fixed for a battle and round, so that neither a reload nor another door can redraw it.
    pub(crate) fn round_seed(&self, battle: u64, round: u32) -> Seed {
        Dice::keyed(self.moment.key, BATTLE_STREAMS | battle << 16 | u64::from(round)).seed()
    }

    pub(crate) fn put(&mut self, record: Record) {
        self.change(Change::Put(record));
    }

    pub(crate) fn remove(&mut self, key: Key) {
        self.change(Change::Remove(key));
    }

    fn change(&mut self, change: Change) {
        self.changes.retain(|earlier| earlier.key() != change.key());
        self.changes.push(change.clone());
        self.undo.push(self.account.apply(change));
    }

    fn enter(&mut self, book: Book, amount: i64) {
        if amount != 0 {
            self.ledger.push(Entry { book, amount });
        }
    }

    pub(crate) fn edit_climb<T>(&mut self, edit: impl FnOnce(&mut Climb) -> T) -> T {
        let mut climb = self.account.climb.clone();
        let result = edit(&mut climb);
        self.put(Record::Climb(climb));
        result
    }

    pub(crate) fn edit_hero(&mut self, edit: impl FnOnce(&mut Hero)) {
        let mut hero = self.account.hero.clone();
        edit(&mut hero);
        self.put(Record::Hero(hero));
    }

    pub(crate) fn edit_career(&mut self, edit: impl FnOnce(&mut Career)) {
        let mut career = self.account.career.clone();
        edit(&mut career);
        self.put(Record::Career(Box::new(career)));
    }

    pub(crate) fn edit_runs(&mut self, edit: impl FnOnce(&mut Runs)) {
        let mut runs = self.account.runs.clone();
        edit(&mut runs);
        self.put(Record::Runs(Box::new(runs)));
    }

    pub(crate) fn edit_bags(&mut self, edit: impl FnOnce(&mut Bags)) {
        let mut bags = self.account.bags.clone();
        edit(&mut bags);
        self.put(Record::Bags(bags));
    }

    pub(crate) fn edit_billing(&mut self, edit: impl FnOnce(&mut Billing)) {
        let mut billing = self.account.billing;
        edit(&mut billing);
        self.put(Record::Billing(billing));
    }

    /// Pays into the wallet, or with a negative amount out of it. Wraithgold comes in as earned, and
    /// what was earned goes out first.
    pub fn pay(&mut self, currency: Currency, amount: i64) -> Result<(), Refusal> {
        let mut shortfall = 0;
        if currency == Currency::Wraithgold {
            shortfall =
                self.account.wraithgold(Provenance::Earned).cast_signed().saturating_add(amount).min(0);
            self.pay_bought(shortfall)?;
        }
        self.move_money(currency, Book::Currency(currency), amount - shortfall)
    }

    /// Pays in Wraithgold that was bought with money, or with a negative amount takes that out.
    pub fn pay_bought(&mut self, amount: i64) -> Result<(), Refusal> {
        if amount == 0 {
            return Ok(());
        }
        let currency = Currency::Wraithgold;
        let paid = self.account.wraithgold(Provenance::Paid).checked_add_signed(amount);
        let paid = paid.ok_or(Refusal::TooPoor { currency })?;
        self.move_money(currency, Book::PaidWraithgold, amount)?;
        self.edit_billing(|billing| billing.paid_wraithgold = paid);
        Ok(())
    }

    fn move_money(&mut self, currency: Currency, book: Book, amount: i64) -> Result<(), Refusal> {
        if amount == 0 {
            return Ok(());
        }
        let refusal =
            if amount < 0 { Refusal::TooPoor { currency } } else { Refusal::WalletFull { currency } };
        let wallet = self.account.wallet.moved(currency, amount).ok_or(refusal)?;
        self.put(Record::Wallet(wallet));
        self.enter(book, amount);
        Ok(())
    }

    pub(crate) fn give_account_xp(&mut self, xp: u32) {
        self.edit_hero(|hero| hero.xp += u64::from(xp));
        self.enter(Book::AccountXp, xp.into());
    }

    /// Answers the class's new total, which stops at the cap.
    pub(crate) fn give_class_xp(&mut self, class: ClassId, xp: u32) -> u32 {
        let before = self.account.hero.classes.get(&class).map_or(0, |soul| soul.xp);
        let after = self.capped(before, xp);
        self.edit_hero(|hero| hero.classes.entry(class).or_default().xp = after);
        self.enter(Book::ClassXp(class), (after - before).into());
        after
    }

    /// Answers the creature's new total, which stops at the cap.
    pub(crate) fn give_creature_xp(&mut self, uid: Uid, xp: u32) -> Option<u32> {
        let creature = *self.account.creature(uid)?;
        let after = self.capped(creature.xp, xp);
        self.edit_thing(uid, |thing| thing.kind = Kind::Creature(Creature { xp: after, ..creature }));
        Some(after)
    }

    fn capped(&self, before: u32, gain: u32) -> u32 {
        before.saturating_add(gain).min(self.codex.xp_cap()).max(before)
    }

    /// Brings a thing into being under a new uid.
    pub(crate) fn mint(&mut self, kind: Kind, place: Place) -> Uid {
        let uid = Uid(self.account.bags.last_uid + 1);
        self.edit_bags(|bags| bags.last_uid = uid.0);
        self.replace_thing(uid, Some(Thing { new: place.is_stored(), ..Thing::new(uid, kind, place) }));
        uid
    }

    pub(crate) fn edit_thing(&mut self, uid: Uid, edit: impl FnOnce(&mut Thing)) {
        if let Some(mut thing) = self.account.things.get(&uid).cloned() {
            edit(&mut thing);
            thing.new &= thing.place.is_stored();
            thing.admitted &= thing.place == Place::Bag;
            self.replace_thing(uid, Some(thing));
        }
    }

    /// Ends a uid for good.
    pub(crate) fn burn(&mut self, uid: Uid) {
        self.replace_thing(uid, None);
    }

    /// Every way of coming by a form passes through here, so the Codex record misses none.
    fn replace_thing(&mut self, uid: Uid, thing: Option<Thing>) {
        let balances = |thing: Option<&Thing>| {
            let xp = thing.and_then(|thing| thing.kind.creature()).map_or(0, |creature| creature.xp);
            (i64::from(thing.map_or(0, |thing| thing.kind.count())), i64::from(xp))
        };
        let (before, after) = (balances(self.account.things.get(&uid)), balances(thing.as_ref()));
        self.enter(Book::Life(uid), after.0 - before.0);
        self.enter(Book::CreatureXp(uid), after.1 - before.1);
        if let Some(creature) = thing.as_ref().and_then(|thing| thing.kind.creature()) {
            self.note_owned(creature);
        }
        self.change(thing.map_or(Change::Remove(Key::Thing(uid)), |thing| Change::Put(Record::Thing(thing))));
    }
}
