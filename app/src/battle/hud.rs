//! The top of the scene: the floor, SPEED ORDER, the round, the log and the button to leave.

use doors::display::runs::fight_number;
use engine::account::Hotkey;
use engine::battle::LogLine;
use engine::door::Forfeit;
use leptos::prelude::*;

use super::{BattleState, keys};
use crate::navigation::{Navigation, WindowId};
use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Button, Corners, Crest, Icon, Keyboard, Question, Tile, format, losses, on_hotkey};

#[component]
pub(super) fn BattleHud(scene: BattleState) -> impl IntoView {
    let navigation = Navigation::get();
    let game = Game::get();
    // Read once: the account learns the outcome before the last round has been shown.
    let climb = game.account.read_untracked().climb.clone();
    let run = game.account.with_untracked(|account| {
        let (run, _) = account.run_fight()?;
        Some((fight_number(game.codex, run, run.score.wins + 1), run.name(game.codex)))
    });
    let is_in_a_run = run.is_some();
    let (eyebrow, place) = run.unwrap_or_else(|| {
        (format!("Floor {}", climb.number()), &game.codex.floors.zone(climb.spot.floor(game.codex)).name)
    });
    let forfeit = Callback::new(move |()| scene.resolve(game, game.try_send(Forfeit {}.into())));
    let ask_to_forfeit = move || {
        let cost = match untrack(|| game.preview(&Forfeit {})) {
            Ok(Some(_)) if is_in_a_run => "It ends the run. What you have won stays yours.".to_owned(),
            Ok(Some(defeat)) => format!("It counts as a defeat. {}", losses(defeat)),
            Ok(None) => "It costs nothing.".to_owned(),
            Err(refusal) => return game.shell.notify(refusal.to_string()),
        };
        let body = ViewFn::from(move || cost.clone());
        game.shell.ask(Question {
            title: "Forfeit this battle?".into(),
            body,
            verb: "Forfeit",
            agree: forfeit,
        });
    };
    let mid_round = Signal::derive(move || match (scene.autoplayed.get(), scene.is_choosing()) {
        (true, _) => Some("Switch autoplay off first.".to_owned()),
        (false, false) => Some("Wait for the round to end.".to_owned()),
        (false, true) => None,
    });
    let streak = format!("Streak {}", format::streak(climb.streak(), climb.streak_goal(game.codex)));
    let counting = game.setting(|settings| settings.play.streak_counter);
    view! {
        <header class="battle-place">
            <p class="eyebrow">{eyebrow}</p>
            <h1>{place}</h1>
            <div class="battle-tools">
                <Button anchor="menu" on_press=move || navigation.open(WindowId::Menu)>"Menu"</Button>
                <Button anchor="bt-forfeit" objection=mid_round on_press=ask_to_forfeit><Icon name="forfeit" />"Forfeit"</Button>
            </div>
        </header>
        <SpeedOrder scene />
        <RoundPlate scene eyebrow=Signal::derive(move || (counting.get() && !is_in_a_run).then(|| streak.clone())) />
        <Caption scene />
    }
}

/// The round's number, and the log that opens under it.
#[component]
pub(super) fn RoundPlate(scene: BattleState, eyebrow: Signal<Option<String>>) -> impl IntoView {
    let logging = RwSignal::new(false);
    let physics = scene.battle.read_untracked().lineup().physics;
    let limit = if physics.duel { format!(" of {}", physics.last_round()) } else { String::new() };
    let toggle_log = move || logging.update(|open| *open = !*open);
    on_hotkey(Hotkey::Log, move || (!scene.shell.is_covered()).then(toggle_log).is_some());
    let keyboard = Keyboard::get();
    view! {
        <header class="battle-place battle-round">
            <p class="eyebrow">{eyebrow}</p>
            <h1 data-anchor="bt-round">{move || format!("Round {}{limit}", scene.board.round.get())}</h1>
            <div class="battle-tools">
                <span class="battle-keys" tabindex="0" data-tip=move || keys::help(keyboard)>"Keys"</span>
                <Button anchor="bt-log" on_press=toggle_log><Icon name="log" />"Combat log"</Button>
            </div>
        </header>
        <Show when=move || logging.get()><Log scene /></Show>
    }
}

#[component]
pub(super) fn Caption(scene: BattleState) -> impl IntoView {
    move || {
        let (user, name) = scene.board.caption.get()?;
        Some(view! { <p class="battle-caption" class:away=scene.is_foe(user)>{name}</p> })
    }
}

#[component]
pub(super) fn SpeedOrder(scene: BattleState) -> impl IntoView {
    let faces = move || {
        let battle = scene.battle.read_untracked();
        let face = |seat| {
            let fighter = battle.lineup().fighter(seat);
            view! {
                <li
                    class:away=scene.is_foe(seat)
                    class:acting=move || scene.board.caption.read().as_ref().is_some_and(|(user, _)| *user == seat)
                    class:down=move || scene.board.unit(seat).hp.get() == 0
                    aria-label=fighter.name.clone()
                    data-tip=fighter.name.clone()
                >
                    <Tile src=art::figure(&fighter.figure, Size::Tile) />
                </li>
            }
        };
        scene.board.order.get().into_iter().map(face).collect_view()
    };
    view! {
        <section class="plate speed-order" data-anchor="bt-order" tabindex="0" data-tip="The fastest act first. Ties are drawn each round, and ultimates go before all.">
            <Corners size=70 />
            <Crest width=260 below=true />
            <h2 class="eyebrow">"Speed order"</h2>
            <ol>{faces}</ol>
        </section>
    }
}

/// Newest round first, so that the latest lines need no scrolling.
#[component]
fn Log(scene: BattleState) -> impl IntoView {
    let log = scene.board.log;
    let lines = move |round: usize| {
        let lines = log.with(|log| log.get(round).cloned().unwrap_or_default());
        let line = |LogLine { side, text, modifiers }| {
            let causes = (!modifiers.is_empty()).then(|| view! { <small>{modifiers.join(" · ")}</small> });
            view! { <p class={if side == scene.side { "ally" } else { "foe" }}>{text}{causes}</p> }
        };
        lines.into_iter().map(line).collect_view()
    };
    view! {
        <section class="plate battle-log" aria-label="Combat log" tabindex="0">
            <For each=move || (0..log.read().len()).rev() key=|round| *round let(round)>
                <h3 class="eyebrow">{format!("Round {}", round + 1)}</h3>
                {move || lines(round)}
            </For>
            <Show when=move || log.read().is_empty()><p>"No blow has been struck yet."</p></Show>
        </section>
    }
}
