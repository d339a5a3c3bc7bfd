//! A battle's opening, in which the leading foe is named and cries out, and a boss makes its entrance.

use std::time::Duration;

use engine::battle::Side;
use leptos::prelude::*;

use super::BattleState;
use super::effects::MoveEffect;
use crate::browser::{sleep, steady_millis};
use crate::ceremony::Ceremony;
use crate::sound::{self, Music};

/// Its length, unless the cry is longer.
const INTRO: Duration = Duration::from_millis(850);

/// Orders can be given meanwhile. Only the showing of the first round waits.
#[component]
pub(super) fn Intro(scene: BattleState) -> impl IntoView {
    let battle = scene.battle.read_untracked();
    let leader = battle.lineup().fighter(Side::Away.leader());
    let boss = scene.codex.boss_drawn_as(&leader.figure);
    sound::theme(move || match boss {
        Some(_) => Some(Music::Boss),
        // Autoplay's fights are too many and too short to change the music for.
        None => (!scene.autoplayed.get()).then_some(Music::Battle),
    });
    let is_hurried = scene.autoplayed.get_untracked();
    let speech = untrack(|| scene.presentation.tables()?.speech(boss?.row.floor)).filter(|_| is_hurried);
    (battle.rounds_played() == 0).then(|| {
        if !is_hurried {
            scene.shell.announce(format!("{} bars the way.", leader.name));
        }
        let length = sound::cry_of(&leader.figure).max(INTRO.mul_f64(scene.pace.get_untracked()));
        scene.intro_ends.set_value(steady_millis() + length.as_millis() as f64);
        view! {
            <p class="battle-intro" data-anchor="bt-intro" style=format!("--time:{}ms", length.as_millis())>
                {format!("{} bars the way", leader.name)}
            </p>
            {speech.map(|line| view! { <q class="battle-speech">{line}</q> })}
        }
    })
}

/// Autoplay goes on without it, and the boss says its line over the fight instead.
#[component]
pub(super) fn Entrance(scene: BattleState) -> impl IntoView {
    let (battle, seat) = (scene.battle.read_untracked(), Side::Away.leader());
    let boss = scene.codex.boss_drawn_as(&battle.lineup().fighter(seat).figure)?;
    let is_due = scene.is_in_entrance;
    is_due.set(battle.rounds_played() == 0 && !scene.autoplayed.get_untracked());
    let done = Callback::new(move |()| {
        is_due.set(false);
        if let Some(look) = untrack(|| scene.signature_look(seat)) {
            scene.board.flare(MoveEffect::on_itself(look, seat));
        }
    });
    Effect::new(move || {
        if scene.autoplayed.get() || !scene.is_choosing() {
            is_due.set(false);
        }
    });
    let is_shown = Memo::new(move |_| is_due.get());
    Some(move || {
        is_shown.get().then(|| scene.presentation.ceremony(Ceremony::Entrance, scene.codex, boss, done))
    })
}

impl BattleState {
    pub(super) async fn wait_out_intro(self) {
        let left = self.intro_ends.get_value() - steady_millis();
        if left > 0.0 {
            sleep(Duration::from_millis(left as u64)).await;
        }
    }
}
