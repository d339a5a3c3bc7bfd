//! Auto-optimise: choose a goal, read what would move, and apply it all.

use engine::account::{Goal, Place, Slot};
use engine::door::Optimise;
use engine::gear::{Fitting, Member, best_arrangement, optimise};
use engine::units::{Stat, Uid};
use leptos::prelude::*;

use super::gear_view::GearView;
use super::outcome::{announce_skipped, move_changes, skipped_line};
use super::stats;
use crate::ui::{Button, Looks, Tile, Toggle, Window, format};

const HELP: &str = "It picks the eight pieces and four tags that give the whole party the most of your goal, from what \
    you wear and what is in the inventory. It keeps each slot's soul, never takes a locked piece off, and never touches a stone.";

#[component]
pub fn OptimiseWindow(gear: GearView, close: Callback<()>) -> impl IntoView {
    let goal = RwSignal::new(Goal::Power);
    let goals = Goal::ALL.map(|option| {
        view! { <Toggle label=option.word() on=Signal::derive(move || goal.get() == option) press=move || goal.set(option) /> }
    });
    let proposal = move || {
        let (game, account) = (gear.game, gear.account.get());
        let skipped =
            best_arrangement(game.codex, &account, goal.get()).map(|best| best.skipped).unwrap_or_default();
        let left_out =
            skipped.iter().map(|skipped| view! { <li>{skipped_line(game.codex, &account, skipped)}</li> });
        let left_out = left_out.collect_view();
        match optimise(game.codex, &account, goal.get()) {
            Ok(fitting) => {
                let door = Optimise { goal: goal.get(), previewed: fitting.build };
                let done = move |report| {
                    announce_skipped(game, &report);
                    close.try_run(());
                };
                let new_moves = move_changes(game.codex, &account, &fitting).map(|line| view! { <li>{line}</li> });
                view! {
                    <ul class="optimise-moves" tabindex="0">{moves(gear, &fitting)}</ul>
                    <ul class="optimise-notes" data-anchor="opt-notes">{new_moves}{left_out}</ul>
                    <ul class="optimise-totals">{totals(&fitting)}</ul>
                    <Button anchor="opt-apply" class="primary optimise-apply" on_press=move || game.act_then(door.clone(), done)>"Apply"</Button>
                }
                .into_any()
            }
            Err(refusal) => view! {
                <p class="eq-remark">{if skipped.is_empty() { refusal.to_string() } else { "Nothing better can go on.".to_owned() }}</p>
                <ul class="optimise-notes" data-anchor="opt-notes">{left_out}</ul>
            }
            .into_any(),
        }
    };
    view! {
        <Window title="Auto-optimise" class="optimise" help=HELP close>
            <div class="optimise-goals"><span class="eyebrow">"Maximise"</span>{goals}</div>
            {proposal}
        </Window>
    }
}

fn moves(gear: GearView, fitting: &Fitting) -> Option<Vec<AnyView>> {
    let loadout = gear.loadout()?;
    let named = |uid: Option<Uid>| match uid.and_then(|uid| gear.looks(uid)) {
        Some(Looks { name, tile, grade }) => view! { <span><Tile src=tile grade />{name}</span> }.into_any(),
        None => view! { <small>"Nothing"</small> }.into_any(),
    };
    let row = |label: String, from, to| view! { <li><b>{label}</b>{named(from)}"›"{to}</li> }.into_any();

    let swaps = Slot::all()
        .zip(loadout.build().pieces)
        .zip(fitting.build.pieces)
        .filter(|((_, old), new)| old != new);
    let swaps = swaps.map(|((slot, old), new)| {
        let label = match slot {
            Slot::Gear(_) => format::slot_name(slot).to_owned(),
            Slot::Tag(_) => format!("{}'s tag", stats::name(&loadout, Member::wearing(slot))),
        };
        row(label, old, named(new))
    });
    let souls = fitting.changed().filter(|thing| thing.kind.creature().is_some()).map(|soul| {
        let to = match soul.place {
            Place::Soul(host) => named(Some(host)),
            _ => view! { <span>"The soul bag"</span> }.into_any(),
        };
        row("Soul".to_owned(), Some(soul.uid), to)
    });
    Some(swaps.chain(souls).collect())
}

fn totals(Fitting { before, after, .. }: &Fitting) -> AnyView {
    let stats = Stat::ALL.map(|stat| (stat.word(), before.total(stat), after.total(stat)));
    let rows = stats.into_iter().chain([("POWER", before.power.into(), after.power.into())]).map(|(label, before, after)| {
        view! {
            <li>
                <small>{label}</small>
                <span>{format::count(before.unsigned_abs())}" › "<b class:gain={after > before} class:loss={after < before}>{format::count(after.unsigned_abs())}</b></span>
            </li>
        }
    });
    rows.collect_view().into_any()
}
