//! From an egg to a creature.

use serde::{Deserialize, Serialize};

use crate::account::{Account, Creature, Egg, Gender, Kind, Place, Thing};
use crate::achievements::tally;
use crate::codex::Codex;
use crate::collection::mutant_bonus;
use crate::dice::Dice;
use crate::draft::Draft;
use crate::units::{Grade, Uid};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Hatchling {
    pub uid: Uid,
    pub creature: Creature,
    /// The grade of the egg that it came from.
    pub egg: Grade,
    /// That egg could hatch nothing but a Mutant.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub from_mutant_egg: bool,
}

impl Hatchling {
    /// Whether it is worth lingering on: a Mutant, a grade that no dropped egg has, or a lucky roll.
    pub fn is_rare(&self, codex: &Codex) -> bool {
        let Creature { grade, mutant, .. } = self.creature;
        let as_good: f64 =
            codex.hatch_odds(self.egg).0[grade.index()..].iter().map(|percent| percent.0).sum();
        mutant || grade > codex.rules.egg_grade_cap || as_good <= codex.rules.rare_hatch_percent
    }
}

/// The chance that an egg of this grade hatches a Mutant for this account.
pub fn mutant_chance(codex: &Codex, account: &Account, egg: Grade) -> f64 {
    codex.rules.mutant_chance_per_grade * egg.rank() + mutant_bonus(codex, account)
}

pub fn roll_hatchling(codex: &Codex, egg: Egg, mutant_chance: f64, dice: &mut Dice) -> Creature {
    Creature {
        form: egg.hatches,
        grade: codex.hatch_odds(egg.grade).draw(dice),
        gender: Gender::ALL[dice.below(Gender::COUNT)],
        mutant: dice.chance(mutant_chance) || egg.mutant,
        xp: 0,
    }
}

/// The hatchling takes the egg's slot, or its place in the held list, so a full bag is no obstacle.
pub(crate) fn hatch(draft: &mut Draft, egg_uid: Uid, egg: Egg) -> Hatchling {
    let chance = mutant_chance(draft.codex, draft.account(), egg.grade);
    let creature = roll_hatchling(draft.codex, egg, chance, &mut draft.dice);
    let was_held = draft.account().things.get(&egg_uid).is_some_and(Thing::is_held);
    let place = if was_held { Place::Held { kept: true } } else { Place::Bag };
    draft.burn(egg_uid);
    tally(draft, |feats| &mut feats.hatched, 1);
    Hatchling {
        uid: draft.mint(Kind::Creature(creature), place),
        creature,
        egg: egg.grade,
        from_mutant_egg: egg.mutant,
    }
}
