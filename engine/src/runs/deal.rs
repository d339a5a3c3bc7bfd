//! The draft and the rewards. No pick and no battle changes what is dealt next, so everyone meets the same.

use std::slice;
use std::sync::Arc;

use super::{PARTY_SIZE, combos};
use crate::account::{Difficulty, Period, Relic, Reward, RunMember};
use crate::battle::{Fighter, Figure};
use crate::codex::{Class, Codex, Line, RelicRow, RewardKind, RunMode, RunReward};
use crate::dice::Dice;
use crate::effect::Move;
use crate::specimen::Specimen;
use crate::stats::Bonuses;

const DRAFT_OPTIONS: usize = 3;
const HERO_SOULS: usize = 2;

/// Deals one day or week of one mode.
#[derive(Clone, Copy)]
pub struct Dealer<'a> {
    pub codex: &'a Codex,
    pub mode: &'a RunMode,
    /// Secret, so that nobody can work out an offer before it is made.
    pub key: [u8; 32],
    pub period: Period,
}

/// Each has rolls of its own.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Draft,
    /// The order of the lines, and of the relics. Nothing is dealt twice from either.
    Lines,
    Relics,
    Paths,
    Rewards,
}

impl<'a> Dealer<'a> {
    pub(super) fn dice(self, stream: Stream, wins: u32) -> Dice {
        let (mode, stream) = (u64::from(self.mode.row.order), stream as u64);
        Dice::keyed(self.key, self.period << 32 | mode << 24 | stream << 16 | u64::from(wins))
    }

    /// Heroes, and then creatures twice. Whatever is picked, the next offer has a creature that combines
    /// with it, as long as the roster has one.
    pub fn draft(self) -> [Vec<Fighter>; PARTY_SIZE] {
        let mut dice = self.dice(Stream::Draft, 0);
        let lines = self.lines();
        // The last are kept for recruits.
        let drafted = lines.len().saturating_sub(self.mode.fights.len()).max(2 * DRAFT_OPTIONS);
        let mut creatures: Vec<_> = lines.into_iter().take(drafted).map(|line| self.creature(line)).collect();
        let classes = shuffled(&self.codex.classes, &mut dice).into_iter().take(DRAFT_OPTIONS);
        let heroes: Vec<_> = classes.map(|class| self.hero_among(class, &creatures, &mut dice)).collect();
        let mut partners = |earlier: &[Fighter]| {
            let partner = |member: &Fighter| {
                let place = creatures.iter().position(|creature| combines(member, creature)).unwrap_or(0);
                (place < creatures.len()).then(|| creatures.remove(place))
            };
            let offer: Vec<_> = earlier.iter().filter_map(partner).collect();
            shuffled(&offer, &mut dice).into_iter().cloned().collect::<Vec<_>>()
        };
        let first = partners(&heroes);
        let second = partners(&first);
        [heroes, first, second]
    }

    fn lines(self) -> Vec<&'a Line> {
        shuffled(self.codex.roster.lines(), &mut self.dice(Stream::Lines, 0))
    }

    pub fn creature(self, line: &Line) -> Fighter {
        let (level, quality) = (self.mode.row.level, Some(self.mode.row.grade));
        let form = line.form_at(level);
        Specimen { form: form.id, level, quality, mutant: false }.fighter_with(
            self.codex,
            line,
            form,
            &Bonuses::default(),
        )
    }

    /// A hero has no type, so only its souls can give it something to combine with.
    fn hero_among(self, class: &Class, creatures: &[Fighter], dice: &mut Dice) -> Fighter {
        let lines = shuffled(self.codex.roster.lines(), dice);
        let mut heroes = lines.chunks(HERO_SOULS).map(|souls| self.hero(class, souls));
        let partnered = heroes.find(|hero| creatures.iter().any(|creature| combines(hero, creature)));
        partnered.unwrap_or_else(|| self.hero(class, &lines))
    }

    /// Its `souls` lend it their moves in turn, so that a signature comes with the move that sets it up.
    fn hero(self, class: &Class, souls: &[&'a Line]) -> Fighter {
        let row = &self.mode.row;
        let stage = class.stage_at(row.level);
        let souls = souls.iter().cycle().take(Fighter::MAX_MOVES).enumerate();
        let stats =
            self.codex.rules.creature_stats(stage.into(), row.level, Some(row.grade), &Bonuses::default());
        let figure = Figure::Hero { class: class.id, stage: stage.stage, grade: row.grade };
        let mut hero = Fighter {
            moves: souls.map(|(slot, line)| self.soul_move(line, slot).clone()).collect(),
            ultimate: Some(class.ultimates[stage.stage.index()].action.clone()),
            ..stats.into_fighter(&stage.name, figure, row.level)
        };
        let factor = row.hero_factor * class.run_scale;
        hero.scale(factor, factor, factor);
        hero
    }

    fn soul_move(self, line: &'a Line, slot: usize) -> &'a Arc<Move> {
        &line.kit[slot].versions[line.form_at(self.mode.row.level).stage.index()]
    }

    /// After that many wins. An elite's are the same cards, only stronger.
    pub(super) fn rewards(self, wins: u32, difficulty: Difficulty) -> Vec<Reward> {
        let mut dice = self.dice(Stream::Rewards, wins);
        let cards: Vec<_> = self.mode.rewards.chunk_by(|one, other| one.card == other.card).collect();
        let deal = |(card, rows): (usize, &&[RunReward])| {
            let row = rows.get(dice.weighted(&rows.iter().map(|row| row.weight).collect::<Vec<_>>()))?;
            let amount = if difficulty == Difficulty::Elite { row.elite_amount } else { row.amount };
            self.reward(row.kind, amount, wins, wins as usize * cards.len() + card, &mut dice)
        };
        cards.iter().enumerate().filter_map(deal).collect()
    }

    /// `place` is the card's among all of the run's.
    fn reward(
        self,
        kind: RewardKind,
        amount: f64,
        wins: u32,
        place: usize,
        dice: &mut Dice,
    ) -> Option<Reward> {
        let line = || self.lines().into_iter().rev().cycle().nth(wins as usize);
        Some(match kind {
            RewardKind::Relic => {
                let relics = shuffled(&self.codex.runs.relics, &mut self.dice(Stream::Relics, 0));
                Reward::Relic(relics.into_iter().cycle().nth(place)?.at_strength(amount))
            }
            RewardKind::Recruit => {
                Reward::Recruit(Box::new(RunMember { fighter: self.creature(line()?), health: amount }))
            }
            RewardKind::Move => {
                let line = line()?;
                // A plain attack is no reward, and a move without Power gains nothing from an elite.
                let moves = (0..line.kit.len()).map(|slot| self.soul_move(line, slot));
                let worth = |known: &&Arc<Move>| (known.is_attack(), !known.effect.clauses().is_empty());
                let best = moves.clone().map(|known| worth(&known)).max()?;
                let moves: Vec<_> = moves.filter(|known| worth(known) == best).collect();
                Reward::Move(Arc::new(dice.pick(&moves)?.empowered(1.0 + amount)))
            }
            RewardKind::Grade => Reward::Grade(amount),
            RewardKind::Heal => Reward::Heal(amount),
            RewardKind::Raise => Reward::Raise(amount),
        })
    }
}

impl RelicRow {
    pub fn at_strength(&self, factor: f64) -> Relic {
        Relic {
            id: self.id.clone(),
            name: self.name.clone(),
            icon: self.icon.clone(),
            effects: self.effects.iter().flatten().map(|effect| effect.scaled(factor)).collect(),
            drawback: self.drawback,
        }
    }
}

fn combines(member: &Fighter, newcomer: &Fighter) -> bool {
    combos(slice::from_ref(member), newcomer).next().is_some()
}

fn shuffled<'a, T>(items: &'a [T], dice: &mut Dice) -> Vec<&'a T> {
    let mut items: Vec<_> = items.iter().collect();
    for last in (1..items.len()).rev() {
        items.swap(last, dice.below(last + 1));
    }
    items
}
