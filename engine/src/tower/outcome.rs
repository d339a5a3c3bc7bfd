//! What a win or a loss in the tower brings: the streak, XP, Ichor and spoils.

use serde::{Deserialize, Serialize};

use super::{loot, take_spawn};
use crate::account::{Abyss, Account, Climb, Fight, Foe, Kind, Purpose, Spot};
use crate::bags::{Source, Spoil, stow};
use crate::codex::Codex;
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::tower::gifts::{Gifts, gifts_for_clearing};
use crate::units::{ClassId, Currency, Floor, Level, Uid, round};

/// All that a lost battle costs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Defeat {
    pub broken_streak: u32,
    /// The boss whose key was spent on it.
    pub spent_key: Option<Floor>,
    /// How far the Abyss had deepened.
    pub lost_depth: u32,
}

impl Defeat {
    /// What losing the fight under way would cost.
    pub fn of(codex: &Codex, account: &Account) -> Self {
        let climb = &account.climb;
        let boss_fight = account.fight.as_ref().filter(|fight| fight.purpose == Purpose::Boss);
        Self {
            broken_streak: climb.streak(),
            spent_key: boss_fight.map(|_| climb.spot.floor(codex)),
            lost_depth: climb.depth_at(climb.spot),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Victory {
    pub streak: u32,
    pub milestone: Option<Milestone>,
    pub account_xp: u32,
    pub gains: Vec<XpGain>,
    pub ichor: u32,
    /// The opening's gift of Scrap, if this win brought it.
    pub scrap: u32,
    pub spoils: Vec<Spoil>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Milestone {
    FloorCleared,
    AbyssDeepened,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct XpGain {
    pub earner: Earner,
    pub before: u32,
    pub after: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Earner {
    Class(ClassId),
    Creature(Uid),
}

/// What beating some foes always pays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bounty {
    /// To the account. A fighter's share is less its level penalty.
    pub xp: u32,
    pub ichor: u32,
}

impl Bounty {
    pub fn of(codex: &Codex, foes: &[Foe]) -> Self {
        let sum = |pays: fn(&Codex, &Foe) -> u32| {
            foes.iter().map(|foe| pays(codex, foe)).fold(0, u32::saturating_add)
        };
        Self { xp: sum(kill_xp), ichor: sum(kill_ichor) }
    }
}

pub(crate) fn break_streak(draft: &mut Draft) {
    draft.edit_climb(|climb| match climb.spot {
        Spot::Floor(_) => climb.floor_streak = 0,
        Spot::Abyss => climb.abyss = Abyss::default(),
    });
}

pub(crate) fn reward(draft: &mut Draft, fight: &Fight) -> Result<Victory, Refusal> {
    let codex = draft.codex;
    let (streak, milestone) = draft.edit_climb(|climb| extend_streak(codex, climb));

    let Bounty { xp: account_xp, ichor } = Bounty::of(codex, &fight.foes);
    draft.give_account_xp(account_xp);
    let gains = give_xp(draft, fight);

    draft.pay(Currency::Ichor, ichor.into())?;

    let gifts = match milestone {
        Some(Milestone::FloorCleared) => {
            gifts_for_clearing(draft, draft.account().climb.spot.floor(codex), &fight.foes)
        }
        _ => Gifts::default(),
    };
    draft.pay(Currency::Scrap, gifts.scrap.into())?;

    let given = gifts.things.into_iter().map(|gift| (Source::Opening, gift));
    let spoils =
        given.chain(find_loot(draft, fight, milestone)).map(|(source, loot)| stow(draft, loot, source));
    Ok(Victory {
        streak,
        milestone,
        account_xp,
        gains,
        ichor,
        scrap: gifts.scrap,
        spoils: spoils.collect::<Result<_, Refusal>>()?,
    })
}

/// Answers the streak that this win made.
fn extend_streak(codex: &Codex, climb: &mut Climb) -> (u32, Option<Milestone>) {
    let streak = climb.streak().saturating_add(1);
    let filled = streak >= climb.streak_goal(codex);
    let milestone = match climb.spot {
        Spot::Abyss if filled => {
            climb.abyss = Abyss { depth: climb.abyss.depth.saturating_add(1), streak: 0 };
            Some(Milestone::AbyssDeepened)
        }
        Spot::Abyss => {
            climb.abyss.streak = streak;
            None
        }
        Spot::Floor(_) => {
            climb.floor_streak = streak;
            let opened = climb.spot.above().filter(|&above| filled && above > climb.open);
            climb.open = opened.unwrap_or(climb.open);
            opened.map(|_| Milestone::FloorCleared)
        }
    };
    (streak, milestone)
}

fn kill_xp(codex: &Codex, foe: &Foe) -> u32 {
    codex.xp(foe.level).kill[foe.rarity]
}

pub(super) fn kill_ichor(codex: &Codex, foe: &Foe) -> u32 {
    let seniority = 1.0 + foe.level.as_f64() / Level::MAX.as_f64();
    round(codex.rules.ichor_base * seniority * codex.rarity(foe.rarity).ichor)
}

/// Pays the class and creatures that began the fight, each less its own level penalty.
fn give_xp(draft: &mut Draft, fight: &Fight) -> Vec<XpGain> {
    let codex = draft.codex;
    let earned = |before: u32| {
        let kept =
            |foe: &Foe| f64::from(kill_xp(codex, foe)) * codex.rules.xp_kept(foe.level, codex.level(before));
        fight.foes.iter().map(|foe| round(kept(foe))).fold(0, u32::saturating_add)
    };
    let before = draft.account().hero.classes.get(&fight.class).map_or(0, |soul| soul.xp);
    let class = XpGain {
        earner: Earner::Class(fight.class),
        before,
        after: draft.give_class_xp(fight.class, earned(before)),
    };
    let creatures = fight.earners.iter().filter_map(|&uid| {
        let before = draft.account().creature(uid)?.xp;
        Some(XpGain {
            earner: Earner::Creature(uid),
            before,
            after: draft.give_creature_xp(uid, earned(before))?,
        })
    });
    std::iter::once(class).chain(creatures).collect()
}

fn find_loot(draft: &mut Draft, fight: &Fight, milestone: Option<Milestone>) -> Vec<(Source, Kind)> {
    let codex = draft.codex;
    let floor = draft.account().climb.spot.floor(codex);
    let from = |source, loot: Vec<Kind>| loot.into_iter().map(move |kind| (source, kind));

    let Purpose::Wild(spawn) = fight.purpose else {
        let returns = draft.now().plus_millis(u64::from(codex.rules.boss_return_seconds) * 1000);
        draft.edit_climb(|climb| climb.boss_returns = Some((floor, returns)));
        let drops = codex.boss(floor).map(|boss| loot::boss_drops(codex, boss, &mut draft.dice));
        return from(Source::Boss, drops.unwrap_or_default()).collect();
    };
    take_spawn(draft, floor, spawn);
    draft.edit_climb(|climb| climb.wild_wins = climb.wild_wins.saturating_add(1));
    let den = floor.next().filter(|&above| codex.floors.row(above).is_boss);
    let key = den.filter(|_| milestone == Some(Milestone::FloorCleared)).map(Kind::key_to);
    from(Source::FirstClear, key.into_iter().collect())
        .chain(from(Source::FirstWin, loot::first_win_grants(draft, &fight.foes)))
        .chain(from(Source::Drop, loot::wild_drops(codex, floor, &fight.foes, &mut draft.dice)))
        .collect()
}
