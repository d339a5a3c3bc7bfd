//! Autoplay in battle: it gives the orders, and leaves the result.

use std::time::Duration;

use engine::dice::{Dice, Seed};
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;

use super::{Arena, Phase};
use crate::autoplay::wait;
use crate::state::{Game, whim};

pub(super) fn bind(arena: Arena) {
    let game = Game::get();
    // Each run cancels the wait that the one before began.
    Effect::new(move || match *arena.phase.read() {
        _ if !arena.piloted.get() => {}
        Phase::Choosing => spawn_local_scoped_with_cancellation(give_orders(game, arena)),
        Phase::Resolving => {}
        Phase::Over(_) => spawn_local_scoped_with_cancellation(async move {
            wait(game.codex.rules.autoplay_result_millis).await;
            game.show_current_fight();
        }),
    });
}

async fn give_orders(game: Game, arena: Arena) {
    arena.pause(Duration::from_millis(game.codex.rules.autoplay_order_millis.into())).await;
    let settings = game.settings.read_untracked().play.orders;
    let mut dice = Dice::new(Seed(whim().to_bits()));
    let orders = arena.battle.read_untracked().autoplay(arena.side, &settings, &mut dice);
    arena.play(orders);
}
