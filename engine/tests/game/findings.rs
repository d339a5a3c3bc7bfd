//! Autoplay's report, against the account that the same battles leave.

use engine::account::{Kind, Knowledge};
use engine::autoplay::Findings;
use engine::door::Want;
use engine::tower::Earner;
use engine::units::Level;

use crate::support::{Player, Tables, floor};

#[test]
fn the_findings_tell_what_the_account_has_gained_and_lost() {
    let tables = Tables::shipped()
        .pushover()
        .rule("drop_scale", "1000")
        .rule("inventory_slots", "12")
        .rule("held_limit", "40");
    let tables = ["C", "UC", "R", "SR", "SSR"].into_iter().fold(tables, |tables, rarity| {
        tables.set("key_drop_rates.csv", "*", &format!("Chance_{rarity}"), "0.3")
    });
    let mut player = Player::new(&tables.load());
    let mut findings = Findings::begin(player.account(), player.now);
    assert_eq!(findings.news(), 0);
    let known = player.account().collection.len();

    let (wanted, mut announced) = (player.spawns()[0].form, 0);
    for battle in 0..6 {
        player.engage();
        if battle == 0 {
            player.must(Want { form: wanted, wanted: true });
        }
        let conclusion = player.finish_battle();
        announced += findings.count(&player.codex, player.account(), &conclusion).len();
    }
    let account = player.account();
    let eggs_of = |line| {
        account
            .things
            .values()
            .filter(|thing| matches!(thing.kind, Kind::Egg(egg) if egg.hatches.line == line))
            .count()
    };
    assert_eq!((findings.battles, findings.wins, &findings.floors_cleared), (6, 6, &[floor(1)].into()));
    assert!(announced > 0 && announced == eggs_of(wanted.line));
    for (form, &count) in &findings.eggs {
        assert_eq!(count as usize, eggs_of(form.line));
        assert!(account.wants(form.line) || account.knowledge(*form) < Knowledge::Acquired);
    }
    assert_eq!(findings.new_lines.len(), account.collection.len() - known);
    assert_eq!(findings.keys[&floor(10)], account.key_count(floor(10)));
    assert!(findings.dismantled.count() > 0);
    assert_eq!(
        findings.dismantled.count(),
        account.bags.overflow.values().map(|overflow| overflow.count()).sum::<u64>()
    );
    assert!(!findings.upgrades.is_empty());
    let class = (Earner::Class(account.hero.class), [Level::MIN, player.codex.level(account.hero.soul().xp)]);
    assert!(findings.levels.contains(&class), "{findings:?}");
}

#[test]
fn a_line_that_was_met_by_hand_during_a_pause_is_no_news() {
    let mut player = Player::new(&Tables::shipped().pushover().load());
    let mut findings = Findings::begin(player.account(), player.now);
    let known = player.account().collection.len();
    player.engage();
    let conclusion = player.finish_battle();
    assert!(player.account().collection.len() > known);
    findings.resume(player.account());
    findings.count(&player.codex, player.account(), &conclusion);
    assert_eq!(findings.new_lines, [].into());
}
