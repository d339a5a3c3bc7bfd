//! The forms on an account's page.

use engine::account::{Account, Name};
use engine::mend::Repair;
use engine::units::{Currency, Grade, Uid};
use leptos::prelude::*;
use store::{AccountCopy, Sanction};
use telemetry::dates::date_and_time;

use super::actions::{Gift, LONGEST_REASON, Order, WIPE_WORD};
use super::badge;
use super::forms::{Refused, post};
use crate::cells;
use crate::kit::cards::written;
use crate::kit::parts::{hidden, input, note, options, select, submit, table, text};

const MOST_REPAIRS_SHOWN: usize = 50;

#[derive(Clone, Copy)]
pub struct Forms<'a> {
    pub path: &'a str,
    pub refused: Refused<'a>,
}

impl<'a> Forms<'a> {
    pub fn refused(self, orders: &[Order]) -> Refused<'a> {
        self.refused.when(|fields| fields.choice("order").is_some_and(|order| orders.contains(&order)))
    }

    fn typed(self, order: Order, name: &str) -> &'a str {
        self.refused(&[order]).typed(name).unwrap_or_default()
    }

    fn form(self, order: Order, mut fields: Vec<AnyView>, verb: &'static str) -> AnyView {
        fields.extend([hidden("order", order), submit(verb)]);
        post(self.path, fields)
    }

    fn why(self, order: Order) -> AnyView {
        input("Why", "reason", LONGEST_REASON, self.typed(order, "reason"))
    }

    pub fn mend(self, repairs: &[Repair]) -> AnyView {
        let listed =
            repairs.iter().take(MOST_REPAIRS_SHOWN).map(|repair| view! { <li>{repair.to_string()}</li> });
        let more = repairs.len().saturating_sub(MOST_REPAIRS_SHOWN);
        view! {
            <ul class="repairs">{listed.collect_view()}</ul>
            {(more > 0).then(|| note(format!("And {more} more.")))}
            {self.form(Order::Mend, Vec::new(), "Mend")}
            {note("A copy of the account as it is, damage and all, is kept first.")}
        }
        .into_any()
    }

    /// It opens on the sanction that stands, so that changing the reason changes nothing else.
    pub fn standing(self, standing: Option<&(Sanction, String)>, account: Option<&Account>) -> AnyView {
        let current = standing.map(|(sanction, reason)| {
            cells![badge(sanction.word()), written(reason), self.form(Order::Pardon, Vec::new(), "Lift it")]
        });
        let (kind, reason) = standing.map_or(("", ""), |(sanction, reason)| (sanction.word(), reason));
        let refused = self.refused(&[Order::Sanction]);
        let sanction = vec![
            select("Make it", "sanction", options(Sanction::ALL), refused.typed("sanction").unwrap_or(kind)),
            input(
                "Reason, shown to the player",
                "reason",
                LONGEST_REASON,
                refused.typed("reason").unwrap_or(reason),
            ),
        ];
        let rename = account.map(|account| {
            let name = self.refused(&[Order::Rename]).typed("name").unwrap_or(account.hero.name.as_str());
            self.form(Order::Rename, vec![input("Name", "name", *Name::LENGTH.end(), name)], "Rename")
        });
        cells![
            self.refused(&[Order::Sanction, Order::Pardon]).notice(),
            current,
            self.form(Order::Sanction, sanction, "Apply"),
            note("All three leave the boards. A locked account can look and not play, and a banned one cannot look."),
            self.refused(&[Order::Rename]).notice(),
            rename
        ]
        .into_any()
    }

    pub fn grants(self) -> AnyView {
        let pay = vec![
            select("Currency", "currency", options(Currency::ALL), self.typed(Order::Pay, "currency")),
            input("Amount; below 0 revokes", "amount", 17, self.typed(Order::Pay, "amount")),
            self.why(Order::Pay),
        ];
        let give = vec![
            select("Kind", "kind", options(Gift::ALL), self.typed(Order::Give, "kind")),
            input("Name, ID or boss's floor", "what", 60, self.typed(Order::Give, "what")),
            select("Grade", "grade", options(Grade::ALL), self.typed(Order::Give, "grade")),
            self.why(Order::Give),
        ];
        vec![
            self.refused(&[Order::Pay]).notice(),
            self.form(Order::Pay, pay, "Pay"),
            self.refused(&[Order::Give]).notice(),
            self.form(Order::Give, give, "Give"),
        ]
        .into_any()
    }

    pub fn revoke(self, uid: Uid) -> AnyView {
        self.form(Order::Take, vec![hidden("uid", uid)], "Revoke")
    }

    pub fn copies(self, kept: &[AccountCopy], has_records: bool) -> AnyView {
        let rows = kept.iter().map(|copy| {
            let restore = match copy.is_damaged {
                true => badge("damaged"),
                false => self.form(Order::Restore, vec![hidden("copy", copy.number)], "Restore"),
            };
            let name = text(copy.name().map_or("–", Name::as_str));
            cells![text(copy.number), name, date_and_time(copy.at), written(&copy.reason), restore]
        });
        let forms = has_records.then(|| {
            let confirm = input("Type WIPE", "confirm", WIPE_WORD.len(), "");
            vec![
                self.form(Order::Copy, vec![self.why(Order::Copy)], "Keep a copy"),
                self.form(Order::Wipe, vec![self.why(Order::Wipe), confirm], "Wipe"),
            ]
        });
        cells![
            self.refused(&[Order::Copy, Order::Wipe, Order::Restore]).notice(),
            table(["Copy", "Name", "Taken (UTC)", "Why", "Restore"], rows),
            forms,
            note("A revoke, a wipe, a restore or a mend first keeps a copy. The latest ten from revokes are kept, and the latest ten others.")
        ]
        .into_any()
    }
}
