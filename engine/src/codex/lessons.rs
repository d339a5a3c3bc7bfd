//! `opening.csv` and `unlocks.csv`: what is taught and given, and when each system opens.

use std::str::FromStr;

use super::Codex;
use super::sheet::{Reader, Row, record};
use crate::units::{Floor, Grade, ParseError, System, word_enum};

/// What fits the arrow's caption, which has one size so that it can be placed before it is drawn.
const LONGEST_LABEL: usize = 22;
const LONGEST_LINE: usize = 72;

word_enum! {
    /// What must hold for a lesson to be followed to its end.
    Ready {
        Ultimate = "ultimate", Portal = "portal", Weapon = "weapon", Upgrade = "upgrade", Gem = "gem",
        Egg = "egg", Eggs = "eggs", Spare = "spare", Spares = "spares", Creature = "creature", Pair = "pair",
        Gear = "gear", Scroll = "scroll", NoIncense = "no_incense", NoBait = "no_bait",
    }
}

word_enum! {
    /// Something done through a door, which shows that a lesson is no longer needed.
    Deed {
        Equip = "equip", Upgrade = "upgrade", Socket = "socket", Hatch = "hatch", Dismantle = "dismantle",
        Incense = "incense", Bait = "bait",
    }
}

word_enum! {
    Gift { Weapon = "weapon", Scrap = "scrap", Gem = "gem", Egg = "egg" }
}

/// The `data-anchor` names of some controls, written `menu>menu-inv`.
#[derive(Debug, Clone)]
pub(crate) struct Steps(Vec<String>);

impl FromStr for Steps {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_name = |step: &&str| {
            !step.is_empty() && step.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
        };
        let steps =
            text.split_terminator('>').map(|step| Some(step.trim()).filter(is_name).map(str::to_owned));
        let steps: Option<_> = steps.collect();
        steps.map(Self).ok_or_else(|| ParseError::new(text, "anchors joined by >, such as menu>menu-inv"))
    }
}

record! {
    struct Beat {
        order: u16 = "Order",
        name: String = "Beat",
        cleared: Option<Floor> = "Cleared",
        lapses: Option<Floor> = "Lapses",
        after: Option<String> = "After",
        wait_seconds: Option<u32> = "Wait_Seconds",
        gift: Option<Gift> = "Gift",
        grade: Option<Grade> = "Grade",
        label: String = "Label",
        line: String = "Line",
        ready: Option<Ready> = "Ready",
        via: Steps = "Via",
        anchor: Steps = "Anchor",
        then: Steps = "Then",
        click: bool = "Click",
        deed: Option<Deed> = "Deed",
    }
}

record! {
    struct Unlock {
        system: System = "System",
        floor: Floor = "Floor",
        label: String = "Label",
        line: String = "Line",
        ready: Option<Ready> = "Ready",
        via: Steps = "Via",
        anchor: Steps = "Anchor",
        card: String = "Card",
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Lesson {
    pub name: String,
    pub label: String,
    pub line: String,
    pub opens: Opens,
    /// The best floor from which it is no longer pressed on the player.
    pub lapses: Option<Floor>,
    /// The lesson that comes first, and the seconds to wait once that is learnt.
    pub after: Option<(String, u32)>,
    pub ready: Option<Ready>,
    /// The controls that lead through it, outermost first.
    pub path: Vec<String>,
    /// The control whose first click ends it.
    pub click: Option<String>,
    pub deed: Option<Deed>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Opens {
    AtOnce,
    /// The win that clears the floor also brings the gift.
    OnClearing {
        floor: Floor,
        gift: Option<(Gift, Grade)>,
    },
    /// It teaches a system as that unlocks, which `card` announces.
    WithSystem {
        system: System,
        card: String,
    },
}

#[derive(Debug, Clone)]
pub(super) struct LessonTables {
    /// The opening in its order, then the unlocks from the lowest floor.
    lessons: Vec<Lesson>,
    /// The floor of each system.
    unlock_floors: Vec<Floor>,
}

impl LessonTables {
    pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let beats = reader
            .table("opening.csv")
            .keyed("Beat", |beat: &Beat| beat.name.clone())
            .keyed("Order", |beat| beat.order);
        for (index, beat) in beats.iter().enumerate() {
            check_beat(beat, beats.whole().map(|beats| &beats[..index]));
        }
        let unlocks = reader.table("unlocks.csv").covering("System", System::ALL, |row: &Unlock| row.system);
        unlocks.iter().for_each(|row| check_arrow(row, &row.label, &row.line, &row.anchor));

        let (beats, mut unlocks) = (beats.into_values()?, unlocks.into_values()?);
        let unlock_floors = unlocks.iter().map(|unlock| unlock.floor).collect();
        unlocks.sort_by_key(|unlock| unlock.floor);
        let lessons = beats.into_iter().map(Lesson::from).chain(unlocks.into_iter().map(Lesson::from));
        Some(Self { lessons: lessons.collect(), unlock_floors })
    }
}

fn check_beat(beat: &Row<Beat>, earlier: Option<&[Row<Beat>]>) {
    check_arrow(beat, &beat.label, &beat.line, &beat.anchor);
    beat.require(beat.name.parse::<System>().is_err(), "Beat", "is the name of a system's lesson");
    beat.require(beat.click || beat.deed.is_some(), "Deed", "is needed when no click ends the lesson");
    beat.require(beat.gift.is_some() == beat.grade.is_some(), "Grade", "a gift has one; nothing else does");
    beat.require(beat.gift.is_none() || beat.cleared.is_some(), "Cleared", "a gift needs a floor");
    if let Some((after, earlier)) = beat.after.as_ref().zip(earlier) {
        let comes_first = earlier.iter().any(|other| other.name == *after);
        beat.require(comes_first, "After", format_args!("there is no earlier beat called {after}"));
    }
}

fn check_arrow<T>(row: &Row<T>, label: &str, line: &str, anchor: &Steps) {
    for (column, text, most) in [("Label", label, LONGEST_LABEL), ("Line", line, LONGEST_LINE)] {
        row.require(text.chars().count() <= most, column, format_args!("is over {most} characters"));
    }
    row.require(anchor.0.len() == 1, "Anchor", "must name one control");
}

impl From<Beat> for Lesson {
    fn from(beat: Beat) -> Self {
        let gift = beat.gift.zip(beat.grade);
        Self {
            name: beat.name,
            label: beat.label,
            line: beat.line,
            opens: beat.cleared.map_or(Opens::AtOnce, |floor| Opens::OnClearing { floor, gift }),
            lapses: beat.lapses,
            after: beat.after.map(|name| (name, beat.wait_seconds.unwrap_or(0))),
            ready: beat.ready,
            click: beat.anchor.0.first().filter(|_| beat.click).cloned(),
            path: [beat.via.0, beat.anchor.0, beat.then.0].concat(),
            deed: beat.deed,
        }
    }
}

impl From<Unlock> for Lesson {
    fn from(unlock: Unlock) -> Self {
        Self {
            name: unlock.system.to_string(),
            label: unlock.label,
            line: unlock.line,
            opens: Opens::WithSystem { system: unlock.system, card: unlock.card },
            lapses: None,
            after: None,
            ready: unlock.ready,
            click: unlock.anchor.0.first().cloned(),
            path: [unlock.via.0, unlock.anchor.0].concat(),
            deed: None,
        }
    }
}

impl Codex {
    /// Every lesson, in the order in which they claim the arrow.
    pub fn lessons(&self) -> &[Lesson] {
        &self.lesson_tables.lessons
    }

    pub fn lesson(&self, name: &str) -> Option<&Lesson> {
        self.lessons().iter().find(|lesson| lesson.name == name)
    }

    pub fn opens_at(&self, system: System) -> Floor {
        self.lesson_tables.unlock_floors[system.index()]
    }
}
