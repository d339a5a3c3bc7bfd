//! How a run moves from one offer to the next.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Dealer, PARTY_SIZE};
use crate::account::{Offer, Path, Reward, Run, RunEnding, RunMember, RunScore};
use crate::battle::{Battle, Fighter, Lineup, Side};
use crate::codex::Codex;
use crate::refusal::{Refusal, RunError};
use crate::units::round;

/// One of an offer's options, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub option: u8,
    /// The unit or the hero's move that a reward is for, counted from 0.
    #[serde(default)]
    pub target: Option<u8>,
}

impl Run {
    /// With no `party`, it opens with the draft.
    pub fn begin(
        dealer: Dealer,
        party: Option<[Fighter; PARTY_SIZE]>,
        is_paid: bool,
    ) -> Result<Self, Refusal> {
        let mut run = Self {
            mode: dealer.mode.row.id.clone(),
            period: dealer.period,
            is_paid,
            step: 0,
            offer: Offer::Draft(Vec::new()),
            party: party.into_iter().flatten().map(|fighter| RunMember { fighter, health: 1.0 }).collect(),
            relics: Vec::new(),
            lines: Vec::new(),
            score: RunScore::default(),
            reward_due: None,
            picks: Vec::new(),
            scrap: 0,
            prizes: Vec::new(),
        };
        run.deal(dealer).map(|()| run)
    }

    /// Its mode's.
    pub fn name<'a>(&self, codex: &'a Codex) -> &'a str {
        codex.run_mode(&self.mode).map_or("a run", |mode| &mode.row.name)
    }

    /// Makes the offer that is due.
    pub fn deal(&mut self, dealer: Dealer) -> Result<(), Refusal> {
        let wins = self.score.wins;
        let rewards = self.reward_due.take().map(|difficulty| dealer.rewards(wins, difficulty));
        let offer = match (dealer.mode.fights.get(wins as usize), rewards) {
            _ if self.party.len() < PARTY_SIZE => {
                Offer::Draft(std::mem::take(&mut dealer.draft()[self.party.len()]))
            }
            (None, _) => Offer::Over(RunEnding::Cleared),
            (Some(_), Some(rewards)) if !rewards.is_empty() => Offer::Rewards(rewards),
            (Some(fight), _) => Offer::Paths(dealer.paths(fight)?),
        };
        self.put_forward(offer);
        Ok(())
    }

    pub fn put_forward(&mut self, offer: Offer) {
        (self.offer, self.step) = (offer, self.step + 1);
    }

    /// Every legal answer to the offer.
    pub fn choices(&self) -> Vec<Choice> {
        let options = match &self.offer {
            Offer::Draft(fighters) => fighters.len(),
            Offer::Paths(paths) => paths.len(),
            Offer::Prizes(prizes) => prizes.len(),
            Offer::Rewards(rewards) => rewards.len(),
            Offer::Over(_) => 0,
        };
        let of_option = |option| match self.targets(option) {
            Some(targets) => targets.map(|target| Choice { option, target: Some(target) }).collect(),
            None => vec![Choice { option, target: None }],
        };
        (0..=u8::MAX).take(options).flat_map(of_option).collect()
    }

    /// `None` for an option that takes none.
    pub fn targets(&self, option: u8) -> Option<Range<u8>> {
        let Offer::Rewards(rewards) = &self.offer else { return None };
        match rewards.get(usize::from(option))? {
            Reward::Recruit(_) => Some(1..self.party.len() as u8),
            Reward::Move(_) => Some(0..self.party.first()?.fighter.moves.len() as u8),
            Reward::Grade(_) => Some(0..self.party.len() as u8),
            Reward::Relic(_) | Reward::Heal(_) | Reward::Raise(_) => None,
        }
    }

    pub fn check(&self, choice: Choice) -> Result<(), RunError> {
        let choices = self.choices();
        match self.targets(choice.option) {
            _ if choices.contains(&choice) => Ok(()),
            _ if choices.iter().all(|legal| legal.option != choice.option) => Err(RunError::NoSuchOption),
            Some(targets) => {
                Err(RunError::NeedsTarget { first: targets.start, last: targets.end.saturating_sub(1) })
            }
            None => Err(RunError::TakesNoTarget),
        }
    }

    /// Gives the party the draft pick or the reward that was chosen. The offer stands until the next is dealt.
    pub fn take(&mut self, choice: Choice) -> Result<(), RunError> {
        self.check(choice)?;
        let (option, target) = (usize::from(choice.option), usize::from(choice.target.unwrap_or(0)));
        let words = match &self.offer {
            Offer::Draft(fighters) => {
                let fighter = fighters[option].clone();
                let words = format!("Drafted {}", fighter.name);
                self.lines.extend(fighter.figure.form().map(|form| form.line));
                self.party.push(RunMember { fighter, health: 1.0 });
                words
            }
            Offer::Rewards(rewards) => self.take_reward(rewards[option].clone(), target),
            Offer::Paths(_) | Offer::Prizes(_) | Offer::Over(_) => return Ok(()),
        };
        self.picks.push(words);
        Ok(())
    }

    fn take_reward(&mut self, reward: Reward, target: usize) -> String {
        match reward {
            Reward::Relic(relic) => {
                let words = format!("Took {}", relic.name);
                self.relics.push(relic);
                words
            }
            Reward::Recruit(recruit) => {
                self.lines.extend(recruit.fighter.figure.form().map(|form| form.line));
                let leaver = std::mem::replace(&mut self.party[target], *recruit);
                format!("Swapped {} for {}", leaver.fighter.name, self.party[target].fighter.name)
            }
            Reward::Move(known) => {
                let words = format!("Learned {}", known.name);
                self.party[0].fighter.moves[target] = known;
                words
            }
            Reward::Grade(share) => {
                let fighter = &mut self.party[target].fighter;
                fighter.scale(1.0 + share, 1.0 + share, 1.0 + share);
                let grade = fighter.figure.grade_mut();
                *grade = grade.next().unwrap_or(*grade);
                format!("Graded {}", fighter.name)
            }
            Reward::Heal(share) => {
                let standing = self.party.iter_mut().filter(|member| member.health > 0.0);
                standing.for_each(|member| member.health = (member.health + share).min(1.0));
                "Healed".to_owned()
            }
            Reward::Raise(share) => {
                self.party.iter_mut().for_each(|member| member.health = member.health.max(share));
                "Raised the fallen".to_owned()
            }
        }
    }

    /// The party as it would enter a fight now, with its relics and its wounds.
    pub fn fighters(&self) -> Vec<Fighter> {
        let enter = |member: &RunMember| {
            let mut fighter = member.fighter.clone();
            let passives = self.relics.iter().flat_map(|relic| relic.effects.iter().chain(&relic.drawback));
            passives.for_each(|&passive| fighter.gain(passive));
            let hp = round(f64::from(fighter.max_hp) * member.health).max(1);
            Fighter { opening_hp: Some(hp), is_fallen: member.health == 0.0, ..fighter }
        };
        self.party.iter().map(enter).collect()
    }

    /// `None` until the draft is over.
    pub fn lineup(&self, codex: &Codex, path: &Path) -> Option<Lineup> {
        let teams = [self.fighters().try_into().ok()?, path.foes.clone()];
        Some(Lineup { physics: codex.physics, teams, tactics: path.tactics })
    }

    /// Takes up the wounds of the fight on a path. Anything but a win ends the run. Answers whether it was won.
    pub fn settle(&mut self, path: &Path, battle: &Battle) -> bool {
        for (member, seat) in self.party.iter_mut().zip(Side::Home.seats()) {
            member.health =
                f64::from(battle.hp(seat)) / f64::from(battle.lineup().fighter(seat).max_hp.max(1));
        }
        let won = battle.outcome() == Some(Side::Home);
        self.picks.push(format!("{} {}", if won { "Beat" } else { "Lost to" }, path.foes[0].name));
        if won {
            let RunScore { wins, rounds, .. } = self.score;
            self.score = RunScore {
                wins: wins + 1,
                rounds: rounds + battle.rounds_played(),
                hp_left: battle.hp_left(Side::Home),
            };
            self.reward_due = Some(path.difficulty());
        } else {
            self.put_forward(Offer::Over(if battle.outcome().is_some() {
                RunEnding::Defeated
            } else {
                RunEnding::GaveUp
            }));
        }
        won
    }
}
