//! The slots of the Equipment window: a piece's tile, and a soul's ring.

use engine::account::{Creature, GearSlot, Kind, Slot};
use engine::codex::{Category, Codex};
use engine::gear::{Gift, Loadout, Member, Piece, soul_gift};
use engine::refusal::GearError;
use engine::tower::Earner;
use engine::units::System;
use leptos::prelude::*;

use super::gear_view::GearView;
use super::piece::Side;
use super::{Layer, Opened};
use crate::advancement::AdvanceArrow;
use crate::ui::format::{self, slot_name};
use crate::ui::{Icon, Looks, Tile, art, grade_class};

/// What is written on something that is worn and gives nothing.
pub fn illegal(wear_error: GearError) -> String {
    match wear_error {
        GearError::AccountLevel(level) | GearError::CreatureLevel(level) => format!("ILLEGAL · LV {level}"),
        _ => "ILLEGAL".to_owned(),
    }
}

/// The name of what a soul gives in a slot, and what that does.
pub fn gift_text(codex: &Codex, creature: &Creature, slot: GearSlot) -> Option<(String, String)> {
    Some(match soul_gift(codex, creature, slot)? {
        Gift::Move(action) => {
            let (figures, effects) = format::move_lines(&action, 1.0);
            (
                action.name.clone(),
                [figures, effects]
                    .into_iter()
                    .filter(|part| !part.is_empty())
                    .collect::<Vec<_>>()
                    .join(" · "),
            )
        }
        Gift::Passive(soul, passive) => {
            (soul.name.clone(), format!("{}: {}", soul.scope, passive.describe()))
        }
    })
}

pub fn piece_slot(loadout: &Loadout<'static>, slot: Slot, opened: Opened) -> AnyView {
    let piece = loadout.piece(slot);
    let tile = match piece {
        Some(piece) => {
            let (tier, pips) = (piece.base.tier, pips(loadout.codex, piece));
            view! { <Tile src=art::item(piece.base) grade=Some(piece.grade)><b class="tile-level">{format!("T{tier}")}</b>{pips}</Tile> }.into_any()
        }
        None => {
            let fits =
                loadout.codex.catalog.bases().iter().find(|base| loadout.wear_error(slot, base).is_none());
            view! { <span class="eq-vacant">{fits.map(|base| view! { <Tile src=art::item(base) /> })}</span> }
                .into_any()
        }
    };
    let wear_error = piece.and_then(|piece| {
        let stones =
            || piece.stones.iter().find_map(|stone| loadout.level_error(Member::wearing(slot), stone.base));
        loadout.wear_error(slot, piece.base).or_else(stones)
    });
    let gives = wear_error.map(illegal).or(piece.map(|piece| piece.implicit.to_string()));
    let tip = piece.map(|piece| {
        let stones = piece.stones.iter().map(|stone| format!("\n{}: {}", stone.base.name, stone.modifier));
        stones.fold(format!("{} {}", piece.grade, piece.base.name), |tip, line| tip + &line)
    });
    let anchor = if slot == Slot::Gear(GearSlot::MainHand) {
        "eq-weapon-slot".to_owned()
    } else {
        format!("eq-slot-{slot}")
    };
    view! {
        <button type="button" class="eq-slot" data-anchor=anchor data-tip=tip on:click=move |_| opened.set(Some(Layer::Slot(slot, Side::Swap)))>
            {tile}
            <span class="eq-caption"><small>{slot_name(slot)}</small><b class:loss=wear_error.is_some()>{gives.unwrap_or_else(|| "Empty".into())}</b></span>
        </button>
    }
    .into_any()
}

/// A mark for each socket, lit if it is filled.
fn pips(codex: &Codex, piece: &Piece) -> AnyView {
    let marks = Category::STONES.into_iter().flat_map(|category| {
        let filled = piece.stones_of(category).count();
        (0..codex.grade(piece.grade).sockets(category))
            .map(move |socket| view! { <i class=format!("pip-{}", category.word().to_lowercase()) class:lit={socket < filled} /> })
    });
    view! { <span class="eq-pips">{marks.collect_view()}</span> }.into_any()
}

pub fn soul_ring(gear: GearView, loadout: &Loadout<'static>, slot: GearSlot, opened: Opened) -> AnyView {
    let (codex, soul) = (loadout.codex, loadout.soul(slot));
    let lock = gear.lock(System::Souls).map(String::from);
    let (face, tip) = match soul {
        Some((_, creature)) => {
            let Looks { name, tile, .. } = Looks::of(codex, &Kind::Creature(creature));
            let (gift, text) = gift_text(codex, &creature, slot).unwrap_or_default();
            (
                view! { <img src=tile alt="" /> }.into_any(),
                format!("Soul of {name}, level {}\n{gift}\n{text}", codex.level(creature.xp)),
            )
        }
        None if lock.is_some() => {
            (view! { <Icon name="lock" /> }.into_any(), lock.clone().unwrap_or_default())
        }
        None => (view! { <Icon name="type-spectral" /> }.into_any(), "Attach a creature's soul".to_owned()),
    };
    let objection = lock.or(loadout.piece(Slot::Gear(slot)).is_none().then(|| GearError::NoHost.to_string()));
    let is_barred = objection.is_some();
    let press = move |_| match &objection {
        Some(reason) => gear.game.shell.notify(reason),
        None => opened.set(Some(Layer::Slot(Slot::Gear(slot), Side::Soul))),
    };
    view! {
        <span class="eq-soul">
            <button
                type="button"
                class=format!("eq-ring {}", soul.map(|(_, creature)| grade_class(creature.grade)).unwrap_or_default())
                data-anchor=format!("eq-soul-{slot}")
                data-tip=tip
                aria-label=format!("{} soul", slot_name(Slot::Gear(slot)))
                aria-disabled=is_barred.then_some("true")
                on:click=press
            >
                {face}
            </button>
            {soul.map(|(uid, _)| view! { <AdvanceArrow who=Earner::Creature(uid) /> })}
        </span>
    }
    .into_any()
}
