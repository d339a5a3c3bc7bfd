//! `herumon sim` and `herumon demo`, whose output other programs read.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::cli::{edit, fails, succeeds, with_codex};

fn json(folder: &TempDir, arguments: &str) -> Value {
    serde_json::from_str(&succeeds(folder.path(), arguments)).unwrap()
}

#[test]
fn a_climb_accounts_for_every_battle_floor_by_floor() {
    let folder = TempDir::new().unwrap();
    let climb = json(&folder, "sim climb --class archer --seed 3 --to-floor 6 --json");
    let floors = climb["floors"].as_array().unwrap();
    let column = |name: &'static str| floors.iter().map(move |floor| floor[name].as_u64().unwrap());
    assert_eq!(climb["reached"], 6);
    assert!(column("floor").eq(1..=5));
    assert_eq!(climb["battles"], column("battles").sum::<u64>());
    assert!(column("wins").chain(column("median_rounds")).all(|figure| figure > 0));
    fails(folder.path(), "sim climb --class bard", "there is no class \"bard\"; choose from warrior");
}

#[test]
fn the_bench_repeats_its_checksum_for_the_same_battles_alone() {
    let folder = TempDir::new().unwrap();
    let [first, again, longer] =
        [50, 50, 51].map(|battles| json(&folder, &format!("sim bench --battles {battles} --json")));
    assert_eq!(first["checksum"], again["checksum"]);
    assert_ne!(first["checksum"], longer["checksum"]);
    let random = json(&folder, "sim bench --battles 50 --pickers random --json");
    assert_ne!(first["checksum"], random["checksum"]);
    for figures in [first, random] {
        let [battles, rounds, actions] =
            ["battles_per_s", "rounds_per_s", "actions_per_s"].map(|rate| figures[rate].as_u64().unwrap());
        assert!(battles < rounds && (2 * rounds..7 * rounds).contains(&actions), "{figures}");
    }
}

#[test]
fn a_study_of_a_trivial_tower_says_which_bands_it_misses_and_draws_its_charts() {
    let folder = with_codex();
    edit(&folder, "rules.csv", "hero_stat_floor,188", "hero_stat_floor,50000000");
    let floors = folder.path().join("codex/floors.csv");
    let text = fs::read_to_string(&floors).unwrap();
    let (mut reader, mut writer) =
        (csv::Reader::from_reader(text.as_bytes()), csv::Writer::from_path(floors).unwrap());
    let header = reader.headers().unwrap().clone();
    writer.write_record(&header).unwrap();
    for row in reader.records().map(Result::unwrap) {
        let cells =
            header.iter().zip(&row).map(|(name, cell)| if name == "Wins_To_Clear" { "1" } else { cell });
        writer.write_record(cells).unwrap();
    }
    writer.flush().unwrap();
    edit(&folder, "rules.csv", "hero_hp_factor,1.5", "hero_hp_factor,1000");
    edit(&folder, "rules.csv", "apex_key_kills,1440", "apex_key_kills,1");

    let study = json(&folder, "sim balance --codex codex --seeds 1 --fights 3 --out report --json");
    let met = |words: &str| {
        let mut bands = study["bands"].as_array().unwrap().iter();
        bands.find(|check| check["band"].as_str().unwrap().contains(words)).unwrap()["met"].as_bool().unwrap()
    };
    assert!(met("reaches floor 120") && !met("at the first attempt"), "{study}");

    let report = folder.path().join("report");
    let page = fs::read_to_string(report.join("README.md")).unwrap();
    let charts: Vec<_> = page.split("](").skip(1).filter_map(|rest| rest.split(')').next()).collect();
    assert!(page.contains("**Missed** floor 10: 100.0%") && charts.len() == 6, "{page}");
    for chart in charts {
        assert!(fs::read_to_string(report.join(chart)).unwrap().contains(r#"side" d="M"#), "{chart}");
    }
}

#[test]
fn a_demo_ends_with_its_sign_in_url() {
    let said = succeeds(TempDir::new().unwrap().path(), "demo --floor 3 --port 4321");
    assert!(said.contains("stands on floor 3"), "{said}");
    assert!(said.lines().last().unwrap().starts_with("http://127.0.0.1:4321/"), "{said}");
}

#[test]
fn thought_pays_in_the_trial_and_a_folder_without_the_newer_tables_plays_the_built_in_ones() {
    let folder = with_codex();
    for file in [engine::codex::RUN_FILES, engine::codex::PRESENTATION_FILES].concat() {
        fs::remove_file(folder.path().join("codex").join(file)).unwrap();
    }
    let rates = json(&folder, "sim trial --first-day 500 --days 6 --json --codex codex");
    assert_eq!(rates, json(&folder, "sim trial --first-day 500 --days 6 --json"));
    let [random, autoplay, planner] =
        ["random", "autoplay", "planner"].map(|player| rates[player].as_f64().unwrap());
    assert!(random <= autoplay && autoplay < planner, "{rates}");
}
