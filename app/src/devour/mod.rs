//! The Devour window: a consumer, its fodder, and what would come of it.

mod animation;
mod picker;
mod words;

use animation::MealAnimation;
use engine::account::{Creature, Kind};
use engine::devour::Meal;
use engine::door::{Devour, Report};
use engine::refusal::Refusal;
use engine::units::{System, Uid};
use leptos::prelude::*;
use picker::Picker;

use crate::navigation::Navigation;
use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Aura, Bar, Button, Icon, Looks, Objection, Question, Window, grade_class};

const HELP: &str = "The fodder's XP always passes to the consumer. Within one line it is a Fusion: a higher \
    grade and a mutation pass as well. The fodder is destroyed for good. Locked creatures are never offered.";

/// Opens the window on a creature, from its sheet, its party card or its socket.
#[component]
pub fn DevourButton(consumer: Uid, anchor: &'static str) -> impl IntoView {
    let navigation = Navigation::get();
    let game = Game::get();
    let objection = game.select(move |account| {
        let situation = game.situation(account);
        let shut = situation.require_open(System::Devour).and_then(|()| situation.require_peace());
        shut.err().map(Objection::from)
    });
    view! { <Button anchor objection on_press=move || navigation.devouring.set(Some(consumer))><Icon name="devour" />"Devour"</Button> }
}

#[derive(Clone, PartialEq)]
enum Step {
    Weighing,
    Picking,
    Feeding { meal: Meal, food: Kind },
}

/// One opening of the window, through any number of Devours.
#[derive(Clone, Copy)]
struct DevourState {
    game: Game,
    consumer: Uid,
    fodder: RwSignal<Option<Uid>>,
    step: RwSignal<Step>,
}

impl DevourState {
    fn door(self) -> Option<Devour> {
        Some(Devour { consumer: self.consumer, fodder: self.fodder.get()? })
    }

    fn food(self) -> Option<Kind> {
        Some(self.game.account.read().things.get(&self.fodder.get()?)?.kind.clone())
    }

    fn confirm(self) {
        let Some((door, food)) = untrack(|| self.door().zip(self.food())) else { return };
        let warning = words::warning(self.game.codex, &food);
        self.game.shell.ask(Question {
            title: format!("Devour {}?", Looks::of(self.game.codex, &food).name),
            body: (move || warning.clone()).into(),
            verb: "Devour",
            agree: Callback::new(move |()| self.feed(door, food.clone())),
        });
    }

    fn feed(self, door: Devour, food: Kind) {
        self.game.act_then(door, move |report| {
            if let Report::Devoured(meal) = report {
                // What is left of a stack stays in the slot.
                if food.count() == 1 {
                    self.fodder.try_set(None);
                }
                self.step.try_set(Step::Feeding { meal, food });
            }
        });
    }
}

/// Lies over whichever window opened it.
#[component]
pub fn DevourWindow() -> impl IntoView {
    let navigation = Navigation::get();
    move || navigation.devouring.get().map(|consumer| view! { <Open consumer /> })
}

#[component]
fn Open(consumer: Uid) -> impl IntoView {
    let navigation = Navigation::get();
    let game = Game::get();
    let devour =
        DevourState { game, consumer, fodder: RwSignal::new(None), step: RwSignal::new(Step::Weighing) };
    let back = Callback::new(move |()| devour.step.set(Step::Weighing));
    let close = move || match devour.step.get_untracked() {
        Step::Weighing => navigation.devouring.set(None),
        _ => back.run(()),
    };
    let body = move || match devour.step.get() {
        Step::Weighing => view! { <Scales devour /> }.into_any(),
        Step::Picking => view! { <Picker devour back /> }.into_any(),
        Step::Feeding { meal, food } => view! { <MealAnimation consumer meal food back /> }.into_any(),
    };
    view! { <Window title="Devour" class="devour" help=HELP close>{body}</Window> }
}

#[component]
fn Scales(devour: DevourState) -> impl IntoView {
    let DevourState { game, consumer, .. } = devour;
    let eater = game.select(move |account| account.creature_at_hand(consumer).copied().map(Kind::Creature));
    let food = Memo::new(move |_| devour.food());
    let verdict = Memo::new(move |_| match devour.door() {
        None if eater.read().is_none() => Some(Err(Refusal::TargetMoved)),
        door => Some(game.preview(&door?)),
    });
    let objection = Signal::derive(move || match verdict.get() {
        None => Some("Choose the fodder first.".into()),
        Some(verdict) => verdict.err().map(Objection::from),
    });
    let slot = move || match food.get() {
        Some(kind) => card(game, &kind),
        None => view! { <span class="devour-vacant"><Icon name="devour" />"Choose fodder"</span> }.into_any(),
    };
    let preview = move || match verdict.get().zip(Some(food.get())) {
        Some((Ok(meal), Some(food))) => {
            let gains = words::gains(game.codex, &meal).into_iter().map(|line| view! { <li>{line}</li> });
            view! { <h3>{words::heading(&meal, &food)}</h3><ul>{gains.collect_view()}</ul> }.into_any()
        }
        Some((Err(refusal), _)) => view! { <h3 class="devour-refusal">{refusal.to_string()}</h3> }.into_any(),
        _ => {
            view! { <p>"XP always passes. Grade and mutation pass only within a line, and only upward."</p> }
                .into_any()
        }
    };
    view! {
        <div class="devour-scales">
            <div class="devour-card" data-anchor="devour-consumer">
                <span class="eyebrow">"Consumer"</span>
                {move || eater.get().map(|kind| card(game, &kind))}
            </div>
            <i class="devour-arrow" />
            <button type="button" class="devour-card" data-anchor="devour-slot" on:click=move |_| devour.step.set(Step::Picking)>
                <span class="eyebrow">"Fodder"</span>
                {slot}
            </button>
        </div>
        <div class="devour-preview" data-anchor="devour-preview" aria-live="polite">{preview}</div>
        <Button class="primary devour-go" anchor="devour-go" objection on_press=move || devour.confirm()><Icon name="devour" />"Devour"</Button>
    }
}

fn card(game: Game, kind: &Kind) -> AnyView {
    let Looks { name, tile, grade } = Looks::of(game.codex, kind);
    let picture = kind.creature().map_or(tile, portrait);
    let bar = kind
        .creature()
        .map(|creature| view! { <Bar kind="xp" share=game.codex.progress(creature.xp).share() /> });
    view! {
        <span class=format!("devour-sitter {}", grade.map(grade_class).unwrap_or_default())>
            <span class="devour-portrait"><Aura grade /><img src=picture alt="" /></span>
            <b>{name}</b>
            <span>{words::particulars(game.codex, kind)}</span>
            {bar}
        </span>
    }
    .into_any()
}

fn portrait(creature: &Creature) -> String {
    art::creature(creature.form, creature.mutant, Size::Full)
}
