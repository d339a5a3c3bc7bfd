//! What a reset or a deletion would do to one account, in words. It is read from the same
//! `Account::bequeath` and `HOLDINGS` that carry them out.

use app::doors::{Consequences, DoorError, GRACE_DAYS, Parting};
use app::format::{count, plural};
use engine::account::Possession;
use engine::codex::Codex;
use engine::units::{Currency, Time};

use super::Game;
use super::door::failure;
use crate::site::parts::date_and_time;
use crate::store::{AccountId, Fate, Holding};

impl Game {
    pub(super) fn erasure_time(&self) -> Time {
        self.clock.now().plus_millis(GRACE_DAYS * Time::DAY_MILLIS)
    }

    pub(super) async fn consequences(&self, id: AccountId) -> Result<Consequences, DoorError> {
        let (codex, failed) = (self.codex(), |error| failure(id, error));
        let [taken, left] = match self.snapshot(id).await?.account {
            Some(account) => account.preview_reset(&codex, self.clock.now()),
            None => [Vec::new(), self.store.legacy(id).await.map_err(failed)?.possessions()],
        };
        let rows = self.store.count_holdings(&self.holder(id)).await.map_err(failed)?;
        let parting = |goes: &[Possession], stays: &[Possession], fate: fn(&Holding) -> Fate| {
            let words = |possessions: &[Possession], are_deleted: bool| {
                let rows = rows.iter().filter(|(holding, _)| (fate(holding) == Fate::Deleted) == are_deleted);
                let rows = rows.map(|&(holding, number)| plural(number, holding.noun));
                list(possessions.iter().map(|possession| describe(&codex, possession)).chain(rows).collect())
            };
            Parting { goes: words(goes, true), stays: words(stays, false) }
        };
        Ok(Consequences {
            reset: parting(&taken, &left, |holding| holding.at_reset),
            deletion: parting(&[taken, left].concat(), &[], |holding| holding.at_erasure),
            erased_on: format!("{} UTC", date_and_time(self.erasure_time())),
        })
    }
}

fn describe(codex: &Codex, possession: &Possession) -> String {
    match *possession {
        Possession::Character { ref name, best } => format!("{} (floor {best})", name.as_str()),
        Possession::Creatures(number) => plural(number, "creature"),
        Possession::Eggs(number) => plural(number, "egg"),
        Possession::Items(number) => plural(number, "item"),
        Possession::Money(Currency::Wraithgold, amount) => format!("{} earned Wraithgold", count(amount)),
        Possession::Money(currency, amount) => format!("{} {currency}", count(amount)),
        Possession::PaidWraithgold(amount) => format!("{} paid Wraithgold", count(amount)),
        Possession::BoughtSlots(number) => plural(number, "bought slot"),
        Possession::BoughtPens(number) => plural(number, "bought pen"),
        Possession::Boon(boon) => format!("your {}", codex.boon(boon).name),
        Possession::Achievements(number) => plural(number, "achievement"),
        Possession::Rating(mode, rating) => format!("your {} rating of {}", mode.name(), count(rating)),
        Possession::Medals(number) => plural(number, "medal"),
        Possession::KnownForms(number) => format!("{} in the Codex", plural(number, "creature")),
        Possession::Settings => "your settings".to_owned(),
        Possession::History => "your history".to_owned(),
    }
}

/// `a, b and c`.
fn list(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}
