//! The figures of a hunt against the rolls that they stand for, and autoplay in pursuit.

use engine::account::{Foe, Kind, Knowledge, Spot};
use engine::autoplay::{Run, Step};
use engine::bags::roll_hatchling;
use engine::breeding::Effort;
use engine::conclusion::Conclusion;
use engine::dice::{Dice, Seed};
use engine::door::{Configure, Want};
use engine::hunting::{Ground, grounds, key_chance};
use engine::refusal::Refusal;
use engine::tower::{Defeat, roll_spawn, wild_drops};
use engine::units::{FormId, Grade};

use crate::stock::{egg, form};
use crate::support::{CODEX, Player, floor};

fn assert_near(rolled: f64, stated: f64) {
    assert!((rolled / stated - 1.0).abs() < 0.06, "rolled {rolled}, stated {stated}");
}

#[test]
fn the_stated_share_eggs_and_keys_are_what_the_floor_rolls() {
    const BATTLES: u32 = 200_000;
    let (here, line, mut dice) = (floor(1), form("Bristle").line, Dice::new(Seed(1)));
    let (mut met, mut eggs, mut keys) = (0.0, 0.0, 0.0);
    for _ in 0..BATTLES {
        let foes = [(); 3].map(|()| {
            let spawn = roll_spawn(&CODEX, here, &mut dice);
            Foe {
                level: spawn.level,
                rarity: CODEX.roster.form(spawn.form).unwrap().rarity,
                form: Some(spawn.form),
            }
        });
        met += foes.iter().filter(|foe| foe.line() == Some(line)).count() as f64;
        for drop in wild_drops(&CODEX, here, &foes, &mut dice) {
            eggs += f64::from(matches!(drop, Kind::Egg(egg) if egg.hatches.line == line));
            keys += f64::from(matches!(drop, Kind::Keys(_)));
        }
    }
    let (ground, battles) = (Ground::on(&CODEX, here, |hunted| hunted == line).unwrap(), f64::from(BATTLES));
    assert_near(met / 3.0 / battles, ground.share);
    assert_near(eggs / met, ground.egg_chance);
    assert_near(battles / eggs, ground.battles_for_an_egg());
    assert_near(keys / battles, key_chance(&CODEX, here));
}

#[test]
fn the_stated_effort_of_breeding_is_what_a_pen_takes() {
    const RUNS: u32 = 4000;
    let (start, goal, mut dice) = ([Grade::Worn, Grade::Uncommon], Grade::Legendary, Dice::new(Seed(1)));
    let Kind::Egg(mut laid) = egg("Bristle", Grade::Worn) else { unreachable!() };
    for (trades_up, stated) in [
        (false, Effort::with_one_pair(&CODEX, Grade::Common, goal).unwrap()),
        (true, Effort::trading_up(&CODEX, start, goal).unwrap()),
    ] {
        let mut total = Effort::default();
        for _ in 0..RUNS {
            let mut parents = start;
            loop {
                let pair = Grade::ALL[parents[0].index().midpoint(parents[1].index())];
                let rate = CODEX.breeding_rate(pair);
                total.eggs += 1.0;
                total.ichor += rate.ichor_per_egg() as f64;
                total.hours += rate.minutes / 60.0;
                laid.grade = CODEX.hatch_odds(pair).draw(&mut dice);
                let hatchling = roll_hatchling(&CODEX, laid, 0.0, &mut dice);
                let seat = &mut parents[hatchling.gender.index()];
                match hatchling.grade {
                    grade if grade >= goal => break,
                    grade if trades_up => *seat = grade.max(*seat),
                    _ => {}
                }
            }
        }
        for (rolled, stated) in
            [(total.eggs, stated.eggs), (total.ichor, stated.ichor), (total.hours, stated.hours)]
        {
            assert_near(rolled / f64::from(RUNS), stated);
        }
    }
    assert_eq!(Effort::with_one_pair(&CODEX, Grade::Worn, Grade::Void), None);
    assert!(Effort::trading_up(&CODEX, [Grade::Worn; 2], Grade::Void).is_some());
}

impl Player {
    fn want(&mut self, form: FormId) {
        self.arrange(|account| {
            let mut entry = account.collection_entry(form.line);
            entry.forms[form.stage.index()] = Knowledge::Seen;
            account.collection.insert(form.line, entry);
        });
        self.must(Want { form, wanted: true });
    }

    fn pursue(&mut self) {
        let mut settings = self.account().settings;
        settings.play.pursue_wanted = true;
        self.must(Configure { settings });
    }

    fn empty_this_floor(&mut self) {
        let (here, now) = (self.account().climb.spot.floor(&self.codex), self.now);
        self.arrange(|account| {
            let pool = account.pools.get_mut(&here).unwrap();
            (pool.spawns, pool.since) = (Vec::new(), now);
        });
    }

    fn next(&self, run: &mut Run, seed: u64) -> Step {
        run.next_step(self.situation(), &mut Dice::new(Seed(seed)))
    }
}

#[test]
fn only_a_line_that_has_been_met_can_be_wanted() {
    assert_eq!(
        Player::new(&CODEX).send(Want { form: form("Whelp"), wanted: true }),
        Err(Refusal::Undiscovered)
    );
}

#[test]
fn autoplay_attacks_a_wanted_creature_first() {
    let mut player = Player::new(&CODEX);
    let wanted = player.spawns().last().unwrap().form;
    assert!(player.spawns().iter().any(|spawn| spawn.form != wanted));
    player.want(wanted);
    for seed in 0..20 {
        let Step::Hunt(id) = player.next(&mut Run::default(), seed) else { panic!("it does not hunt") };
        assert!(player.spawns().iter().any(|spawn| (spawn.id, spawn.form) == (id, wanted)));
    }
}

#[test]
fn in_pursuit_it_empties_each_open_floor_of_the_line_before_it_waits() {
    let homes = |wanted: FormId| -> Vec<_> {
        let grounds = grounds(&CODEX, |line| line == wanted.line);
        grounds.map(|ground| ground.floor).filter(|&home| home <= floor(29)).collect()
    };
    let mut forms = CODEX.roster.lines().iter().map(|line| line.forms[0].id);
    let wanted = forms.find(|&form| homes(form).len() > 1 && !homes(form).contains(&floor(29))).unwrap();
    let (mut player, mut run) = (Player::new(&CODEX), Run::default());
    player.skip_to(29);
    player.want(wanted);
    player.empty_this_floor();
    assert!(matches!(player.next(&mut run, 0), Step::AwaitSpawn(_)), "it pursues only when told to");
    player.pursue();

    let mut visited = Vec::new();
    while let step @ Step::Pursue(to) = player.next(&mut run, 0) {
        player.must(step.intent().unwrap());
        assert!(matches!(player.next(&mut run, 0), Step::Hunt(_)));
        player.empty_this_floor();
        visited.push(to.floor(&CODEX));
    }
    assert!(matches!(player.next(&mut run, 0), Step::AwaitSpawn(_)));
    visited.sort();
    assert_eq!(visited, homes(wanted));
}

#[test]
fn in_pursuit_it_does_not_go_back_to_a_floor_that_beat_it() {
    let (mut player, mut run, wanted) = (Player::new(&CODEX), Run::default(), form("Bristle"));
    let second_home = grounds(&CODEX, |line| line == wanted.line).nth(1).unwrap().floor;
    player.skip_to(second_home.get().into());
    player.want(wanted);
    player.pursue();
    run.note(&Conclusion::Defeat(Defeat::default()), Spot::Floor(second_home));
    let retreat = player.next(&mut run, 0);
    assert!(matches!(retreat, Step::Retreat(_)));
    player.must(retreat.intent().unwrap());
    player.empty_this_floor();
    assert_ne!(player.next(&mut run, 0), Step::Pursue(Spot::Floor(second_home)));
}
