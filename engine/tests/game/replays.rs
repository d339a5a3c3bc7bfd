//! What a replay proves, and the rehearsal of every move.

use engine::battle::Event;
use engine::dice::Seed;
use engine::recording::Recording;
use engine::replay::{Proof, Replay};
use engine::units::Stage;

use crate::support::{CODEX, Player};

fn replay() -> Replay {
    let mut player = Player::new(&CODEX);
    player.engage();
    loop {
        let (_, so_far) = Recording::of_fight(&CODEX, player.account()).unwrap();
        let round = player.orders();
        if let Some(whole) = so_far.ended_by(&player.must(round)) {
            return Replay::of(whole).unwrap();
        }
    }
}

#[test]
fn a_replay_is_verified_unless_its_seeds_or_events_were_changed() {
    let honest = replay();
    assert_eq!(honest.prove(), Proof::Verified);
    let forgeries: [fn(&mut Replay); 3] = [
        |replay| replay.recording.games[0][0].seed = Seed(1),
        |replay| replay.footage[0][0].events.truncate(1),
        |replay| replay.footage[0].truncate(1),
    ];
    for forge in forgeries {
        let mut forged = honest.clone();
        forge(&mut forged);
        assert_eq!(forged.prove(), Proof::Differs);
    }
}

#[test]
fn under_another_engine_it_keeps_its_events_and_claims_nothing() {
    let mut old = replay();
    old.recording.engine += 1;
    let kept: Replay = serde_json::from_str(&serde_json::to_string(&old).unwrap()).unwrap();
    assert_eq!((kept.prove(), &kept.footage), (Proof::OtherEngine, &old.footage));
}

#[test]
fn every_move_has_a_rehearsal_whose_events_survive_json() {
    let kits = CODEX.roster.lines().iter().flat_map(|line| &line.kit).flat_map(|slot| &slot.versions);
    let ultimates = CODEX.classes.iter().flat_map(|class| &class.ultimates).map(|ultimate| &ultimate.action);
    for known in kits.chain(ultimates).chain([&CODEX.roster.strike]) {
        let replay =
            Replay::rehearsal(&CODEX, &known.id, known.version).unwrap_or_else(|| panic!("{}", known.id));
        let Event::Acted { used, .. } = replay.footage[0][0].events[0] else {
            panic!("{} was not used", known.id)
        };
        assert_eq!(replay.recording.lineup.move_at(used), Some(known));
        let json = serde_json::to_string(&replay.footage).unwrap();
        assert_eq!(serde_json::from_str::<Vec<Vec<_>>>(&json).ok(), Some(replay.footage));
    }
    assert_eq!(Replay::rehearsal(&CODEX, "M-NOTHING-1", Stage::MIN), None);
}
