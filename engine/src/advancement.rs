//! Reaching the next stage, and the moves that levels bring on the way.

use std::sync::Arc;

use crate::account::{Account, Creature, GearSlot, Place, Thing};
use crate::battle::{Fighter, Figure};
use crate::codex::{Codex, KitMove};
use crate::effect::Move;
use crate::gear::hero_fighter;
use crate::refusal::Refusal;
use crate::specimen::Specimen;
use crate::stats::Bonuses;
use crate::tower::{Earner, XpGain};
use crate::units::{ClassId, Level, Stage, Uid};

/// The stage that a creature or the class has earned. The arrow, the floor's marker and the door all
/// ask this, and it reads levels rather than level-ups, so an unclaimed advancement never expires.
pub fn next_stage(codex: &Codex, account: &Account, who: Earner) -> Result<Stage, Refusal> {
    let (stage, xp, advances_at) = match who {
        Earner::Class(id) => {
            let class = codex.class(id).filter(|_| id == account.hero.class).ok_or(Refusal::NotAtHand)?;
            let soul = account.hero.soul();
            (soul.stage, soul.xp, class.stages[soul.stage.index()].advances_at)
        }
        Earner::Creature(uid) => {
            let creature = account.creature_at_hand(uid).ok_or(Refusal::NotAtHand)?;
            let form =
                codex.roster.form(creature.form).ok_or_else(|| Refusal::not_in_codex(creature.form))?;
            (form.stage, creature.xp, form.advances_at)
        }
    };
    let (next, level) = stage.next().zip(advances_at).ok_or(Refusal::FinalStage)?;
    if codex.level(xp) < level { Err(Refusal::AdvancesAt { level }) } else { Ok(next) }
}

/// Everyone who can advance, in the order of play: the party, worn souls, the class, the bag. Last come
/// the souls of pieces that are not worn, which have no tile for an arrow.
pub fn ready(codex: &Codex, account: &Account) -> Vec<(Earner, Stage)> {
    const CLASS_TURN: u8 = 2;
    let turn = |thing: &Thing| match thing.place {
        Place::Party(_) => 0,
        _ if worn_soul(account, thing.uid).is_some() => 1,
        Place::Bag => CLASS_TURN + 1,
        _ => CLASS_TURN + 2,
    };
    let creatures = account.things.values().filter(|thing| thing.kind.creature().is_some());
    let everyone = creatures.map(|thing| (turn(thing), Earner::Creature(thing.uid)));
    let mut ready: Vec<_> = (everyone.chain([(CLASS_TURN, Earner::Class(account.hero.class))]))
        .filter_map(|(turn, who)| Some((turn, who, next_stage(codex, account, who).ok()?)))
        .collect();
    ready.sort_by_key(|&(turn, ..)| turn);
    ready.into_iter().map(|(_, who, stage)| (who, stage)).collect()
}

/// How the class, or a creature without its tags, would fight at a stage. The scene compares two.
pub fn at_stage(codex: &Codex, account: &Account, who: Earner, stage: Stage) -> Option<Fighter> {
    match who {
        Earner::Class(id) => {
            let mut account = account.clone();
            account.hero.classes.get_mut(&id)?.stage = stage;
            let name = codex.class(id)?.stages[stage.index()].name.clone();
            Some(Fighter { name, ..hero_fighter(codex, &account).ok()? })
        }
        Earner::Creature(uid) => {
            let &Creature { form, grade, mutant, xp, .. } = account.creature(uid)?;
            let (form, level) = (form.line.form(stage), codex.level(xp));
            Specimen { form, level, quality: Some(grade), mutant }.fighter(codex, &Bonuses::default()).ok()
        }
    }
}

/// The slot in which a creature is the soul of a worn piece.
pub fn worn_soul(account: &Account, uid: Uid) -> Option<GearSlot> {
    let Place::Soul(host) = account.things.get(&uid)?.place else { return None };
    let Place::Worn(slot) = account.things.get(&host)?.place else { return None };
    Some(slot)
}

/// The next version of a move, and what a creature still lacks for it.
#[derive(Debug, Clone, Copy)]
pub struct NextVersion<'a> {
    pub known: Option<&'a Arc<Move>>,
    pub next: &'a Arc<Move>,
    pub needs_level: Option<Level>,
    pub needs_stage: Option<Stage>,
}

impl<'a> NextVersion<'a> {
    /// `None` for a move that is mastered.
    pub fn of(slot: &'a KitMove, level: Level, stage: Stage) -> Option<Self> {
        let known = slot.at(level, stage);
        let version = known.map_or(Some(Stage::MIN), |known| known.version.next())?;
        Some(Self {
            known,
            next: &slot.versions[version.index()],
            needs_level: Some(slot.levels[version.index()]).filter(|&from| level < from),
            needs_stage: Some(version).filter(|&version| stage < version),
        })
    }
}

/// A move that was learned, or that replaced its older version.
#[derive(Debug, Clone)]
pub struct MoveGain {
    pub learner: String,
    pub figure: Figure,
    /// What the learner's effects are scaled by.
    pub potency: f64,
    pub old: Option<Arc<Move>>,
    pub new: Arc<Move>,
}

/// The moves that some XP brought, however many levels it crossed.
pub fn moves_gained(codex: &Codex, account: &Account, gain: XpGain) -> Vec<MoveGain> {
    let (before, after) = (codex.level(gain.before), codex.level(gain.after));
    if before == after {
        return Vec::new();
    }
    let gained = match gain.earner {
        Earner::Class(id) => ultimate_gained(codex, account, id, before, after),
        // A soul's move follows its stage, and not its level.
        Earner::Creature(uid) if worn_soul(account, uid).is_some() => None,
        Earner::Creature(uid) => {
            account.creature(uid).and_then(|creature| kit_gained(codex, creature, before, after))
        }
    };
    gained.unwrap_or_default()
}

fn kit_gained(codex: &Codex, creature: &Creature, before: Level, after: Level) -> Option<Vec<MoveGain>> {
    let &Creature { form: id, grade, mutant, .. } = creature;
    let (line, form) = (codex.roster.line(id.line)?, codex.roster.form(id)?);
    let gains = line.kit.iter().filter_map(|slot| {
        let (old, new) = (slot.at(before, id.stage), slot.at(after, id.stage)?);
        old.is_none_or(|old| old.version != new.version).then(|| MoveGain {
            learner: form.name.clone(),
            figure: Figure::Creature { form: id, grade, mutant },
            potency: codex.physics.potency(form.utility),
            old: old.cloned(),
            new: new.clone(),
        })
    });
    Some(gains.collect())
}

fn ultimate_gained(
    codex: &Codex,
    account: &Account,
    id: ClassId,
    before: Level,
    after: Level,
) -> Option<Vec<MoveGain>> {
    let (class, soul) = (codex.class(id)?, account.hero.classes.get(&id)?);
    let ultimate = &class.ultimates[soul.stage.index()];
    (before < ultimate.level && ultimate.level <= after).then(|| {
        vec![MoveGain {
            learner: class.stages[soul.stage.index()].name.clone(),
            figure: Figure::Hero { class: id, stage: soul.stage, grade: soul.grade },
            potency: 1.0,
            old: None,
            new: ultimate.action.clone(),
        }]
    })
}
