//! Starting, playing and leaving a battle.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::{Fight, Foe, Key, Keys, Kind, Knowledge, PlayedRound, Purpose, Record, Spawn};
use crate::bags::{grant, require_room_for_loot};
use crate::battle::{Battle, ENGINE_VERSION, Lineup, Orders, Side};
use crate::collection::witness;
use crate::conclusion::conclude;
use crate::draft::Draft;
use crate::gear::party;
use crate::pvp::Mode;
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::tower::{Defeat, Enemies, boss_team, current_battle, wild_team};
use crate::units::Uid;

/// Attacks one of this floor's wild creatures.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Engage {
    pub spawn: u32,
}

impl Door for Engage {
    type Verdict = Spawn;

    fn judge(&self, situation: Situation) -> Result<Spawn, Refusal> {
        situation.require_peace()?;
        let Situation { codex, account, .. } = situation;
        require_room_for_loot(codex, account)?;
        situation.require_rest()?;
        let pool = account.pools.get(&account.climb.spot.floor(codex));
        pool.and_then(|pool| pool.spawns.iter().find(|spawn| spawn.id == self.spawn))
            .copied()
            .ok_or(Refusal::NoSuchSpawn)
    }

    fn commit(&self, spawn: Spawn, draft: &mut Draft) -> Result<Report, Refusal> {
        let climb = &draft.account().climb;
        let (floor, depth) = (climb.spot.floor(draft.codex), climb.depth_at(climb.spot));
        let enemies = wild_team(draft.codex, floor, depth, spawn, &mut draft.dice)?;
        begin(draft, enemies, Purpose::Wild(spawn.id))
    }
}

/// Spends a key on this floor's boss, win or lose.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Challenge {}

impl Door for Challenge {
    type Verdict = (Enemies, Uid, Keys);

    fn judge(&self, situation: Situation) -> Result<Self::Verdict, Refusal> {
        situation.require_peace()?;
        let Situation { codex, account, now } = situation;
        let floor = account.climb.spot.floor(codex);
        let boss = codex.boss(floor).ok_or(Refusal::NoBoss)?;
        let (stack, keys) = account.keys_to(floor).ok_or(Refusal::NoKey)?;
        require_room_for_loot(codex, account)?;
        situation.require_rest()?;
        let returns = account.climb.boss_returns.filter(|&(beaten, _)| beaten == floor);
        match returns.map_or(0, |(_, at)| at.millis_since(now).div_ceil(1000)) {
            0 => Ok((boss_team(codex, boss)?, stack.uid, keys)),
            seconds => Err(Refusal::BossAway { seconds }),
        }
    }

    fn commit(&self, (enemies, stack, keys): Self::Verdict, draft: &mut Draft) -> Result<Report, Refusal> {
        match keys.count.saturating_sub(1) {
            0 => draft.burn(stack),
            count => draft.edit_thing(stack, |thing| thing.kind = Kind::Keys(Keys { count, ..keys })),
        }
        begin(draft, enemies, Purpose::Boss)
    }
}

fn begin(draft: &mut Draft, enemies: Enemies, purpose: Purpose) -> Result<Report, Refusal> {
    let (fighters, earners) = party(draft.codex, draft.account())?;
    let (foes, lineup) = (enemies.foes, enemies.lineup(draft.codex, fighters));
    open_fight(draft, lineup, purpose, foes, earners);
    Ok(Report::Done)
}

pub(super) fn open_fight(
    draft: &mut Draft,
    lineup: Lineup,
    purpose: Purpose,
    foes: [Foe; 3],
    earners: Vec<Uid>,
) {
    let (codex, now) = (draft.codex, draft.now());
    draft.edit_climb(|climb| {
        climb.battles += 1;
        climb.pace.begin_battle(codex, now);
    });
    for form in foes.iter().filter_map(|foe| foe.form) {
        draft.learn(form, Knowledge::Seen);
    }
    draft.put(Record::Fight(Fight {
        number: draft.account().climb.battles,
        lineup: Arc::new(lineup),
        purpose,
        foes,
        class: draft.account().hero.class,
        earners,
        codex: codex.digest().to_owned(),
        engine: ENGINE_VERSION,
    }));
}

/// Gives the party's orders for one round. Naming the round keeps a late request from playing the next.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub round: u32,
    #[serde(flatten)]
    pub orders: Orders,
}

impl Door for Round {
    // An attack waits for the fight to end.
    const DURING: &[Mode] = &[Mode::Auto];

    type Verdict = Battle;

    fn judge(&self, situation: Situation) -> Result<Battle, Refusal> {
        let battle = current_battle(situation.account)?;
        if self.round != battle.round() {
            return Err(Refusal::WrongRound { current: battle.round() });
        }
        battle.check(Side::Home, &self.orders).map_err(|reason| Refusal::IllegalOrder { reason })?;
        Ok(battle)
    }

    fn commit(&self, mut battle: Battle, draft: &mut Draft) -> Result<Report, Refusal> {
        let number = draft.account().fight.as_ref().ok_or(Refusal::NoBattle)?.number;
        let played = PlayedRound { seed: draft.round_seed(number, self.round), orders: self.orders };
        let mut events = Vec::new();
        battle
            .play(&played.orders, played.seed, &mut events)
            .map_err(|reason| Refusal::IllegalOrder { reason })?;
        witness(draft, battle.lineup(), &events);
        let conclusion = battle.outcome().map(|_| conclude(draft, &battle)).transpose()?;
        if conclusion.is_none() {
            draft.put(Record::Rounds(
                [draft.account().rounds.as_slice(), std::slice::from_ref(&played)].concat(),
            ));
        }
        Ok(Report::Round { played, conclusion })
    }
}

/// Gives up the battle. That is a loss, unless an upgrade has made the battle unplayable.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Forfeit {}

impl Door for Forfeit {
    // An attack waits for the fight to end.
    const DURING: &[Mode] = &[Mode::Auto];

    /// What it loses, if it counts as a loss.
    type Verdict = Option<Defeat>;

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Option<Defeat>, Refusal> {
        match current_battle(account) {
            Err(Refusal::BattleOutdated) => Ok(None),
            // It costs the run, and nothing in the tower.
            Ok(_) if account.run_fight().is_some() => Ok(Some(Defeat::default())),
            battle => battle.map(|_| Some(Defeat::of(codex, account))),
        }
    }

    fn commit(&self, defeat: Option<Defeat>, draft: &mut Draft) -> Result<Report, Refusal> {
        if defeat.is_some() {
            let battle = current_battle(draft.account())?;
            return conclude(draft, &battle).map(Report::Forfeited);
        }
        if draft.account().fight.as_ref().is_some_and(|fight| fight.purpose == Purpose::Boss) {
            grant(draft, Kind::key_to(draft.account().climb.spot.floor(draft.codex)));
        }
        draft.remove(Key::Fight);
        draft.remove(Key::Rounds);
        Ok(Report::Done)
    }
}
