//! Autoplay in battle: it gives the orders, and leaves the result.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;

use super::{BattleState, Phase};
use crate::autoplay::{dice, wait};
use crate::navigation::Navigation;
use crate::session::Game;

pub(super) fn bind(scene: BattleState) {
    let (game, navigation) = (Game::get(), Navigation::get());
    // Each run cancels the wait that the one before began.
    Effect::new(move || match *scene.phase.read() {
        _ if !scene.autoplayed.get() => {}
        Phase::Choosing => spawn_local_scoped_with_cancellation(give_orders(game, scene)),
        Phase::Resolving => {}
        Phase::Over(_) if navigation.in_recap.get() => {}
        Phase::Over(_) => spawn_local_scoped_with_cancellation(async move {
            wait(game.codex.rules.autoplay_result_millis).await;
            game.show_current_fight();
        }),
    });
}

async fn give_orders(game: Game, scene: BattleState) {
    scene.pause(Duration::from_millis(game.codex.rules.autoplay_order_millis.into())).await;
    let settings = game.settings.read_untracked().play.orders;
    let orders = scene.battle.read_untracked().autoplay(scene.side, &settings, &mut dice());
    scene.play(orders);
}
