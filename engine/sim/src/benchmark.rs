//! A fixed workload, to time the engine by and to compare platforms with.

use std::sync::Arc;

use engine::battle::{Battle, Fighter, Figure, Lineup, Pickers, Seat, Tactics};
use engine::codex::{Codex, Line};
use engine::dice::{Dice, Seed};
use engine::refusal::Refusal;
use engine::specimen::Specimen;
use engine::stats::Bonuses;
use engine::units::{Grade, Level, Stage};
use serde::Serialize;

const LEVEL: i64 = 60;
const LINEUPS: usize = 256;

/// Level-60 teams drawn from the whole roster, each unit with a full kit.
pub struct Benchmark {
    lineups: Vec<Arc<Lineup>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub battles: u64,
    pub rounds: u64,
    pub actions: u64,
    /// Folds in how every battle ended, down to each unit's HP.
    pub checksum: Seed,
}

impl Benchmark {
    pub fn new(codex: &Codex) -> Result<Self, Refusal> {
        let mut dice = Dice::new(Seed(0));
        let lineups = (0..LINEUPS).map(|number| {
            let mut creature = || creature(codex, &mut dice);
            let (first, second, away) = (creature()?, creature()?, [creature()?, creature()?, creature()?]);
            let tactics = Tactics::from_tier((number % 4) as u8).unwrap_or(Tactics::Random);
            let teams = [[hero(codex, number, &mut dice), first, second], away];
            Ok(Arc::new(Lineup { physics: codex.physics, teams, tactics }))
        });
        Ok(Self { lineups: lineups.collect::<Result<_, Refusal>>()? })
    }

    /// Plays that many battles, both pickers included. The same codex always gives the same tally.
    pub fn run(&self, battles: u32, pickers: Pickers) -> Tally {
        const FNV_PRIME: u64 = 0x0100_0000_01b3;
        let mut dice = Dice::new(Seed(1));
        let (mut rounds, mut actions, mut checksum) = (0, 0, 0_u64);
        for lineup in self.lineups.iter().cycle().take(battles as usize) {
            let mut battle = Battle::new(lineup.clone());
            actions += u64::from(battle.count_actions(pickers, &mut dice));
            rounds += u64::from(battle.rounds_played());
            for figure in Seat::ALL.map(|seat| battle.hp(seat)).into_iter().chain([battle.rounds_played()]) {
                checksum = (checksum ^ u64::from(figure)).wrapping_mul(FNV_PRIME);
            }
        }
        Tally { battles: battles.into(), rounds, actions, checksum: Seed(checksum) }
    }
}

fn any_line<'a>(codex: &'a Codex, dice: &mut Dice) -> &'a Line {
    let lines = codex.roster.lines();
    &lines[dice.below(lines.len())]
}

fn creature(codex: &Codex, dice: &mut Dice) -> Result<Fighter, Refusal> {
    let form = any_line(codex, dice).forms[1].id;
    let specimen = Specimen { form, level: Level::clamped(LEVEL), quality: Some(Grade::Rare), mutant: false };
    specimen.fighter(codex, &Bonuses::default())
}

/// The classes take turns, each with its ultimate and eight souls.
fn hero(codex: &Codex, number: usize, dice: &mut Dice) -> Fighter {
    let (class, stage, level) =
        (&codex.classes[number % codex.classes.len()], Stage::clamped(2), Level::clamped(LEVEL));
    let stats = codex.rules.hero_stats(
        (&class.stages[stage.index()]).into(),
        level,
        Grade::Rare,
        &Bonuses::default(),
    );
    Fighter {
        moves: (0..4).filter_map(|slot| any_line(codex, dice).kit[slot].at(level, stage).cloned()).collect(),
        passives: (0..4).map(|slot| any_line(codex, dice).souls[slot].passive).collect(),
        ultimate: Some(class.ultimates[stage.index()].action.clone()),
        ..stats.into_fighter("Hero", Figure::Hero { class: class.id, stage, grade: Grade::Rare }, level)
    }
}
