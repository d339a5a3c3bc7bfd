//! What autoplay does between battles.

use Doing::{Challenging, Defeated, Roaming};
use engine::account::{Keys, Kind, OnDeath, OutOfKeys, Play, Spot};
use engine::autoplay::{Run, Step, Tally};
use engine::codex::Bag;
use engine::conclusion::Conclusion;
use engine::dice::{Dice, Seed};
use engine::door::{Challenge, Configure, Forfeit, Look, Travel};
use engine::tower::Defeat;
use engine::units::Time;

use crate::support::{Player, Tables, floor};

#[derive(Clone, Copy, PartialEq)]
enum Doing {
    Roaming,
    Defeated,
    Challenging,
}

fn spot(number: i64) -> Spot {
    number.try_into().unwrap()
}

fn standing_on(number: i64) -> Player {
    let mut player = Player::new(&Tables::shipped().pushover().rule("key_scale", "0").load());
    if number > 1 {
        player.skip_to(number);
    }
    player
}

fn with_keys(count: u32) -> Player {
    let mut player = standing_on(10);
    player.stock(Kind::Keys(Keys { boss: floor(10), count }));
    player
}

impl Player {
    fn step(&self, doing: Doing) -> Step {
        let mut run = Run::default();
        run.autochallenge = doing == Challenging;
        if doing == Defeated {
            let defeat = Defeat { broken_streak: 0, spent_key: None, lost_depth: 0 };
            run.note(&Conclusion::Defeat(defeat), self.account().climb.spot);
        }
        run.next_step(self.situation(), &mut Dice::new(Seed(1)))
    }

    fn hunts(&self, doing: Doing) -> bool {
        matches!(self.step(doing), Step::Hunt(id) if self.spawns().iter().any(|spawn| spawn.id == id))
    }

    fn prefer(&mut self, edit: impl FnOnce(&mut Play)) {
        let mut settings = self.account().settings;
        edit(&mut settings.play);
        self.must(Configure { settings });
    }

    fn beat_the_boss(&mut self) {
        self.must(Challenge {});
        self.finish_with_a_win();
    }

    fn empty_the_floor(&mut self) {
        while !self.spawns().is_empty() {
            self.win();
        }
    }
}

#[test]
fn it_hunts_until_the_streak_is_met_and_then_advances_if_asked_to() {
    let mut player = standing_on(6);
    assert!(player.hunts(Roaming));
    player.win();
    assert_eq!(player.step(Roaming), Step::Advance(spot(7)));
    player.prefer(|play| play.auto_advance = false);
    assert!(player.hunts(Roaming));
}

#[test]
fn a_floor_cleared_long_ago_is_won_again_before_it_is_left() {
    let mut player = standing_on(8);
    player.must(Travel { floor: spot(3) });
    assert!(player.hunts(Roaming));
    player.win();
    assert_eq!(player.step(Roaming), Step::Advance(spot(4)));
}

#[test]
fn it_farms_below_an_unbeaten_boss_and_passes_a_beaten_one() {
    for (below, above) in [(9, 11), (119, 121)] {
        let mut player = standing_on(below);
        player.win();
        assert!(player.hunts(Roaming));
        player.arrange(|account| account.climb.open = spot(above));
        assert_eq!(player.step(Roaming), Step::Advance(spot(above)));
    }
}

#[test]
fn an_empty_floor_is_waited_out() {
    let mut player = standing_on(9);
    player.empty_the_floor();
    assert_eq!(player.step(Roaming), Step::AwaitSpawn(player.now.plus_millis(60_000)));
    player.wait(60);
    assert_eq!(player.step(Roaming), Step::Look);
    player.must(Look {});
    assert!(player.hunts(Roaming));
}

#[test]
fn an_empty_floor_is_left_without_a_streak_if_the_way_up_is_open() {
    let mut player = standing_on(6);
    player.empty_the_floor();
    player.arrange(|account| account.climb.floor_streak = 0);
    assert_eq!(player.step(Roaming), Step::Advance(spot(7)));
}

#[test]
fn a_defeat_leads_down_past_any_den() {
    for (from, to) in [(7, 6), (11, 9), (103, 101), (121, 119)] {
        assert_eq!(standing_on(from).step(Defeated), Step::Retreat(spot(to)));
    }
}

#[test]
fn a_defeat_leads_nowhere_on_the_first_floor_in_a_den_or_when_told_to_stay() {
    assert!(standing_on(1).hunts(Defeated));
    assert_eq!(with_keys(1).step(Defeated), Step::AwaitPlayer);
    let mut player = standing_on(7);
    player.prefer(|play| play.on_death = OnDeath::Stay);
    assert!(player.hunts(Defeated));
}

#[test]
fn with_no_key_to_an_unbeaten_boss_it_goes_down_to_find_one() {
    assert_eq!(standing_on(10).step(Roaming), Step::EndChallenge(Some(spot(9))));
}

#[test]
fn a_full_bag_stops_it_only_when_asked_to() {
    for bag in Bag::ALL {
        let mut player = with_keys(1);
        player.prefer(|play| play.stop_when_full = true);
        assert_eq!(player.step(Challenging), Step::Challenge);
        let used = player.account().used_slots(bag) as u16;
        player.arrange(|account| match bag {
            Bag::Inventory => account.bags.inventory_slots = used,
            Bag::Souls => account.bags.soul_slots = used,
        });
        assert_eq!(player.step(Challenging), Step::Stop(bag));
        player.must(Travel { floor: spot(9) });
        assert_eq!(player.step(Roaming), Step::Stop(bag));
        player.prefer(|play| play.stop_when_full = false);
        assert!(player.hunts(Roaming));
    }
}

#[test]
fn autoplay_alone_spends_no_key_and_leaves_a_beaten_boss_when_none_is_left() {
    let mut player = with_keys(2);
    for _ in 0..2 {
        assert_eq!(player.step(Roaming), Step::AwaitPlayer);
        player.beat_the_boss();
        player.wait(10);
    }
    assert_eq!(player.step(Roaming), Step::Advance(spot(11)));
    player.prefer(|play| play.auto_advance = false);
    assert_eq!(player.step(Roaming), Step::EndChallenge(Some(spot(9))));
    player.prefer(|play| play.out_of_keys = OutOfKeys::Stay);
    assert_eq!(player.step(Roaming), Step::AwaitPlayer);
}

#[test]
fn autochallenge_spends_every_key_and_then_goes_where_it_is_told() {
    let mut player = with_keys(2);
    player.beat_the_boss();
    assert_eq!(player.step(Challenging), Step::AwaitBoss);
    player.wait(10);
    assert_eq!(player.step(Challenging), Step::Challenge);
    player.beat_the_boss();
    let ways = [(OutOfKeys::GoDown, Some(9)), (OutOfKeys::GoUp, Some(11)), (OutOfKeys::Stay, None)];
    for (choice, to) in ways {
        player.prefer(|play| play.out_of_keys = choice);
        assert_eq!(player.step(Challenging), Step::EndChallenge(to.map(spot)));
    }
}

#[test]
fn out_of_keys_below_an_unbeaten_boss_the_only_way_is_down() {
    let mut player = with_keys(1);
    player.prefer(|play| play.out_of_keys = OutOfKeys::GoUp);
    player.must(Challenge {});
    player.must(Forfeit {});
    assert_eq!(player.step(Challenging), Step::EndChallenge(Some(spot(9))));
}

#[test]
fn the_tally_gives_rates_up_to_the_latest_battle() {
    let victory = standing_on(1).win();
    let mut tally = Tally::begin(Time(5000));
    assert_eq!((tally.win_percent(), tally.per_hour(tally.xp)), (None, None));
    tally.count(&Conclusion::Victory(victory.clone()), Time(20_000));
    tally.count(&Conclusion::Victory(victory.clone()), Time(40_000));
    tally.count(&Conclusion::Defeat(Defeat::default()), Time(65_000));
    assert_eq!((tally.per_hour(tally.battles), tally.win_percent()), (Some(180), Some(66)));
    assert_eq!(tally.per_hour(tally.xp), Some(120 * u64::from(victory.account_xp)));
    assert_eq!((tally.ichor, tally.loot), (2 * u64::from(victory.ichor), 2 * victory.spoils.len() as u64));
}
