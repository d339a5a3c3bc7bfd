//! Where Wraithgold came from, and what a reset leaves.

use engine::account::{Account, Book, Entry, Provenance, ResetCarryover};
use engine::door::{Create, Report, transact};
use engine::draft::{Draft, Moment};
use engine::refusal::Refusal;
use engine::units::Currency::Wraithgold;
use engine::units::Time;

use crate::support::{CODEX, Player, Tables};

const EARNED: Book = Book::Currency(Wraithgold);

fn at_minute(minute: u64) -> Moment {
    Moment { now: Time(minute * 60_000), key: [1; 32], runs_key: [0; 32], revision: minute }
}

fn change(account: &mut Account, act: fn(&mut Draft) -> Result<(), Refusal>) -> Result<Vec<Entry>, Refusal> {
    Ok(transact(&CODEX, account, at_minute(0), |draft| act(draft).map(|()| Report::Done))?.ledger)
}

fn heir(carryover: &ResetCarryover, minute: u64) -> Result<Account, Refusal> {
    let create = Create { class: "mage".parse().unwrap(), name: "Morwen".into() };
    Ok(create.create_character(&CODEX, carryover, at_minute(minute))?.0)
}

#[test]
fn earned_wraithgold_is_spent_before_paid_and_each_entry_says_which() {
    let mut account = Player::new(&CODEX).account().clone();
    let entry = |book, amount| Entry { book, amount };
    assert_eq!(change(&mut account, |draft| draft.pay(Wraithgold, 3)), Ok(vec![entry(EARNED, 3)]));
    assert_eq!(change(&mut account, |draft| draft.pay_bought(10)), Ok(vec![entry(Book::PaidWraithgold, 10)]));
    assert_eq!(change(&mut account, |draft| draft.pay(Wraithgold, -1)), Ok(vec![entry(EARNED, -1)]));
    assert_eq!(
        change(&mut account, |draft| draft.pay(Wraithgold, -5)),
        Ok(vec![entry(Book::PaidWraithgold, -3), entry(EARNED, -2)])
    );
    let overdrawn = change(&mut account, |draft| draft.pay(Wraithgold, -8));
    assert_eq!(overdrawn, Err(Refusal::TooPoor { currency: Wraithgold }));
    assert_eq!(Provenance::ALL.map(|provenance| account.wraithgold(provenance)), [0, 7]);
}

#[test]
fn every_book_reads_back_from_its_text() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    player.win();
    for book in player.account().balances().into_keys().chain([EARNED, Book::PaidWraithgold]) {
        assert_eq!(book.to_string().parse(), Ok(book));
    }
    assert_eq!(EARNED.to_string(), "currency/Wraithgold/earned");
}

#[test]
fn an_heir_keeps_the_codex_and_paid_wraithgold_and_reuses_no_uid_or_battle() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    player.win();
    let mut old = player.account().clone();
    change(&mut old, |draft| draft.pay(Wraithgold, 3).and_then(|()| draft.pay_bought(10))).unwrap();

    let (carryover, closing) = old.reset();
    let mut books = old.balances();
    closing.iter().for_each(|entry| *books.entry(entry.book).or_default() += entry.amount);
    books.retain(|_, balance| *balance != 0);
    assert_eq!(books, [(Book::PaidWraithgold, 10)].into());
    assert_eq!(books, carryover.balances());

    let new = heir(&carryover, 20_000).unwrap();
    assert_eq!((new.wallet.balance(Wraithgold), new.hero.xp, new.climb.battles), (10, 0, 1));
    assert!(
        old.collection
            .values()
            .all(|collection| new.collection_entry(collection.line).forms >= collection.forms)
    );
    assert!(new.things.keys().all(|uid| uid.0 > old.bags.last_uid));
}

#[test]
fn after_three_names_each_takes_twenty_minutes() {
    let claim = |carryover: &ResetCarryover, minute| heir(carryover, minute).map(|account| account.reset().0);
    let spent = (0..3).fold(ResetCarryover::default(), |carryover, _| claim(&carryover, 100).unwrap());
    assert_eq!(claim(&spent, 105), Err(Refusal::NameTooSoon { minutes: 15 }));
    assert_eq!(claim(&claim(&spent, 120).unwrap(), 120), Err(Refusal::NameTooSoon { minutes: 20 }));
}
