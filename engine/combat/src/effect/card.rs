//! The text on a move's card and on a status chip, written from the parsed effect.

use super::{
    Act, AntiForm, Clause, Condition, Count, Duration, Move, Quota, Reprisal, StatusName, StatusSpec,
    SynergyForm, Trait, Traits, Verb, Who,
};
use crate::units::{Type, Types};

impl Move {
    /// What it does besides its Power, Synergy and Anti, with the figures of a user of that potency.
    pub fn describe(&self, potency: f64) -> String {
        let clauses = self.effect.clauses();
        let is_plain =
            self.is_attack() && clauses.iter().all(|clause| clause.condition() == Some(Condition::Duel));
        let plain = is_plain.then(|| "Strikes one foe.".to_owned());
        let sentences = clauses.iter().map(|clause| self.sentence(clause, potency) + ".");
        plain.into_iter().chain(sentences).collect::<Vec<_>>().join(" ")
    }

    pub fn describe_synergy(&self, potency: f64) -> Option<String> {
        let synergy = self.synergy.as_ref()?;
        let kin = type_names(synergy.types(), "and");
        Some(match synergy.form() {
            SynergyForm::Also(spec) => {
                format!("{kin} allies also gain {}.", buff_text(&spec.scaled(potency)))
            }
            SynergyForm::Instead { traits, duration } => {
                let figures = if traits.is_empty() { "it".into() } else { traits.scaled(potency).describe() };
                let span = duration.map(|duration| format!(" {}", span_text(duration))).unwrap_or_default();
                format!("{kin} allies get {figures}{span} instead.")
            }
            SynergyForm::Heal(share) => {
                format!("{kin} allies heal a further {} of max HP.", share.scaled(potency).size_text())
            }
            SynergyForm::Adds(name, spec) => format!(
                "With any {} ally, also inflicts {}.",
                type_names(synergy.types(), "or"),
                debuff_text(*name, &spec.scaled(potency), "")
            ),
            SynergyForm::Only => format!("Only {kin} allies gain the buff; with no other, the user does."),
        })
    }

    pub fn describe_anti(&self) -> Option<String> {
        let anti = self.anti?;
        let prey = type_names(anti.types(), "and");
        Some(match anti.form() {
            AntiForm::Damage(bonus) => format!("{} damage to {prey} foes.", bonus.signed_text()),
            AntiForm::Double => format!("Its debuffs last twice as long on {prey} foes."),
        })
    }

    /// All that a player might search for it by, in lower case.
    pub fn search_text(&self) -> String {
        let synergy = self.describe_synergy(1.0).map(|text| format!("Synergy: {text}"));
        let anti = self.describe_anti().map(|text| format!("Anti: {text}"));
        let kinds = self.kinds().filter(|kind| !kind.contains('-')).map(str::to_owned);
        let parts = [self.name.clone(), self.describe(1.0)].into_iter().chain(synergy).chain(anti);
        parts.chain(kinds).collect::<Vec<_>>().join(" ").to_lowercase()
    }

    fn sentence(&self, clause: &Clause, potency: f64) -> String {
        match clause {
            Clause::Area => "Strikes every foe".into(),
            Clause::Hits(hits) => format!("Strikes in {hits} hits"),
            Clause::Pierce(share) => format!("Ignores {} of Defense", share.size_text()),
            Clause::Lifesteal(share) => format!("Heals for {} of the damage dealt", share.size_text()),
            Clause::Recoil(share) => format!("Costs {} of max HP", share.size_text()),
            Clause::BonusIf { bonus, condition, consume } => {
                let spent = if *consume { ", using it up" } else { "" };
                format!("{} damage {}{spent}", bonus.signed_text(), condition.describe("the target"))
            }
            Clause::BonusPer { bonus, count, max } => {
                format!(
                    "{} damage per {}, up to {}",
                    bonus.signed_text(),
                    count.describe(),
                    max.signed_text()
                )
            }
            Clause::Act(act) => {
                let text = act_text(act, act.who == Who::Foes || self.shape().area, potency);
                let foe = if self.is_hostile() { "the target" } else { "a foe" };
                match act.condition {
                    None => text,
                    // At the end, it would seem to belong to the last of the status's terms.
                    Some(Condition::Duel) => format!("In PvP only: {text}"),
                    Some(condition) => format!("{text} {}", condition.describe(foe)),
                }
            }
        }
    }
}

fn act_text(act: &Act, every_foe: bool, potency: f64) -> String {
    let whom = match act.who {
        Who::Foe | Who::Foes if every_foe => "every foe",
        Who::Foe | Who::Foes => "the target",
        Who::User => "itself",
        Who::Ally => "an ally",
        Who::Team => "the team",
    };
    match &act.verb {
        Verb::Buff(spec) => {
            let verb = match act.who {
                Who::User if spec.is_burden() => "Suffers".into(),
                Who::User => "Gains".into(),
                _ => format!("Gives {whom}"),
            };
            format!("{verb} {}", buff_text(&spec.scaled(potency)))
        }
        Verb::Debuff(name, spec) => {
            let reach = if every_foe { " on every foe" } else { "" };
            format!("Inflicts {}", debuff_text(*name, &spec.scaled(potency), reach))
        }
        Verb::Heal(share) => format!("Heals {whom} for {} of max HP", share.scaled(potency).size_text()),
        Verb::Cleanse(quota) => format!("Cleanses {} from {whom}", quota_text(*quota, "debuff")),
        Verb::Purge { attack, duration } => format!(
            "Cleanses {whom} fully, for {} Attack per debuff removed {}",
            attack.scaled(potency).signed_text(),
            span_text(*duration)
        ),
        Verb::Echo(strength) => format!(
            "Casts all of its support moves on the whole team, at {} strength and for half as long",
            strength.size_text()
        ),
        Verb::Strip(quota) => format!("Strips {} from {whom}", quota_text(*quota, "buff")),
        Verb::Steal => format!("Steals {whom}'s newest buff"),
        Verb::Copy => format!("Copies {whom}'s newest buff"),
        Verb::Shorten(rounds) => format!("Takes {} off {whom}'s buffs", counted(*rounds, "round")),
        Verb::Transfer => format!("Passes its own debuffs to {whom}"),
        Verb::Refresh => format!("Restarts damage over time on {whom}"),
        Verb::Extend(name, rounds) => format!("Extends {name} on {whom} by {}", counted(*rounds, "round")),
    }
}

fn buff_text(spec: &StatusSpec) -> String {
    format!("{} {}", spec.traits.describe_with(spec.reprisal.as_ref()), terms_text(spec, "stripped"))
}

fn debuff_text(name: StatusName, spec: &StatusSpec, reach: &str) -> String {
    let traits = spec.traits.describe_with(spec.reprisal.as_ref());
    format!("{name} ({traits}){reach} {}", terms_text(spec, "cleansed"))
}

/// A status's duration and options.
fn terms_text(spec: &StatusSpec, removed: &str) -> String {
    let mut text = match (spec.next_round, spec.duration) {
        (true, Duration::Rounds(1)) => "next round".into(),
        (true, duration) => format!("{} from next round", span_text(duration)),
        (false, duration) => span_text(duration),
    };
    if spec.each_hit {
        text += " with each hit";
    }
    if spec.max_stacks > 1 {
        text += &format!(", stacking up to {} times", spec.max_stacks);
    }
    if spec.sticky {
        text += &format!("; it cannot be {removed}");
    }
    text
}

impl Traits {
    /// Such as "+40% Attack and −1 Speed".
    pub fn describe(&self) -> String {
        self.describe_with(None)
    }

    pub fn describe_with(&self, reprisal: Option<&Reprisal>) -> String {
        let phrases = self.kinds().filter_map(|kind| self.phrase(kind));
        list(phrases.chain(reprisal.map(reprisal_text)).collect(), "and")
    }

    /// `None` for a trait that is told as part of another.
    fn phrase(&self, kind: Trait) -> Option<String> {
        let (change, size) = (self.percent(kind).signed_text(), self.percent(kind).size_text());
        Some(match kind {
            Trait::Bind => "no actions".into(),
            Trait::Taunt => "a taunt that draws single-target moves".into(),
            Trait::Vanish => "cover from single-target moves".into(),
            Trait::Survive => "a once-a-battle reprieve at 1 HP from a killing blow".into(),
            Trait::Counter => format!("a Power {} counter to each hit", self.get(kind)),
            Trait::Bleed | Trait::Burn | Trait::Poison | Trait::Wither => {
                let drained = if self.has(Trait::Drain) { ", drained by the caster" } else { "" };
                format!("{size} max HP {kind} a round{drained}")
            }
            Trait::Attack => format!("{change} Attack"),
            Trait::Defense => format!("{change} Defense"),
            Trait::Speed => format!("{:+} Speed", self.get(kind)).replace('-', "−"),
            Trait::Taken => format!("{change} damage taken"),
            Trait::Prey => format!("{change} damage from the caster"),
            Trait::Exposed => format!("{change} damage from the next hit"),
            Trait::Shield => match self.get(Trait::Charges) {
                1 => format!("a {size} shield against the next hit"),
                hits => format!("a {size} shield against the next {hits} hits"),
            },
            Trait::Charges if !self.has(Trait::Shield) => {
                format!("the shield against {} hits", self.get(kind))
            }
            Trait::NextAttack => format!("{change} damage on its next attack"),
            Trait::Healing => format!("{change} healing received"),
            Trait::Thorns => format!("{size} thorns"),
            Trait::First => "the first move".into(),
            Trait::Mend => format!("{size} max HP back per hit taken"),
            Trait::Fury if self.has(Trait::FuryCap) => format!(
                "a lasting {change} Attack per hit taken (up to {})",
                self.percent(Trait::FuryCap).signed_text()
            ),
            Trait::Fury => format!("a lasting {change} Attack per hit taken"),
            Trait::Drain | Trait::Charges | Trait::FuryCap => return None,
        })
    }
}

fn reprisal_text(reprisal: &Reprisal) -> String {
    let whom = if reprisal.once { "the next attacker" } else { "attackers" };
    let span = reprisal.duration.rounds().map_or("lasting".into(), |rounds| counted(rounds, "round"));
    format!("a ward that gives {whom} {} ({}, {span})", reprisal.name, reprisal.traits().describe())
}

impl Count {
    /// One of what it counts.
    pub(crate) fn describe(self) -> String {
        match self {
            Self::FoeDebuff => "debuff on the target".into(),
            Self::FoeDot => "damage-over-time effect on the target".into(),
            Self::SelfGuard => "Defense buff held".into(),
            Self::Hit => "earlier hit".into(),
            Self::Ally(types) => format!("{} ally", type_names(types, "or")),
        }
    }
}

fn span_text(duration: Duration) -> String {
    match duration {
        Duration::Rounds(1) => "this round".into(),
        Duration::Rounds(rounds) => format!("for {rounds} rounds"),
        Duration::Battle => "for the battle".into(),
    }
}

fn quota_text(quota: Quota, noun: &str) -> String {
    match quota {
        Quota::Newest(count) => counted(count, noun),
        Quota::All => format!("every {noun}"),
    }
}

fn counted(count: u8, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn type_names(types: Types, conjunction: &str) -> String {
    list(types.iter().map(Type::word).map(String::from).collect(), conjunction)
}

/// "A", "A and B", "A, B and C".
fn list(mut items: Vec<String>, conjunction: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
