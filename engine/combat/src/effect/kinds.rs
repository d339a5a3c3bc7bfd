//! What a move is made of, as words: the kinds that the codex must cover, and a card's icons.

use super::{AntiForm, Clause, Count, Move, StatusSpec, SynergyForm, Trait, Verb};

/// Every kind of clause, trait, option, count, Synergy and Anti that is meant for creature moves.
/// Echo, taunt, vanish, mend, counter and fury belong to ultimates, and are left out.
#[rustfmt::skip]
pub const MOVE_KINDS: [&str; 55] = [
    "area", "hits", "pierce", "lifesteal", "recoil", "bonus-if", "consume",
    "per-foe-debuff", "per-foe-dot", "per-self-guard", "per-hit", "per-ally",
    "buff", "heal", "cleanse", "purge",
    "debuff", "strip", "steal", "copy", "shorten", "transfer", "refresh", "extend",
    "stacks", "each-hit", "sticky", "next-round", "reprisal", "reprisal-once",
    "attack", "defense", "speed", "taken", "prey", "exposed", "shield", "next-attack",
    "bleed", "burn", "poison", "wither", "drain", "healing", "thorns", "bind", "survive", "first",
    "synergy-also", "synergy-instead", "synergy-heal", "synergy-adds", "synergy-only",
    "anti-damage", "anti-double",
];

impl Move {
    /// Those of [`MOVE_KINDS`] that it uses, each once.
    pub fn kinds(&self) -> impl Iterator<Item = &'static str> + use<> {
        let mut used: Vec<_> = self.effect.clauses().iter().flat_map(clause_kinds).collect();
        used.extend(self.statuses().flat_map(status_kinds));
        used.extend(self.synergy_form().map(|form| match form {
            SynergyForm::Also(_) => "synergy-also",
            SynergyForm::Instead { .. } => "synergy-instead",
            SynergyForm::Heal(_) => "synergy-heal",
            SynergyForm::Adds(..) => "synergy-adds",
            SynergyForm::Only => "synergy-only",
        }));
        used.extend(self.anti.map(|anti| match anti.form() {
            AntiForm::Damage(_) => "anti-damage",
            AntiForm::Double => "anti-double",
        }));
        MOVE_KINDS.into_iter().filter(move |kind| used.contains(kind))
    }

    /// The icons of its effects, each once, in the order of its clauses. Whom it strikes is no effect.
    pub fn icons(&self) -> Vec<&'static str> {
        let badges = [self.synergy.map(|_| "synergy"), self.anti.map(|_| "anti")];
        let mut icons = Vec::new();
        for icon in self.effect.clauses().iter().flat_map(clause_icons).chain(badges.into_iter().flatten()) {
            if !icons.contains(&icon) {
                icons.push(icon);
            }
        }
        icons
    }
}

impl Trait {
    pub fn icon(self) -> &'static str {
        match self {
            Self::Prey => "exposed",
            Self::Charges => "shield",
            Self::NextAttack | Self::Fury | Self::FuryCap => "attack",
            _ => self.word(),
        }
    }
}

fn clause_kinds(clause: &Clause) -> Vec<&'static str> {
    vec![match clause {
        Clause::Area => "area",
        Clause::Hits(_) => "hits",
        Clause::Pierce(_) => "pierce",
        Clause::Lifesteal(_) => "lifesteal",
        Clause::Recoil(_) => "recoil",
        Clause::BonusIf { consume: true, .. } => return vec!["bonus-if", "consume"],
        Clause::BonusIf { .. } => "bonus-if",
        Clause::BonusPer { count, .. } => match count {
            Count::FoeDebuff => "per-foe-debuff",
            Count::FoeDot => "per-foe-dot",
            Count::SelfGuard => "per-self-guard",
            Count::Hit => "per-hit",
            Count::Ally(_) => "per-ally",
        },
        Clause::Act(act) => match act.verb {
            Verb::Buff(_) => "buff",
            Verb::Heal(_) => "heal",
            Verb::Cleanse(_) => "cleanse",
            Verb::Purge { .. } => "purge",
            Verb::Echo(_) => "echo",
            Verb::Debuff(..) => "debuff",
            Verb::Strip(_) => "strip",
            Verb::Steal => "steal",
            Verb::Copy => "copy",
            Verb::Shorten(_) => "shorten",
            Verb::Transfer => "transfer",
            Verb::Refresh => "refresh",
            Verb::Extend(..) => "extend",
        },
    }]
}

fn status_kinds(spec: &StatusSpec) -> impl Iterator<Item = &'static str> {
    let options = [
        (spec.max_stacks > 1).then_some("stacks"),
        spec.each_hit.then_some("each-hit"),
        spec.sticky.then_some("sticky"),
        spec.next_round.then_some("next-round"),
        spec.reprisal.map(|reprisal| if reprisal.once { "reprisal-once" } else { "reprisal" }),
    ];
    spec.traits.kinds().map(Trait::word).chain(options.into_iter().flatten())
}

fn clause_icons(clause: &Clause) -> Vec<&'static str> {
    match clause {
        Clause::Area => Vec::new(),
        Clause::Hits(_) => vec!["multi-hit"],
        Clause::Pierce(_) => vec!["pierce"],
        Clause::Lifesteal(_) => vec!["drain"],
        Clause::Recoil(_) => vec!["recoil"],
        Clause::BonusIf { .. } | Clause::BonusPer { .. } => vec!["bonus"],
        Clause::Act(act) => match &act.verb {
            Verb::Buff(spec) | Verb::Debuff(_, spec) => {
                spec.traits.kinds().map(Trait::icon).chain(spec.reprisal.map(|_| "counter")).collect()
            }
            Verb::Heal(_) => vec!["mend"],
            Verb::Cleanse(_) | Verb::Transfer => vec!["cleanse"],
            Verb::Purge { .. } => vec!["cleanse", "attack"],
            Verb::Echo(_) => vec!["synergy"],
            Verb::Strip(_) | Verb::Steal | Verb::Copy | Verb::Shorten(_) => vec!["strip"],
            Verb::Refresh | Verb::Extend(..) => vec!["wither"],
        },
    }
}
