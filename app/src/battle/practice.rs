//! Practice: a boss fight that never leaves the browser, so it costs nothing and pays nothing.

use std::sync::Arc;

use engine::account::Spot;
use engine::battle::{Battle, Orders, Side};
use engine::dice::Seed;
use engine::gear::party;
use engine::recording::Turn;
use engine::refusal::Refusal;
use engine::tower::boss_team;
use engine::units::Floor;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;

use super::commands::Commands;
use super::effects::Effects;
use super::hud::{Caption, RoundPlate, SpeedOrder};
use super::sheet::Units;
use super::{BattleState, Phase, backdrop, keys, playback};
use crate::autoplay::dice;
use crate::navigation::Navigation;
use crate::recap::{DefeatCause, RecapButton, Review};
use crate::session::Game;
use crate::sound::{self, Cue, Music};
use crate::ui::{Button, Icon, ResultFrame};

#[component]
pub fn PracticeScene(floor: Floor) -> impl IntoView {
    let (game, navigation) = (Game::get(), Navigation::get());
    let leave = Callback::new(move |()| navigation.practice.set(None));
    let lineup = game.account.with_untracked(|account| {
        let enemies = boss_team(game.codex, game.codex.boss(floor).ok_or(Refusal::NoBoss)?)?;
        Ok::<_, Refusal>(enemies.lineup(game.codex, party(game.codex, account)?.0))
    });
    let lineup = lineup.map_err(|refusal| {
        game.shell.notify(refusal.to_string());
        leave.run(());
    });
    let battle = Battle::new(Arc::new(lineup.ok()?));

    // A round that is taken back has the same seed again, so only the orders make the difference.
    let first_seed = dice().seed().0;
    let send = Callback::new(move |(scene, home): (BattleState, Orders)| {
        let seed = Seed(first_seed.wrapping_add(scene.battle.read_untracked().round().into()));
        play(scene, Turn { seed, home, away: None });
    });
    let pace = game.setting(|settings| settings.play.pace());
    sound::theme(move || Some(Music::Boss));
    let scene = BattleState::new(game.codex, battle, Side::Home, pace.into(), Signal::stored(false), send);
    keys::bind(scene);
    let winner = Memo::new(move |_| scene.battle.read().outcome());
    let cannot_undo = Signal::derive(move || match scene.battle.read().rounds_played() {
        _ if !scene.is_choosing() => Some("Wait for the round to end.".to_owned()),
        0 => Some("No round has been played.".to_owned()),
        _ => None,
    });
    let name = scene.battle.read_untracked().lineup().fighter(Side::Away.leader()).name.clone();
    Some(view! {
        <div class="scene battle practice">
            {backdrop(game.codex, floor)}
            <div class="scene" inert=move || winner.read().is_some()>
                <Units scene />
                <Effects scene />
                <header class="battle-place">
                    <p class="eyebrow">{format!("Floor {floor} · {name}")}</p>
                    <h1>"Practice"</h1>
                    <div class="battle-tools">
                        <Button anchor="practice-leave" on_press=leave><Icon name="forfeit" />"Leave"</Button>
                        <Button class="repeats" anchor="practice-undo" objection=cannot_undo on_press=move || undo(scene)>"Take back a round"</Button>
                    </div>
                </header>
                <SpeedOrder scene />
                <p class="practice-mark" data-anchor="practice-mark">"No key · no reward"</p>
                <RoundPlate scene eyebrow=Signal::stored(None) />
                <Caption scene />
                <Commands scene />
            </div>
            {move || winner.get().map(|winner| view! { <Outcome scene floor won={winner == Side::Home} leave /> })}
        </div>
    })
}

fn play(scene: BattleState, turn: Turn) {
    let Some(owner) = scene.owner.get_value() else { return };
    scene.phase.set(Phase::Resolving);
    let show = async move {
        playback::show_round(scene, &turn).await;
        if scene.battle.read_untracked().outcome().is_none() {
            scene.phase.set(Phase::Choosing);
        }
    };
    owner.with(|| spawn_local_scoped_with_cancellation(show));
}

fn undo(scene: BattleState) {
    let turns = scene.turns.get_value();
    scene.skip_to(&turns[..turns.len().saturating_sub(1)]);
    scene.phase.set(Phase::Choosing);
}

#[component]
fn Outcome(scene: BattleState, floor: Floor, won: bool, leave: Callback<()>) -> impl IntoView {
    scene.shell.cover();
    sound::play(if won { Cue::Victory } else { Cue::Defeat });
    let review = Review {
        recap: scene.recap(),
        side: Side::Home,
        game: None,
        won,
        tower: Some((Spot::Floor(floor), leave)),
    };
    view! {
        <ResultFrame title={if won { "Victory" } else { "Defeat" }} won summary="Nothing is won or lost in a practice." leave>
            <p class="result-milestone">"Practice: nothing is won or lost"</p>
            {(!won).then(|| view! { <DefeatCause review=review.clone() anchors="result" /> })}
            <Button class="result-share" anchor="result-undo" on_press=move || undo(scene)>"Take back"</Button>
            <RecapButton review />
        </ResultFrame>
    }
}
