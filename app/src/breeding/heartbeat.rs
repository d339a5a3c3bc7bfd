//! The heartbeat that keeps the pens running while the game is open, and announces their eggs.

use std::time::Duration;

use engine::account::Kind;
use engine::door::{Report, Tend};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::autoplay::AutoplayState;
use crate::browser::sleep;
use crate::session::Game;
use crate::ui::Looks;

const GLANCE: Duration = Duration::from_secs(1);
/// How many beats fit into the longest gap that the server credits, so that a late one loses nothing.
const BEATS_A_GAP: u32 = 4;

/// Runs for as long as the page does, whatever is on stage.
pub fn keep_pens_running(game: Game) {
    let beat = Duration::from_secs(game.codex.rules.pen_gap_seconds.into()) / BEATS_A_GAP;
    let autoplay = AutoplayState::get();
    spawn_local(async move {
        loop {
            sleep(GLANCE).await;
            if untrack(|| is_due(game, beat)) {
                match game.try_send(Tend {}.into()).await {
                    Ok(report) => {
                        if let Report::Laid(laid) = &report {
                            autoplay.count_laid(laid);
                        }
                        announce(game, report);
                    }
                    Err(_) => sleep(beat).await,
                }
            }
        }
    });
}

fn is_due(game: Game, beat: Duration) -> bool {
    game.preview(&Tend {}).is_ok_and(|tending| {
        let silence =
            Duration::from_millis(tending.pens.tended.0.abs_diff(game.account.read().pens.tended.0));
        tending.is_busy() && (silence >= beat || !tending.due.is_empty())
    })
}

pub(super) fn announce(game: Game, report: Report) {
    let Report::Laid(laid) = report else { return };
    for laid in laid.into_iter().filter(|_| game.settings.read_untracked().guidance.breeding_notice) {
        let name = Looks::of(game.codex, &Kind::Egg(laid.egg)).name;
        game.shell.notify(format!("Pen {} has laid: {} {name}", laid.pen, laid.egg.grade));
    }
}
