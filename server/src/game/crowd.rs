//! Many copies of one played account, for `herumon load` to play in a throwaway game.

use anyhow::{Context, Result};
use engine::account::{Account, Bag, Change, Entry, Hero, Item, Kind, Name, Place, Record, Spot, Thing};
use engine::codex::Codex;
use engine::dice::Seed;
use engine::sim::bot::{Bot, Plan};
use engine::units::{Floor, Grade, Uid};

use super::Game;
use super::demo::Journal;
use crate::secret::Token;
use crate::store::{Commit, Row};

const REASON: &str = "load";

/// An account to copy.
pub(crate) struct Mould {
    records: Vec<Change>,
    ledger: Vec<Entry>,
}

impl Mould {
    /// Has the bot climb to a floor, long ago.
    pub fn cast(codex: &Codex, floor: Floor, full_bags: bool) -> Result<Self> {
        let (class, seed) = (codex.classes.first().context("the codex has no class")?.id, Seed(1));
        let mut bot = Bot::new(codex, Journal::new(seed), Plan::new(class, seed, Spot::Floor(floor)))?;
        bot.climb(|_, _| ())?;
        let mut account = bot.account()?.clone();
        let mut records = bot.into_gate().changes;
        if full_bags {
            Bag::ALL.into_iter().try_for_each(|bag| fill(codex, &mut account, bag))?;
            let things = account.things.values().cloned().map(Record::Thing);
            let filled = things.chain([Record::Bags(account.bags.clone())]);
            records.extend(filled.map(|record| (record.key().to_string(), Change::Put(record))));
        }
        Ok(Self {
            records: records.into_values().filter(|change| matches!(change, Change::Put(_))).collect(),
            ledger: account.balances().into_iter().map(|(book, amount)| Entry { book, amount }).collect(),
        })
    }
}

/// Makes the bag as large as it can be, and fills it with copies of something that the account has.
fn fill(codex: &Codex, account: &mut Account, bag: Bag) -> Result<()> {
    while let Some(block) = codex.next_block(bag, account.bags.slots(bag)) {
        match bag {
            Bag::Inventory => account.bags.inventory_slots = block.slots,
            Bag::Souls => account.bags.soul_slots = block.slots,
        }
    }
    let item = codex.catalog.bases().first().map(|base| Kind::Item(Item::new(base.id, Grade::Common)));
    let creature = account.things.values().find_map(|thing| thing.kind.creature().copied());
    let kind = if bag == Bag::Inventory { item } else { creature.map(Kind::Creature) };
    let kind = kind.context("there is nothing to fill a bag with")?;
    for _ in 0..account.free_slots(bag) {
        account.bags.last_uid += 1;
        let uid = Uid(account.bags.last_uid);
        account.things.insert(uid, Thing::new(uid, kind.clone(), Place::Bag));
    }
    Ok(())
}

impl Game {
    /// Stores one more copy, and answers the cookie that plays it.
    pub(crate) async fn add_copy(&self, mould: &Mould, number: usize) -> Result<String> {
        let (token, now) = (Token::random().map_err(anyhow::Error::msg)?, self.clock.now());
        self.store.add_guest(&token, None, now).await?;
        let session = self.store.session(token).await?.context("a new session has gone")?;

        let name = Name::judge(&self.codex(), &format!("Crowd {}", spelt(number)))?;
        let named = |change: &Change| match change {
            Change::Put(Record::Hero(hero)) => {
                Row::new(&Change::Put(Record::Hero(Hero { name: name.clone(), ..hero.clone() })))
            }
            change => Row::new(change),
        };
        let commit = Commit {
            account: session.account,
            revision: 1,
            now,
            door: REASON,
            new_name: Some(name.unique_key()),
            rows: mould.records.iter().map(named).collect::<Result<_, _>>()?,
            ledger: mould.ledger.clone(),
            receipt: None,
        };
        self.store.write(commit).await?;
        Ok(format!("{}={}", self.cookie_name(), session.token.0))
    }
}

/// In letters, because the word filter reads some numbers as words.
fn spelt(number: usize) -> String {
    number.to_string().bytes().map(|digit| char::from(b"bdfjmqvwxz"[usize::from(digit - b'0')])).collect()
}
