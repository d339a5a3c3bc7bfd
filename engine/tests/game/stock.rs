//! Things to put in a test's bags.

use engine::account::{Creature, Egg, Gender, Item, Kind, Place, Thing};
use engine::units::{Currency, FormId, Grade, Level, Uid};

use crate::support::{CODEX, Player};

pub fn form(name: &str) -> FormId {
    CODEX.roster.lines().iter().flat_map(|line| &line.forms).find(|form| form.name == name).unwrap().id
}

pub fn item(name: &str, grade: Grade) -> Kind {
    Kind::Item(Item::new(CODEX.catalog.bases().iter().find(|base| base.name == name).unwrap().id, grade))
}

pub fn egg(name: &str, grade: Grade) -> Kind {
    Kind::Egg(Egg::new(form(name), grade))
}

pub fn creature(name: &str, grade: Grade, level: i64) -> Creature {
    let xp = CODEX.xp(Level::new(level).unwrap()).cumulative;
    Creature { form: form(name), grade, gender: Gender::Male, mutant: false, xp }
}

impl Player {
    pub fn stock_at(&mut self, kind: Kind, place: Place) -> Uid {
        let uid = Uid(self.account().bags.last_uid + 1);
        self.arrange(|account| {
            account.bags.last_uid = uid.0;
            account.things.insert(uid, Thing::new(uid, kind, place));
        });
        uid
    }

    pub fn stock(&mut self, kind: Kind) -> Uid {
        self.stock_at(kind, Place::Bag)
    }

    pub fn purse(&self, currency: Currency) -> u64 {
        self.account().wallet.balance(currency)
    }
}
