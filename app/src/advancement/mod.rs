//! Advancement: the arrows that offer it, the queue that waits out a battle, and the scene.

mod gains;
mod move_gains;
mod scene;

use doors::DoorError;
use engine::account::Account;
use engine::advancement::{next_stage, ready};
use engine::door::Advance;
use engine::refusal::Refusal;
use engine::tower::Earner;
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;
pub use move_gains::{MoveGains, move_change};
use scene::Scene;

use crate::browser::LastingSignal;
use crate::navigation::Navigation;
use crate::session::Game;
use crate::ui::{Button, Corners, Guard};

/// The advancements that have been claimed and are still to be played. They are queued by who advances
/// and to what, never by slot, since slots can change hands meanwhile.
#[derive(Clone, Copy)]
pub struct AdvancementQueue {
    game: Game,
    claimed: LastingSignal<Vec<Advance>>,
}

impl AdvancementQueue {
    pub fn provide(game: Game) {
        provide_context(Self { game, claimed: LastingSignal::new(Vec::new()) });
    }

    fn get() -> Self {
        expect_context()
    }

    /// Those that are earned and not yet claimed, in the order of play. Only the first is offered.
    fn waiting(self, account: &Account) -> Vec<Advance> {
        let earned = ready(self.game.codex, account).into_iter().map(|(who, stage)| Advance { who, stage });
        let claimed = self.claimed.read();
        earned.filter(|advance| !claimed.contains(advance)).collect()
    }

    fn claim(self, advance: Advance) {
        if self.game.shown_fight.get_untracked().is_some() {
            self.game.shell.notify("ADVANCEMENT WILL PLAY AFTER THE BATTLE");
        }
        if !self.claimed.read_untracked().contains(&advance) {
            self.claimed.write().push(advance);
        }
    }
}

/// An advancement cannot be taken back, so its controls are guarded like those that spend.
fn terms(advance: Advance) -> String {
    format!("Stage {}", advance.stage)
}

/// Lies in a corner of the nearest positioned box, while `who` is the next to advance. `--arrow` sizes it.
#[component]
pub fn AdvanceArrow(who: Earner) -> impl IntoView {
    let (game, queue) = (Game::get(), AdvancementQueue::get());
    let offer = game.select(move |account| {
        // Few are ready, and only those need to look at everyone else.
        next_stage(game.codex, account, who).ok()?;
        queue.waiting(account).first().copied().filter(|advance| advance.who == who)
    });
    move || {
        offer.get().map(|advance| {
            let guard = Guard::new(terms(advance).into());
            // The picture beneath has a click of its own.
            let press = move |event: MouseEvent| {
                event.stop_propagation();
                if guard.admit() {
                    queue.claim(advance);
                }
            };
            view! { <button type="button" class="advance-arrow" data-anchor="advance" aria-label="Advance" aria-disabled=move || guard.is_settling().then_some("true") data-tip="Ready to advance" on:click=press /> }
        })
    }
}

/// The floor's marker. It plays the first of those who are ready, wherever they are.
#[component]
pub fn ReadyToAdvance() -> impl IntoView {
    let (game, queue) = (Game::get(), AdvancementQueue::get());
    let offers = game.select(move |account| queue.waiting(account));
    move || {
        let offers = offers.get();
        let (&first, count) = (offers.first()?, offers.len());
        Some(view! {
            <Button class="advance-marker" anchor="ready-to-advance" spends=terms(first) on_press=move || queue.claim(first)>
                <Corners size=44 />
                <i class="advance-arrow" />
                "READY TO ADVANCE"
                {(count > 1).then(|| format!(" ×{count}"))}
            </Button>
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Playing {
    Nothing,
    Asking,
    Scene(Advance),
}

/// Plays the queue, one scene at a time, whenever no battle is on.
#[component]
pub fn Advancements() -> impl IntoView {
    let navigation = Navigation::get();
    let (game, queue) = (Game::get(), AdvancementQueue::get());
    let playing = RwSignal::new(Playing::Nothing);
    let at_peace = game.select(move |account| {
        account.fight.is_none() && !navigation.in_match.get() && game.shown_fight.read().is_none()
    });
    Effect::new(move || {
        let next = queue.claimed.read().first().copied();
        if let Some(advance) = next.filter(|_| at_peace.get() && playing.get() == Playing::Nothing) {
            playing.set(Playing::Asking);
            spawn_local(async move { playing.set(ask(queue, advance).await) });
        }
    });
    let close = Callback::new(move |()| playing.set(Playing::Nothing));
    move || match playing.get() {
        Playing::Scene(advance) => Some(view! { <Scene advance close /> }),
        Playing::Nothing | Playing::Asking => None,
    }
}

async fn ask(AdvancementQueue { game, claimed }: AdvancementQueue, advance: Advance) -> Playing {
    let answer = game.try_send(advance.into()).await;
    // If a battle began first, the claim waits again. After any other refusal its arrow comes back.
    if !matches!(answer, Err(DoorError::Refused(Refusal::InBattle))) {
        claimed.update(|claimed| claimed.retain(|&queued| queued != advance));
    }
    answer.map_or_else(
        |error| {
            game.shell.notify(error.to_string());
            Playing::Nothing
        },
        |_| Playing::Scene(advance),
    )
}
