//! Auto-optimise: the best twelve pieces among those worn and in the inventory.
//!
//! Every step must raise the score, and the search stops only when none can. So the goal never
//! falls, a tie keeps what is worn, and a second run proposes nothing.

use std::cmp::Reverse;

use super::loadout::in_use;
use super::power::Weights;
use super::{Fitting, Loadout, Member, Piece, Refit, Role, Skipped};
use crate::account::{Account, Creature, GearSlot, Goal, PartySlot, Place, Slot, TagSlot};
use crate::codex::{Codex, ItemSlot};
use crate::refusal::{GearError, Refusal};
use crate::stats::{Bonuses, Stats};
use crate::units::{Stat, Uid};

/// Compared field by field. Whole numbers, so that sums are exact and equal scores compare equal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    goal: u64,
    thousandths_of_power: u64,
    /// Tags that stay with their creature.
    kept: usize,
}

impl std::ops::Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            goal: self.goal + other.goal,
            thousandths_of_power: self.thousandths_of_power.saturating_add(other.thousandths_of_power),
            kept: self.kept + other.kept,
        }
    }
}

impl Goal {
    fn score(self, weights: Weights, stats: Stats) -> Score {
        let goal = match self {
            Self::Power => 0,
            Self::Attack => stats[Stat::Attack],
            Self::Defense => stats[Stat::Defense],
            Self::Hp => stats[Stat::Hp],
        };
        Score { goal: goal.into(), thousandths_of_power: (weights.power(stats) * 1000.0) as u64, kept: 0 }
    }

    fn score_all(self, loadout: &Loadout) -> Score {
        let scores = Member::ALL.map(|member| self.score(loadout.weights(member), loadout.stats(member)));
        scores.into_iter().fold(Score::default(), |sum, score| sum + score)
    }
}

/// The best arrangement that locks and bag room allow. It may change nothing.
pub fn best_arrangement<'a>(
    codex: &'a Codex,
    account: &'a Account,
    goal: Goal,
) -> Result<Refit<'a>, Refusal> {
    let mut refit = Refit::new(codex, account);
    let former_souls = former_souls(&refit)?;
    let mut reached = goal.score_all(&refit.loadout()?);
    loop {
        refit.skipped.clear();
        for slot in GearSlot::ALL {
            improve_gear(&mut refit, slot, goal, &former_souls)?;
        }
        improve_tags(&mut refit, goal)?;
        let score = goal.score_all(&refit.loadout()?);
        if score <= reached {
            return Ok(refit);
        }
        reached = score;
    }
}

pub fn optimise(codex: &Codex, account: &Account, goal: Goal) -> Result<Fitting, Refusal> {
    let refit = best_arrangement(codex, account, goal)?;
    GearError::NothingBetter.unless(!refit.is_idle())?;
    refit.judge()
}

/// By gear slot.
type Souls = [Option<(Uid, Creature)>; GearSlot::COUNT];

/// The soul that each empty slot had, if that is still on a spare piece and its line is not worn.
fn former_souls(refit: &Refit) -> Result<Souls, Refusal> {
    let loadout = refit.loadout()?;
    let mut lines: Vec<_> =
        GearSlot::ALL.into_iter().filter_map(|slot| Some(loadout.soul(slot)?.1.form.line)).collect();
    Ok(GearSlot::ALL.map(|slot| {
        let soul = refit.thing(*refit.hero.former_souls.get(&refit.hero.class)?.get(&slot)?).ok()?;
        let creature = *soul.kind.creature().filter(|_| matches!(soul.place, Place::Soul(_)))?;
        (!lines.contains(&creature.form.line)).then(|| {
            lines.push(creature.form.line);
            (soul.uid, creature)
        })
    }))
}

/// The pieces of one kind that lie where `from` allows, and may be moved.
fn pool<'a>(refit: &Refit<'a>, kind: ItemSlot, from: fn(Place) -> bool) -> Vec<Piece<'a>> {
    let attachments = in_use(refit.things());
    let free = refit.things().filter(|thing| from(thing.place) && !is_pinned(refit, thing.uid));
    let fitting = free.filter(|thing| {
        let base = thing.kind.item().and_then(|item| refit.codex.catalog.base(item.base));
        base.is_some_and(|base| base.slot == Some(kind))
    });
    fitting.filter_map(|thing| Piece::gather(refit.codex, thing, attachments.iter().copied())).collect()
}

/// A lock keeps a worn piece from being taken off. It does not keep a spare from being put on.
fn is_pinned(refit: &Refit, piece: Uid) -> bool {
    refit.account.things.get(&piece).is_some_and(|thing| thing.locked && !thing.place.is_stored())
}

/// The hero's pieces add up, so each slot can be settled by itself. It takes the best piece that can
/// go on, and notes the best of all if that cannot.
fn improve_gear(refit: &mut Refit, gear: GearSlot, goal: Goal, former_souls: &Souls) -> Result<(), Refusal> {
    let (slot, mut trial) = (Slot::Gear(gear), refit.loadout()?);
    let is_locked = trial.piece(slot).is_some_and(|worn| is_pinned(refit, worn.uid));
    let (present, could_attack) = (goal.score_all(&trial), trial.hero_can_attack());
    let meant = GearSlot::ALL.map(|slot| trial.soul(slot).or(former_souls[slot.index()]));
    let is_line_free = |line| meant.iter().flatten().all(|(_, soul)| soul.form.line != line);

    let mut better = Vec::new();
    for piece in pool(refit, slot.takes(), |place| place == Place::Bag) {
        if trial.wear_error(slot, piece.base).is_some() {
            continue;
        }
        let mut wear = |soul| {
            trial.pieces[slot.index()] = Some(Piece { soul, ..piece.clone() });
            (goal.score_all(&trial), trial.hero_can_attack())
        };
        let own = piece.soul.filter(|(_, own)| is_line_free(own.form.line));
        // A soul that only comes along with its piece must not cost the hero its last attack.
        let soul = meant[gear.index()].or_else(|| own.filter(|_| wear(own).1 || !could_attack));
        let (score, _) = wear(soul);
        if score > present {
            better.push((score, piece.uid, soul.map(|(uid, _)| uid)));
        }
    }
    better.sort_by_key(|&(score, ..)| Reverse(score));

    let mut skipped = None;
    for (_, piece, soul) in better {
        let mut changed = refit.clone();
        match GearError::WornIsLocked
            .unless(!is_locked)
            .and_then(|()| changed.wear_with_soul(gear, piece, soul))
        {
            Ok(()) => {
                *refit = changed;
                break;
            }
            Err(reason) => {
                skipped.get_or_insert(Skipped { role: Role::Piece(slot), wanted: Some(piece), reason });
            }
        }
    }
    refit.skipped.extend(skipped);
    Ok(())
}

impl Refit<'_> {
    /// Any other soul that the piece holds goes to the soul bag.
    fn wear_with_soul(&mut self, slot: GearSlot, piece: Uid, soul: Option<Uid>) -> Result<(), Refusal> {
        self.wear(Slot::Gear(slot), piece, false)?;
        if self.at(Place::Soul(piece)) != soul {
            self.vacate(Place::Soul(piece));
            soul.map_or(Ok(()), |soul| self.attach(slot, soul))?;
        }
        self.check()
    }
}

type Pair = [Option<Uid>; 2];

/// A creature's two tags multiply each other and both creatures draw on one pool, so all four
/// slots are settled together: the best two pairs that share no tag.
fn improve_tags(refit: &mut Refit, goal: Goal) -> Result<(), Refusal> {
    let loadout = refit.loadout()?;
    let tags = pool(refit, ItemSlot::Tag, |place| matches!(place, Place::Bag | Place::Tag(_)));
    let [firsts, seconds] = PartySlot::ALL.map(|wearer| ranked_pairs(refit, &loadout, wearer, &tags, goal));

    let mut best: Option<(Score, [Pair; 2])> = None;
    for &(score, first) in &firsts {
        let contenders =
            seconds.iter().take_while(|&&(other, _)| best.is_none_or(|(best, _)| score + other > best));
        let mut disjoint =
            contenders.filter(|(_, second)| first.iter().flatten().all(|&tag| !second.contains(&Some(tag))));
        if let Some(&(other, second)) = disjoint.next() {
            best = Some((score + other, [first, second]));
        }
    }
    let Some((_, pairs)) = best else { return Ok(()) };
    for (wearer, mut pair) in PartySlot::ALL.into_iter().zip(pairs) {
        let slots = TagSlot::of(wearer).map(Slot::Tag);
        let worn = slots.map(|slot| loadout.piece(slot).map(|tag| tag.uid));
        if (pair[0].is_some() && pair[0] == worn[1]) || (pair[1].is_some() && pair[1] == worn[0]) {
            pair.reverse();
        }
        for (slot, tag) in slots.into_iter().zip(pair) {
            if refit.at(slot.place()) != tag {
                refit.vacate(slot.place());
                tag.map_or(Ok(()), |tag| refit.wear(slot, tag, false))?;
            }
        }
    }
    Ok(())
}

/// Every pair that one creature could wear, the best first. A tag that it already wears is an
/// option even while illegal, for nothing, and a locked one is in every pair.
fn ranked_pairs(
    refit: &Refit,
    loadout: &Loadout,
    wearer: PartySlot,
    tags: &[Piece],
    goal: Goal,
) -> Vec<(Score, Pair)> {
    let member = Member::Creature(wearer);
    let worn: Vec<_> =
        TagSlot::of(wearer).into_iter().filter_map(|slot| loadout.piece(Slot::Tag(slot))).collect();
    let is_worn = |uid| worn.iter().any(|tag| tag.uid == uid);
    let is_legal = |tag: &Piece| loadout.level_error(member, tag.base).is_none();
    let pinned: Vec<_> =
        worn.iter().filter(|tag| is_pinned(refit, tag.uid)).map(|tag| Some(tag.uid)).collect();

    let spare = tags.iter().filter(|tag| !is_worn(tag.uid) && is_legal(tag));
    let options = worn.iter().copied().chain(spare).map(|tag| {
        (
            Some(tag.uid),
            if is_legal(tag) { tag.bonuses(loadout.gate_level(member)) } else { Bonuses::default() },
        )
    });
    let options: Vec<_> = [(None, Bonuses::default()); 2].into_iter().chain(options).collect();

    let (souls, weights) = (loadout.soul_bonuses(member), loadout.weights(member));
    let mut pairs = Vec::new();
    for (index, &(one, its_bonuses)) in options.iter().enumerate() {
        for &(other, more_bonuses) in &options[..index] {
            let pair = [one, other];
            if pinned.iter().all(|tag| pair.contains(tag)) {
                let stats = loadout.stats_with(member, &(souls + its_bonuses + more_bonuses));
                let kept = pair.into_iter().flatten().filter(|&tag| is_worn(tag)).count();
                pairs.push((Score { kept, ..goal.score(weights, stats) }, pair));
            }
        }
    }
    pairs.sort_by_key(|&(score, _)| Reverse(score));
    pairs
}
