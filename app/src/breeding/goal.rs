//! What a pair needs in order to hatch a grade of the player's choice.

use engine::breeding::Effort;
use engine::units::Grade;
use leptos::prelude::*;

use crate::session::Game;
use crate::ui::format;

/// `parents` are the grades of the male and the female. Until one is chosen, the goal is the grade above both.
#[component]
pub(super) fn Goal(parents: [Grade; 2], pair: Grade, chosen: RwSignal<Option<Grade>>) -> impl IntoView {
    let codex = Game::get().codex;
    let best = parents[0].max(parents[1]);
    let goal = Memo::new(move |_| chosen.get().or(best.next()).unwrap_or(best));
    let options = Grade::ALL.map(|grade| view! { <option value=grade.word() selected=move || goal.get() == grade>{grade.word()}</option> });
    let row = |label: &'static str, tip: &'static str, effort: Option<Effort>| {
        let figures = effort.map(|Effort { eggs, ichor, hours }| [eggs, ichor, hours].map(format::roughly));
        let cells = figures
            .unwrap_or_else(|| ["Never", "", ""].map(str::to_owned))
            .map(|figure| view! { <td>{figure}</td> });
        view! { <tr><th tabindex="0" data-tip=tip>{label}</th>{cells}</tr> }
    };
    let rows = move || {
        [
            row("This pair", "These two stay in the pen.", Effort::with_one_pair(codex, pair, goal.get())),
            row(
                "Trading up",
                "Each better hatchling takes the seat of its gender.",
                Effort::trading_up(codex, parents, goal.get()),
            ),
        ]
    };
    view! {
        <table class="breeding-goal" data-anchor="breeding-goal">
            <thead>
                <tr>
                    <th>
                        <label>"To "<select data-anchor="breeding-grade" on:change=move |event| chosen.set(event_target_value(&event).parse().ok())>{options}</select></label>
                    </th>
                    <th>"Eggs"</th><th>"Ichor"</th><th>"Hours"</th>
                </tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
    }
}
