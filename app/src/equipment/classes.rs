//! The Classes window: unlock a class, grade its soul, or take it up.

use engine::account::ClassSoul;
use engine::codex::Class;
use engine::door::{BuyClass, SwitchClass};
use engine::gear::{Gradable, Price};
use engine::units::{ClassId, Grade, System};
use leptos::prelude::*;

use super::gear_view::GearView;
use super::grading::price_view;
use super::outcome::move_changes;
use crate::navigation::Navigation;
use crate::ui::art::{self, Size};
use crate::ui::{Bar, Button, Radar, Window, format, grade_class};

const HELP: &str = "Each class has its own level, soul grade and saved builds; only the account level is shared. \
    Switching returns the hero's eight pieces to the inventory, with their stones and souls.";

#[component]
pub fn Classes(gear: GearView, close: Callback<()>) -> impl IntoView {
    let cards = move || gear.game.codex.classes.iter().map(|class| card(gear, class)).collect_view();
    view! { <Window title="Classes" class="classes" help=HELP close>{cards}</Window> }
}

fn card(gear: GearView, class: &'static Class) -> AnyView {
    let (game, id) = (gear.game, class.id);
    let hero = gear.account.get().hero.clone();
    let owned = hero.classes.get(&id).copied();
    let ClassSoul { xp, stage, grade } = owned.unwrap_or_default();
    let (row, ultimate) = (&class.stages[stage.index()], &class.ultimates[stage.index()]);
    let progress = game.codex.progress(xp);
    let steps = class.stages.iter().zip(&class.stages[1..]);
    let path: Vec<_> =
        steps.filter_map(|(from, to)| Some(format!("{} at {}", to.name, from.advances_at?))).collect();
    let (figures, effects) = format::move_lines(&ultimate.action, 1.0);

    let standing = owned.map(|_| {
        view! {
            <span class="cls-upgrade">{upgrade_button(gear, id, grade)}</span>
            <p><b class="graded">{grade.word()}</b>{format!(" · Level {}", progress.level)}</p>
            <Bar kind="xp" share=progress.share() />
        }
    });
    let action = match owned {
        Some(_) => switch_button(gear, id),
        None => {
            let price = price_view(&Price(vec![class.price]));
            view! {
                <Button anchor="cls-buy" objection=gear.objection(&BuyClass { class: id }) on_press=move || ask_to_buy(gear, class)>
                    <span>"Buy "{price}</span>
                </Button>
            }
            .into_any()
        }
    };
    view! {
        <section class=format!("plate cls-card {}", grade_class(grade)) class:cls-current={hero.class == id} class:cls-unowned=owned.is_none() data-anchor=format!("cls-{id}")>
            <div class="cls-figure"><img src=art::class(id, stage, Size::Full) alt="" /><Radar nature=row.into() /></div>
            <div class="cls-about">
                <h3>{row.name.as_str()}</h3>
                {standing}
                <small>{path.join(", ")}</small>
                <small>{format::arena_health(game.codex, class)}</small>
                <i>{row.description.as_str()}</i>
                <p tabindex="0" data-tip=format!("From level {}. {figures}\n{effects}", ultimate.level)><small>"Ultimate "</small>{ultimate.action.name.as_str()}</p>
                <div class="cls-action">{action}</div>
            </div>
        </section>
    }
    .into_any()
}

/// What can be done with an owned class, for its soul's sheet in the soul bag.
#[component]
pub fn ClassButtons(class: ClassId) -> impl IntoView {
    let gear = GearView::new();
    move || {
        let grade = gear.account.get().hero.classes.get(&class)?.grade;
        Some([switch_button(gear, class), upgrade_button(gear, class, grade)])
    }
}

fn upgrade_button(gear: GearView, class: ClassId, grade: Grade) -> AnyView {
    let navigation = Navigation::get();
    if grade.next().is_none() {
        return view! { <b class="eyebrow cls-state">"MAX"</b> }.into_any();
    }
    let open = move || navigation.grading.set(Some(Gradable::Class(class)));
    view! { <Button anchor="cls-upgrade" objection=Signal::stored(gear.lock(System::Souls)) on_press=open>"Upgrade"</Button> }.into_any()
}

fn switch_button(gear: GearView, class: ClassId) -> AnyView {
    if gear.account.get().hero.class == class {
        return view! { <b class="eyebrow cls-state">"Current class"</b> }.into_any();
    }
    let objection = gear.objection(&SwitchClass { class });
    view! { <Button anchor="cls-switch" class="primary" objection on_press=move || ask_to_switch(gear, class)>"Switch"</Button> }.into_any()
}

fn ask_to_buy(gear: GearView, class: &'static Class) {
    let game = gear.game;
    gear.confirm(format!("Unlock the {}?", class.stages[0].name), || {
            view! { <p>"Its class soul and its first two weapons are yours for"</p><p class="bench-price">{price_view(&Price(vec![class.price]))}</p> }
        }, "Buy", move || game.act(BuyClass { class: class.id }));
}

fn ask_to_switch(gear: GearView, class: ClassId) {
    let (game, door) = (gear.game, SwitchClass { class });
    let Ok(fitting) = untrack(|| game.preview(&door)) else { return };
    let text = format!(
        "{} will return to the inventory, with every stone and soul. Tags stay on. POWER goes from {} to {} until you dress again. {}",
        format::plural(fitting.changed().count() as u64, "worn piece"),
        format::count(fitting.before.power),
        format::count(fitting.after.power),
        move_changes(game.codex, &game.account.read_untracked(), &fitting).unwrap_or_default(),
    );
    gear.confirm("Switch class?".into(), move || text.clone(), "Switch", move || game.act(door.clone()));
}
