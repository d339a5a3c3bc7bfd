//! The shipped codex holds the design's figures. The loader asks for none of them, since an
//! operator's tables may differ.

use std::collections::BTreeSet;

use engine::codex::KitMove;
use engine::effect::{Trait, Verb};
use engine::pvp::arena_hp_factor;
use engine::units::{Rarity, Stage};

use crate::support::CODEX;

fn kit_moves() -> impl Iterator<Item = &'static KitMove> {
    CODEX.roster.lines().iter().flat_map(|line| &line.kit)
}

fn powers(slot: &KitMove) -> [u16; 3] {
    slot.versions.each_ref().map(|version| version.power)
}

#[test]
fn wild_hp_follows_its_four_bands() {
    for row in CODEX.floors.rows().iter().filter(|row| !row.is_boss) {
        let designed = match row.floor.get() {
            ..50 => 0.6,
            50..90 => 0.7,
            90..110 => 1.0,
            _ => 1.2,
        };
        assert_eq!(CODEX.floors.wild_band(row.floor).hp_factor, designed, "floor {}", row.floor);
    }
}

#[test]
fn tower_bosses_have_their_hp_budget_and_no_boss_has_a_factor() {
    for row in CODEX.bosses.iter().map(|boss| &boss.row) {
        assert_eq!(
            [row.attack_factor, row.defense_factor, row.active_hp_factor],
            [1.0; 3],
            "floor {}",
            row.floor
        );
        if !CODEX.is_apex(row.floor) {
            assert_eq!(f64::from(row.hp), (5.0 * row.floor.as_f64() + 150.0) * 7.5, "floor {}", row.floor);
        }
    }
}

#[test]
fn a_bosss_actives_are_two_sr_lines_that_spawn_in_its_zone_at_the_stage_of_their_level() {
    for row in CODEX.bosses.iter().map(|boss| &boss.row) {
        let zone = CODEX.floors.row(row.floor).zone;
        let floors = CODEX.floors.rows().iter().filter(|floor| floor.zone == zone && !floor.is_boss);
        let natives: BTreeSet<_> = floors
            .flat_map(|floor| &CODEX.odds(floor.floor).wild_forms[Rarity::Sr])
            .map(|form| form.line)
            .collect();
        assert_ne!(row.actives[0].line, row.actives[1].line, "floor {}", row.floor);
        for active in row.actives {
            assert!(natives.contains(&active.line), "{active} on floor {}", row.floor);
            assert_eq!(CODEX.roster.line(active.line).unwrap().form_at(row.active_level).id, active);
        }
    }
}

#[test]
fn a_bosss_kit_applies_every_status_that_it_looks_for() {
    for boss in &CODEX.bosses {
        let applied: Vec<_> = boss.moves.iter().flat_map(|known| known.status_names_applied()).collect();
        for name in boss.moves.iter().flat_map(|known| known.status_names_needed()) {
            assert!(applied.contains(&name), "{name} on floor {}", boss.row.floor);
        }
    }
}

#[test]
fn no_card_promises_to_take_away_the_whole_of_anything() {
    let lines = CODEX.roster.lines().iter();
    let wild = lines.flat_map(|line| line.kit.iter().map(|slot| (&slot.versions[2], line.forms[2].utility)));
    let bosses =
        CODEX.bosses.iter().flat_map(|boss| boss.moves.iter().map(|known| (known, boss.row.utility)));
    for (known, utility) in wild.chain(bosses) {
        for act in known.effect.acts() {
            let (Verb::Buff(spec) | Verb::Debuff(_, spec)) = act.verb else { continue };
            let traits = spec.scaled(CODEX.physics.potency(utility)).traits;
            let cuts = [Trait::Attack, Trait::Defense, Trait::Taken, Trait::Healing, Trait::NextAttack];
            let deepest = cuts.map(|kind| -traits.percent(kind).fraction()).into_iter().fold(0.0, f64::max);
            assert!(
                deepest.max(traits.percent(Trait::Shield).fraction()) < 1.0,
                "{} at Utility {utility}",
                known.id
            );
        }
    }
}

#[test]
fn the_eighteen_ultimates_are_as_designed() {
    let designed = [
        ("Hold the Line", 0, "self: taunt for 1 sticky"),
        ("Iron Bulwark", 0, "self: taunt for 1 sticky; self: defense +10% for battle sticky"),
        ("Martyr's Aegis", 0, "self: taunt mend 5% for 1 sticky; self: defense +10% for battle sticky"),
        ("Shardburst", 75, "area"),
        ("Stonefall", 100, "area"),
        ("Cataclysm", 125, "area"),
        ("Sure Shot", 180, ""),
        ("Deadeye", 240, ""),
        ("Godpiercer", 300, ""),
        ("Blood Price", 0, "self: counter 50 fury 4% fury-cap 40% for 1 sticky"),
        ("Tyrant's Toll", 0, "self: counter 65 fury 5% fury-cap 50% for 1 sticky"),
        ("Wrath of the Pit", 0, "self: counter 80 fury 6% fury-cap 60% for 1 sticky"),
        ("Slip Away", 120, "self: vanish for 1 sticky"),
        ("Shadowmeld", 180, "self: vanish for 2 sticky"),
        ("Vanish", 240, "self: vanish for 3 sticky"),
        ("Recitation", 0, "team echo 40%"),
        ("Grand Thesis", 0, "team echo 50%"),
        ("Revelation", 0, "team echo 60%"),
    ];
    let shipped: Vec<_> = CODEX.classes.iter().flat_map(|class| &class.ultimates).collect();
    assert_eq!(shipped.len(), designed.len());
    for (ultimate, (name, power, effect)) in shipped.into_iter().zip(designed) {
        let action = &ultimate.action;
        assert_eq!((action.name.as_str(), action.power, ultimate.level.get()), (name, power, 10));
        assert_eq!(action.effect, effect.parse().unwrap(), "{name}");
    }
}

#[test]
fn a_single_target_move_is_in_a_power_band_and_has_that_bands_cooldown() {
    for slot in kit_moves().filter(|slot| !slot.versions[2].shape().area) {
        let mastered = &slot.versions[2];
        let cooldowns = match powers(slot) {
            [0, 0, 0] => 1..=4,
            [30, 40, 50] => 0..=0,
            [50, 65, 80] => 0..=1,
            [70, 95, 120] => 2..=2,
            [95, 130, 160] => 3..=4,
            other => panic!("{} has Power {other:?}", mastered.id),
        };
        assert!(cooldowns.contains(&mastered.cooldown), "{}", mastered.id);
    }
}

#[test]
fn the_named_area_moves_have_their_power() {
    let designed = [
        ("Onslaught", 100),
        ("Stranglehold", 100),
        ("Pyroclasm", 100),
        ("Sunspot Strike", 100),
        ("Sand Scour", 50),
    ];
    for (name, power) in designed {
        let mastered = kit_moves().map(|slot| &slot.versions[2]).find(|known| known.name == name).unwrap();
        assert_eq!((mastered.power, mastered.shape().area), (power, true), "{name}");
    }
}

#[test]
fn moves_are_learned_cheapest_cooldown_first_and_ties_by_slot() {
    for line in CODEX.roster.lines() {
        let mut kit: Vec<_> = line.kit.iter().collect();
        kit.sort_by_key(|slot| slot.versions[0].cooldown);
        assert!(kit.is_sorted_by(|one, next| one.levels[0] < next.levels[0]), "{}", line.name());
    }
}

#[test]
fn some_line_gains_something_at_every_level_from_2_to_90_and_none_later() {
    let eventful: BTreeSet<_> = kit_moves().flat_map(|slot| slot.levels).map(|level| level.get()).collect();
    assert!(eventful.into_iter().eq(1..=90));
}

#[test]
fn each_version_lands_in_its_forms_levels_and_each_advancement_brings_one_at_once() {
    for line in CODEX.roster.lines() {
        for version in Stage::all().skip(1) {
            let advancement = line.forms[version.index() - 1].advances_at;
            let levels = line.kit.each_ref().map(|slot| slot.levels[version.index()]);
            assert_eq!(levels.into_iter().min(), advancement, "{}", line.name());
            let next = line.forms[version.index()].advances_at;
            assert!(next.is_none_or(|next| levels.iter().all(|&level| level <= next)), "{}", line.name());
        }
    }
}

#[test]
fn the_classes_arena_hp_factors_average_one_and_a_half() {
    let sum: f64 = CODEX.classes.iter().map(|class| arena_hp_factor(&CODEX, class)).sum();
    assert!((sum / CODEX.classes.len() as f64 - 1.5).abs() < 1e-9, "{sum}");
}
