//! What is dealt, day after day.

use std::collections::BTreeSet;
use std::slice;
use std::sync::Arc;

use engine::account::{Offer, Reward, Run};
use engine::battle::{Action, Battle, Order, Orders, Side};
use engine::codex::{Codex, TRIAL};
use engine::dice::Seed;
use engine::door::Report;
use engine::effect::{Move, MoveDraft};
use engine::runs::{Choice, Dealer, combos};
use engine::units::{Stage, Vfx};

use super::{easy, player_on, start};
use crate::support::{CODEX, Player, Tables};

fn dealer(codex: &Codex, period: u64) -> Dealer<'_> {
    Dealer { codex, mode: codex.run_mode(TRIAL).unwrap(), key: [7; 32], period }
}

fn drafted(dealer: Dealer) -> Run {
    let mut run = Run::begin(dealer, None, false).unwrap();
    for _ in 0..3 {
        run.take(Choice { option: 0, target: None }).unwrap();
        run.deal(dealer).unwrap();
    }
    run
}

#[test]
fn two_players_meet_the_same_offers_whatever_they_pick_and_roll_their_own_battles() {
    let codex = easy().load();
    let offers_of = |seed, is_last: bool| {
        let (mut player, mut offers, mut rolls) =
            (Player::of_class(&codex, "mage", seed), Vec::new(), Vec::new());
        player.skip_to(3);
        player.must(start(TRIAL, false));
        while player.run().score.wins < 5 {
            offers.push(player.run().offer.clone());
            let is_a_path = matches!(player.run().offer, Offer::Paths(_));
            let choices = player.run().choices();
            let choice = if is_last && !is_a_path { choices[choices.len() - 1] } else { choices[0] };
            player.pick(choice.option, choice.target);
            if is_a_path {
                let round = player.orders();
                let Report::Round { played, .. } = player.must(round) else { panic!("no round") };
                rolls.push(played.seed);
                if player.account().fight.is_some() {
                    player.finish_battle();
                }
            }
        }
        (offers, rolls)
    };
    let (one, other) = (offers_of(1, false), offers_of(2, true));
    assert_eq!(one.0, other.0);
    assert_ne!(one.1, other.1);
}

#[test]
fn an_account_holds_no_later_offer() {
    let mut player = player_on(&easy(), 3);
    player.must(start(TRIAL, false));
    let told = serde_json::to_string(&player.account().runs).unwrap();
    player.pick(0, None);
    let Offer::Draft(creatures) = &player.run().offer else { panic!("the draft is over") };
    assert!(creatures.iter().all(|creature| !told.contains(&creature.figure.form().unwrap().to_string())));
}

#[test]
fn a_draft_has_three_of_each_that_differ_and_nearly_every_pick_has_a_partner() {
    let (mut days, mut partnered) = (BTreeSet::new(), 0);
    for day in 0..200 {
        let offers = dealer(&CODEX, day).draft();
        let names: BTreeSet<_> = offers.iter().flatten().map(|fighter| fighter.name.clone()).collect();
        assert_eq!(names.len(), 9, "day {day}");
        assert!(offers.iter().flatten().all(|fighter| fighter.moves.len() == 4 && fighter.level.get() == 60));
        assert!(offers[0].iter().all(|hero| hero.ultimate.is_some()));
        for [earlier, later] in offers.array_windows() {
            let combines =
                |pick: &&_| later.iter().any(|next| combos(slice::from_ref(*pick), next).next().is_some());
            assert!(earlier.iter().any(|pick| combines(&pick)), "day {day}");
            partnered += earlier.iter().filter(combines).count();
        }
        days.insert(names);
    }
    assert_eq!(days.len(), 200);
    // A few kits need nothing, and supply nothing that another needs.
    assert!(partnered > 200 * 6 * 9 / 10, "{partnered} picks have a partner");
}

#[test]
fn an_elite_pays_the_same_cards_stronger_and_a_recruit_arrives_wounded() {
    let tables =
        easy().edit("run_rewards.csv", |rows| rows.retain(|row| row[1] != "2" || row[2] == "recruit"));
    let [(ordinary, recruit), (elite, elites_recruit)] = [0, 1].map(|path| {
        let mut player = player_on(&tables, 3);
        player.draft();
        assert_eq!(player.run().path(path).unwrap().elite.is_some(), path == 1);
        player.fight_on(path);
        let Offer::Rewards(rewards) = player.run().offer.clone() else { panic!("no reward") };
        let [Reward::Relic(relic), _, _] = &rewards[..] else { panic!("{rewards:?}") };
        player.pick(1, Some(2));
        (relic.clone(), player.run().party[2].health)
    });
    assert_eq!(ordinary.id, elite.id);
    assert_ne!(ordinary.effects, elite.effects);
    assert!(recruit < elites_recruit && elites_recruit < 1.0);
}

#[test]
fn a_relic_serves_all_three_and_keeps_each_ones_share_of_hp() {
    let mut run = drafted(dealer(&CODEX, 1));
    let before = run.fighters();
    run.relics.push(CODEX.runs.relics.iter().find(|relic| relic.id == "ox_heart").unwrap().at_strength(1.0));
    for (before, after) in before.iter().zip(run.fighters()) {
        assert!(after.max_hp > before.max_hp && after.opening_hp == Some(after.max_hp));
        assert_eq!(after.passives.len(), 1, "its drawback");
    }
}

#[test]
fn no_strip_or_cleanse_removes_an_elites_trait() {
    let codex = Tables::shipped()
        .edit("elite_traits.csv", |rows| rows.retain(|row| ["Trait", "armoured"].contains(&row[0].as_str())))
        .load();
    let mut run = drafted(dealer(&codex, 1));
    let plain = |power, effect: &str| {
        let (id, name, effect) = (format!("M-{power}"), "Test".to_owned(), effect.parse().unwrap());
        let draft = MoveDraft {
            id,
            name,
            version: Stage::MIN,
            power,
            cooldown: 0,
            effect,
            synergy: None,
            anti: None,
            vfx: Vfx::Hex,
        };
        Arc::new(Move::new(draft).unwrap())
    };
    run.party
        .iter_mut()
        .for_each(|member| member.fighter.moves = vec![plain(0, "foe strip all"), plain(50, "")]);
    let mut path = run.path(1).unwrap().clone();
    path.foes.iter_mut().for_each(|foe| foe.moves = vec![plain(0, "team cleanse all")]);
    let (hero, elite) = (Side::Home.leader(), Side::Away.leader());
    let mut battle = Battle::new(Arc::new(run.lineup(&codex, &path).unwrap()));
    let units = [Some(Order::new(Action::Move(0), None)); 3];
    battle.play(&Orders { units, ..Orders::default() }, Seed(1), &mut ()).unwrap();

    path.foes[0].passives.clear();
    let ordinary = Battle::new(Arc::new(run.lineup(&codex, &path).unwrap()));
    let [against_elite, usual] =
        [&battle, &ordinary].map(|battle| battle.expected_damage(hero, Action::Move(1), elite));
    assert!(against_elite * 3 < usual * 2, "{against_elite} against {usual}");
}
