//! The confirmation before any dismantling.

use std::cmp::Reverse;

use engine::bags::{Dismantling, Investment};
use engine::door::{Dismantle, Intent, Report};
use engine::gear::Salvage;
use engine::units::{Grade, Uid};
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::{Amount, Button, Looks, Question, Tile, format, grade_class};

/// The question lists all that the player has put something into, pictures this many of the best of the rest,
/// and counts them all.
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

pub fn investment_note(investment: Investment) -> String {
    match investment {
        Investment::Trained(level) => format!("Level {level}"),
        Investment::Upgraded => "Upgraded".to_owned(),
        Investment::InBuild => "In a saved build".to_owned(),
    }
}

pub fn ask_to_dismantle(game: Game, door: Intent, dismantling: &Dismantling) {
    let (codex, account) = (game.codex, game.account.read_untracked());
    let stones: Vec<_> =
        dismantling.stones.iter().filter_map(|&uid| Looks::of_uid(codex, &account, uid)).collect();
    let things = dismantling.uids.iter().filter_map(|uid| account.things.get(uid));
    let mut going: Vec<_> =
        things.map(|thing| (Investment::of(codex, &account, thing), Looks::of_thing(codex, thing))).collect();
    going.sort_by_key(|(investment, looks)| Reverse((*investment, looks.grade)));
    let title = match &going[..] {
        [(_, Looks { name, grade: None, .. })] => format!("Dismantle one {name}?"),
        [(_, Looks { name, .. })] => format!("Dismantle {name}?"),
        all => format!("Dismantle {}?", format::plural(all.len() as u64, "thing")),
    };
    let salvage = dismantling.pays.clone();
    let announce = move |report| {
        if let Report::Dismantled(paid) = report {
            game.shell.notify(format!("Dismantled for {}.", format::salvage(&paid)));
        }
    };
    game.shell.ask(Question {
        title,
        body: ViewFn::from(move || reckoning(&going, &stones, &salvage)),
        verb: "Dismantle",
        agree: Callback::new(move |()| game.act_then(door.clone(), announce)),
    });
}

fn reckoning(going: &[(Option<Investment>, Looks)], stones: &[Looks], salvage: &Salvage) -> AnyView {
    let invested = going.iter().filter_map(|(investment, looks)| {
        let (note, Looks { name, tile, grade }) = (investment_note((*investment)?), looks.clone());
        Some(view! { <li><Tile src=tile grade />{name}<b class="loss">{note}</b></li> })
    });
    let plain = going.iter().filter(|(investment, _)| investment.is_none()).take(MOST_PICTURED);
    let tiles = plain.cloned().map(|(_, Looks { name, tile, grade })| {
        view! { <span data-tip=name><Tile src=tile grade /></span> }
    });
    let counts = Grade::ALL.into_iter().rev().filter_map(|grade| {
        let count = going.iter().filter(|(_, looks)| looks.grade == Some(grade)).count();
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
            <ul>{invested.collect_view()}</ul>
            <div>{tiles.collect_view()}</div>
            <div>{counts.collect_view()}</div>
            <p class="loss">{stones}</p>
            <p>"Gone for good, in return for"</p>
            {pays(salvage)}
        </div>
    }
    .into_any()
}
