//! Choosing which drops are dismantled as they fall.

use engine::account::DropFilter;
use engine::codex::Bag;
use engine::door::SetDropFilter;
use engine::units::Grade;
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::{Button, Question, grade_class};

struct Limit {
    noun: &'static str,
    bag: Bag,
    of: fn(&mut DropFilter) -> &mut Option<Grade>,
}

const LIMITS: &[Limit] = &[
    Limit { noun: "Gear", bag: Bag::Inventory, of: |filter| &mut filter.gear },
    Limit { noun: "Stones", bag: Bag::Inventory, of: |filter| &mut filter.stones },
    Limit { noun: "Eggs", bag: Bag::Souls, of: |filter| &mut filter.eggs },
];

impl Limit {
    fn grade(&self, mut filter: DropFilter) -> Option<Grade> {
        *(self.of)(&mut filter)
    }

    fn describe(&self, filter: DropFilter) -> String {
        match self.grade(filter) {
            None => "Keep all".into(),
            Some(Grade::Worn) => "Worn".into(),
            Some(grade) => format!("{grade} and below"),
        }
    }
}

#[component]
pub fn DropFilterForm(bag: Bag) -> impl IntoView {
    let game = Game::get();
    let saved = game.select(|account| account.bags.drop_filter);
    let draft = RwSignal::new(saved.get_untracked());
    let limits = move || LIMITS.iter().filter(move |limit| limit.bag == bag);
    let ask = move || {
        let filter = draft.get();
        let lines = move || {
            limits()
                .map(move |limit| view! { <p>{format!("{}: {}", limit.noun, limit.describe(filter))}</p> })
        };
        game.shell.ask(Question {
            title: "Dismantle on drop?".into(),
            body: ViewFn::from(move || {
                view! { {lines().collect_view()}<p>"From now on such drops are dismantled as they fall, even boss loot and those that a full bag would protect. What you have stays."</p> }
            }),
            verb: "Apply",
            agree: Callback::new(move |()| game.act(SetDropFilter(filter))),
        });
    };
    let objection =
        Signal::derive(move || (draft.get() == saved.get()).then(|| "This is how it is set.".to_owned()));
    view! {
        <div class="drop-filter">
            <div>{limits().map(|limit| view! { <Stepper limit draft /> }).collect_view()}</div>
            <Button anchor="drop-apply" objection on_press=ask>"Apply"</Button>
        </div>
    }
}

#[component]
fn Stepper(limit: &'static Limit, draft: RwSignal<DropFilter>) -> impl IntoView {
    let grade = move || limit.grade(draft.get());
    let set = move |grade| draft.update(|filter| *(limit.of)(filter) = grade);
    let lower = move || set(Grade::ALL.into_iter().rfind(|&lower| Some(lower) < grade()));
    let raise = move || set(Grade::ALL.into_iter().find(|&higher| Some(higher) > grade()).or(grade()));
    view! {
        <div class="drop-limit repeats" role="group" aria-label=limit.noun>
            <span>{limit.noun}</span>
            <Button label="Keep more" on_press=lower>"‹"</Button>
            <b class=move || grade().map(grade_class)>{move || limit.describe(draft.get())}</b>
            <Button label="Dismantle more" on_press=raise>"›"</Button>
        </div>
    }
}
