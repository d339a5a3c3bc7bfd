//! The question that comes before any dismantling.

use std::cmp::Reverse;

use engine::bags::Dismantling;
use engine::door::{Dismantle, Intent, Report};
use engine::gear::Salvage;
use engine::units::{Grade, Uid};
use leptos::prelude::*;

use super::offer::looks;
use crate::state::Game;
use crate::ui::{Amount, Button, Looks, Question, Tile, format, grade_class};

/// The question pictures this many of the best things, and counts them all.
const MOST_PICTURED: usize = 24;

#[component]
pub fn DismantleButton(uid: Uid) -> impl IntoView {
    let game = Game::get();
    let door = move || Dismantle { uid };
    let ask = move || {
        if let Ok(dismantling) = game.preview(&door()) {
            ask_to_dismantle(game, door().into(), &dismantling);
        }
    };
    let objection = Signal::derive(move || game.objection(&door()));
    view! { <Button anchor="item-dismantle" objection on_press=ask>"Dismantle"</Button> }
}

pub fn pays(salvage: &Salvage) -> AnyView {
    let amounts =
        salvage.0.iter().map(|(&currency, &amount)| view! { <Amount currency amount=amount.into() /> });
    view! { <span class="pays">{amounts.collect_view()}</span> }.into_any()
}

pub fn ask_to_dismantle(game: Game, door: Intent, dismantling: &Dismantling) {
    let account = game.account.read_untracked();
    let all_looks =
        |uids: &[Uid]| uids.iter().filter_map(|&uid| looks(game.codex, &account, uid)).collect::<Vec<_>>();
    let (mut going, stones) = (all_looks(&dismantling.uids), all_looks(&dismantling.stones));
    going.sort_unstable_by_key(|looks| Reverse(looks.grade));
    let title = match &going[..] {
        [Looks { name, grade: None, .. }] => format!("Dismantle one {name}?"),
        [Looks { name, .. }] => format!("Dismantle {name}?"),
        all => format!("Dismantle {}?", format::plural(all.len() as u64, "thing")),
    };
    let salvage = dismantling.pays.clone();
    let announce = move |report| {
        if let Report::Dismantled(Salvage(paid)) = report {
            let amounts =
                paid.into_iter().map(|(currency, amount)| format!("{} {currency}", format::count(amount)));
            game.shell.notify(format!("Dismantled for {}.", amounts.collect::<Vec<_>>().join(", ")));
        }
    };
    game.shell.ask(Question {
        title,
        body: ViewFn::from(move || reckoning(&going, &stones, &salvage)),
        verb: "Dismantle",
        agree: Callback::new(move |()| game.act_then(door.clone(), announce)),
    });
}

fn reckoning(going: &[Looks], stones: &[Looks], salvage: &Salvage) -> AnyView {
    let tiles = going.iter().take(MOST_PICTURED).cloned().map(|Looks { name, tile, grade }| {
        view! { <span data-tip=name><Tile src=tile grade /></span> }
    });
    let counts = Grade::ALL.into_iter().rev().filter_map(|grade| {
        let count = going.iter().filter(|looks| looks.grade == Some(grade)).count();
        (count > 0).then(
            || view! { <b class=format!("chip {}", grade_class(grade))>{format!("{count} {grade}")}</b> },
        )
    });
    let stones = (!stones.is_empty()).then(|| {
        format!(
            "Lost with it: {}.",
            stones.iter().map(|stone| stone.name.as_str()).collect::<Vec<_>>().join(", ")
        )
    });
    view! {
        <div class="reckoning">
            <div>{tiles.collect_view()}</div>
            <div>{counts.collect_view()}</div>
            <p class="loss">{stones}</p>
            <p>"Gone for good, in return for"</p>
            {pays(salvage)}
        </div>
    }
    .into_any()
}
