//! What an account has, as a player would list it before a reset or a deletion.

use crate::account::{Account, Book, Kind, Knowledge, Name, ResetCarryover};
use crate::codex::{Boon, Codex};
use crate::pvp::Mode;
use crate::units::{Currency, Floor, PenNumber, Time};

#[derive(Debug, Clone, PartialEq)]
pub enum Possession {
    Character {
        name: Name,
        best: Floor,
    },
    Creatures(u64),
    Eggs(u64),
    /// Gear, stones, keys and consumables.
    Items(u64),
    /// Of Wraithgold, only what was earned.
    Money(Currency, u64),
    PaidWraithgold(u64),
    BoughtSlots(u64),
    BoughtPens(u64),
    Boon(Boon),
    Achievements(u64),
    Rating(Mode, u32),
    Medals(u64),
    /// The forms that the Codex window shows.
    KnownForms(u64),
    Settings,
    History,
}

impl Account {
    /// What a reset would take, and what it would leave. Whatever the account has none of is left out.
    pub fn preview_reset(&self, codex: &Codex, now: Time) -> [Vec<Possession>; 2] {
        let (rules, (carryover, closed)) = (&codex.rules, self.reset());
        let (mut creatures, mut eggs, mut items, mut money) = (0, 0, 0, Vec::new());
        for entry in closed {
            let amount = entry.amount.unsigned_abs();
            match entry.book {
                Book::Currency(currency) => money.push(Possession::Money(currency, amount)),
                Book::PaidWraithgold => money.push(Possession::PaidWraithgold(amount)),
                Book::Life(uid) => match self.things.get(&uid).map(|thing| &thing.kind) {
                    Some(Kind::Creature(_)) => creatures += amount,
                    Some(Kind::Egg(_)) => eggs += amount,
                    _ => items += amount,
                },
                Book::AccountXp | Book::ClassXp(_) | Book::CreatureXp(_) => {}
            }
        }
        let slots = u64::from(self.bags.inventory_slots.saturating_sub(rules.inventory_slots))
            + u64::from(self.bags.soul_slots.saturating_sub(rules.soul_bag_slots));
        let pens = PenNumber::all().filter(|&pen| self.pens[pen].bought).count();
        let boons = Boon::ALL.into_iter().filter(|&boon| self.boons.lasts_until(boon, now).is_some());
        let rating = |mode| Some(Possession::Rating(mode, self.career.rating(rules, mode, now)?));

        let mut taken = vec![Possession::Character { name: self.hero.name.clone(), best: self.climb.best }];
        taken.extend(any(Possession::Creatures, creatures));
        taken.extend(any(Possession::Eggs, eggs));
        taken.extend(any(Possession::Items, items));
        taken.extend(money);
        taken.extend(any(Possession::BoughtSlots, slots));
        taken.extend(any(Possession::BoughtPens, pens as u64));
        taken.extend(boons.map(Possession::Boon));
        taken.extend(any(Possession::Achievements, self.feats.earned.len() as u64));
        taken.extend(Mode::ALL.into_iter().filter_map(rating));
        taken.extend(any(Possession::Medals, self.career.medals.len() as u64));
        [taken, carryover.possessions()]
    }
}

impl ResetCarryover {
    pub fn possessions(&self) -> Vec<Possession> {
        let forms = self.collection.iter().flat_map(|collection| collection.forms);
        let known = forms.filter(|&knowledge| knowledge > Knowledge::Undiscovered).count();
        let counted = [
            any(Possession::PaidWraithgold, self.billing.paid_wraithgold),
            any(Possession::KnownForms, known as u64),
        ];
        counted.into_iter().flatten().chain([Possession::Settings, Possession::History]).collect()
    }
}

fn any(possession: fn(u64) -> Possession, number: u64) -> Option<Possession> {
    (number > 0).then(|| possession(number))
}
