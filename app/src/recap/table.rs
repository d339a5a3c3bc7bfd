//! One side of a recap: each unit's damage, healing and end.

use engine::battle::{Seat, Side};
use engine::recap::{Recap, Total};
use leptos::prelude::*;

use crate::ui::art::{self, Size};
use crate::ui::{Bar, Tile, format};

/// So that all three units fit. The last row sums the rest, and its tooltip lists them.
const MOST_ROWS: usize = 5;

/// `kind` colours its bars.
pub(super) fn side(recap: &Recap, side: Side, heading: &'static str, kind: &'static str) -> AnyView {
    view! {
        <section class=format!("recap-side {kind}") data-pane=u8::from(kind == "foe")>
            <h3 class="eyebrow">{heading}<span>{format!("{} of HP left", format::share(recap.hp_left(side)))}</span></h3>
            {side.seats().map(|seat| unit(recap, seat, kind))}
        </section>
    }
    .into_any()
}

fn unit(recap: &Recap, seat: Seat, kind: &'static str) -> AnyView {
    let (fighter, hp) = (recap.lineup.fighter(seat), recap.hp(seat));
    let name = |seat| &recap.lineup.fighter(seat).name;
    let falls = recap.falls.iter().filter(|fall| fall.seat == seat);
    let end = falls.map(|fall| format!("Fell to {}'s {} in round {}.", name(fall.by), fall.to, fall.round));
    let (given, taken) = (recap.given_by(seat), recap.taken_by(seat));
    let own_move = |total: &Total| total.name.clone();
    let lists = [
        list("Dealt", &given, |total| total.damage, &own_move),
        list("Taken", &taken, |total| total.damage, &|total| format!("{}: {}", name(total.user), total.name)),
        list("Healed", &given, |total| total.healing, &own_move),
    ];
    let health = format!("{} / {}", format::count(hp), format::count(fighter.max_hp));
    view! {
        <article class="recap-unit" class:down={hp == 0} data-anchor="recap-unit">
            <header>
                <Tile src=art::figure(&fighter.figure, Size::Tile) />
                <p><b>{fighter.name.clone()}</b><small>{end.collect::<Vec<_>>().join(" ")}</small></p>
                <Bar kind share={f64::from(hp) / f64::from(fighter.max_hp.max(1))}>{health}</Bar>
            </header>
            {lists}
        </article>
    }
    .into_any()
}

fn list(
    heading: &'static str,
    totals: &[Total],
    amount: fn(&Total) -> u32,
    label: &dyn Fn(&Total) -> String,
) -> AnyView {
    let sum = totals.iter().map(amount).fold(0, u32::saturating_add);
    let mut rows: Vec<_> = totals.iter().map(|total| (label(total), amount(total), None)).collect();
    rows.retain(|&(_, amount, _)| amount > 0);
    if rows.len() > MOST_ROWS {
        let rest = rows.split_off(MOST_ROWS - 1);
        let tip: Vec<_> =
            rest.iter().map(|(label, amount, _)| format!("{label}: {}", format::stat(*amount))).collect();
        let amount = rest.iter().map(|&(_, amount, _)| amount).fold(0, u32::saturating_add);
        rows.push((format!("{} others", rest.len()), amount, Some(tip.join("\n"))));
    }
    let rows = rows.into_iter().map(|(label, amount, tip)| {
        let style = format!("--share:{:.3}", f64::from(amount) / f64::from(sum));
        let tip = tip.unwrap_or_else(|| label.clone());
        view! { <li style=style data-tip=tip><span>{label}</span>{format::stat(amount)}</li> }
    });
    view! { <div><h4>{heading}<b>{format::stat(sum)}</b></h4><ul>{rows.collect_view()}</ul></div> }.into_any()
}
