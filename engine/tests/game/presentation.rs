//! The tables behind move effects, weather and sound.

use std::collections::BTreeSet;
use std::path::Path;

use engine::codex::{Codex, Flourish, LONGEST_CRY_MS, MoveSound, Tone, Visual};
use engine::units::{Floor, Vfx};

use crate::support::Tables;

fn end(cry: &[Tone]) -> u16 {
    cry.iter().map(|tone| tone.start + tone.length.unwrap()).max().unwrap()
}

/// What an ear can tell apart: the throat's wave, its pitches in semitones and its rhythm in 50 ms.
fn as_heard(cry: &[Tone]) -> String {
    let semitones = |hz: f64| (12.0 * hz.log2()).round();
    let throat = cry.iter().step_by(3);
    format!(
        "{:?}",
        throat.map(|tone| (tone.wave, tone.start / 50, tone.hz.map(semitones))).collect::<Vec<_>>()
    )
}

#[test]
fn every_form_has_a_short_audible_cry_of_its_own() {
    let codex = Tables::shipped().load();
    let mut heard = BTreeSet::new();
    for form in codex.roster.lines().iter().flat_map(|line| &line.forms) {
        let cry = codex.cry(form);
        assert!((400..=LONGEST_CRY_MS).contains(&end(&cry)), "{} cries for {} ms", form.name, end(&cry));
        assert!(cry[0].gain > 0.1 && (30.0..8000.0).contains(&cry[0].hz[1]), "{}: {:?}", form.name, cry[0]);
        assert!(heard.insert(as_heard(&cry)), "{} sounds like another", form.name);
    }
    assert_eq!(heard.len(), 312);
    assert!(codex.bosses.iter().all(|boss| end(&codex.boss_cry(&boss.row)) <= LONGEST_CRY_MS));
}

#[test]
fn a_line_grows_deeper_and_longer_as_it_advances() {
    let codex = Tables::shipped().load();
    for line in codex.roster.lines() {
        for pair in line.forms.each_ref().map(|form| codex.cry(form)).windows(2) {
            assert!(pair[1][0].hz[0] < pair[0][0].hz[0] && end(&pair[1]) > end(&pair[0]), "{}", line.name());
        }
    }
}

#[test]
fn the_twenty_archetypes_use_all_fourteen_sounds() {
    let codex = Tables::shipped().load();
    let used: BTreeSet<_> = Vfx::ALL.iter().map(|&vfx| codex.archetype(vfx).sound).collect();
    assert_eq!((Vfx::COUNT, used.len(), MoveSound::COUNT), (20, 14, 14));
}

#[test]
fn every_archetype_has_its_own_emblem_and_escalates_by_version() {
    let codex = Tables::shipped().load();
    let mut emblems = BTreeSet::new();
    for vfx in Vfx::ALL {
        let layers = || codex.layers(Visual::Move(vfx));
        assert!(emblems.insert(layers().next().unwrap().sprite.clone()), "{vfx} borrows its emblem");
        let [first, second, third] =
            [0, 1, 2].map(|version| layers().filter(|layer| layer.counts[version] > 0).count());
        assert!(first < second && second < third, "{vfx} shows {first}, {second} and {third} layers");
    }
}

#[test]
fn every_sprite_is_drawn_and_every_floor_has_weather() {
    let codex = Tables::shipped().load();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../public/art/effects");
    let visuals = Vfx::ALL.map(Visual::Move).into_iter().chain(Flourish::ALL.map(Visual::Flourish));
    for layer in visuals.flat_map(|visual| codex.layers(visual)) {
        assert!(folder.join(format!("{}.svg", layer.sprite)).is_file(), "{} is missing", layer.sprite);
    }
    assert!(Floor::all().all(|floor| codex.weather(floor).is_some()));
}

#[test]
fn a_missing_or_senseless_effect_or_sound_is_a_fault() {
    let without = |file, key: &str| Tables::shipped().edit(file, |rows| rows.retain(|row| row[0] != key));
    let with = |file, key, column, value| Tables::shipped().set(file, key, column, value);
    for (tables, expected) in [
        (without("effects.csv", "frost"), "effects.csv: there is no row for frost"),
        (without("sounds.csv", "zone-4"), "sounds.csv: there is no row for zone-4"),
        (with("effects.csv", "hex", "Sprite", "../key"), "only small letters and hyphens"),
        (with("effects.csv", "hex", "Tint", "purple"), "a colour such as"),
        (with("sounds.csv", "press", "Hz_2", "0"), "column Hz_2: expected 20 to 16000"),
        (with("sounds.csv", "press", "Length_Ms", ""), "every other sound has one"),
        (with("voices.csv", "Beast", "Syllables", "255"), "expected 1 to 6"),
    ] {
        let faults = Codex::load(&tables.0).err().unwrap().to_string();
        assert!(faults.contains(expected), "{faults}");
    }
}
