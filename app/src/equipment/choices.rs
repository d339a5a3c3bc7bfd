//! What each picker offers. The doors' own judges decide who is listed, and with what outcome.

use std::cmp::Reverse;

use engine::account::{Account, Enchantment, GearSlot, Item, Kind, PartySlot, Place, Slot, Thing};
use engine::codex::{Band, Base, Category, Codex};
use engine::door::{AttachSoul, Door, Enchant, Equip, Intent, JoinParty, Socket};
use engine::gear::{Fitting, Gift, Modifier, enchantment_at, soul_gift};
use engine::refusal::{GearError, Refusal};
use engine::situation::Situation;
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
        looks: Looks::of_thing(codex, thing),
        note,
        moves: (Vec::new(), 1.0),
        keywords: Looks::of(codex, &thing.kind).name,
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

/// With `at_equal_level`, each is shown as it would be with the XP of the one whose slot it would take.
pub fn companions(gear: GearView, slot: PartySlot, at_equal_level: bool) -> Vec<Choice> {
    let (codex, account) = (gear.game.codex, gear.account.get());
    let holder = account.party_member(slot).filter(|_| at_equal_level);
    let shown = holder.map_or(account.clone(), |(_, holder)| levelled(codex, &account, holder.xp).into());
    let situation = Situation { codex, account: &shown, now: gear.game.connection.now() };
    ranked(gear, &|thing| {
        let (real, creature) = (thing.kind.creature()?, shown.creature(thing.uid)?);
        let (line, level) = (codex.roster.line(creature.form.line)?, codex.level(creature.xp));
        let form = &line.forms[creature.form.stage.index()];
        let types = form.type_list().map(|kind| kind.word()).collect::<Vec<_>>().join(", ");
        let standing = match codex.level(real.xp) {
            now if now == level && real.form == creature.form => format!("Level {level}"),
            now => format!("As {} at level {level} (now {now})", form.name),
        };
        let door = JoinParty { slot, creature: thing.uid };
        let choice = offer(
            codex,
            thing,
            format!("{} · {standing} · {types}", creature.grade),
            door.clone().into(),
            door.preview(situation),
        )?;
        let moves = line.moves_at(level, form.stage);
        Some(Choice {
            warning: matches!(thing.place, Place::Party(_)).then_some("In the party: the two trade slots"),
            keywords: moves
                .iter()
                .fold(choice.keywords.clone(), |words, known| words + " " + &known.search_text()),
            moves: (moves, codex.physics.potency(form.utility)),
            ..choice
        })
    })
}

/// A copy in which every creature in the bag has this XP, and the form that goes with it.
fn levelled(codex: &Codex, account: &Account, xp: u32) -> Account {
    let mut account = account.clone();
    for thing in account.things.values_mut().filter(|thing| thing.place == Place::Bag) {
        if let Kind::Creature(creature) = &mut thing.kind
            && let Some(line) = codex.roster.line(creature.form.line)
        {
            (creature.xp, creature.form) = (xp, line.form_at(codex.level(xp)).id);
        }
    }
    account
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
            choice.keywords = format!("{} {}", choice.keywords, action.search_text());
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
