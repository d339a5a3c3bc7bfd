//! Searching creatures by what they do.

use engine::account::{Account, Knowledge};
use engine::search::{Match, Query};
use engine::units::FormId;

use crate::support::{CODEX, Player};

/// The line whose third move inflicts Inked, and whose first pays against it.
fn inker() -> FormId {
    CODEX.roster.lines().iter().find(|line| line.kit[2].versions[0].name == "Blot").unwrap().forms[0].id
}

fn knowing(knowledge: Knowledge, witnessed: [bool; 4]) -> Account {
    let mut account = Player::new(&CODEX).account().clone();
    let mut entry = account.collection_entry(inker().line);
    (entry.forms[0], entry.witnessed) = (knowledge, witnessed);
    account.collection.insert(entry.line, entry);
    account
}

fn find(account: &Account, typed: &str) -> Option<Match<'static>> {
    Query::new(typed).find(&CODEX, account, CODEX.roster.form(inker()).unwrap())
}

#[test]
fn a_status_is_found_only_through_a_move_that_the_player_knows() {
    let blot = [false, false, true, false];
    assert_eq!(find(&knowing(Knowledge::Undiscovered, blot), "inked"), None);
    assert_eq!(find(&knowing(Knowledge::Seen, [false; 4]), "inked"), None);
    assert_eq!(find(&knowing(Knowledge::Seen, blot), " INKED "), Some(Match::Through("Blot")));
    assert_eq!(
        find(&knowing(Knowledge::Acquired, [false; 4]), "inflicts inked"),
        Some(Match::Through("Blot"))
    );
}

#[test]
fn every_word_must_be_found_in_the_form_and_one_of_its_moves() {
    let (account, name) =
        (knowing(Knowledge::Acquired, [false; 4]), &CODEX.roster.form(inker()).unwrap().name);
    assert_eq!(find(&account, name), Some(Match::Itself));
    assert_eq!(find(&account, &format!("{name} synergy horror")), Some(Match::Through("Blot")));
    assert_eq!(find(&account, "blot constricted"), None);
}
