//! Each line in a climber's party, and in even fights.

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
use engine::units::{Floor, Grade, Level, LineId};

use super::duels::{home_wins, team};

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
    battles: u32,
) -> Result<f64, Refusal> {
    let mut wins = 0;
    for (number, account) in (0..battles).zip(climbers.iter().cycle()) {
        let mut loadout = Loadout::of(codex, account)?;
        recast(&mut loadout.party[0], line);

        let mut dice = Dice::new(Seed(number.into()));
        let Enemies { fighters, tactics, .. } =
            wild_team(codex, floor, 0, roll_spawn(codex, floor, &mut dice), &mut dice)?;
        let lineup = Lineup { physics: codex.physics, teams: [team(&loadout)?, fighters], tactics };
        let mut battle = Battle::new(Arc::new(lineup));
        battle.play_out(&account.settings.play.orders, &mut dice);
        wins += u32::from(battle.outcome() == Some(Side::Home));
    }
    Ok(f64::from(wins) / f64::from(battles.max(1)))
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
    pub fn run(codex: &Codex, line: &Line, battles: u32) -> Result<Self, Refusal> {
        let mut trial = Self { line: line.id, battles, wins: 0, uses: Default::default() };
        for (number, level) in (0..battles).zip(LEVELS.map(Level::clamped).into_iter().cycle()) {
            let mut dice = Dice::new(Seed(number.into()));
            let lines = codex.roster.lines();
            let mut any = || fighter(codex, &lines[dice.below(lines.len())], level);
            let teams = [[fighter(codex, line, level)?, any()?, any()?], [any()?, any()?, any()?]];

            let mut uses = Uses::default();
            let lineup = Lineup { physics: codex.physics.for_duel(), teams, tactics: Tactics::Random };
            trial.wins += u32::from(home_wins(Arc::new(lineup), &mut dice, &mut uses));
            // A fighter's slots skip the moves that it has not learned yet.
            let known = trial.uses.iter_mut().zip(&line.kit).filter(|(_, slot)| slot.at(level).is_some());
            known.zip(uses.0).for_each(|((total, _), count)| *total += count);
        }
        Ok(trial)
    }

    pub fn win_rate(&self) -> f64 {
        f64::from(self.wins) / f64::from(self.battles.max(1))
    }
}

/// Makes a companion one of that line, of the same level and grade.
pub(super) fn recast<'a>(companion: &mut Companion<'a>, line: &'a Line) {
    let form = form_at(line, companion.level);
    (companion.form, companion.creature.form) = (Some(form), form.id);
}

fn form_at(line: &Line, level: Level) -> &Form {
    line.forms.iter().find(|form| form.advances_at.is_none_or(|at| level < at)).unwrap_or(&line.forms[0])
}

fn fighter(codex: &Codex, line: &Line, level: Level) -> Result<Fighter, Refusal> {
    let specimen =
        Specimen { form: form_at(line, level).id, level, quality: Some(Grade::Epic), mutant: false };
    let fighter = specimen.fighter(codex, &Bonuses::default())?;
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
