//! A run that has ended.

use engine::account::{Portrait, Run, RunEnding, RunScore};
use engine::codex::TRIAL;
use engine::units::{Currency, Time};
use leptos::prelude::*;

use super::run::relics;
use crate::navigation::{Navigation, RunsPage, WindowId, trial_link};
use crate::pvp::{copy, team_figures};
use crate::session::Game;
use crate::ui::{Amount, Button, Looks, Tile, format};

pub(super) fn summary(game: Game, run: &Run, ending: RunEnding) -> AnyView {
    let (navigation, is_trial) = (Navigation::get(), run.mode == TRIAL);
    let headline = match ending {
        RunEnding::Cleared => "Cleared".to_owned(),
        RunEnding::Defeated => format!("Fallen in fight {}", run.score.wins + 1),
        RunEnding::GaveUp => "Given up".to_owned(),
    };
    let party = run.fighters().try_into().ok().map(|party| team_figures(&Portrait::of(&party)));
    let prizes = run.prizes.iter().map(|prize| {
        let looks = Looks::of(game.codex, prize);
        view! { <Tile src=looks.tile.clone() grade=looks.grade attr:data-tip=looks.graded_name() /> }
    });
    let scrap =
        (run.scrap > 0).then(|| view! { <Amount currency=Currency::Scrap amount=run.scrap.into() /> });
    let line = (is_trial && run.is_paid).then(|| result_line(game, run));
    let share = line.clone().map(|line| view! { <Button anchor="run-copy" on_press=move || copy(game, "result", &line)>"Copy result"</Button> });
    let back = WindowId::Runs(if is_trial { RunsPage::Trial } else { RunsPage::Gauntlets });
    view! {
        <h3 class="run-prompt run-ending" class:cleared={ending == RunEnding::Cleared} data-anchor="run-ending">{headline}</h3>
        <div class="run-summary">
            <section>
                {party}
                {score_figures(run.score)}
                {relics(&run.relics)}
                <p class="run-won" data-anchor="run-won">{scrap}{prizes.collect_view()}{(!run.is_paid).then_some("Practice pays nothing.")}</p>
            </section>
            {picks_list(&run.picks)}
        </div>
        <footer class="run-footer">
            <output data-anchor="run-line">{line}</output>
            {share}
            <Button class="primary" anchor="run-done" on_press=move || navigation.open(back)>{if is_trial { "The board" } else { "Gauntlets" }}</Button>
        </footer>
    }
    .into_any()
}

/// It gives none of the day's offers away.
fn result_line(game: Game, run: &Run) -> String {
    let RunScore { wins, rounds, hp_left } = run.score;
    let fights = game.codex.run_mode(&run.mode).map_or(0, |mode| mode.fights.len());
    let midnight = js_sys::Date::new(&((run.period * Time::DAY_MILLIS) as f64).into());
    let date: String =
        String::from(midnight.to_iso_string()).chars().take_while(|&letter| letter != 'T').collect();
    let (name, rounds, hp_left) =
        (run.name(game.codex), format::plural(rounds, "round"), format::share(hp_left));
    format!("Herumon Tower {name}, {date}: {wins}/{fights} in {rounds}, {hp_left} HP left. {}", trial_link())
}

pub(super) fn score_figures(RunScore { wins, rounds, hp_left }: RunScore) -> AnyView {
    let figures = [
        (format::count(wins), "Fights won"),
        (format::count(rounds), "Rounds"),
        (format::share(hp_left), "HP after the last win"),
    ];
    view! { <div class="run-score">{figures.map(|(figure, name)| view! { <p><b>{figure}</b><small>{name}</small></p> })}</div> }.into_any()
}

pub(super) fn picks_list(picks: &[String]) -> AnyView {
    let lines = picks.iter().map(|pick| view! { <li>{pick.clone()}</li> }).collect_view();
    view! { <ol class="run-picks" data-anchor="run-picks" tabindex="0" aria-label="Picks">{lines}</ol> }
        .into_any()
}
