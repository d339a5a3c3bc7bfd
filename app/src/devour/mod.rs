//! The Devour window: a consumer, its fodder, and what would come of it.

mod animation;
mod picker;
mod words;

use animation::MealAnimation;
use engine::account::{Creature, Kind, Thing};
use engine::devour::Meal;
use engine::door::{Devour, Report};
use engine::refusal::Refusal;
use engine::units::{System, Uid};
use leptos::prelude::*;
use picker::Picker;

use crate::navigation::Navigation;
use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Aura, Bar, Button, Icon, Looks, Objection, Question, Tile, Window, grade_class};

const HELP: &str = "The fodder's XP always passes to the consumer. Within one line it is a Fusion: a higher \
    grade and a mutation pass as well. The fodder is destroyed for good. Locked creatures are never offered. \
Choose Several in the list to devour many at once.";

const TILES_IN_A_HEAP: usize = 16;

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
    /// In the order of eating. A stack is named once for each of its consumables.
    fodder: RwSignal<Vec<Uid>>,
    step: RwSignal<Step>,
}

impl DevourState {
    fn door(self) -> Option<Devour> {
        Devour::all(self.consumer, &self.fodder.read())
    }

    /// One for each of the fodder.
    fn food(self) -> Vec<Thing> {
        let account = self.game.account.read();
        self.fodder.read().iter().filter_map(|uid| account.things.get(uid).cloned()).collect()
    }

    fn confirm(self) {
        let (Some(door), food) = untrack(|| (self.door(), self.food())) else { return };
        let Some(first) = food.first().map(|thing| thing.kind.clone()) else { return };
        let (title, warning) = words::question(self.game.codex, &food);
        let agree = Callback::new(move |()| self.feed(door.clone(), first.clone()));
        let body = (move || view! { <p class="devour-warning">{warning.clone()}</p> }).into();
        self.game.shell.ask(Question { title, body, verb: "Devour", agree });
    }

    fn feed(self, door: Devour, food: Kind) {
        // What is left of a lone stack stays in the slot.
        let stays = door.more.is_empty() && food.count() > 1;
        self.game.act_then(door, move |report| {
            if let Report::Devoured(meal) = report {
                self.fodder.try_update(|fodder| fodder.truncate(stays.into()));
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
        DevourState { game, consumer, fodder: RwSignal::default(), step: RwSignal::new(Step::Weighing) };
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
    let eater = game.select(move |account| {
        account.creature_at_hand(consumer).and(account.things.get(&consumer)).cloned()
    });
    let food = Memo::new(move |_| devour.food());
    let verdict = Memo::new(move |_| match devour.door() {
        None if eater.read().is_none() => Some(Err(Refusal::TargetMoved)),
        door => Some(game.preview(&door?)),
    });
    let objection = Signal::derive(move || match verdict.get() {
        None => Some("Choose the fodder first.".into()),
        Some(verdict) => verdict.err().map(Objection::from),
    });
    let slot = move || match &food.read()[..] {
        [] => view! { <span class="devour-vacant"><Icon name="devour" />"Choose fodder"</span> }.into_any(),
        [thing] => card(game, thing),
        several => heap(game, several),
    };
    let preview = move || match verdict.get() {
        Some(Ok(meal)) => {
            let gains = words::gains(game.codex, &meal).into_iter().map(|line| view! { <li>{line}</li> });
            view! { <h3>{words::heading(&meal, &food.read())}</h3><ul>{gains.collect_view()}</ul> }.into_any()
        }
        Some(Err(refusal)) => view! { <h3 class="devour-refusal">{refusal.to_string()}</h3> }.into_any(),
        None => {
            view! { <p>"XP always passes. Grade and mutation pass only within a line, and only upward."</p> }
                .into_any()
        }
    };
    view! {
        <div class="devour-scales">
            <div class="devour-card" data-anchor="devour-consumer">
                <span class="eyebrow">"Consumer"</span>
                {move || eater.get().map(|thing| card(game, &thing))}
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

fn heap(game: Game, food: &[Thing]) -> AnyView {
    let tiles = food.iter().take(TILES_IN_A_HEAP).map(|thing| {
        let Looks { tile, grade, .. } = Looks::of_thing(game.codex, thing);
        view! { <Tile src=tile grade /> }
    });
    view! { <span class="devour-sitter"><span class="devour-heap">{tiles.collect_view()}</span><b>{format!("{} at once", food.len())}</b></span> }.into_any()
}

fn card(game: Game, thing: &Thing) -> AnyView {
    let (Looks { name, tile, grade }, kind) = (Looks::of_thing(game.codex, thing), &thing.kind);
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
