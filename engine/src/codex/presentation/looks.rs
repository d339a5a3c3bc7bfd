//! Which effect shows each move, and in what colour.

use std::collections::BTreeMap;

use super::Presentation;
use crate::codex::classes::ultimate_id;
use crate::codex::sheet::{Omissible, Reader, Row, record};
use crate::codex::visuals::{ArchetypeRow, archetypes, load_layers};
use crate::codex::{Archetype, Codex, Colour, Slug};
use crate::effect::Move;
use crate::units::{ClassId, Floor, Stage, Vfx};

// Apart from `archetypes.csv` and `effects.csv`, so that an edition which replaces those still has these.
pub(super) const VISUALS: &str = "visuals.csv";
pub(super) const LAYERS: &str = "visual_layers.csv";

record! {
    struct MoveRow {
        id: String = "Move_ID",
        line: Option<String> = "Line_ID",
        visual: Omissible<Slug> = "Visual",
        colour: Omissible<Colour> = "Colour",
    }
}

record! {
    struct UltimateRow {
        class: ClassId = "Class",
        stage: Stage = "Stage",
        visual: Omissible<Slug> = "Visual",
    }
}

record! {
    /// The baker reads the rest, and judges the palette.
    struct FigureRow {
        line: String = "Line_ID",
        palette: Omissible<String> = "Palette",
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Look<'a> {
    pub archetype: &'a Archetype,
    pub colour: Colour,
}

impl<'a> From<&'a Archetype> for Look<'a> {
    fn from(archetype: &'a Archetype) -> Self {
        Self { archetype, colour: archetype.colour }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Looks {
    pub archetypes: Vec<Archetype>,
    /// By the move's ID.
    moves: BTreeMap<String, (Option<Slug>, Option<Colour>)>,
    ultimates: Vec<UltimateRow>,
}

impl Looks {
    pub fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let rows = reader.table(VISUALS).keyed("VFX", |row: &ArchetypeRow| row.name.clone());
        for row in rows.iter() {
            row.require(row.name.as_str().parse::<Vfx>().is_err(), "VFX", "archetypes.csv has that name");
        }
        let (moves, ultimates) =
            (reader.table::<MoveRow>("moves.csv"), reader.table::<UltimateRow>("ultimates.csv"));
        let figures = reader.table::<FigureRow>("figures.csv");
        let rows = rows.into_values()?;
        let layers =
            load_layers(reader, LAYERS, &rows.iter().map(|row| row.name.as_str()).collect::<Vec<_>>())?;
        let mut looks =
            Self { archetypes: archetypes(rows, layers), moves: BTreeMap::new(), ultimates: Vec::new() };

        for row in moves.iter() {
            looks.check(row, &row.visual);
            let figure = figures
                .whole()?
                .iter()
                .find(|figure| row.line.as_ref().is_some_and(|line| line.eq_ignore_ascii_case(&figure.line)));
            let glow =
                figure.and_then(|figure| figure.palette.0.as_ref()?.split_whitespace().nth(2)?.parse().ok());
            looks.moves.insert(row.id.to_uppercase(), (row.visual.0.clone(), row.colour.0.or(glow)));
        }
        ultimates.iter().for_each(|row| looks.check(row, &row.visual));
        Some(Self { ultimates: ultimates.into_values()?, ..looks })
    }

    /// That a row's `Visual` names an effect.
    pub fn check<T>(&self, row: &Row<T>, Omissible(visual): &Omissible<Slug>) {
        let is_known = |name: &Slug| name.as_str().parse::<Vfx>().is_ok() || self.own(name).is_some();
        row.require(
            visual.as_ref().is_none_or(is_known),
            "Visual",
            format_args!("neither archetypes.csv nor {VISUALS} has it"),
        );
    }

    fn own(&self, name: &Slug) -> Option<&Archetype> {
        self.archetypes.iter().find(|archetype| archetype.name == *name)
    }

    fn named<'a>(&'a self, codex: &'a Codex, name: &Slug) -> Option<&'a Archetype> {
        self.own(name).or_else(|| Some(codex.archetype(name.as_str().parse().ok()?)))
    }
}

impl Presentation {
    /// A move that the tables do not know, as in an old replay, is shown as its `VFX`.
    pub fn look<'a>(&'a self, codex: &'a Codex, shown: &Move) -> Look<'a> {
        let is_its_row =
            |row: &&UltimateRow| row.stage == shown.version && ultimate_id(row.class) == shown.id;
        let (visual, colour) = match self.looks.moves.get(&shown.id.to_uppercase()) {
            Some((visual, colour)) => (visual.as_ref(), *colour),
            None => {
                (self.looks.ultimates.iter().find(is_its_row).and_then(|row| row.visual.0.as_ref()), None)
            }
        };
        let archetype =
            visual.and_then(|name| self.looks.named(codex, name)).unwrap_or(codex.archetype(shown.vfx));
        Look { archetype, colour: colour.unwrap_or(archetype.colour) }
    }

    /// Of the signature of that floor's boss.
    pub fn signature_look<'a>(&'a self, codex: &'a Codex, floor: Floor) -> Option<Look<'a>> {
        self.looks.named(codex, self.boss(floor)?.visual.0.as_ref()?).map(Look::from)
    }
}
