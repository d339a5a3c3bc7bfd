//! The opening of an action: the ultimate's banner, the user's stance and the move's effect.

use std::time::Duration;

use engine::battle::{Lineup, MoveRef, Seat};
use engine::codex::{Cue, Stance};
use engine::effect::{Move, Who};
use leptos::prelude::*;

use super::BattleState;
use super::board::{Board, Pose};
use super::effects::MoveEffect;
use super::unit::height;
use crate::sound;

/// From the start of an action to its contact. The layers of `effects.csv` are cut to it.
const WIND_UP: Duration = Duration::from_millis(400);
const BANNER: Duration = Duration::from_millis(1150);
/// How near a dash comes to its target, as a share of their two heights.
const ARMS_LENGTH: f64 = 0.3;

/// Ends at the moment of contact.
pub(super) async fn begin(scene: BattleState, lineup: &Lineup, user: Seat, source: MoveRef, reach: Reach) {
    let Some(used) = lineup.move_at(source) else { return };
    let board = scene.board;
    board.caption.set(Some((user, used.name.clone())));
    let ultimate = matches!(source, MoveRef::Ultimate(_));
    if ultimate {
        sound::effect(Cue::Ultimate);
        board.ultimate.set(Some(user));
        scene.pause(BANNER).await;
        board.ultimate.set(None);
    }

    let targets = reach.seats(board, user, used);
    let look = untrack(|| scene.look(used));
    let stance = match (look.archetype.stance, targets.as_slice()) {
        _ if !used.is_attack() => Stance::Cast,
        (Stance::Dash | Stance::Leap, [_, _, ..]) => Stance::Lunge,
        (stance, _) => stance,
    };
    let stride = targets.first().map_or((0.0, 0.0), |&target| stride(scene, lineup, user, target));
    board.unit(user).strike_pose(Pose { stance, stride });
    for on in targets {
        board.flare(MoveEffect { version: used.version, on, ultimate, ..MoveEffect::on_itself(look, user) });
    }
    sound::effect(if stance == Stance::Cast { Cue::Cast } else { Cue::Swing });
    scene.pause(WIND_UP).await;
    sound::land(look.archetype.sound, used.version);
    if ultimate {
        board.shake();
    }
}

/// What an event says of whom an action is for.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Aimed(Option<Seat>),
    /// An echo serves the whole team, whomever its move is written for.
    Echo,
}

impl Reach {
    /// A move that touches foes is shown on them, whatever else it does.
    fn seats(self, board: Board, user: Seat, used: &Move) -> Vec<Seat> {
        let reaches = |who| used.effect.acts().any(|act| act.who == who);
        let side = match self {
            Self::Echo => user.side(),
            Self::Aimed(Some(target)) if !used.shape().area => return vec![target],
            Self::Aimed(_) if used.is_hostile() => user.side().other(),
            Self::Aimed(_) if reaches(Who::Team) => user.side(),
            Self::Aimed(_) => return vec![user],
        };
        side.seats().into_iter().filter(|&seat| board.unit(seat).is_standing()).collect()
    }
}

/// The step that brings `user` to arm's length of `target`.
fn stride(scene: BattleState, lineup: &Lineup, user: Seat, target: Seat) -> (f64, f64) {
    let ((from_x, from_y), (x, y)) = (scene.feet(user), scene.feet(target));
    let gap = ARMS_LENGTH * (height(lineup.fighter(user)) + height(lineup.fighter(target)));
    (x - from_x - gap.copysign(x - from_x), y - from_y)
}
