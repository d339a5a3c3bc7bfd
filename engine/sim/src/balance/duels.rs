//! Class against class, on equal gear.

use std::sync::Arc;

use engine::account::{Account, GearSlot, Item, PartySlot, Slot};
use engine::battle::{Autoplay, Battle, Fighter, Lineup, Side, Sink};
use engine::codex::{Class, Codex};
use engine::dice::{Dice, Seed};
use engine::gear::{Loadout, Modifier};
use engine::pvp::arena_lineup;
use engine::refusal::Refusal;

use super::lines::recast;

/// The share of PvP battles that the first class wins, when both have that account's gear and souls.
///
/// Each side draws two lines for its party seats. With the same creatures on both sides, the least
/// edge would decide every battle.
pub fn duel_share(
    codex: &Codex,
    account: &Account,
    classes: [&Class; 2],
    duels: u32,
    seed: Seed,
) -> Result<f64, Refusal> {
    let loadout = Loadout::of(codex, account)?;
    let mut sides = classes.map(|class| loadout_as(&loadout, class));
    let (lines, mut dice, mut wins) = (codex.roster.lines(), Dice::new(seed), 0);
    for _ in 0..duels.div_ceil(2) {
        for companion in sides.iter_mut().flat_map(|side| &mut side.party) {
            recast(companion, &lines[dice.below(lines.len())]);
        }
        // Each draw is fought both ways round, so that neither class gets the better creatures.
        for _ in 0..2 {
            let [home, away] = &mut sides;
            let mut teams = [team(home)?, team(away)?];
            teams.iter_mut().for_each(|[hero, ..]| give_something_to_echo(codex, hero, &mut dice));
            wins += u32::from(home_wins(Arc::new(arena_lineup(codex, teams)), &mut dice, &mut ()));
            std::mem::swap(&mut home.party, &mut away.party);
        }
    }
    Ok(f64::from(wins) / f64::from(duels.max(1).next_multiple_of(2)))
}

/// The weapons become the class's own, of the same tier and grade and with the same stones.
fn loadout_as<'a>(loadout: &Loadout<'a>, class: &'a Class) -> Loadout<'a> {
    let codex = loadout.codex;
    let mut loadout = Loadout { class, ..loadout.clone() };
    for (hand, slot) in [GearSlot::MainHand, GearSlot::OffHand].into_iter().enumerate() {
        if let Some(piece) = &mut loadout.pieces[Slot::Gear(slot).index()]
            && let Some(base) = codex.catalog.weapons(class.id, piece.base.tier)[hand]
            && let Some(implicit) = Modifier::of(codex, &Item::new(base.id, piece.grade))
        {
            (piece.base, piece.implicit) = (base, implicit);
        }
    }
    loadout
}

/// An echo cannot be used without a support move, so a hero who has none trades a soul for one.
fn give_something_to_echo(codex: &Codex, hero: &mut Fighter, dice: &mut Dice) {
    let echoes = hero.ultimate.as_ref().is_some_and(|ultimate| ultimate.echoes());
    if !echoes || hero.moves.iter().any(|known| known.is_support()) {
        return;
    }
    let kits =
        codex.roster.lines().iter().flat_map(|line| {
            line.moves_at(hero.level, line.form_at(hero.level).stage).into_iter().enumerate()
        });
    let supports: Vec<_> = kits.filter(|(_, known)| known.is_support()).collect();
    if let Some((slot, support)) = dice.pick(&supports).cloned() {
        match hero.moves.get_mut(slot) {
            Some(traded) => *traded = support,
            None => hero.moves.push(support),
        }
    }
}

pub(super) fn team(loadout: &Loadout) -> Result<[Fighter; 3], Refusal> {
    let [first, second] = PartySlot::ALL.map(|slot| loadout.companion_fighter(slot));
    Ok([loadout.hero_fighter(&loadout.class.stages[0].name), first?, second?])
}

/// Both sides are on autoplay.
pub(super) fn home_wins(lineup: Arc<Lineup>, dice: &mut Dice, sink: &mut impl Sink) -> bool {
    let mut battle = Battle::new(lineup);
    while battle.outcome().is_none() {
        let [home, away] =
            [Side::Home, Side::Away].map(|side| battle.autoplay(side, &Autoplay::default(), dice));
        if battle.play_both(&home, &away, dice.seed(), sink).is_err() {
            break;
        }
    }
    battle.outcome() == Some(Side::Home)
}
