//! The paths before a fight, and who stands on each.

use super::Dealer;
use super::deal::Stream;
use crate::account::Path;
use crate::battle::{Fighter, Tactics};
use crate::codex::{Boss, BossRow, Codex, RunFight, RunFoes};
use crate::dice::Dice;
use crate::refusal::Refusal;
use crate::tower::{boss_team, roll_spawn};
use crate::units::{Floor, round};

impl Dealer<'_> {
    /// No two lead to one floor, unless the fight's spread has too few.
    pub(super) fn paths(self, fight: &RunFight) -> Result<Vec<Path>, Refusal> {
        let mut dice = self.dice(Stream::Paths, fight.number.into());
        let (mut floors, mut paths) = (fight_floors(self.codex, fight), Vec::new());
        for number in 1..=fight.paths {
            if floors.is_empty() {
                floors = fight_floors(self.codex, fight);
            }
            let floor = floors.remove(dice.below(floors.len()));
            let mut path = self.path(fight, floor, &mut dice)?;
            if let Some(factor) = fight.elite_hp_factor.filter(|_| number == fight.paths) {
                path.elite = self.make_elite(&mut path.foes[0], factor, &mut dice);
            }
            paths.push(path);
        }
        Ok(paths)
    }

    fn path(self, fight: &RunFight, floor: Floor, dice: &mut Dice) -> Result<Path, Refusal> {
        let mut foes = match self.codex.boss(floor) {
            Some(boss) => self.rescaled(boss)?,
            None => {
                let [first, second, third] = [(); 3].map(|()| {
                    let form = roll_spawn(self.codex, floor, dice).form;
                    let line =
                        self.codex.roster.line(form.line).ok_or_else(|| Refusal::not_in_codex(form))?;
                    Ok::<_, Refusal>(self.creature(line))
                });
                [first?, second?, third?]
            }
        };
        for foe in &mut foes {
            foe.scale(fight.hp_factor, fight.attack_factor, fight.defense_factor);
            foe.potency *= fight.potency_factor;
        }
        Ok(Path { floor, foes, tactics: Tactics::from_tier(fight.ai_tier).unwrap_or_default(), elite: None })
    }

    /// With its own kit, actives and signature, but none of the figures that fit it to its floor.
    fn rescaled(self, boss: &Boss) -> Result<[Fighter; 3], Refusal> {
        let mode = &self.mode.row;
        let row = BossRow {
            level: mode.level,
            quality: mode.grade,
            tags: 0,
            hp: round(self.codex.rules.level_hp(mode.level, boss.row.defense) * mode.boss_hp_factor),
            active_level: mode.level,
            active_quality: Some(mode.grade),
            active_tag_attack: 0.0,
            active_tag_grade: None,
            attack_factor: 1.0,
            defense_factor: 1.0,
            active_hp_factor: 1.0,
            ..boss.row.clone()
        };
        Ok(boss_team(self.codex, &Boss { row, moves: boss.moves.clone(), loot: boss.loot.clone() })?.fighters)
    }

    /// A trait is no status, so nothing in a battle can remove it. Answers it in words.
    fn make_elite(self, leader: &mut Fighter, hp_factor: f64, dice: &mut Dice) -> Option<String> {
        let elite = dice.pick(&self.codex.runs.elite_traits)?;
        leader.name = format!("{} {}", elite.name, leader.name);
        leader.scale(hp_factor, 1.0, 1.0);
        elite.effects.iter().flatten().for_each(|&passive| leader.gain(passive));
        if let Some(signature) = elite.signature {
            leader.signature = Some((elite.name.clone(), signature));
        }
        Some(format!("{}: {}", elite.name, elite.describe()))
    }
}

/// The floors that a fight's foes may come from. There is at least one.
pub fn fight_floors(codex: &Codex, fight: &RunFight) -> Vec<Floor> {
    let spread =
        (0..fight.spread).map(|above| Floor::clamped(i64::from(fight.floor.get()) + i64::from(above)));
    let den = |floor| codex.bosses.iter().map(|boss| boss.row.floor).find(|&den| den >= floor);
    let mut floors: Vec<_> = spread
        .map(|floor| match fight.foes {
            RunFoes::Boss => den(floor).unwrap_or(floor),
            RunFoes::Wild => codex.floors.nearest_wild(floor),
        })
        .collect();
    floors.dedup();
    floors
}
