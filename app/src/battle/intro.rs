//! A battle's opening, in which the leading foe is named and cries out.

use std::time::Duration;

use engine::battle::Side;
use leptos::prelude::*;

use super::BattleState;
use crate::browser::{sleep, steady_millis};
use crate::sound;

/// Its length, unless the cry is longer.
const INTRO: Duration = Duration::from_millis(850);

/// Orders can be given meanwhile. Only the showing of the first round waits.
#[component]
pub(super) fn Intro(scene: BattleState) -> impl IntoView {
    let battle = scene.battle.read_untracked();
    let leader = battle.lineup().fighter(Side::Away.leader());
    (battle.rounds_played() == 0).then(|| {
        let length = sound::cry_of(&leader.figure).max(INTRO.mul_f64(scene.pace.get_untracked()));
        scene.intro_ends.set_value(steady_millis() + length.as_millis() as f64);
        view! {
            <p class="battle-intro" data-anchor="bt-intro" style=format!("--time:{}ms", length.as_millis())>
                {format!("{} bars the way", leader.name)}
            </p>
        }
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
