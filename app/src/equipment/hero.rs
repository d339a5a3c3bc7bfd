//! The hero's half of the Equipment window: the portrait between its eight slots.

use engine::account::{GearSlot, Slot};
use engine::gear::{Gradable, Loadout, Member};
use engine::tower::Earner;
use leptos::prelude::*;

use super::gear_view::GearView;
use super::slots::{piece_slot, soul_ring};
use super::{Layer, Opened, stats};
use crate::advancement::AdvanceArrow;
use crate::navigation::Navigation;
use crate::ui::art::{self, Size};
use crate::ui::{Bar, Button, format, grade_class};

pub fn doll(gear: GearView, loadout: &Loadout<'static>, opened: Opened) -> AnyView {
    let navigation = Navigation::get();
    let (codex, account) = (loadout.codex, gear.account.get());
    let (class, soul) = (loadout.class.id, loadout.class_soul);
    let column = |slots: &[GearSlot]| {
        let rows = slots.iter().map(|&slot| {
            view! { <li>{piece_slot(loadout, Slot::Gear(slot), opened)}{soul_ring(gear, loadout, slot, opened)}</li> }
        });
        rows.collect_view()
    };
    let (abilities, armour) = GearSlot::ALL.split_at(GearSlot::COUNT / 2);
    let fighter = loadout.hero_fighter(account.hero.name.as_str());
    let moves = fighter.moves.iter().chain(&fighter.ultimate).map(|action| {
        let (figures, effects) = format::move_lines(action, 1.0);
        view! { <span class="chip" tabindex="0" data-tip=format!("{figures}\n{effects}").trim().to_owned()>{action.name.clone()}</span> }
    });
    let progress = codex.progress(soul.xp);
    let standing = format!(
        "{} · Level {} · Account level {}",
        stats::name(loadout, Member::Hero),
        progress.level,
        loadout.account_level
    );
    let (moves, grade) = (moves.collect_view(), soul.grade);
    view! {
        <section class="eq-hero" aria-label="Hero" data-pane="0 1">
            <ul class="eq-column" data-pane="0">{column(abilities)}</ul>
            <div class="eq-figure">
                <button type="button" class="eq-portrait" data-anchor="eq-classes" on:click=move |_| opened.set(Some(Layer::Classes))>
                    <img class="eq-backdrop" src=art::scene(codex, account.climb.best) alt="" />
                    <img class="eq-art" src=art::class(class, soul.stage, Size::Full) alt="" />
                    <span class="eyebrow">"Classes"</span>
                </button>
                <AdvanceArrow who=Earner::Class(class) />
                <h3>{fighter.name.clone()}</h3>
                <p>{standing}</p>
                <Bar kind="xp" share=progress.share() />
            </div>
            <ul class="eq-column eq-armour" data-pane="0">{column(armour)}</ul>
            <div class="eq-kit" data-pane="1">
                <span class="eyebrow">"Moves"</span>
                <span class="chips" data-anchor="eq-moves">{moves}</span>
                <Button anchor="eq-soul-slot" on_press=move || navigation.grading.set(Some(Gradable::Class(class)))>
                    "Class soul"<b class=format!("graded {}", grade_class(grade))>{grade.word()}</b>
                </Button>
            </div>
            {stats::figures(loadout, Member::Hero).attr("data-pane", "1")}
        </section>
    }
    .into_any()
}
