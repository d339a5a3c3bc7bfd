//! Replays a finished battle in the background, to record its fighters and their actions.

use engine::battle::{self, Figure, Harm, Lineup, Seat};

use crate::capture::FinishedBattle;
use crate::event::{Act, Battle, Unit};

const MOST_ACTS: usize = 400;

impl FinishedBattle {
    pub(super) fn into_record(self) -> Battle {
        let (mut battle, mut events, mut acts) =
            (battle::Battle::new(self.lineup.clone()), Vec::new(), Vec::new());
        for (number, round) in (1..).zip(&self.rounds) {
            events.clear();
            if acts.len() >= MOST_ACTS || battle.play(&round.orders, round.seed, &mut events).is_err() {
                break;
            }
            add_acts(&mut acts, number, &self.lineup, &events);
        }
        acts.truncate(MOST_ACTS);
        Battle { snap: Seat::ALL.map(|seat| unit(&self.lineup, seat)).into(), acts, ..self.record }
    }
}

fn unit(lineup: &Lineup, seat: Seat) -> Unit {
    let fighter = lineup.fighter(seat);
    let (name, grade, id) = match &fighter.figure {
        Figure::Creature { form, grade, .. } => (fighter.name.clone(), *grade, form.to_string()),
        Figure::Boss { id, grade, .. } => (fighter.name.clone(), *grade, id.clone()),
        // A hero's name is its player's.
        Figure::Hero { class, stage, grade } => (class.to_string(), *grade, format!("{class}-{stage}")),
    };
    let battle::Fighter { level, attack, defense, speed, max_hp, types, .. } = *fighter;
    Unit(seat.index() as u8, name, level, grade, attack, defense, speed, max_hp, types, id)
}

/// An action's hits add up in one tuple. Ticks, thorns and counters belong to no action.
fn add_acts(acts: &mut Vec<Act>, round: u32, lineup: &Lineup, events: &[battle::Event]) {
    for event in events {
        match (*event, acts.last_mut()) {
            (battle::Event::Acted { user, used, target }, _) => {
                let id = lineup.move_at(used).map_or_else(String::new, |known| known.id.clone());
                let target = target.map(|seat| seat.index() as u8);
                acts.push(Act(round, user.index() as u8, id, target, 0, Act::NO_DAMAGE));
            }
            (
                battle::Event::Damaged { by, harm: Harm::Hit { weak }, amount, hp, .. },
                Some(Act(_, actor, _, _, damage, flags)),
            ) if by.index() == usize::from(*actor) && amount > 0 => {
                *damage = damage.saturating_add(amount);
                *flags &= !Act::NO_DAMAGE;
                *flags |= if weak { Act::WEAKNESS } else { 0 } | if hp == 0 { Act::DOWNED } else { 0 };
            }
            _ => {}
        }
    }
}
