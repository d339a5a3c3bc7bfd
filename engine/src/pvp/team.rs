//! A snapshot of a player's team, and TOWER ECHO's team for a player with no fitting defender.

use serde::{Deserialize, Serialize};

use super::Portrait;
use crate::account::{
    Account, ClassSoul, Creature, GearSlot, Gender, Hero, Item, Kind, PartySlot, Place, Thing,
};
use crate::battle::{Autoplay, Fighter, Figure, Lineup, Tactics};
use crate::codex::{Class, Codex};
use crate::dice::Dice;
use crate::gear::Loadout;
use crate::refusal::Refusal;
use crate::tower::roll_spawn;
use crate::units::{Grade, Level, Uid, round};

pub const ECHO: &str = "TOWER ECHO";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Team {
    pub fighters: [Fighter; 3],
    pub power: u32,
    /// How it plays when it defends.
    pub autoplay: Autoplay,
}

impl Portrait {
    pub fn of(fighters: &[Fighter; 3]) -> [Self; 3] {
        fighters.each_ref().map(|fighter| Self {
            name: fighter.name.clone(),
            figure: fighter.figure.clone(),
            level: fighter.level,
        })
    }
}

impl Team {
    pub fn of(codex: &Codex, account: &Account) -> Result<Self, Refusal> {
        let loadout = Loadout::of(codex, account)?;
        Ok(Self {
            // Without nicknames: a rival's history would keep them after this account was erased.
            fighters: loadout.fighters(account.hero.name.as_str())?,
            power: loadout.rating().power,
            autoplay: account.settings.play.orders,
        })
    }

    /// A random class in Worn gear, with two natives of the attacker's best floor.
    pub fn echo(codex: &Codex, attacker: &Account, dice: &mut Dice) -> Result<Self, Refusal> {
        let (floor, spread) = (attacker.climb.best, i64::from(codex.rules.echo_level_spread));
        let roll_level = |dice: &mut Dice| {
            Level::clamped(i64::from(floor.get()) - spread + dice.below(2 * spread as usize + 1) as i64)
        };
        let class = dice.pick(&codex.classes).ok_or_else(|| Refusal::not_in_codex("a class"))?;
        let level = roll_level(dice);
        let stage = class.stage_at(level).stage;
        let mut echo = Account::new(Hero {
            // Enough for any gear.
            xp: codex.xp_cap().into(),
            classes: [(class.id, ClassSoul { xp: codex.xp(level).cumulative, stage, grade: Grade::Worn })]
                .into(),
            ..Hero::new(attacker.hero.name.clone(), class.id)
        });

        let creatures = PartySlot::ALL.map(|slot| {
            let native = roll_spawn(codex, codex.floors.nearest_wild(floor), dice);
            let xp = codex.xp(roll_level(dice)).cumulative;
            let creature =
                Creature { form: native.form, grade: native.grade, gender: Gender::Male, mutant: false, xp };
            (Place::Party(slot), Kind::Creature(creature))
        });
        let gear = GearSlot::ALL.into_iter().filter_map(|slot| {
            let bases = codex.catalog.of_tier(floor.tier()).filter(|base| base.slot == Some(slot.takes()));
            let bases: Vec<_> =
                bases.filter(|base| base.class.is_none_or(|owner| owner == class.id)).collect();
            Some((Place::Worn(slot), Kind::Item(Item::new(dice.pick(&bases)?.id, Grade::Worn))))
        });
        for (uid, (place, kind)) in (1..).map(Uid).zip(creatures.into_iter().chain(gear)) {
            echo.things.insert(uid, Thing::new(uid, kind, place));
        }

        let mut team = Self::of(codex, &echo)?;
        team.fighters[0].name = ECHO.to_owned();
        scale_hp(&mut team.fighters[1..], codex.floors.wild_band(floor).hp_factor);
        Ok(team)
    }
}

/// What the arena multiplies the maximum HP of a class's whole team by.
pub fn arena_hp_factor(codex: &Codex, class: &Class) -> f64 {
    codex.rules.duel_hp_factor * class.arena_hp_scale
}

/// Two teams under the arena's rules.
pub fn arena_lineup(codex: &Codex, mut teams: [[Fighter; 3]; 2]) -> Lineup {
    for team in &mut teams {
        let class = match team[0].figure {
            Figure::Hero { class, .. } => codex.class(class),
            Figure::Creature { .. } | Figure::Boss { .. } => None,
        };
        scale_hp(team, class.map_or(codex.rules.duel_hp_factor, |class| arena_hp_factor(codex, class)));
    }
    Lineup { physics: codex.physics.for_duel(), teams, tactics: Tactics::Random }
}

fn scale_hp(fighters: &mut [Fighter], factor: f64) {
    for fighter in fighters {
        fighter.max_hp = round(f64::from(fighter.max_hp) * factor).max(1);
    }
}
