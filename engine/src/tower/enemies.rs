//! Wild teams and boss teams.

use crate::account::{Foe, Spawn};
use crate::battle::{Fighter, Lineup, Tactics};
use crate::codex::{Boss, Category, Codex};
use crate::dice::Dice;
use crate::refusal::Refusal;
use crate::specimen::Specimen;
use crate::stats::{Bonuses, Nature};
use crate::units::{Floor, Grade, Level, LineId, Rarity, Stage, Stat, Tier, round};

/// The other side of a battle.
#[derive(Debug, Clone)]
pub struct Enemies {
    pub fighters: [Fighter; 3],
    pub foes: [Foe; 3],
    pub tactics: Tactics,
}

impl Enemies {
    /// With a party opposite them.
    pub fn lineup(self, codex: &Codex, party: [Fighter; 3]) -> Lineup {
        Lineup { physics: codex.physics, teams: [party, self.fighters], tactics: self.tactics }
    }

    fn of(members: [Result<(Fighter, Foe), Refusal>; 3], ai_tier: u8) -> Result<Self, Refusal> {
        let [first, second, third] = members;
        let members = [first?, second?, third?];
        let foes = members.each_ref().map(|(_, foe)| *foe);
        let tactics = Tactics::from_tier(ai_tier).unwrap_or(Tactics::Random);
        Ok(Self { fighters: members.map(|(fighter, _)| fighter), foes, tactics })
    }
}

/// A creature of a wild floor, with no id yet.
pub fn roll_spawn(codex: &Codex, floor: Floor, dice: &mut Dice) -> Spawn {
    let odds = codex.odds(floor);
    let wild_forms = &odds.wild_forms[odds.mix.draw(dice)];
    let form = dice.pick(wild_forms).copied().unwrap_or(LineId::FIRST.form(Stage::MIN));
    let offsets = &codex.floors.level_offsets;
    let weights: Vec<_> = offsets.iter().map(|row| row.weight).collect();
    let offset = offsets.get(dice.weighted(&weights)).map_or(0, |row| row.offset);
    let level = wild_level(codex, floor, offset);
    let grade = codex.floors.wild_band(floor).quality.draw(dice);
    Spawn {
        id: 0,
        form,
        level,
        grade,
        mutant: dice.chance(codex.rules.mutant_chance_per_grade * grade.rank()),
    }
}

pub(super) fn wild_level(codex: &Codex, floor: Floor, offset: i8) -> Level {
    if codex.is_apex(floor) { Level::MAX } else { Level::clamped(i64::from(floor.get()) + i64::from(offset)) }
}

/// The creature that was clicked, and two more drawn by the floor's odds. `depth` is the Abyss's.
pub fn wild_team(
    codex: &Codex,
    floor: Floor,
    depth: u32,
    tagged: Spawn,
    dice: &mut Dice,
) -> Result<Enemies, Refusal> {
    let band = codex.floors.wild_band(floor);
    let growth = libm::pow(codex.rules.abyss_growth, depth.into());
    let spawns = [tagged, roll_spawn(codex, floor, dice), roll_spawn(codex, floor, dice)];
    let members = spawns.map(|Spawn { form, level, grade, mutant, .. }| {
        let row = codex.roster.form(form).ok_or_else(|| Refusal::not_in_codex(form))?;
        let tags = virtual_tags(codex, row.into(), band.tags, floor.tier(), band.tag_grade.unwrap_or(grade));
        let mut fighter = Specimen { form, level, quality: Some(grade), mutant }.fighter(codex, &tags)?;
        scale(&mut fighter.max_hp, band.hp_factor * growth);
        for stat in [&mut fighter.attack, &mut fighter.defense, &mut fighter.speed] {
            scale(stat, growth);
        }
        Ok((fighter, Foe { level, rarity: row.rarity, form: Some(form) }))
    });
    Enemies::of(members, band.ai_tier)
}

fn scale(stat: &mut u32, factor: f64) {
    *stat = round(f64::from(*stat) * factor).max(1);
}

pub fn boss_team(codex: &Codex, boss: &Boss) -> Result<Enemies, Refusal> {
    let row = &boss.row;
    let tier = row.floor.tier();
    let [first, second] = row.actives.map(|form| {
        let active = codex.roster.form(form).ok_or_else(|| Refusal::not_in_codex(form))?;
        let tags = row.active_tag_grade.map(|grade| virtual_tags(codex, active.into(), 2, tier, grade));
        let mut tags = tags.unwrap_or_default();
        tags[Stat::Attack].flat += row.active_tag_attack;
        let specimen = Specimen { form, level: row.active_level, quality: row.active_quality, mutant: false };
        let mut fighter = specimen.fighter(codex, &tags)?;
        scale(&mut fighter.max_hp, row.active_hp_factor);
        Ok((fighter, Foe { level: row.active_level, rarity: active.rarity, form: Some(form) }))
    });

    let nature = Nature { attack: row.attack, defense: row.defense, speed: row.speed };
    let tags = virtual_tags(codex, nature, row.tags, tier, row.tag_grade);
    let stats = codex.rules.creature_stats(nature, row.level, Some(row.quality), &tags);
    let figure = codex.boss_figure(row);
    let fighter = Fighter {
        max_hp: row.hp,
        types: [Some(row.primary), row.secondary].into_iter().flatten().collect(),
        potency: codex.physics.potency(row.utility),
        moves: boss.moves.clone(),
        is_boss: true,
        signature: row.signature_name.clone().zip(row.signature),
        ..stats.into_fighter(&row.name, figure, row.level)
    };
    let mut enemies = Enemies::of(
        [Ok((fighter, Foe { level: row.level, rarity: Rarity::Ssr, form: None })), first, second],
        row.ai_tier,
    )?;
    for fighter in &mut enemies.fighters {
        scale(&mut fighter.attack, row.attack_factor);
        scale(&mut fighter.defense, row.defense_factor);
    }
    Ok(enemies)
}

/// Tags that an enemy fights with but never drops, socketed as full as their grade allows. A single
/// one serves the better of Attack and Defense.
fn virtual_tags(codex: &Codex, nature: Nature, count: u8, tier: Tier, grade: Grade) -> Bonuses {
    let by_strength = if nature.attack >= nature.defense {
        [Stat::Attack, Stat::Defense]
    } else {
        [Stat::Defense, Stat::Attack]
    };
    let sockets = codex.grade(grade);
    let mut bonuses = Bonuses::default();
    for stat in by_strength.into_iter().take(count.into()) {
        let value = |category| {
            let implicit =
                codex.catalog.find(category, stat, tier).and_then(|base| codex.rules.implicit(base, grade));
            implicit.map_or(0.0, |(_, value)| f64::from(value))
        };
        bonuses[stat].flat = value(Category::Tag) + value(Category::Gem) * f64::from(sockets.gems);
        bonuses[stat].increased = codex.rules.rune_share(tier, grade) * f64::from(sockets.runes);
    }
    bonuses
}
