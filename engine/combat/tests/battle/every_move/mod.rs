//! Plays every version of every move, as its creature's and as a soul move, and checks each clause
//! against a control: the same move in the same scene, without that clause.

mod scene;

use std::fmt::Debug;

use combat::battle::{Fighter, Loss, Seat, Status, StatusKey};
use combat::effect::{
    AntiForm, Clause, Condition, Count, Move, MoveDraft, StatusSpec, SynergyForm, Trait, Verb, Who,
};

use crate::driver::*;
use crate::shipped::CODEX;
use scene::{STAGED_BUFFS, STAGED_DEBUFFS, Scene, bare, reached, without};

/// What went wrong, if anything did.
type Verdict = Result<(), String>;

/// Runs `check` on all 1,248 versions with both casters, and reports every failure at once.
fn for_every_version(check: impl Fn(&Move, &Unit) -> Verdict) {
    let (mut versions, mut failures) = (0, Vec::new());
    for line in CODEX.roster.lines() {
        for (form, version) in line.forms.iter().zip(0..) {
            let (types, potency) = (form.types(), CODEX.physics.potency(form.utility));
            let creature = Unit(Fighter { types, potency, ..dummy().0 });
            for used in line.kit.iter().map(|kit_move| &kit_move.versions[version]) {
                versions += 1;
                for (caster, role) in [(&creature, "a creature's"), (&dummy(), "a soul move")] {
                    let verdict = check(used, caster);
                    failures.extend(
                        verdict.err().map(|flaw| format!("{} V{} as {role}: {flaw}", used.id, used.version)),
                    );
                }
            }
        }
    }
    assert_eq!(versions, 1_248);
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}

fn same<T: PartialEq + Debug>(found: T, expected: T) -> Verdict {
    if found == expected { Ok(()) } else { Err(format!("found {found:?}, expected {expected:?}")) }
}

/// Equal but for the rounding of each of several hits.
fn close(found: f64, expected: f64) -> Verdict {
    if expected > 0.0 && (found - expected).abs() <= 3.0 {
        Ok(())
    } else {
        Err(format!("found {found}, expected about {expected}"))
    }
}

/// One of the statuses has the figures and terms of `spec`.
fn includes(gained: &[Status], spec: &StatusSpec) -> Verdict {
    let fits = |status: &Status| {
        let mut merged = status.traits;
        merged.merge(&spec.traits);
        merged == status.traits
            && spec.traits.kinds().any(|kind| status.traits.get(kind) == spec.traits.get(kind))
                != spec.traits.is_empty()
            && (status.left, status.max_stacks, status.sticky, status.dormant)
                == (spec.duration, spec.max_stacks, spec.sticky, spec.next_round)
            && spec.reprisal.is_none_or(|reprisal| status.reprisal == Some(reprisal))
    };
    if gained.iter().any(fits) { Ok(()) } else { Err(format!("no status is \"{spec}\"")) }
}

#[test]
fn every_version_deals_the_damage_of_its_power() {
    for_every_version(|used, caster| {
        let clauses = used.effect.clauses().iter().copied();
        let plain = clauses.filter(|clause| match clause {
            Clause::Act(act) => act.verb.status().is_none_or(|spec| !spec.each_hit),
            other => !matches!(other, Clause::Pierce(_) | Clause::BonusIf { .. } | Clause::BonusPer { .. }),
        });
        let dealt =
            Scene::new(caster, None).play(&MoveDraft { effect: plain.collect(), ..bare(used) }).dealt(FOE_2);
        if used.is_attack() { close(dealt, 1.5 * f64::from(used.power) + 20.0) } else { same(dealt, 0.0) }
    });
}

#[test]
fn every_clause_does_what_it_says_and_its_control_does_not() {
    for_every_version(|used, caster| {
        used.effect.clauses().iter().enumerate().try_for_each(|(position, &clause)| {
            let scene = Scene::new(caster, Some(clause));
            let (real, control) = (scene.play(&bare(used)), scene.play(&without(used, position)));
            Comparison { used, scene, real, control }
                .clause(clause)
                .map_err(|flaw| format!("\"{clause}\": {flaw}"))
        })
    });
}

#[test]
fn every_status_changes_the_fight_that_follows() {
    for_every_version(|used, caster| {
        used.effect.clauses().iter().enumerate().try_for_each(|(position, &clause)| {
            let Clause::Act(act) = clause else { return Ok(()) };
            let Some(spec) = act.verb.status() else { return Ok(()) };
            let scene = Scene::new(caster, Some(clause));
            let blows = if spec.traits.has(Trait::Survive) { 2_000 } else { 120 };
            let (real, control) = (bare(used), without(used, position));
            let felt =
                (0..20).any(|seed| scene.brawl(&real, blows, seed) != scene.brawl(&control, blows, seed));
            felt.then_some(()).ok_or_else(|| format!("\"{clause}\" changed nothing"))
        })
    });
}

#[test]
fn every_synergy_serves_its_types_and_nobody_else() {
    for_every_version(|used, caster| {
        let Some(synergy) = used.synergy else { return Ok(()) };
        let scene = Scene { pet_types: synergy.types(), ..Scene::new(caster, None) };
        let with_synergy = MoveDraft { synergy: Some(synergy), ..bare(used) };
        let (real, control) = (scene.play(&with_synergy), scene.play(&bare(used)));
        let caster_is_kin = caster.0.types.overlaps(synergy.types());
        if !caster_is_kin && *synergy.form() != SynergyForm::Only {
            let without_kin = Scene::new(caster, None);
            same(without_kin.play(&with_synergy).events == without_kin.play(&bare(used)).events, true)?;
        }
        Comparison { used, scene, real, control }
            .synergy(caster_is_kin)
            .map_err(|flaw| format!("\"{synergy}\": {flaw}"))
    });
}

#[test]
fn every_anti_harms_its_types_and_nobody_else() {
    for_every_version(|used, caster| {
        let Some(anti) = used.anti else { return Ok(()) };
        let with_anti = MoveDraft { anti: Some(anti), ..bare(used) };
        let other = Scene::new(caster, None);
        same(other.play(&with_anti).events == other.play(&bare(used)).events, true)?;
        let scene = Scene { foe_types: anti.types(), ..other };
        let (real, control) = (scene.play(&with_anti), scene.play(&bare(used)));
        match anti.form() {
            AntiForm::Damage(bonus) => close(real.dealt(FOE_2), control.dealt(FOE_2) * bonus.factor()),
            AntiForm::Double => {
                let doubled =
                    control.gained(FOE_2).first().ok_or("no debuff landed")?.left.map(|rounds| 2 * rounds);
                same(real.gained(FOE_2)[0].left, doubled)
            }
        }
    });
}

struct Comparison<'a> {
    used: &'a Move,
    scene: Scene,
    real: Fight,
    control: Fight,
}

impl Comparison<'_> {
    fn potency(&self) -> f64 {
        self.scene.caster.0.potency
    }

    fn clause(&self, clause: Clause) -> Verdict {
        let (real, control) = (&self.real, &self.control);
        let multiplied = |factor: f64| close(real.dealt(FOE_2), control.dealt(FOE_2) * factor);
        match clause {
            Clause::Area => {
                same(control.dealt(FOE) + control.dealt(FOE_3), 0.0)?;
                [FOE, FOE_2, FOE_3]
                    .into_iter()
                    .try_for_each(|foe| close(real.dealt(foe), control.dealt(FOE_2)))
            }
            Clause::Hits(hits) => {
                same((real.hits_on(FOE_2).len(), control.hits_on(FOE_2).len()), (hits.into(), 1))?;
                close(real.hits_on(FOE_2)[0].into(), control.dealt(FOE_2) / f64::from(hits))
            }
            Clause::Pierce(share) => {
                let scaling = 1.5 * f64::from(self.used.power);
                multiplied((scaling / (1.0 - share.fraction()).sqrt() + 20.0) / (scaling + 20.0))
            }
            Clause::Lifesteal(share) => {
                let dealt: f64 = [FOE, FOE_2, FOE_3].into_iter().map(|foe| real.dealt(foe)).sum();
                close(real.healed(HERO) - control.healed(HERO), dealt * share.fraction())
            }
            Clause::Recoil(share) => {
                close((control.hp(HERO) - real.hp(HERO)).into(), f64::from(FULL) * share.fraction())
            }
            Clause::BonusIf { bonus, condition, consume } => {
                let bearer = if condition == Condition::SelfGuarded { HERO } else { FOE_2 };
                same(real.lost(bearer, Loss::Spent) - control.lost(bearer, Loss::Spent), consume.into())?;
                multiplied(bonus.factor())
            }
            Clause::BonusPer { bonus, count: Count::Hit, max } => (0..)
                .zip(real.hits_on(FOE_2))
                .zip(control.hits_on(FOE_2))
                .try_for_each(|((earlier, hit), plain)| {
                    close(hit.into(), f64::from(plain) * (bonus * earlier).min(max).factor())
                }),
            Clause::BonusPer { bonus, count, max } => {
                let counted = match count {
                    Count::SelfGuard => 1,
                    Count::Ally(types) => 1 + u32::from(self.scene.caster.0.types.overlaps(types)),
                    _ => 2,
                };
                multiplied((bonus * counted).min(max).factor())
            }
            Clause::Act(act) => {
                reached(self.used, act.who).into_iter().try_for_each(|seat| self.verb(&act.verb, seat))
            }
        }
    }

    fn verb(&self, verb: &Verb, seat: Seat) -> Verdict {
        let (real, control) = (&self.real, &self.control);
        let lost = |bearer, how| real.lost(bearer, how) - control.lost(bearer, how);
        let gained = |bearer| real.gained(bearer).len() - control.gained(bearer).len();
        let longer_by = |label: &str| {
            i32::from(real.rounds_left(seat, label)) - i32::from(control.rounds_left(seat, label))
        };
        match *verb {
            Verb::Buff(spec) | Verb::Debuff(_, spec) => {
                same(gained(seat), if spec.each_hit { self.used.shape().hits.into() } else { 1 })?;
                let mut statuses = real.gained(seat);
                statuses.retain(
                    |status| !matches!(*verb, Verb::Debuff(name, _) if status.key != StatusKey::Debuff(name)),
                );
                includes(&statuses, &spec.scaled(self.potency()))
            }
            Verb::Heal(share) => close(
                real.healed(seat) - control.healed(seat),
                f64::from(FULL) * share.fraction() * self.potency(),
            ),
            Verb::Cleanse(quota) => {
                same(lost(seat, Loss::Cleansed), STAGED_DEBUFFS.min(quota.limit().into()))
            }
            Verb::Purge { attack, .. } => {
                same((lost(seat, Loss::Cleansed), gained(seat)), (STAGED_DEBUFFS, 1))?;
                let expected = (attack * STAGED_DEBUFFS as u32).scaled(self.potency());
                same(
                    real.gained(seat).iter().any(|status| status.traits.percent(Trait::Attack) == expected),
                    true,
                )
            }
            Verb::Strip(quota) => same(lost(seat, Loss::Stripped), STAGED_BUFFS.min(quota.limit().into())),
            Verb::Steal => same((lost(seat, Loss::Stolen), gained(HERO)), (1, 1)),
            Verb::Copy => {
                same(real.chip(HERO, "Second"), control.chip(seat, "Second")).and(same(gained(HERO), 1))
            }
            Verb::Shorten(rounds) => same(longer_by("First"), -i32::from(rounds)),
            Verb::Transfer => {
                same((lost(HERO, Loss::Transferred), gained(seat)), (STAGED_DEBUFFS, STAGED_DEBUFFS))
            }
            Verb::Refresh => same(longer_by("Other"), 1),
            Verb::Extend(name, rounds) => same(longer_by(&name.to_string()), rounds.into()),
            Verb::Echo(_) => Err("an echo belongs in an ultimate".into()),
        }
    }

    fn synergy(&self, caster_is_kin: bool) -> Verdict {
        let (real, control) = (&self.real, &self.control);
        let synergy = self.used.synergy.as_ref().ok_or("no Synergy")?;
        let is_kin = |ally| ally == PET || (ally == HERO && caster_is_kin);
        let buffs = || {
            self.used
                .effect
                .acts()
                .filter_map(|act| Some((act.who, act.verb.status().filter(|_| !act.who.is_hostile())?)))
        };
        if let SynergyForm::Adds(_, spec) = synergy.form() {
            same(real.gained(FOE_2).len(), control.gained(FOE_2).len() + 1)?;
            return includes(&real.gained(FOE_2), &spec.scaled(self.potency()));
        }
        [HERO, PET, PET_2].into_iter().try_for_each(|ally| match synergy.form() {
            SynergyForm::Only => {
                let shut_out = buffs().filter(|&(who, _)| {
                    who != Who::User && !is_kin(ally) && reached(self.used, who).contains(&ally)
                });
                same(real.gained(ally).len(), control.gained(ally).len() - shut_out.count())
            }
            _ if !is_kin(ally) => {
                same((real.gained(ally), real.hp(ally)), (control.gained(ally), control.hp(ally)))
            }
            SynergyForm::Also(spec) => {
                same(real.gained(ally).len(), control.gained(ally).len() + 1)?;
                let (last, spec) = (real.gained(ally).pop().ok_or("no buff")?, spec.scaled(self.potency()));
                let is_strong = |kind| last.traits.get(kind).abs() >= spec.traits.get(kind).abs();
                same(spec.traits.kinds().all(is_strong) && last.left >= spec.duration, true)
            }
            SynergyForm::Heal(extra) if control.healed(ally) > 0.0 => close(
                real.healed(ally) - control.healed(ally),
                f64::from(FULL) * extra.fraction() * self.potency(),
            ),
            _ => buffs().filter(|&(who, _)| reached(self.used, who).contains(&ally)).try_for_each(
                |(_, spec)| includes(&real.gained(ally), &synergy.improve(*spec).scaled(self.potency())),
            ),
        })
    }
}
