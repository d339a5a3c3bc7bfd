//! Who may do what in the arena, given the facts that the server brings.

use engine::pvp::Mode;
use engine::pvp::judges::{self, CodeStatus, DefenderStatus};
use engine::refusal::{PvpError, Refusal};
use engine::units::Time;

use crate::support::{Player, Tables};

#[test]
fn a_code_leads_to_a_live_match_only_while_its_owner_waits() {
    let code = |until| CodeStatus { is_own: false, is_for_a_draft: false, waiting_until: Some(Time(until)) };
    assert_eq!(judges::challenge(code(11), None, Time(10)), Ok(Mode::Live));
    assert_eq!(judges::challenge(code(10), None, Time(10)), Ok(Mode::Auto));
    assert_eq!(judges::challenge(code(10), Some(Mode::Live), Time(10)), Err(PvpError::OtherMode.into()));
    let own = CodeStatus { is_own: true, ..code(11) };
    assert_eq!(judges::challenge(own, None, Time(10)), Err(PvpError::OwnCode.into()));
}

#[test]
fn a_defender_needs_a_defence_no_ban_and_a_rest() {
    let fit = DefenderStatus { rests: false, has_defence: true, is_banned: false };
    assert_eq!(judges::defender(fit), Ok(()));
    assert_eq!(judges::defender(DefenderStatus { rests: true, ..fit }), Err(PvpError::DefenderRests.into()));
    for barred in [DefenderStatus { has_defence: false, ..fit }, DefenderStatus { is_banned: true, ..fit }] {
        assert_eq!(judges::defender(barred), Err(PvpError::NoDefence.into()));
    }
}

#[test]
fn a_ready_check_lapses_and_a_player_in_a_match_can_begin_no_other() {
    let mut player = Player::new(&Tables::shipped().unlocked().load());
    let (now, soon) = (player.now, player.now.plus_millis(1));
    assert_eq!(judges::join(player.situation(), Some(("rival", soon))), Ok("rival"));
    assert_eq!(judges::join(player.situation(), Some(("rival", now))), Err(PvpError::NoReadyCheck.into()));

    player.arrange(|account| account.career.engaged = Some(Mode::Auto));
    assert_eq!(judges::join(player.situation(), Some(("rival", soon))), Err(Refusal::InMatch));
    assert_eq!(judges::queue(player.situation()), Err(Refusal::InMatch));
    assert_eq!(judges::offer_code(player.situation()), Err(Refusal::InMatch));
}
