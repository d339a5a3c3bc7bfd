//! Each line in a climber's party, and in even fights.

use std::ops::Range;
use std::sync::Arc;

use engine::account::Account;
use engine::battle::{Battle, Event, Fighter, Lineup, MoveRef, Side, Sink, Tactics};
use engine::codex::{Codex, Form, Line};
use engine::dice::{Dice, Seed};
use engine::gear::{Companion, Loadout};
use engine::refusal::Refusal;
use engine::specimen::Specimen;
use engine::stats::Bonuses;
use engine::tower::{Enemies, roll_spawn, wild_team};
use engine::units::{Axis, Floor, Grade, Level, LineId};

use super::duels::{home_wins, team};
use super::mean;

/// The fights take turns at these, where most kits are at their first, second and third versions.
const LEVELS: [i64; 3] = [25, 60, 95];
/// Everyone has a half of their HP, so that a fight is between a wild battle and a boss's in length.
const HP_DIVISOR: u32 = 2;

/// The share of a wild floor's battles that these climbers win with the line in their first party
/// slot, at that creature's level and grade and with its tags.
pub fn wild_win_rate(
    codex: &Codex,
    line: &Line,
    climbers: &[&Account],
    floor: Floor,
    seeds: Range<u64>,
) -> Result<f64, Refusal> {
    let mut wins = Vec::new();
    for (seed, account) in seeds.map(Seed).zip(climbers.iter().cycle()) {
        let mut loadout = Loadout::of(codex, account)?;
        recast(&mut loadout.party[0], line);

        let mut dice = Dice::new(seed);
        let Enemies { fighters, tactics, .. } =
            wild_team(codex, floor, 0, roll_spawn(codex, floor, &mut dice), &mut dice)?;
        let lineup = Lineup { physics: codex.physics, teams: [team(&loadout)?, fighters], tactics };
        let mut battle = Battle::new(Arc::new(lineup));
        battle.play_out(&account.settings.play.orders, &mut dice);
        wins.push(f64::from(battle.outcome() == Some(Side::Home)));
    }
    Ok(mean(wins).unwrap_or(0.0))
}

/// How a line fares with two mates against three foes, all drawn from the whole roster and all of
/// one level and grade. Every line meets the same mates and foes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LineTrial {
    pub line: LineId,
    pub battles: u32,
    pub wins: u32,
    /// How often autoplay chose each move of the kit.
    pub uses: [u32; Fighter::MAX_MOVES],
}

impl LineTrial {
    pub fn run(codex: &Codex, line: &Line, seeds: Range<u64>) -> Result<Self, Refusal> {
        let mut trial = Self { line: line.id, battles: 0, wins: 0, uses: Default::default() };
        for (seed, level) in even_fights(seeds) {
            let (form, mut uses) = (line.form_at(level), Uses::default());
            trial.battles += 1;
            trial.wins += u32::from(wins_even_fight(codex, fighter(codex, form, level)?, seed, &mut uses)?);
            // A fighter's slots skip the moves that it has not learned yet.
            let known =
                trial.uses.iter_mut().zip(&line.kit).filter(|(_, slot)| slot.at(level, form.stage).is_some());
            known.zip(uses.0).for_each(|((total, _), count)| *total += count);
        }
        Ok(trial)
    }

    pub fn win_rate(&self) -> f64 {
        f64::from(self.wins) / f64::from(self.battles.max(1))
    }
}

/// What one more grade adds to a line's share of even fights won.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GradeWorth {
    pub attack: f64,
    pub utility: f64,
}

impl GradeWorth {
    /// Each fight is fought with a grade less and a grade more, on the same rolls.
    pub fn of(codex: &Codex, line: &Line, seeds: Range<u64>) -> Result<Self, Refusal> {
        let worth = |axis: fn(&mut Form) -> &mut Axis| {
            let (mut gained, mut grades) = (0.0, 0.0);
            for (seed, level) in even_fights(seeds.clone()) {
                for step in [-1, 1] {
                    let mut form = line.form_at(level).clone();
                    let grade = axis(&mut form);
                    *grade = Axis::clamped(i64::from(grade.get()) + step);
                    grades += step as f64 * grade.as_f64();
                    let won = wins_even_fight(codex, fighter(codex, &form, level)?, seed, &mut ())?;
                    gained += step as f64 * f64::from(won);
                }
            }
            Ok::<_, Refusal>(gained / f64::max(grades, 1.0))
        };
        Ok(Self { attack: worth(|form| &mut form.attack)?, utility: worth(|form| &mut form.utility)? })
    }
}

fn even_fights(seeds: Range<u64>) -> impl Iterator<Item = (Seed, Level)> {
    seeds.map(Seed).zip(LEVELS.map(Level::clamped).into_iter().cycle())
}

fn wins_even_fight(codex: &Codex, own: Fighter, seed: Seed, sink: &mut impl Sink) -> Result<bool, Refusal> {
    let (lines, level, mut dice) = (codex.roster.lines(), own.level, Dice::new(seed));
    let mut any = || fighter(codex, lines[dice.below(lines.len())].form_at(level), level);
    let teams = [[own, any()?, any()?], [any()?, any()?, any()?]];
    let lineup = Lineup { physics: codex.physics.for_duel(), teams, tactics: Tactics::Random };
    Ok(home_wins(Arc::new(lineup), &mut dice, sink))
}

/// Makes a companion one of that line, of the same level and grade.
pub(super) fn recast<'a>(companion: &mut Companion<'a>, line: &'a Line) {
    let form = line.form_at(companion.level);
    (companion.form, companion.creature.form) = (Some(form), form.id);
}

/// The form's grades are used, even where they are not the codex's.
fn fighter(codex: &Codex, form: &Form, level: Level) -> Result<Fighter, Refusal> {
    let line = codex.roster.line(form.id.line).ok_or_else(|| Refusal::not_in_codex(form.id))?;
    let specimen = Specimen { form: form.id, level, quality: Some(Grade::Epic), mutant: false };
    let fighter = specimen.fighter_with(codex, line, form, &Bonuses::default());
    Ok(Fighter { max_hp: fighter.max_hp.div_ceil(HP_DIVISOR), ..fighter })
}

/// Counts the moves of the home side's first fighter.
#[derive(Default)]
struct Uses([u32; Fighter::MAX_MOVES]);

impl Sink for Uses {
    fn emit(&mut self, event: Event) {
        if let Event::Acted { user, used: MoveRef::Kit(_, slot), .. } = event
            && user == Side::Home.leader()
            && let Some(count) = self.0.get_mut(usize::from(slot))
        {
            *count += 1;
        }
    }
}
