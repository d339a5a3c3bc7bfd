//! The two party cards, and the window that swaps one.

use engine::account::{PartySlot, Slot, TagSlot};
use engine::gear::{Companion, Loadout, Member};
use engine::tower::Earner;
use leptos::prelude::*;

use super::gear_view::GearView;
use super::picker::Picker;
use super::slots::piece_slot;
use super::{Layer, Opened, choices, stats};
use crate::advancement::AdvanceArrow;
use crate::sheet::{CreaturePage, creature_sheet};
use crate::ui::art::{self, Size};
use crate::ui::{Bar, NamePlate, Tile, Toggle, Window, grade_class};

const HELP: &str = "The creature that leaves takes the newcomer's place in the soul bag. \
    Tags stay with the party slot, and one above the newcomer's level gives nothing until it gets there.";

pub fn card(gear: GearView, loadout: &Loadout<'static>, slot: PartySlot, opened: Opened) -> AnyView {
    let Companion { creature, form, level, .. } = loadout.party[slot.index()];
    let name = gear.member_name(Member::Creature(slot));
    let types = form.map_or_else(
        || "The codex no longer has it. Swap it out to fight.".to_owned(),
        |form| form.type_list().map(|kind| kind.word()).collect::<Vec<_>>().join(", "),
    );
    let uid = gear.account.get().party_member(slot).map(|(uid, _)| uid);
    let line = gear.game.codex.roster.line(creature.form.line);
    let mutant = if creature.mutant { " Mutant" } else { "" };
    view! {
        <section class=format!("plate eq-card {}", grade_class(creature.grade)) aria-label=name.clone()>
            <button type="button" class="eq-creature has-name-plate" data-anchor=format!("eq-party-{slot}") on:click=move |_| opened.set(Some(Layer::Party(slot)))>
                <Tile src=art::creature(creature.form, creature.mutant, Size::Tile) grade=Some(creature.grade) />
                <span class="eyebrow">"Swap"</span>
                {line.map(|line| view! { <NamePlate line stage=creature.form.stage level mutant=creature.mutant /> })}
            </button>
            {uid.map(|uid| view! { <AdvanceArrow who=Earner::Creature(uid) /> })}
            <div class="eq-about">
                <h3>{name.clone()}</h3>
                <p><b class="graded">{format!("{}{mutant}", creature.grade)}</b>{format!(" · Level {level} · {types}")}</p>
                <Bar kind="xp" share=gear.game.codex.progress(creature.xp).share() />
                {stats::figures(loadout, Member::Creature(slot))}
            </div>
            <div class="eq-tags">{TagSlot::of(slot).map(|tag| piece_slot(loadout, Slot::Tag(tag), opened))}</div>
        </section>
    }
    .into_any()
}

#[component]
pub fn PartyWindow(gear: GearView, seat: PartySlot, close: Callback<()>) -> impl IntoView {
    let member =
        Memo::new(move |_| gear.account.get().party_member(seat).map(|(uid, &creature)| (uid, creature)));
    let page = RwSignal::new(CreaturePage::Stats);
    let at_equal_level = RwSignal::new(false);
    let choices = Memo::new(move |_| choices::companions(gear, seat, at_equal_level.get()));
    view! {
        <Window title="Party" class="fitting" help=HELP close>
            <article class="sheet">{move || member.get().and_then(|(uid, creature)| creature_sheet(gear.game, uid, creature, page))}</article>
            <div class="fitting-side">
                <Toggle label="Compare at equal level" on=at_equal_level press=move || at_equal_level.update(|on| *on = !*on) />
                <Picker gear title="Swap for" choices anchor="eq-pick-creature" nothing="Hatch an egg to have another creature." done=close />
            </div>
        </Window>
    }
}
