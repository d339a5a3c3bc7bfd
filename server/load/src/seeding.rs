//! Many copies of one played account, for `herumon load` to play in a throwaway game.

use anyhow::{Context, Result};
use engine::account::{Account, Change, Entry, Hero, Item, Key, Kind, Name, Place, Record, Spot, Thing};
use engine::codex::{Bag, Codex};
use engine::dice::Seed;
use engine::units::{Grade, Uid};
use service::Game;
use service::demo::RecordingBackend;
use sim::bot::{Bot, Plan};
use store::{AccountId, Commit, Token};

use crate::LoadTest;
use crate::past::Past;

const REASON: &str = "load";

/// An account to copy.
pub(crate) struct Template {
    hero: Hero,
    /// All but the hero's.
    records: Vec<Change>,
    ledger: Vec<Entry>,
    /// The account whose past each copy is given.
    past: Option<AccountId>,
}

impl Template {
    /// Has the bot climb to a floor, long ago.
    pub async fn play(game: &Game, test: &LoadTest) -> Result<Self> {
        let (codex, &LoadTest { floor, full_bags, age, .. }) = (&*game.codex(), test);
        let (class, seed) = (codex.classes.first().context("the codex has no class")?.id, Seed(1));
        let mut bot = Bot::new(
            codex,
            Past::new(RecordingBackend::new(seed)),
            Plan::new(class, seed, Spot::Floor(floor)),
        )?;
        bot.climb(|_, _| ())?;
        let (mut account, climb) = (bot.account()?.clone(), bot.into_backend());
        let past = if age.days > 0 { Some(climb.store(game, age).await?) } else { None };
        let mut records = climb.backend.changes;
        if full_bags {
            Bag::ALL.into_iter().try_for_each(|bag| fill(codex, &mut account, bag))?;
            let things = account.things.values().cloned().map(Record::Thing);
            let filled = things.chain([Record::Bags(account.bags.clone())]);
            records.extend(filled.map(|record| (record.key().to_string(), Change::Put(record))));
        }
        Ok(Self {
            records: records
                .into_values()
                .filter(|change| matches!(change, Change::Put(record) if record.key() != Key::Hero))
                .collect(),
            ledger: account.balances().into_iter().map(|(book, amount)| Entry { book, amount }).collect(),
            hero: account.hero,
            past,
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

impl Template {
    /// Stores one more copy, and answers the cookie that plays it.
    pub async fn add_copy(&self, game: &Game, number: usize) -> Result<String> {
        let (store, token, now) = (game.store(), Token::random().map_err(anyhow::Error::msg)?, game.now());
        store.add_guest(&token, None, now).await?;
        let session = store.session(token).await?.context("a new session has gone")?;
        let mut revision = 0;
        if let Some(past) = self.past {
            store
                .write(game.core.row_owner(past).copy_past_to(&game.core.row_owner(session.account)))
                .await?;
            revision = store.revision(past).await?;
        }

        let name = Name::judge(&game.codex(), &format!("Crowd {}", spelt(number)))?;
        let hero = Change::Put(Record::Hero(Hero { name: name.clone(), ..self.hero.clone() }));
        let commit = Commit::new(
            session.account,
            revision,
            now,
            REASON,
            self.records.iter().chain([&hero]),
            self.ledger.clone(),
        )?;
        store.write(commit.claiming(Some(name.unique_key()))).await?;
        Ok(format!("{}={}", game.sessions.cookie_name(), session.token.0))
    }
}

/// In letters, because the word filter reads some numbers as words.
fn spelt(number: usize) -> String {
    number.to_string().bytes().map(|digit| char::from(b"bdfjmqvwxz"[usize::from(digit - b'0')])).collect()
}
