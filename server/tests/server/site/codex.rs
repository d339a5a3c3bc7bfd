//! The public codex.

use std::collections::BTreeSet;

use super::{Browser, assert_page, assert_says, edit};
use crate::driver::{Options, Tower};

async fn reader(options: Options) -> Browser {
    Browser { tower: Tower::with(options).await, cookie: String::new() }
}

#[tokio::test]
async fn every_link_leads_to_a_page_and_every_picture_exists() {
    let reader = reader(Options::default()).await;
    let (mut seen, mut waiting) = (BTreeSet::from(["/codex".to_owned()]), vec!["/codex".to_owned()]);
    while let Some(path) = waiting.pop() {
        let page = reader.get(&path).await;
        assert_eq!(page.status, 200, "{path}");
        let named = page
            .text()
            .split(['"', '(', ')'])
            .filter(|part| part.starts_with("/codex") || part.starts_with("/art/"));
        for target in named.filter(|target| seen.insert((*target).to_owned())) {
            if target.starts_with("/codex") {
                waiting.push(target.to_owned());
            } else {
                let file = format!("{}/../public{target}", env!("CARGO_MANIFEST_DIR"));
                assert!(std::path::Path::new(&file).is_file(), "{path} shows {target}");
            }
        }
    }
    let codex = reader.tower.game().codex();
    let pages =
        |section: &str| seen.iter().filter(|path| path.starts_with(&format!("/codex/{section}/"))).count();
    assert_eq!(
        ["creatures", "floors", "types", "bosses", "classes", "items"].map(pages),
        [
            3 * codex.roster.lines().len(),
            120,
            27,
            codex.bosses.len(),
            codex.classes.len(),
            codex.catalog.bases().len()
        ]
    );
}

#[tokio::test]
async fn the_figures_follow_the_loaded_codex() {
    let mut options = Options::default();
    edit(&mut options.codex, "bosses.csv", "10", &[("HP", "43210")]);
    edit(&mut options.codex, "grading.csv", "Uncommon", &[("Chance", "0.8")]);
    edit(&mut options.codex, "rules.csv", "drop_scale", &[("Value", "2")]);
    edit(&mut options.codex, "drop_chances_by_floor.csv", "1", &[("Chance_C", "0.123")]);
    edit(&mut options.codex, "creatures.csv", "DFMC-001", &[("Description", "A <b>bold</b> piglet.")]);
    let reader = reader(options).await;

    assert_says(&reader.read("/codex/bosses/10").await, "43,210");
    assert_says(&reader.read("/codex/grading").await, "Uncommon 1.25");
    assert_says(&reader.read("/codex/drops").await, "1 24.6%");
    assert_says(&reader.read("/codex/floors/1").await, "24.6%");
    assert_says(&reader.read("/codex/creatures/bristle").await, "A <b>bold</b> piglet.");
}

#[tokio::test]
async fn creatures_are_filtered_and_sorted() {
    let reader = reader(Options::default()).await;
    let codex = reader.tower.game().codex();
    let page = reader.read("/codex/creatures?type=avian&stage=2&sort=-speed").await;
    let listed = page.split(' ').filter_map(|word| codex.roster.form(word.parse().ok()?));

    let forms = codex.roster.lines().iter().map(|line| &line.forms[1]);
    let mut expected: Vec<_> =
        forms.filter(|form| form.types().contains(engine::units::Type::Avian)).collect();
    expected.sort_by_key(|form| std::cmp::Reverse(form.speed));
    assert!(expected.first().unwrap().speed > expected.last().unwrap().speed);
    assert_eq!(
        listed.map(|form| form.id).collect::<Vec<_>>(),
        expected.iter().map(|form| form.id).collect::<Vec<_>>()
    );
}

#[tokio::test]
async fn what_the_codex_lacks_is_not_found() {
    let reader = reader(Options::default()).await;
    for path in [
        "creatures/DFMC-999",
        "floors/0",
        "floors/x",
        "bosses/11",
        "types/x",
        "classes/x",
        "items/ITM-1",
        "a/b",
    ] {
        assert_page(&reader.get(&format!("/codex/{path}")).await, 404, "There is no such");
    }
    assert_says(&reader.read("/codex/creatures?q=%00%FF&sort=-&zone=999").await, "0 creatures");
}

#[tokio::test]
async fn a_slot_is_named_in_words() {
    let reader = reader(Options::default()).await;
    assert_says(&reader.read("/codex/items/ITM-0436").await, "Slot Main hand");
    let list = reader.read("/codex/items?slot=OffHand").await;
    assert!(list.contains("Weapon Off hand") && !list.contains("OffHand"), "{list}");
}

#[tokio::test]
async fn every_page_credits_the_glyphs() {
    let reader = reader(Options::default()).await;
    for path in ["/codex", "/codex/creatures/DFMC-001", "/help", "/credits"] {
        assert_says(&reader.read(path).await, "game-icons.net , under CC BY 3.0");
    }
    assert!(reader.get("/credits").await.text().contains("/licences.txt"));
}
