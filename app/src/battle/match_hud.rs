//! What a match adds to the battle scene: the score, the clocks, conceding, and the verdict.

use std::sync::Arc;

use doors::pvp::{BattleRef, MatchView};
use engine::battle::Side;
use engine::pvp::{Cause, Clock, Command, Mode, tie_break_words};
use engine::recap::Recap;
use leptos::prelude::*;
use leptos::task::{spawn_local, spawn_local_scoped_with_cancellation};

use super::hud::{Caption, RoundPlate, SpeedOrder};
use super::match_scene::MatchState;
use crate::autoplay::{AutoplayState, wait};
use crate::pvp::{PvpState, rating_change, share};
use crate::recap::{RecapButton, Review};
use crate::session::Game;
use crate::sound::{self, Cue};
use crate::ui::{Button, Corners, Icon, Question, ResultFrame, format, seconds_tick};

#[component]
pub(super) fn MatchHud(match_state: MatchState) -> impl IntoView {
    let (scene, pvp) = (match_state.scene, PvpState::get());
    let kind = match_state.view.read_untracked().kind();
    let MatchView { mode, side, lineup, .. } = match_state.view.get_untracked();
    // The question goes with the button that asked it.
    let is_undecided = move || match_state.view.read().ending.is_none();
    let tick = seconds_tick();
    let eyebrow = Signal::derive(move || {
        Some(if mode == Mode::Live {
            format!("Game {}", match_state.shown.get().0 + 1)
        } else {
            tick.track();
            format!(
                "{} left",
                format::countdown(
                    match_state.view.read().clocks[side.index()].free_millis.saturating_sub(pvp.elapsed())
                )
            )
        })
    });
    view! {
        <header class="battle-place">
            <p class="eyebrow">{kind}</p>
            <h1>{format!("Against {}", lineup.fighter(side.other().leader()).name)}</h1>
            <div class="battle-tools"><Show when=is_undecided><Concede match_state /></Show></div>
        </header>
        <SpeedOrder scene />
        {(mode == Mode::Live).then(|| [side, side.other()].map(|side| corner(match_state, pvp, side, tick)))}
        <RoundPlate scene eyebrow />
        <Caption scene />
    }
}

#[component]
fn Concede(match_state: MatchState) -> impl IntoView {
    let (pvp, MatchView { id, mode, .. }) = (PvpState::get(), match_state.view.get_untracked());
    let (verb, title) = match mode {
        Mode::Auto => ("Forfeit", "Forfeit this attack?"),
        Mode::Live => ("Concede", "Concede this match?"),
    };
    let agree = Callback::new(move |()| pvp.command(Command::Concede { id }));
    let ask = move || {
        let cost = cost_of_conceding(&match_state.view.read_untracked());
        match_state.scene.shell.ask(Question {
            title: title.into(),
            body: ViewFn::from(move || cost.clone()),
            verb,
            agree,
        });
    };
    view! { <Button anchor="bt-forfeit" on_press=ask><Icon name="forfeit" />{verb}</Button> }
}

fn cost_of_conceding(view: &MatchView) -> String {
    let loss = match view.mode {
        Mode::Auto => "The defence wins, and the attack is not given back.",
        Mode::Live => "It counts as a loss of the whole match.",
    };
    match view.ratings_if_lost.map(|ratings| ratings.map(format::count)) {
        Some([before, after]) if before != after => {
            format!("{loss} Your rating falls from {before} to {after}.")
        }
        _ => format!("{loss} Your rating does not move."),
    }
}

/// One side's games won, its time, and whether its orders are in.
fn corner(match_state: MatchState, pvp: PvpState, side: Side, tick: Trigger) -> AnyView {
    let (scene, rules) = (match_state.scene, &match_state.scene.codex.rules);
    let clock = Memo::new(move |_| {
        tick.track();
        let (told, elapsed) = (match_state.view.read().clocks[side.index()], pvp.elapsed());
        let drained = if told.locked { 0 } else { elapsed.saturating_sub(told.free_millis) };
        let free_millis =
            told.free_millis.saturating_sub(elapsed).min(u64::from(rules.duel_round_seconds) * 1000);
        Clock { free_millis, bank_millis: told.bank_millis.saturating_sub(drained), ..told }
    });
    // A game counts once it has been shown to its end.
    let pips = move || {
        let ended = match_state.shown.get().0 + usize::from(scene.battle.read().outcome().is_some());
        let won =
            match_state.view.read().winners.iter().take(ended).filter(|&&winner| winner == side).count();
        let needed = if match_state.view.read().drafted { 1 } else { rules.duel_wins.into() };
        (0..needed).map(|game: usize| view! { <i class:won={game < won} /> }).collect_view()
    };
    let state = move || match clock.get() {
        Clock { locked: true, .. } => "Locked in".to_owned(),
        Clock { absences: 0, .. } => "Choosing".to_owned(),
        Clock { absences, .. } => format!("Timed out {absences} of {}", rules.duel_absent_rounds),
    };
    let is_draining = move || !clock.get().locked && clock.get().free_millis == 0;
    let is_own = side == scene.side;
    view! {
        <section class="plate duel-corner" class:away=!is_own class:draining=is_draining class:locked=move || clock.get().locked
            data-anchor=if is_own { "duel-own" } else { "duel-rival" }>
            <Corners size=44 />
            <b><Icon name="tick" /><span>{move || format::countdown(clock.get().free_millis)}</span></b>
            <p>{state}<small>{move || format!("Bank {}", format::countdown(clock.get().bank_millis))}</small></p>
            <span class="duel-pips">{pips}</span>
        </section>
    }
    .into_any()
}

#[component]
pub(super) fn Verdict(match_state: MatchState) -> impl IntoView {
    let (game, pvp) = (Game::get(), PvpState::get());
    let MatchView { id, mode, drafted, side, lineup, games: played, winners, ending, ratings, .. } =
        match_state.view.get_untracked();
    let (won, cause) = ending
        .map_or((None, Cause::Void), |ending| (ending.winner.map(|winner| winner == side), ending.cause));
    let rival = &lineup.fighter(side.other().leader()).name;
    let (title, cue) = match won {
        Some(true) => ("Victory", Cue::Victory),
        Some(false) => ("Defeat", Cue::Defeat),
        None => ("Called off", Cue::Refusal),
    };
    sound::play(cue);
    let games = |side| winners.iter().filter(|&&winner| winner == side).count();
    let story = match (cause, won == Some(true)) {
        (Cause::Void, _) => "The keepers interrupted this match. It costs you nothing.".to_owned(),
        (Cause::Unstarted, _) => {
            "This attack waited a day for your fight to end. It is given back.".to_owned()
        }
        (Cause::Conceded, true) => format!("{rival} has conceded."),
        (Cause::Conceded, false) => format!("You conceded to {rival}."),
        (Cause::Absent, true) => format!("{rival} ran out of time."),
        (Cause::Absent, false) => "You ran out of time.".to_owned(),
        (Cause::Fought, true) if drafted => format!("Your draft has beaten that of {rival}."),
        (Cause::Fought, false) if drafted => format!("The draft of {rival} has beaten yours."),
        (Cause::Fought, _) if mode == Mode::Live => {
            format!("{} – {} against {rival}", games(side), games(side.other()))
        }
        (Cause::Fought, true) => format!("The defence of {rival} has fallen."),
        (Cause::Fought, false) => format!("The defence of {rival} held."),
    };
    let tie_break =
        played.last().filter(|_| cause == Cause::Fought).and_then(|turns| tie_break_words(&lineup, turns));
    let rating = ratings
        .map_or_else(|| view! { <small>"This match moves no rating."</small> }.into_any(), rating_change);
    let leave = move || {
        game.show_current_fight();
        spawn_local(pvp.send(Command::Dismiss { defences: false }));
    };
    let autoplay = AutoplayState::get().engaged;
    Effect::new(move || {
        if autoplay.get() && !game.shell.is_covered() {
            spawn_local_scoped_with_cancellation(async move {
                wait(game.codex.rules.autoplay_result_millis).await;
                leave();
            });
        }
    });
    let review = played.iter().enumerate().rfind(|(_, turns)| !turns.is_empty()).map(|(index, turns)| {
        let recap = Arc::new(Recap::of(lineup.clone(), turns));
        let won = recap.winner.map_or(won == Some(true), |winner| winner == side);
        Review { recap, side, game: (mode == Mode::Live && !drafted).then_some(index + 1), won, tower: None }
    });
    view! {
        <ResultFrame title won={won == Some(true)} summary=story.clone() leave replay=move || share(game, BattleRef::Match(id))>
            <p class="result-advice">{story}</p>
            {tie_break.map(|words| view! { <p class="duel-tie-break" data-anchor="duel-tie-break">{words}</p> })}
            {(!drafted).then(|| view! { <p class="duel-rating"><span class="eyebrow">{format!("{} rating", mode.name())}</span>{rating}</p> })}
            {review.map(|review| view! { <RecapButton review /> })}
        </ResultFrame>
    }
}
