//! The Daily Trial's board, and what lies behind a row.

use doors::runs::{TrialBoard, TrialDetails, TrialRow, trial_board, trial_replay};
use engine::refusal::RunError;
use leptos::prelude::*;

use super::summary::{picks_list, score_figures};
use crate::pvp::{fetch, offer_replay, team_figures, team_tiles};
use crate::session::Game;
use crate::ui::{Button, Corners, Icon, Toggle, Window, format};

/// A row, and the day of its board.
type Opened = RwSignal<Option<(u64, TrialRow)>>;

#[component]
pub(super) fn Board(fights: usize, opened: Opened) -> impl IntoView {
    let (game, yesterday) = (Game::get(), RwSignal::new(false));
    let tabs = [(false, "Today"), (true, "Yesterday")].map(|(day, label)| {
        view! { <Toggle class="tab" label on=Signal::derive(move || yesterday.get() == day) press=move || yesterday.set(day) /> }
    });
    let body = move || {
        let board = fetch(trial_board(yesterday.get()));
        move || board.get().map(|board| rows(game, &board, fights, opened))
    };
    view! {
        <section class="plate board trial-board" data-pane="1" aria-label="The board">
            <Corners size=70 />
            <h3><Icon name="medal" />"The board"</h3>
            <nav class="tabs">{tabs}</nav>
            {body}
        </section>
    }
}

fn rows(game: Game, TrialBoard { day, rows, own }: &TrialBoard, fights: usize, opened: Opened) -> AnyView {
    let row = |row: &TrialRow| {
        let (TrialRow { rank, name, score, details }, pressed) = (row, (*day, row.clone()));
        let open = move |_| match pressed.1.details {
            Some(_) => opened.set(Some(pressed.clone())),
            None => game.shell.notify(RunError::Unrevealed.to_string()),
        };
        view! {
            <button type="button" class="board-row" class:own={own.as_ref() == Some(row)} data-anchor="trial-row" data-rank=*rank on:click=open>
                <b>{format::count(*rank)}</b>
                {details.as_ref().map(|details| team_tiles(&details.party))}
                <span class="board-name">{name.clone()}</span>
                <small>{format!("{} · {} HP", format::plural(score.rounds, "round"), format::share(score.hp_left))}</small>
                <strong>{format!("{} / {fights}", score.wins)}</strong>
            </button>
        }
        .into_any()
    };
    let empty = rows
        .is_empty()
        .then(|| view! { <p class="board-empty"><Icon name="medal" />"Nobody has fought on this day."</p> });
    let own_row = own.as_ref().map_or_else(|| view! { <p>"A ranked run puts you here."</p> }.into_any(), row);
    let rows: Vec<_> = rows.iter().map(row).collect();
    view! { <div class="board-rows">{rows}{empty}</div><div class="board-own" data-anchor="trial-own">{own_row}</div> }.into_any()
}

#[component]
pub(super) fn Details(day: u64, row: TrialRow, close: Callback<()>) -> impl IntoView {
    let (game, TrialRow { name, score, details, .. }) = (Game::get(), row);
    let TrialDetails { party, picks, fights } = details?;
    let replay = |fight: u8| {
        let name = name.clone();
        let watch = move || offer_replay(game, trial_replay(day as u32, name.clone(), fight));
        view! { <Button anchor="trial-replay" on_press=watch>{fight}</Button> }
    };
    let replays = (1..=fights as u8).map(replay).collect_view();
    Some(view! {
        <Window title=name class="trial-details" help="Each replay is played again in your browser, and says whether it matches." close>
            <div class="run-summary">
                <section>
                    {team_figures(&party)}
                    {score_figures(score)}
                    <h3 class="eyebrow">"Replays"</h3>
                    <p class="trial-replays">{replays}</p>
                </section>
                {picks_list(&picks)}
            </div>
        </Window>
    })
}
