//! The tables behind move effects, weather and sound.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use engine::codex::{Archetype, Codex, Flourish, LONGEST_CRY_MS, MoveSound, Music, Presentation, Tone};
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

fn shipped() -> (Arc<Codex>, Presentation) {
    (Tables::shipped().load(), Presentation::load(&Tables::shipped().0).unwrap())
}

fn archetypes<'a>(codex: &'a Codex, presentation: &'a Presentation) -> impl Iterator<Item = &'a Archetype> {
    Vfx::ALL.map(|vfx| codex.archetype(vfx)).into_iter().chain(presentation.archetypes())
}

#[test]
fn a_lines_moves_look_unlike_each_other_and_escalate_by_version() {
    let (codex, presentation) = shipped();
    for line in codex.roster.lines() {
        let looks = line.kit.each_ref().map(|known| presentation.look(&codex, &known.versions[0]).archetype);
        assert_eq!(looks.iter().map(|look| &look.name).collect::<BTreeSet<_>>().len(), 4, "{}", line.name());
        for Archetype { name, layers, .. } in looks {
            let [first, second, third] =
                [0, 1, 2].map(|version| layers.iter().filter(|layer| layer.counts[version] > 0).count());
            assert!(first < second && second < third, "{name} shows {first}, {second} and {third} layers");
        }
    }
}

#[test]
fn every_ultimate_and_signature_has_an_effect_that_nothing_else_has() {
    let (codex, presentation) = shipped();
    let name = |shown| &presentation.look(&codex, shown).archetype.name;
    let moves = codex.roster.lines().iter().flat_map(|line| &line.kit);
    let mut taken: BTreeSet<_> = moves.map(|known| name(&known.versions[0])).collect();
    for ultimate in codex.classes.iter().flat_map(|class| &class.ultimates) {
        assert!(taken.insert(name(&ultimate.action)), "{}", ultimate.action.name);
    }
    for boss in codex.bosses.iter().filter(|boss| boss.row.signature.is_some()) {
        assert!(taken.insert(&presentation.signature_look(&codex, boss.row.floor).unwrap().archetype.name));
    }
    let emblems: Vec<_> =
        archetypes(&codex, &presentation).map(|archetype| &archetype.layers[0].sprite).collect();
    assert_eq!(emblems.iter().collect::<BTreeSet<_>>().len(), emblems.len(), "an emblem is borrowed");
}

#[test]
fn a_move_takes_its_lines_glow_unless_it_has_a_colour_of_its_own() {
    let colour = |own| {
        let tables = Tables::shipped()
            .set("figures.csv", "THORNBACK", "Palette", "#000000 #ffffff #123456")
            .set("moves.csv", "M-THORNBACK-1", "Colour", own);
        let (codex, presentation) = (tables.load(), Presentation::load(&tables.0).unwrap());
        presentation.look(&codex, &codex.roster.lines()[0].kit[0].versions[2]).colour.to_string()
    };
    assert_eq!([colour(""), colour("#abcdef")], ["#123456", "#abcdef"]);
}

#[test]
fn every_sprite_is_drawn_and_every_floor_has_weather() {
    let (codex, presentation) = shipped();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../public/art/effects");
    let layers = archetypes(&codex, &presentation).flat_map(|archetype| &archetype.layers);
    for layer in layers.chain(Flourish::ALL.into_iter().flat_map(|flourish| codex.flourish(flourish))) {
        assert!(folder.join(format!("{}.svg", layer.sprite)).is_file(), "{} is missing", layer.sprite);
    }
    assert!(Floor::all().all(|floor| codex.weather(floor).is_some()));
}

#[test]
fn every_boss_speaks_and_every_place_has_a_theme_of_melody_and_harmony() {
    let (codex, presentation) = shipped();
    for floor in codex.bosses.iter().map(|boss| boss.row.floor) {
        assert!(presentation.speech(floor).and(presentation.last_words(floor)).is_some(), "{floor}");
    }
    let zones = codex.floors.zones().iter().map(|zone| Music::Zone(zone.number));
    for track in zones.chain([Music::Title, Music::Battle, Music::Boss, Music::Victory]) {
        let parts = &presentation.score(track).unwrap().parts;
        assert!(parts[0].notes.iter().map(|note| note.pitch).collect::<BTreeSet<_>>().len() >= 7, "{track}");
        let has_chords =
            |notes: &[engine::codex::Note]| notes.windows(2).any(|pair| pair[0].start == pair[1].start);
        assert!(parts.iter().any(|part| has_chords(&part.notes)), "{track}");
    }
}

#[test]
fn the_first_download_leaves_the_presentation_out() {
    let sources = Tables::shipped().0;
    assert!(Presentation::from_extract(&sources.extract().unwrap()).is_err());
    let later = Presentation::from_extract(&sources.presentation_extract().unwrap()).unwrap();
    assert_eq!(format!("{later:?}"), format!("{:?}", shipped().1));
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
        (
            with("moves.csv", "M-THORNBACK-1", "Visual", "confetti"),
            "column Visual: neither archetypes.csv nor",
        ),
        (with("notes.csv", "boss", "Notes", "C4:3"), "a bar of 4 beats, not 3"),
        (with("notes.csv", "boss", "Notes", "C4:4 | C4 | C4"), "its 3 bars do not go evenly"),
        (with("notes.csv", "boss", "Instrument", "kazoo"), "no such instrument"),
        (with("themes.csv", "boss", "Tempo", "0"), "a loop lasts 4 to 64 seconds"),
        (with("instruments.csv", "harp", "Attack_Ms", "0"), "expected 1 to 4000"),
        (with("voices.csv", "Beast", "Syllables", "255"), "expected 1 to 6"),
    ] {
        let faults = Codex::load(&tables.0).err().unwrap().to_string();
        assert!(faults.contains(expected), "{faults}");
    }
}
