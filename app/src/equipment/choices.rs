//! What each picker offers. The doors' own judges decide who is listed, and with what outcome.

use std::cmp::Reverse;

use engine::account::{Enchantment, GearSlot, Item, PartySlot, Place, Slot, Thing};
use engine::codex::{Band, Base, Category, Codex};
use engine::door::{AttachSoul, Enchant, Equip, Intent, JoinParty, Socket};
use engine::gear::{Fitting, Gift, Modifier, enchantment_at, soul_gift};
use engine::refusal::{GearError, Refusal};
use engine::units::{Stat, Uid};
use leptos::prelude::*;

use super::gear_view::GearView;
use super::picker::Choice;
use super::slots::gift_text;
use crate::sheet::stone_warning;
use crate::ui::Looks;

/// `None` for a thing that is no candidate at all. One that only falls short is listed with the reason.
fn offer(
    codex: &Codex,
    thing: &Thing,
    note: String,
    intent: Intent,
    verdict: Result<Fitting, Refusal>,
) -> Option<Choice> {
    if let Err(Refusal::Gear { reason }) = verdict
        && matches!(
            reason,
            GearError::WrongKind | GearError::OtherClass(_) | GearError::NotInBag | GearError::AlreadyThere
        )
    {
        return None;
    }
    Some(Choice {
        uid: thing.uid,
        looks: Looks::of(codex, &thing.kind),
        note,
        warning: None,
        merit: verdict.as_ref().map_or(i64::MIN, |fitting| fitting.after.power.into()),
        verdict,
        loss: None,
        intent,
    })
}

fn ranked(gear: GearView, choice: &dyn Fn(&Thing) -> Option<Choice>) -> Vec<Choice> {
    let mut choices: Vec<_> = gear.account.get().things.values().filter_map(choice).collect();
    choices.sort_by_key(|choice| Reverse((choice.verdict.is_ok(), choice.merit, choice.looks.grade)));
    choices
}

fn item_of(codex: &'static Codex, thing: &Thing) -> Option<(Item, &'static Base)> {
    let item = *thing.kind.item()?;
    Some((item, codex.catalog.base(item.base)?))
}

pub fn pieces(gear: GearView, slot: Slot, carry_soul: bool) -> Vec<Choice> {
    let codex = gear.game.codex;
    ranked(gear, &|thing| {
        item_of(codex, thing).filter(|(_, base)| base.slot == Some(slot.takes()))?;
        let piece = gear.piece(thing.uid)?;
        let mut note = vec![format!("Tier {}", piece.base.tier), piece.implicit.to_string()];
        note.extend(piece.stones.iter().map(|stone| stone.modifier.to_string()));
        note.extend(
            piece.soul.and_then(|(soul, _)| gear.looks(soul)).map(|soul| format!("Soul of {}", soul.name)),
        );
        let door = Equip { slot, piece: thing.uid, carry_soul };
        let choice = offer(codex, thing, note.join(" · "), door.clone().into(), gear.preview(&door))?;
        Some(Choice { warning: Slot::at(thing.place).map(|_| "Worn in another slot"), ..choice })
    })
}

pub fn companions(gear: GearView, slot: PartySlot) -> Vec<Choice> {
    let codex = gear.game.codex;
    ranked(gear, &|thing| {
        let creature = thing.kind.creature()?;
        let types = codex
            .roster
            .form(creature.form)?
            .type_list()
            .map(|kind| kind.word())
            .collect::<Vec<_>>()
            .join(", ");
        let note = format!("{} · Level {} · {types}", creature.grade, codex.level(creature.xp));
        let door = JoinParty { slot, creature: thing.uid };
        let choice = offer(codex, thing, note, door.clone().into(), gear.preview(&door))?;
        Some(Choice {
            warning: matches!(thing.place, Place::Party(_)).then_some("In the party: the two trade slots"),
            ..choice
        })
    })
}

pub fn souls(gear: GearView, slot: GearSlot) -> Vec<Choice> {
    let codex = gear.game.codex;
    ranked(gear, &|thing| {
        let creature = thing.kind.creature()?;
        let (gift, text) = gift_text(codex, creature, slot)?;
        let door = AttachSoul { slot, creature: thing.uid };
        let mut choice = offer(
            codex,
            thing,
            format!("{gift} · {text}\n{} · Level {}", creature.grade, codex.level(creature.xp)),
            door.clone().into(),
            gear.preview(&door),
        )?;
        // POWER does not count moves, so they are ordered by their own.
        if let Gift::Move(action) = soul_gift(codex, creature, slot)? {
            choice.merit = action.power.into();
        }
        Some(Choice {
            warning: matches!(thing.place, Place::Soul(_)).then_some("Taken from another piece"),
            ..choice
        })
    })
}

pub fn stones(gear: GearView, host: Uid, category: Category, replacing: Option<Uid>) -> Vec<Choice> {
    let codex = gear.game.codex;
    let Some(piece) = gear.piece(host) else { return Vec::new() };
    let old = piece.stones.iter().find(|stone| Some(stone.uid) == replacing);
    let (verb, warning) = stone_warning(category);
    let replaced =
        old.map(|old| format!(" {} {} ({}) will be destroyed.", old.grade, old.base.name, old.modifier));
    let loss = Some((verb, format!("{warning}{}", replaced.unwrap_or_default())));
    ranked(gear, &|thing| {
        let (item, base) = item_of(codex, thing).filter(|(_, base)| base.category == category)?;
        if category == Category::Scroll {
            let door = Enchant { host, scroll: thing.uid, replacing };
            let verdict = gear.preview(&door).map(|(fitting, _)| fitting);
            let choice = offer(
                codex,
                thing,
                scroll_odds(codex, item, base, piece.implicit.stat),
                door.into(),
                verdict,
            )?;
            return Some(Choice { loss: loss.clone(), merit: base.tier.get().into(), ..choice });
        }
        let (modifier, door) = (Modifier::of(codex, &item)?, Socket { host, stone: thing.uid, replacing });
        let note = format!("Tier {} · {modifier}", base.tier);
        let choice = offer(codex, thing, note, door.clone().into(), gear.preview(&door))?;
        let warning = piece.wastes(modifier).then_some("Adds nothing: this piece has none of that stat");
        Some(Choice { warning, loss: loss.clone(), ..choice })
    })
}

fn scroll_odds(codex: &Codex, item: Item, base: &Base, stat: Stat) -> String {
    let odds = codex.rules.enchant_odds();
    let lines = Band::ALL.map(|band| {
        let [least, usual, most] = [0.0, 0.5, 1.0].map(|quantile| {
            let amount = enchantment_at(codex, base.tier, item.grade, band, quantile);
            Modifier::from(Enchantment { stat, band, amount }).figure()
        });
        let target = if band == Band::Flat { "of any stat" } else { stat.word() };
        let share = 100.0 * odds[band.index()] / odds.iter().sum::<f64>();
        format!("{share:.0}%: {least} to {most} {target}, usually {usual}")
    });
    lines.join("\n")
}
