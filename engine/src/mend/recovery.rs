//! Finds the best version of each record that an account should have, and has not.

use std::collections::BTreeSet;

use super::{DamagedAccount, Repair};
use crate::account::{Book, Change, Hero, Key, Name, Place, Record, Thing};
use crate::codex::Codex;
use crate::refusal::Refusal;

/// With the sound records, these include a hero.
pub(super) fn recover(
    codex: &Codex,
    damaged: &DamagedAccount,
    repairs: &mut Vec<Repair>,
) -> Result<Vec<Record>, Refusal> {
    let mut present: BTreeSet<_> = damaged.sound.iter().map(|record| record.key().to_string()).collect();
    let mut recovered = Vec::new();
    let mut offer = |record: Record, repair: fn(Key) -> Repair| {
        let has_ended = matches!(record.key(), Key::Thing(uid) if !damaged.is_alive(uid));
        if !has_ended && present.insert(record.key().to_string()) {
            repairs.push(repair(record.key()));
            recovered.push(record);
        }
    };
    from_receipts(damaged).for_each(|record| offer(record.clone(), Repair::FromReceipt));
    from_copies(damaged).for_each(|record| offer(record.clone(), Repair::FromCopy));
    for (&uid, kind) in &damaged.births {
        let thing = Thing { new: true, ..Thing::new(uid, kind.clone(), Place::Held { kept: true }) };
        offer(Record::Thing(thing), Repair::Rebuilt);
    }
    if !present.contains(&Key::Hero.to_string()) {
        repairs.push(Repair::Rebuilt(Key::Hero));
        recovered.push(Record::Hero(rebuilt_hero(codex, damaged)?));
    }
    Ok(recovered)
}

/// The records that the latest door to touch them left standing.
fn from_receipts(damaged: &DamagedAccount) -> impl Iterator<Item = &Record> {
    let mut seen = BTreeSet::new();
    let latest = damaged.recent.iter().filter(move |change| seen.insert(change.key().to_string()));
    latest.filter_map(|change| if let Change::Put(record) = change { Some(record) } else { None })
}

/// A copy's record counts only where the account is known to lack one, and its battle is long over.
fn from_copies(damaged: &DamagedAccount) -> impl Iterator<Item = &Record> {
    // No uid is used twice, so one that still lives tells this character's copies from an earlier one's.
    let lives = |record: &Record| matches!(record.key(), Key::Thing(uid) if damaged.is_alive(uid));
    let copies = damaged.copies.iter().filter(move |copy| copy.iter().any(lives));
    copies.flatten().filter(|record| match record.key() {
        Key::Fight | Key::Rounds => false,
        Key::Hero | Key::Climb | Key::Bags | Key::Thing(_) => true,
        key => damaged.is_unreadable(key),
    })
}

/// Its class is that of the weapon in hand, or else the one played most. The ledger gives its XP later.
fn rebuilt_hero(codex: &Codex, damaged: &DamagedAccount) -> Result<Hero, Refusal> {
    let wielded = damaged.sound.iter().find_map(|record| match record {
        Record::Thing(thing) if matches!(thing.place, Place::Worn(_)) => {
            codex.catalog.base(thing.kind.item()?.base)?.class
        }
        _ => None,
    });
    let played = damaged.ledger.iter().filter_map(|(book, &xp)| match *book {
        Book::ClassXp(class) if xp > 0 && codex.class(class).is_some() => Some((xp, class)),
        _ => None,
    });
    let class =
        wielded.or(played.max().map(|(_, class)| class)).or(codex.classes.first().map(|class| class.id));
    let class = class.ok_or(Refusal::NoCharacter)?;
    Ok(Hero::new(Name::reserved(&damaged.name), class))
}
