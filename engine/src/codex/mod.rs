//! The codex: every number and all content, loaded from CSV and checked as a whole.
//!
//! A [`Codex`] exists only if no table has a fault, so its lookups by floor, level, tier, grade and
//! rarity cannot miss. Lookups by an ID, which may come from a save or a request, can.

mod arena;
mod bags;
mod boons;
mod bosses;
mod breeding;
mod catalog;
mod classes;
mod consumable;
#[cfg(not(target_family = "wasm"))]
pub mod derive;
mod first_wins;
mod floors;
mod grading;
mod lessons;
mod odds;
mod presentation;
mod roster;
mod rules;
mod runs;
mod sheet;
mod sounds;
mod visuals;
mod voices;
mod words;
mod worth;

use std::sync::OnceLock;

pub use arena::{Achievement, ArenaPrize, Feat};
pub use bags::{Bag, Block};
pub use boons::{Boon, BoonRow};
pub use bosses::{Boss, BossLoot, BossRow};
pub use breeding::BreedingRate;
pub use catalog::{Base, Catalog, Category, ItemSlot};
pub use classes::{Class, ClassStage, Ultimate};
pub use consumable::Consumable;
pub use first_wins::{FirstWinDrop, Grant};
pub use floors::{DropBand, FloorRow, Floors, LevelOffset, Theme, WildBand, Zone};
pub use grading::{Band, EnchantRanges, GradingRules, GradingStep};
pub(crate) use lessons::Steps;
pub use lessons::{Deed, Gift, Lesson, Opens, Ready};
pub use odds::{FloorOdds, XpRow};
pub use presentation::{Look, Music, Note, PRESENTATION_FILES, Part, Partial, Presentation, Score};
pub use roster::{Form, KitMove, Line, Roster, Scope, Soul};
pub use rules::{GradeRow, RarityRow, Rules};
pub use runs::{
    Cadence, DUEL, EliteTrait, RUN_FILES, RelicRow, RewardKind, RunFight, RunFoes, RunMode, RunModeRow,
    RunParty, RunPrize, RunReward, RunTables, TRIAL,
};
use sha2::{Digest, Sha256};
use sheet::Reader;
#[cfg(not(target_family = "wasm"))]
pub use sheet::{CellChange, Sources, difference, formulas, is_formula};
pub use sheet::{Extract, Fault, Faults, Omissible, Weight};
pub use sounds::{Cue, MoveSound, Sound, Tone, Wave};
pub use visuals::{Archetype, Colour, Flourish, Layer, Motion, Slug, Stance, Tint, Weather};
pub use voices::LONGEST_CRY_MS;
pub use words::{BlockedWord, WordMatch};
pub use worth::Worth;

use crate::battle::{Figure, Physics};
use crate::units::{ClassId, Floor, Grade, Level, Rarity};

#[derive(Debug, Clone)]
pub struct Codex {
    pub rules: Rules,
    pub physics: Physics,
    pub roster: Roster,
    pub catalog: Catalog,
    pub grading: GradingRules,
    pub worth: Worth,
    pub floors: Floors,
    pub classes: Vec<Class>,
    pub bosses: Vec<Boss>,
    pub first_wins: Vec<FirstWinDrop>,
    pub blocked_words: Vec<BlockedWord>,
    pub tips: Vec<String>,
    pub arena_prizes: Vec<ArenaPrize>,
    pub achievements: Vec<Achievement>,
    pub runs: RunTables,
    bags: bags::BagTables,
    breeding: breeding::BreedingTables,
    rarities: Vec<RarityRow>,
    grades: Vec<GradeRow>,
    lesson_tables: lessons::LessonTables,
    boons: Vec<BoonRow>,
    xp: Vec<XpRow>,
    odds: Vec<FloorOdds>,
    /// The tables that it was loaded from. The folder's others are the art baker's.
    pub files: Vec<&'static str>,
    sounds: sounds::Sounds,
    voices: Vec<voices::Voice>,
    visuals: visuals::Visuals,
    digest: OnceLock<String>,
}

impl Codex {
    pub fn from_extract(extract: &Extract) -> Result<Self, Faults> {
        Reader::run(extract, &[], |reader| Self::read(reader))
    }

    fn read<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let rules = Rules::load(reader);
        let physics = rules::load_physics(reader);
        let rarities = rules::load_rarities(reader);
        let grades = rules::load_grades(reader);
        let lesson_tables = lessons::LessonTables::load(reader);
        let boons = boons::load(reader);
        let bags = bags::BagTables::load(reader);
        let breeding = breeding::BreedingTables::load(reader);
        let floors = Floors::load(reader);
        let roster = Roster::load(reader, rarities.as_deref());
        let catalog = Catalog::load(reader);
        let grading = GradingRules::load(reader);
        let worth = Worth::load(reader);
        let classes = classes::load(reader, roster.as_ref(), catalog.as_ref());
        let bosses = bosses::load(reader, floors.as_ref(), roster.as_ref());
        let first_wins = first_wins::load(reader, catalog.as_ref());
        let xp = odds::load_xp(reader);
        let odds = odds::load(reader, floors.as_ref(), roster.as_ref());
        let sounds = sounds::load(reader, floors.as_ref());
        let voices = voices::load(reader);
        let visuals = visuals::Visuals::load(reader);
        let blocked_words = words::load_blocked(reader);
        let arena_prizes = arena::load_prizes(reader);
        let achievements = arena::load_achievements(reader, classes.as_deref());
        let tips = words::load_tips(reader);
        let runs = RunTables::load(reader);
        Some(Self {
            rules: rules?,
            physics,
            roster: roster?,
            catalog: catalog?,
            grading: grading?,
            worth: worth?,
            floors: floors?,
            classes: classes?,
            bosses: bosses?,
            first_wins: first_wins?,
            blocked_words: blocked_words?,
            tips: tips?,
            arena_prizes: arena_prizes?,
            achievements: achievements?,
            runs: runs?,
            bags: bags?,
            breeding: breeding?,
            rarities: rarities?,
            grades: grades?,
            lesson_tables: lesson_tables?,
            boons: boons?,
            xp: xp?,
            odds: odds?,
            files: reader.opened(),
            sounds: sounds?,
            voices: voices?,
            visuals: visuals?,
            digest: OnceLock::new(),
        })
    }

    /// Names the loaded data, however its files were laid out or encoded.
    pub fn digest(&self) -> &str {
        if let Some(digest) = self.digest.get() {
            return digest;
        }
        let hash = Sha256::digest(format!(
            "{:?}",
            Self { files: Vec::new(), digest: OnceLock::new(), ..self.clone() }
        ));
        self.digest.get_or_init(|| hash[..8].iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// What the codex holds, as pairs of a count and a noun.
    pub fn counts(&self) -> Vec<(usize, &'static str)> {
        let lines = self.roster.lines();
        vec![
            (lines.len(), "lines"),
            (lines.iter().map(|line| line.forms.len()).sum(), "creatures"),
            (lines.iter().map(|line| line.kit.len()).sum(), "moves"),
            (lines.iter().map(|line| line.souls.len()).sum(), "souls"),
            (self.classes.iter().map(|class| class.stages.len()).sum(), "class stages"),
            (self.catalog.bases().len(), "items"),
            (self.floors.rows().len(), "floors"),
            (self.bosses.len(), "bosses"),
        ]
    }

    pub fn class(&self, id: ClassId) -> Option<&Class> {
        self.classes.iter().find(|class| class.id == id)
    }

    pub fn boss(&self, floor: Floor) -> Option<&Boss> {
        self.bosses.iter().find(|boss| boss.row.floor == floor)
    }

    pub fn boss_figure(&self, row: &BossRow) -> Figure {
        Figure::Boss { id: row.id.clone(), grade: row.quality, mutant: self.is_apex(row.floor) }
    }

    /// The row of the boss that a fighter is drawn as. Each has one in the tower and one in the Apex.
    pub fn boss_drawn_as(&self, figure: &Figure) -> Option<&Boss> {
        let Figure::Boss { id, mutant, .. } = figure else { return None };
        self.bosses.iter().find(|boss| boss.row.id == *id && self.is_apex(boss.row.floor) == *mutant)
    }

    pub fn rarity(&self, rarity: Rarity) -> &RarityRow {
        &self.rarities[rarity.index()]
    }

    pub fn grade(&self, grade: Grade) -> &GradeRow {
        &self.grades[grade.index()]
    }

    pub fn xp(&self, level: Level) -> &XpRow {
        &self.xp[level.index()]
    }

    /// The level that a total of XP has reached.
    pub fn level(&self, xp: u32) -> Level {
        Level::clamped(self.xp.partition_point(|row| row.cumulative <= xp) as i64)
    }

    pub fn odds(&self, floor: Floor) -> &FloorOdds {
        &self.odds[floor.index()]
    }

    pub fn is_apex(&self, floor: Floor) -> bool {
        floor >= self.rules.apex_floor
    }
}
