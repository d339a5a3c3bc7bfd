//! A preview of one move, used once among idle units.

use std::sync::Arc;

use super::Replay;
use crate::battle::{ENGINE_VERSION, Event, Fighter, Figure, Lineup, Order, Orders, Tactics};
use crate::codex::{Class, Codex, Line};
use crate::collection::wild_floors;
use crate::dice::Seed;
use crate::effect::Move;
use crate::recording::{Recording, Turn};
use crate::specimen::Specimen;
use crate::stats::Bonuses;
use crate::units::{Floor, Grade, Level, Stage};

/// So that nobody falls to the move on show.
const TOUGHNESS: u32 = 4;

impl Replay {
    /// `id` is a move's, such as `M-THORNBACK-1`, or an ultimate's, such as `U-MAGE`.
    pub fn rehearsal(codex: &Codex, id: &str, version: Stage) -> Option<Self> {
        let lines = codex.roster.lines();
        let (user, used, home) = performer(codex, id, version)?;
        let extra = |place: usize| creature(codex, &lines[(home.id.index() + place) % lines.len()], version);
        let order = match user.ultimate {
            Some(_) => Order::Ultimate { target: None },
            None => Order::Move { slot: 0, target: None },
        };
        let idle = Orders { units: [Some(Order::Wait); 3], ..Orders::default() };
        let orders = Orders { units: [Some(order), Some(Order::Wait), Some(Order::Wait)], ..idle };
        let teams = [[user, extra(1)?, extra(2)?], [extra(3)?, extra(4)?, extra(5)?]];
        // So that a clause that holds only in PvP is shown too.
        let physics = codex.physics.for_duel();
        let mut replay = Self::of(Recording {
            title: used.name.clone(),
            ending: String::new(),
            backdrop: wild_floors(codex, home.id.form(version)).next().unwrap_or(Floor::MIN),
            lineup: Arc::new(Lineup { physics, teams, tactics: Tactics::Random }),
            games: vec![vec![Turn { seed: Seed(0), home: orders, away: Some(idle) }]],
            engine: ENGINE_VERSION,
            codex: codex.digest().to_owned(),
        })?;
        for footage in replay.footage.iter_mut().flatten() {
            footage.events.retain(|event| !matches!(event, Event::Skipped { .. }));
        }
        Some(replay)
    }
}

/// Who uses the move, the move, and the line whose floor and neighbours make the scene.
fn performer<'a>(codex: &'a Codex, id: &str, version: Stage) -> Option<(Fighter, &'a Arc<Move>, &'a Line)> {
    let is_it = |known: &&Arc<Move>| known.id.eq_ignore_ascii_case(id);
    let versions = |line: &'a Line| line.kit.iter().map(move |slot| &slot.versions[version.index()]);
    let lines = codex.roster.lines();
    if let Some((line, used)) = lines.iter().find_map(|line| Some((line, versions(line).find(is_it)?))) {
        return Some((Fighter { moves: vec![used.clone()], ..creature(codex, line, version)? }, used, line));
    }
    let first = lines.first()?;
    let hero = |class: &Class| {
        let name = class.stages[version.index()].name.clone();
        let figure = Figure::Hero { class: class.id, stage: version, grade: Grade::Worn };
        Some(Fighter { name, figure, ..creature(codex, first, version)? })
    };
    if let Some(strike) = Some(&codex.roster.strike).filter(is_it) {
        return Some((
            Fighter { moves: vec![strike.clone()], ..hero(codex.classes.first()?)? },
            strike,
            first,
        ));
    }
    let mut ultimates = codex.classes.iter().map(|class| (class, &class.ultimates[version.index()].action));
    let (class, used) = ultimates.find(|(_, used)| is_it(used))?;
    // An echo needs something to echo.
    let moves = lines.iter().flat_map(versions).filter(|known| known.is_support()).take(1).cloned().collect();
    Some((Fighter { moves, ultimate: Some(used.clone()), ..hero(class)? }, used, first))
}

fn creature(codex: &Codex, line: &Line, stage: Stage) -> Option<Fighter> {
    let specimen = Specimen { form: line.id.form(stage), level: Level::MAX, quality: None, mutant: false };
    let fighter = specimen.fighter(codex, &Bonuses::default()).ok()?;
    Some(Fighter { moves: Vec::new(), max_hp: fighter.max_hp.saturating_mul(TOUGHNESS), ..fighter })
}
