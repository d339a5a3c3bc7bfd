//! The Advice window: the best chance at a spot from what the player owns, and the press that takes it.

mod words;
mod workers;

use engine::account::{Account, Spot};
use engine::gear::party;
use leptos::prelude::*;
use leptos::task::spawn_local;
use sim::advisor::{Advice, Step};
use workers::Search;

use crate::odds::chance_figure;
use crate::recap::PracticeButton;
use crate::session::Game;
use crate::ui::{Bar, Button, Corners, Icon, Looks, Objection, Tile, Toggle, Window, format};

const HELP: &str = "Your browser tries your creatures, souls, gear, waiting advancements and autoplay's options \
over many thousands of battles. The chances are from 1,000 other battles, on autoplay; good orders by hand do \
better. It spends nothing, destroys nothing, and takes off no locked piece.";

#[component]
pub fn AdviceWindow(spot: Spot, close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let (shown, den) = (RwSignal::new(spot), Spot::Floor(codex.floors.next_boss(spot.floor(codex))));
    let spots = if spot < den { vec![spot, den] } else { vec![spot] };
    let tabs = spots.into_iter().map(move |spot| {
        let label = match (spot, codex.boss(spot.floor(codex))) {
            (Spot::Abyss, _) => "The Abyss".to_owned(),
            (Spot::Floor(floor), Some(boss)) => format!("Against {}, floor {floor}", boss.row.name),
            (Spot::Floor(floor), None) => format!("On floor {floor}"),
        };
        view! { <Toggle class="tab" label on=Signal::derive(move || shown.get() == spot) press=move || shown.set(spot) /> }
    });
    // A battle that ends behind the window can change the party, and so the question.
    let is_applying = RwSignal::new(false);
    let asked = Memo::new(move |last: Option<&_>| match last {
        Some(last) if is_applying.get() => Clone::clone(last),
        _ => (shown.get(), game.account.with(|account| party(codex, account).ok())),
    });
    let body = move || {
        let (spot, account) = (asked.read().0, game.account.get_untracked());
        view! { <Plan spot account is_applying close /> }
    };
    view! { <Window title="Advice" class="advice" help=HELP close><nav class="tabs">{tabs.collect_view()}</nav>{body}</Window> }
}

/// `account` is as the search found it.
#[component]
fn Plan(spot: Spot, account: Account, is_applying: RwSignal<bool>, close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let search = Search::start(&account, spot);
    let best = Memo::new(move |_| search.best());
    let figures = move || {
        let Advice { before, after, steps, .. } = best.get()?;
        Some(
            view! { {chance_figure(before.chance)}{(!steps.is_empty()).then(|| view! { " → "{chance_figure(after.chance)} })} },
        )
    };
    let steps = move || {
        let mut steps = best.get()?.steps;
        steps.sort_by(|one, other| other.share.total_cmp(&one.share));
        Some(steps.iter().map(|step| row(game, &account, step)).collect_view())
    };
    let status = move || match best.get() {
        None if search.is_over() => search.failure().unwrap_or_default(),
        Some(advice) if search.is_over() => words::verdict(&advice),
        None => "Trying what you own…".to_owned(),
        Some(_) => "Looking for better still…".to_owned(),
    };
    let objection = game.select(move |account| match best.read().as_ref() {
        _ if is_applying.get() => Some("It is being applied.".into()),
        Some(advice) if !advice.steps.is_empty() => {
            advice.check(game.situation(account)).err().map(Objection::from)
        }
        _ => Some("There is nothing to apply.".into()),
    });
    let plan = Signal::derive(move || format!("{:?}", best.read().as_ref().map(|advice| advice.merit)));
    let press = move || {
        if let Some(advice) = best.get_untracked().filter(|_| !game.refuse_if_offline()) {
            is_applying.set(true);
            spawn_local(async move {
                if game.shell.stay_open_for(apply(game, &advice)).await.is_some() {
                    close.try_run(());
                } else {
                    is_applying.try_set(false);
                }
            });
        }
    };
    view! {
        <p class="advice-figures" data-anchor="advice-chance">{figures}<small>"chance to win"</small></p>
        <ol class="advice-steps" tabindex="0" aria-label="Changes">{steps}</ol>
        <p class="advice-status" class:searching=move || !search.is_over() data-anchor="advice-status" role="status">{status}</p>
        <footer>
            <PracticeButton floor=spot.floor(game.codex) anchor="advice-practice" />
            <Button class="primary" anchor="advice-apply" objection spends=plan on_press=press><Corners size=52 />"Apply"</Button>
        </footer>
    }
}

fn row(game: Game, account: &Account, step: &Step) -> AnyView {
    let (title, looks) = words::change(game.codex, account, step);
    let picture = match looks {
        Some(Looks { tile, grade, .. }) => view! { <Tile src=tile grade /> }.into_any(),
        None => view! { <span class="tile advice-option"><Icon name="autoplay" /></span> }.into_any(),
    };
    view! {
        <li data-anchor="advice-step">
            {picture}
            <p><b>{title}</b><small>{words::reason(&step.gains)}</small></p>
            <span class="advice-share"><Bar kind="xp" share=step.share />{format!("{} of the gain", format::share(step.share))}</span>
        </li>
    }
    .into_any()
}

/// Stops at the first refusal, which is shown.
async fn apply(game: Game, advice: &Advice) -> Option<()> {
    for door in advice.doors(game.settings.get_untracked()) {
        game.send(door).await?;
    }
    game.settings.update(|settings| settings.play.orders = advice.orders.unwrap_or(settings.play.orders));
    game.shell.notify(format!("Advice taken. Your chance is now {}.", format::chance(advice.after.chance)));
    Some(())
}
