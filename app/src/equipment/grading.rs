//! Grading: the price, the odds, and what a success would change.

use std::num::NonZeroU16;

use engine::account::{Item, Kind};
use engine::codex::Category;
use engine::door::{Intent, Report, Upgrade, UpgradeAll};
use engine::gear::{Gradable, Member, Modifier, Price, Quote};
use engine::units::{Grade, Stat};
use leptos::prelude::*;

use super::gear_view::GearView;
use super::stats;
use crate::ui::art::{self, Size};
use crate::ui::{Amount, Button, Looks, Tile, format, grade_class};

pub const HELP: &str = "One press is one attempt. A failure costs its price and nothing else, and no number of \
    failures makes the next attempt likelier. Upgrade All repeats the attempt until it succeeds.";

pub fn price_view(price: &Price) -> AnyView {
    price
        .0
        .iter()
        .map(|&(currency, amount)| view! { <Amount currency amount=amount.into() /> })
        .collect_view()
        .into_any()
}

#[component]
pub fn GradingPanel(gear: GearView, subject: Gradable) -> impl IntoView {
    let last = RwSignal::new(None);
    let quote = Memo::new(move |_| gear.ask(|situation| subject.quote(situation)));
    let into = Memo::new(move |_| quote.read().as_ref().ok().map(|quote| quote.into));
    let terms = move || {
        let Looks { name, tile, grade } = looks(gear, subject)?;
        let quote = quote.get();
        let step = |grade: Grade| {
            view! { <figure class=grade_class(grade)><Tile src=tile.clone() grade=Some(grade) /><b class="graded">{grade.word()}</b></figure> }
        };
        let next =
            quote.as_ref().ok().map(|quote| view! { <span class="bench-arrow">"›"</span>{step(quote.into)} });
        let offer = match quote {
            Ok(quote) => offer(gear, subject, grade?, &quote),
            Err(refusal) => view! { <p class="eq-remark">{refusal.to_string()}</p> }.into_any(),
        };
        Some(view! { <h3>{name}</h3><div class="bench-step">{grade.map(step)}{next}</div>{offer} })
    };
    // Each attempt is a row of its own, so that a second failure is seen to happen.
    let outcome = |Attempt { tries, succeeded, .. }| {
        let text = match (succeeded, tries) {
            (true, 1) => "Success!".to_owned(),
            (true, _) => format!("Success, on attempt {tries}!"),
            (false, 1) => "It failed. Only the price was lost.".to_owned(),
            (false, _) => format!("All {tries} attempts failed. Only the price was lost."),
        };
        view! { <b class:gain=succeeded class:loss=!succeeded>{text}</b> }
    };
    view! {
        <div class="bench">
            {terms}
            {move || into.get().map(|into| buttons(gear, Upgrade { subject, into }, last))}
            <p class="bench-outcome" role="status"><For each=move || last.get() key=|attempt| attempt.number children=outcome /></p>
        </div>
    }
}

#[derive(Clone, Copy)]
struct Attempt {
    number: u32,
    tries: u16,
    succeeded: bool,
}

fn looks(gear: GearView, subject: Gradable) -> Option<Looks> {
    match subject {
        Gradable::Item(uid) => gear.looks(uid),
        Gradable::Class(class) => {
            let soul = *gear.account.get().hero.classes.get(&class)?;
            let name =
                format!("Soul of the {}", gear.game.codex.class(class)?.stages[soul.stage.index()].name);
            Some(Looks { name, tile: art::class(class, soul.stage, Size::Tile), grade: Some(soul.grade) })
        }
    }
}

/// They are drawn afresh only for another grade, and so another price, which starts the guard's wait.
fn buttons(gear: GearView, attempt: Upgrade, last: RwSignal<Option<Attempt>>) -> AnyView {
    let game = gear.game;
    let send = move |intent: Intent| {
        game.act_then(intent, move |report| {
            if let Report::Graded { attempts: tries, succeeded } = report {
                last.try_update(|last| {
                    *last =
                        Some(Attempt { number: last.map_or(0, |last| last.number + 1), tries, succeeded });
                });
            }
        });
    };
    let all = UpgradeAll { attempt, most: None };
    let go_all_in = move || {
        let Ok((quote, most)) = untrack(|| gear.preview(&all)) else { return };
        let total = Price(
            quote
                .price
                .0
                .iter()
                .map(|&(currency, amount)| (currency, amount.saturating_mul(most.into())))
                .collect(),
        );
        let odds = format::percent(1.0 - (1.0 - quote.chance).powi(most.into()));
        let text = format!(
            "Up to {}, stopping at the first success: a {odds} chance in all. It may spend as much as",
            format::plural(most, "attempt")
        );
        gear.confirm(
            format!("Go all in for {}?", quote.into),
            move || view! { <p>{text.clone()}</p><p class="bench-price">{price_view(&total)}</p> },
            "Upgrade All",
            move || send(UpgradeAll { attempt, most: NonZeroU16::new(most) }.into()),
        );
    };
    let no_attempt = Signal::derive(move || game.objection(&attempt));
    let no_all = Signal::derive(move || game.objection(&all));
    view! {
        <div class="bench-buttons">
            <Button anchor="upg-once" class="primary" spends=attempt.into.word() objection=no_attempt on_press=move || send(attempt.into())>"Attempt"</Button>
            <Button anchor="upg-all-in" objection=no_all on_press=go_all_in>"Upgrade All"</Button>
        </div>
    }
    .into_any()
}

fn offer(gear: GearView, subject: Gradable, from: Grade, quote: &Quote) -> AnyView {
    let rows = gains(gear, subject, from, quote).into_iter().map(|(label, before, after)| {
        view! { <li>{label}<span>{before}" › "<b class="gain">{after}</b></span></li> }
    });
    let wallet = gear.account.get().wallet.clone();
    let price = quote.price.0.iter().map(|&(currency, amount)| {
        let held = wallet.balance(currency);
        view! { <span class:loss={held < amount.into()}><Amount currency amount=amount.into() /><small>{format!("of {}", format::count(held))}</small></span> }
    });
    view! {
        <ul class="bench-gains" tabindex="0">{rows.collect_view()}</ul>
        <p class="bench-odds">"Chance"<b data-anchor="upg-chance">{format::percent(quote.chance)}</b></p>
        <p class="bench-price" data-anchor="upg-price">{price.collect_view()}</p>
    }
    .into_any()
}

/// Each figure that a success would change: its name, and its text before and after.
fn gains(gear: GearView, subject: Gradable, from: Grade, quote: &Quote) -> Vec<(String, String, String)> {
    let codex = gear.game.codex;
    let mut rows = Vec::new();
    let mut compare = |label: String, [before, after]: [String; 2]| {
        rows.extend((before != after).then_some((label, before, after)));
    };
    let grades = [from, quote.into];
    match subject {
        Gradable::Class(_) => {
            let boost = |grade| format!("+{:.1}%", (codex.rules.class_soul_multiplier(grade) - 1.0) * 100.0);
            compare("Attack, Defense and HP".into(), grades.map(boost));
        }
        Gradable::Item(uid) => {
            let Some(Kind::Item(item)) = gear.kind(uid) else { return rows };
            match grades.map(|grade| Modifier::of(codex, &Item { grade, ..item })) {
                [Some(before), Some(after)] => {
                    compare(before.stat.to_string(), [before.figure(), after.figure()]);
                }
                _ => {
                    let median =
                        |grade| format!("{:.0}% up its range", 100.0 * codex.grade(grade).enchant_lean(0.5));
                    compare("Usual roll".into(), grades.map(median));
                }
            }
            for category in Category::STONES.into_iter().filter(|_| gear.piece(uid).is_some()) {
                compare(
                    format!("{category} sockets"),
                    grades.map(|grade| codex.grade(grade).sockets(category).to_string()),
                );
            }
        }
    }
    let ratings = [quote.fitting.before, quote.fitting.after];
    if let Some(loadout) = gear.loadout() {
        for (member, stat) in Member::ALL.into_iter().flat_map(|member| Stat::ALL.map(|stat| (member, stat)))
        {
            let label = format!("{}'s {stat}", stats::name(&loadout, member));
            compare(label, ratings.map(|rating| format::count(rating.stats[member.index()][stat])));
        }
    }
    compare("POWER".into(), ratings.map(|rating| format::count(rating.power)));
    rows
}
