//! The four boards, two to a tab.

use doors::pvp::{Ranked, Rankings};
use engine::pvp::{self, Board};
use leptos::prelude::*;

use super::profile::ProfileWindow;
use super::{fetch, team_tiles};
use crate::session::Game;
use crate::ui::{Corners, Icon, Toggle, Window, format, grade_class};

const HELP: &str = "The boards are cut once a day, and a tie goes to whoever got there first. A week without a \
    match takes a player off a PvP board. Press a row to see its player's profile.";
const TABS: [(&str, [Board; 2]); 2] =
    [("PvP", [Board::Auto, Board::Competitive]), ("PvE", [Board::Power, Board::Climb])];

#[component]
pub fn RankingsWindow(close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    // The arena's boards mean little to a player who has not reached it.
    let shown =
        RwSignal::new(usize::from(untrack(|| game.lock_on(engine::units::System::AutoPvp)).is_some()));
    let opened = RwSignal::new(None::<String>);
    let tabs = [0, 1].map(|tab| {
        view! { <Toggle class="tab" label=TABS[tab].0 on=Signal::derive(move || shown.get() == tab) press=move || shown.set(tab) /> }
    });
    view! {
        <Window title="Rankings" class="rankings" help=HELP close>
            <nav class="tabs">{tabs}</nav>
            {move || TABS[shown.get()].1.map(|board| column(game, board, opened))}
        </Window>
        {move || opened.get().map(|name| view! { <ProfileWindow name close=Callback::new(move |()| opened.set(None)) /> })}
    }
}

fn column(game: Game, board: Board, opened: RwSignal<Option<String>>) -> AnyView {
    let (icon, title, way_on) = match board {
        Board::Auto => {
            ("attack", "Auto PvP", "Attack another climber in the arena, and the next cut ranks you.")
        }
        Board::Competitive => {
            ("party", "Competitive", "Play a live match in the arena, and the next cut ranks you.")
        }
        Board::Power => {
            ("power", "Character Power", "The next cut ranks everyone by the power of their party.")
        }
        Board::Climb => {
            ("ascend", "Highest Climb", "Climb above the first floor, and the next cut ranks you.")
        }
    };
    let rankings = fetch(doors::pvp::rankings(board));
    let body = move || {
        let Rankings { age_millis, rows, own } = rankings.get()?;
        let own_rank = own.as_ref().map(|own| own.rank);
        let row = |ranked: &Ranked| row(game, board, ranked, Some(ranked.rank) == own_rank, opened);
        let empty = rows
            .is_empty()
            .then(|| view! { <p class="board-empty"><Icon name=icon />"Nobody is ranked yet."</p> });
        let own = own.as_ref().map_or_else(|| view! { <p>{way_on}</p> }.into_any(), row);
        let rows: Vec<_> = rows.iter().map(row).collect();
        Some(view! {
            <small class="board-age">{format!("Cut {} ago", format::span(age_millis))}</small>
            <div class="board-rows">{rows}{empty}</div>
            <div class="board-own" data-anchor="rank-own">{own}</div>
        })
    };
    view! { <section class="plate board" aria-label=title><Corners size=70 /><h3><Icon name=icon />{title}</h3>{body}</section> }.into_any()
}

fn row(game: Game, board: Board, ranked: &Ranked, is_own: bool, opened: RwSignal<Option<String>>) -> AnyView {
    let tier =
        matches!(board, Board::Auto | Board::Competitive).then(|| pvp::tier(&game.codex.rules, ranked.score));
    let unit = tier.map_or(if board == Board::Climb { "Floor" } else { "Power" }, |tier| tier.word());
    let name = ranked.name.clone();
    view! {
        <button type="button" class="board-row" class:own=is_own data-anchor="rank-row" data-rank=ranked.rank on:click=move |_| opened.set(Some(name.clone()))>
            <b>{format::count(ranked.rank)}</b>
            {team_tiles(&ranked.team)}
            <span class="board-name">{ranked.name.clone()}</span>
            <small class=format!("graded {}", tier.map(grade_class).unwrap_or_default())>{unit}</small>
            <strong>{format::count(ranked.score)}</strong>
        </button>
    }
    .into_any()
}
