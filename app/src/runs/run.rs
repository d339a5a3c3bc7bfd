//! A run between its fights: how far it has come, its offer, and its party.

use doors::display::runs::{pay, relic_text};
use engine::account::{Offer, Relic, Run};
use engine::codex::{RunFight, RunFoes};
use engine::door::{PickInRun, QuitRun};
use engine::runs::Choice;
use leptos::prelude::*;

use super::{draft, paths, rewards, summary};
use crate::navigation::Navigation;
use crate::session::Game;
use crate::ui::{Button, Icon, Question, Window, run_party};

const HELP: &str = "HP carries from fight to fight, and the fallen stay down. Statuses and cooldowns clear, and the \
ultimate returns. You can close this and climb: the run waits. Point at a unit or a relic, or tap it, to read it.";

#[component]
pub(super) fn RunWindow(close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let run = game.select(|account| account.runs.latest.clone());
    let title = run.read_untracked().as_ref()?.name(game.codex);
    let body = move || run.read().as_ref().map(|run| screen(game, run));
    Some(view! { <Window title class="run" help=HELP close>{body}</Window> })
}

fn screen(game: Game, run: &Run) -> AnyView {
    let picker = Picker { game, navigation: Navigation::get(), step: run.step };
    let (prompt, cards) = match &run.offer {
        Offer::Draft(offer) => {
            let button = |option| picker.button(Choice { option, target: None }, "Draft".to_owned());
            (draft::prompt(run.party.len()), draft::cards(&run.fighters(), offer, button))
        }
        Offer::Paths(offer) => (
            if offer.len() > 1 { "Choose a path" } else { "The next fight" },
            paths::cards(picker, run, offer),
        ),
        Offer::Prizes(offer) => ("Choose your prize", rewards::prizes(picker, offer)),
        Offer::Rewards(offer) => ("Take one", rewards::cards(picker, run, offer)),
        &Offer::Over(ending) => {
            return view! { {track(game, run)}{summary::summary(game, run, ending)} }.into_any();
        }
    };
    game.shell.announce(format!("{prompt}."));
    view! {
        {track(game, run)}
        <h3 class="run-prompt" data-anchor="run-prompt">{prompt}{(!run.is_paid).then(|| view! { <small>"Practice"</small> })}</h3>
        <div class="run-cards" data-step=run.step>{cards}</div>
        <footer class="run-footer">{run_party(run)}{relics(&run.relics)}<GiveUp /></footer>
    }
    .into_any()
}

/// Makes the buttons that answer one offer.
#[derive(Clone, Copy)]
pub(super) struct Picker {
    pub game: Game,
    navigation: Navigation,
    step: u32,
}

impl Picker {
    pub fn button(self, choice: Choice, label: String) -> AnyView {
        let Self { game, navigation, step } = self;
        let pick = move || {
            game.act_then(PickInRun { step, choice }, move |_| {
                if game.account.read_untracked().fight.is_some() {
                    navigation.close_all();
                    game.show_current_fight();
                }
            });
        };
        view! { <Button class="primary" anchor="run-pick" spends="the pick" on_press=pick>{label}</Button> }
            .into_any()
    }
}

fn track(game: Game, run: &Run) -> Option<AnyView> {
    let (codex, best) = (game.codex, game.account.read_untracked().climb.best);
    let mode = codex.run_mode(&run.mode)?;
    let stop = |fight: &RunFight| {
        let (is_boss, number) = (fight.foes == RunFoes::Boss, u32::from(fight.number));
        let pay = pay(codex, mode, fight, Some(best)).filter(|_| run.is_paid);
        let tip = format!("Fight {number}{}", pay.map(|pay| format!(" pays {pay}.")).unwrap_or_default());
        view! {
            <li class:boss=is_boss class:won={number <= run.score.wins} aria-current={(number == run.score.wins + 1).then_some("step")} aria-label=tip.clone() data-tip=tip>
                <Icon name=if is_boss { "den" } else { "attack" } />
            </li>
        }
    };
    Some(view! { <ol class="run-track" data-anchor="run-track">{mode.fights.iter().map(stop).collect_view()}</ol> }.into_any())
}

pub(super) fn relics(relics: &[Relic]) -> AnyView {
    let relic = |relic: &Relic| {
        let tip = format!("{}\n{}", relic.name, relic_text(relic));
        view! { <li tabindex="0" aria-label=tip.clone() data-tip=tip><Icon name=relic.icon.clone() /></li> }
    };
    view! { <ul class="run-relics" data-anchor="run-relics">{relics.iter().map(relic).collect_view()}</ul> }
        .into_any()
}

#[component]
fn GiveUp() -> impl IntoView {
    let game = Game::get();
    let agree = Callback::new(move |()| game.act(QuitRun {}));
    let body =
        || ViewFn::from(|| "It ends here, and a paid run is not given back. What you have won stays yours.");
    let ask = move || {
        game.shell.ask(Question { title: "Give up this run?".into(), body: body(), verb: "Give up", agree });
    };
    view! { <Button anchor="run-quit" on_press=ask><Icon name="forfeit" />"Give up"</Button> }
}
