//! The player's side, as it would enter a battle now.

use crate::account::{Account, Creature, GearSlot, PartySlot};
use crate::battle::{Fighter, Figure};
use crate::codex::Codex;
use crate::refusal::Refusal;
use crate::specimen::Specimen;
use crate::stats::Bonuses;
use crate::units::Uid;

/// The hero and both creatures, with the uids of the creatures that their wins would pay.
pub fn party(codex: &Codex, account: &Account) -> Result<([Fighter; 3], Vec<Uid>), Refusal> {
    let [first, second] = PartySlot::ALL.map(|slot| {
        let (uid, creature) = account.party_member(slot).ok_or(Refusal::NoCharacter)?;
        Ok((uid, creature_fighter(codex, creature, &Bonuses::default())?))
    });
    let ((first_uid, first), (second_uid, second)) = (first?, second?);
    Ok(([hero_fighter(codex, account)?, first, second], vec![first_uid, second_uid]))
}

pub fn hero_fighter(codex: &Codex, account: &Account) -> Result<Fighter, Refusal> {
    let (hero, soul) = (&account.hero, account.hero.soul());
    let class = codex.class(hero.class).ok_or_else(|| Refusal::not_in_codex(hero.class))?;
    let level = codex.level(soul.xp);

    let mut gear = Bonuses::default();
    for (_, item) in GearSlot::ALL.into_iter().filter_map(|slot| account.worn(slot)) {
        if let Some((stat, value)) =
            codex.catalog.base(item.base).and_then(|base| codex.rules.implicit(base, item.grade))
        {
            gear[stat].flat += f64::from(value);
        }
    }
    let stats = codex.rules.hero_stats((&class.stages[soul.stage.index()]).into(), level, soul.grade, &gear);
    let figure = Figure::Hero { class: hero.class, stage: soul.stage, grade: soul.grade };
    let ultimate = &class.ultimates[soul.stage.index()];
    Ok(Fighter {
        moves: vec![codex.roster.strike.clone()],
        ultimate: (level >= ultimate.level).then(|| ultimate.action.clone()),
        ..stats.into_fighter(hero.name.as_str(), figure, level)
    })
}

pub fn creature_fighter(codex: &Codex, creature: &Creature, tags: &Bonuses) -> Result<Fighter, Refusal> {
    let Creature { form, grade, mutant, xp, .. } = *creature;
    Specimen { form, level: codex.level(xp), quality: Some(grade), mutant }.fighter(codex, tags)
}
