//! What a reset or a deletion would do to one account, in words. It is read from the same
//! `Account::reset` and `OWNED_TABLES` that carry them out.

use doors::DoorError;
use doors::account::{Consequences, GRACE_DAYS, GoesAndStays};
use doors::display::format::{count, plural};
use engine::codex::Codex;
use engine::possessions::Possession;
use engine::units::{Currency, Time};
use store::{AccountId, Fate, OwnedTable};
use telemetry::dates::date_and_time;

use super::Removal;
use crate::errors::failure;

impl Removal {
    pub(super) fn erasure_time(&self) -> Time {
        self.core.now().plus_millis(GRACE_DAYS * Time::DAY_MILLIS)
    }

    pub(crate) async fn consequences(&self, id: AccountId) -> Result<Consequences, DoorError> {
        let (codex, failed) = (self.core.codex(), |error| failure(id, error));
        let [taken, left] = match self.accounts.snapshot(id).await?.account {
            Some(account) => account.preview_reset(&codex, self.core.now()),
            None => [Vec::new(), self.core.store.carryover(id).await.map_err(failed)?.possessions()],
        };
        let rows = self.core.store.count_owned_rows(&self.core.row_owner(id)).await.map_err(failed)?;
        let parting = |goes: &[Possession], stays: &[Possession], fate: fn(&OwnedTable) -> Fate| {
            let words = |possessions: &[Possession], are_deleted: bool| {
                let rows = rows.iter().filter(|(owned, _)| (fate(owned) == Fate::Deleted) == are_deleted);
                let rows = rows.map(|&(owned, number)| plural(number, owned.noun));
                list(possessions.iter().map(|possession| describe(&codex, possession)).chain(rows).collect())
            };
            GoesAndStays { goes: words(goes, true), stays: words(stays, false) }
        };
        Ok(Consequences {
            reset: parting(&taken, &left, |owned| owned.at_reset),
            deletion: parting(&[taken, left].concat(), &[], |owned| owned.at_erasure),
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
