//! Turns stats and codex rows into fighters, for both sides alike.

use crate::battle::{Fighter, Figure};
use crate::codex::{Codex, Form, Line};
use crate::refusal::Refusal;
use crate::stats::{Bonuses, Stats};
use crate::units::{FormId, Grade, Level, Types};

/// A creature as a battle sees it, whoever owns it.
#[derive(Debug, Clone, Copy)]
pub struct Specimen {
    pub form: FormId,
    pub level: Level,
    /// A tower boss's actives have none.
    pub quality: Option<Grade>,
    pub mutant: bool,
}

impl Specimen {
    pub fn fighter(self, codex: &Codex, tags: &Bonuses) -> Result<Fighter, Refusal> {
        let line = codex.roster.line(self.form.line).ok_or_else(|| Refusal::not_in_codex(self.form))?;
        Ok(self.fighter_with(codex, line, &line.forms[self.form.stage.index()], tags))
    }

    /// For a caller that has the rows, or wants to try others.
    pub fn fighter_with(self, codex: &Codex, line: &Line, form: &Form, tags: &Bonuses) -> Fighter {
        let Self { form: id, level, quality, mutant } = self;
        let stats = codex.rules.creature_stats(form.into(), level, quality, tags);
        let figure = Figure::Creature { form: id, grade: quality.unwrap_or(Grade::Worn), mutant };
        Fighter {
            types: form.types(),
            potency: codex.physics.potency(form.utility),
            moves: line.moves_at(level, id.stage),
            ..stats.into_fighter(&form.name, figure, level)
        }
    }
}

impl Stats {
    /// A typeless fighter with these stats and nothing else yet.
    pub fn into_fighter(self, name: &str, figure: Figure, level: Level) -> Fighter {
        Fighter {
            name: name.to_owned(),
            figure,
            level,
            types: Types::NONE,
            max_hp: self.hp,
            attack: self.attack,
            defense: self.defense,
            speed: self.speed,
            potency: 1.0,
            moves: Vec::new(),
            ultimate: None,
            opening_hp: None,
            is_fallen: false,
            passives: Vec::new(),
            is_boss: false,
            signature: None,
        }
    }
}
