//! What a change of codex is said to take from an account.

use engine::account::{GearSlot, Kind};
use engine::losses::{Loss, losses};
use engine::units::{Grade, Level};

use crate::support::{CODEX, Player, Tables};

/// At level 30, with a Rare sword.
fn veteran() -> Player {
    let (mut player, xp) = (Player::new(&CODEX), CODEX.xp(Level::clamped(30)).cumulative);
    player.skip_to(9);
    player.arrange(|account| {
        account.hero.xp = xp.into();
        account.hero.classes.values_mut().for_each(|soul| soul.xp = xp);
        for thing in account.things.values_mut() {
            match &mut thing.kind {
                Kind::Creature(creature) => creature.xp = xp,
                Kind::Item(item) => item.grade = Grade::Rare,
                _ => {}
            }
        }
    });
    player
}

fn lost(player: &Player, tables: Tables) -> Vec<Loss> {
    losses(Some(&CODEX), &tables.load(), player.account()).into_keys().collect()
}

fn with_xp_scale(scale: &str) -> Tables {
    let mut tables = Tables::shipped().rule("xp_scale", scale);
    for (file, text) in engine::codex::derive::tables(&tables.0).unwrap() {
        tables.0.insert(file, &text);
    }
    tables
}

#[test]
fn dearer_levels_take_levels_and_moves_and_cheaper_ones_nothing() {
    let player = veteran();
    let levels = [Loss::AccountLevels, Loss::ClassLevels, Loss::CreatureLevels, Loss::Moves];
    assert_eq!(lost(&player, with_xp_scale("200")), levels);
    assert_eq!(lost(&player, with_xp_scale("5")), []);
}

#[test]
fn gear_sockets_and_systems_are_each_told() {
    let player = veteran();
    let sword = player.account().worn(GearSlot::MainHand).unwrap().1.base.to_string();
    for (tables, loss) in [
        (Tables::shipped().set("items.csv", &sword, "Level_Req", "31"), Loss::Gear),
        (Tables::shipped().set("grades.csv", "Rare", "Scroll_Slots", "0"), Loss::Sockets),
        (Tables::shipped().set("unlocks.csv", "autoplay", "Floor", "11"), Loss::Systems),
    ] {
        assert_eq!(lost(&player, tables), [loss]);
    }
}
