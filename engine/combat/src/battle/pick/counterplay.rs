//! How autoplay plays to a boss's signature.

use crate::battle::field::Field;
use crate::battle::seat::Seats;
use crate::battle::{Seat, Side};
use crate::effect::{Move, Signature};

/// What the foes' signature asks of a side this round.
#[derive(Clone, Copy, Default)]
pub(super) struct Counterplay {
    /// The foe to go for, whatever the Targeting setting.
    pub focus: Option<Seat>,
    /// Who must attack it, in place of a buff or a debuff.
    pub strikers: Seats,
    /// The number of hits matters more than their damage.
    pub most_hits: bool,
    /// Buffs would be stripped as the round ends.
    pub buffs_wasted: bool,
}

impl Counterplay {
    pub fn against(field: Field<'_>, foes: Side) -> Self {
        let [boss, first_active, _] = foes.seats();
        let Some(signature) = field.state.signature(boss).filter(|_| field.visible(foes).contains(boss))
        else {
            return Self::default();
        };
        let party = field.foes(boss);
        let focus = |seat| Self { focus: Some(seat), ..Self::default() };
        let all_out = Self { strikers: party, ..focus(boss) };
        let best_of_each = |measure: &dyn Fn(Seat, &Move) -> u32| -> u32 {
            let best = |seat| field.hand(seat).iter().map(|(_, used)| measure(seat, used)).max().unwrap_or(0);
            party.iter().map(best).fold(0, u32::saturating_add)
        };
        match signature {
            _ if field.state[foes].overcome => Self::default(),
            Signature::Reinforce => all_out,
            Signature::Rebirth(_) if field.visible(foes).contains(first_active) => focus(first_active),
            Signature::Neglect(_) => {
                let striker = party.iter().find(|&seat| !field.hand(seat).attacks().is_empty());
                Self { strikers: striker.into_iter().collect(), ..focus(boss) }
            }
            Signature::Layers { hits, .. } => {
                let ticks = field.unit(boss).count(|status| status.traits.has_dot());
                let in_reach = best_of_each(&|_, used| hits_of(used).into()) + ticks >= hits.into();
                if in_reach { Self { most_hits: true, ..all_out } } else { Self::default() }
            }
            Signature::Inherit => focus(boss),
            Signature::Purge { every, cancel, .. } => {
                let burst = best_of_each(&|seat, used| field.estimate(seat, used, boss, 1.0));
                let buffs_wasted = field.state.round.is_multiple_of(every.into());
                if f64::from(burst) >= field.unit(boss).portion(cancel) {
                    all_out
                } else {
                    Self { buffs_wasted, ..Self::default() }
                }
            }
            // Autoplay always passes over what it cannot hurt or kill, which answers the rest.
            _ => Self::default(),
        }
    }

    /// Where the unit must aim. When strikers are named, the others are free.
    pub fn focus_for(&self, seat: Seat) -> Option<Seat> {
        self.focus.filter(|_| self.strikers.is_empty() || self.strikers.contains(seat))
    }
}

pub(super) fn hits_of(used: &Move) -> u8 {
    if used.is_attack() { used.shape().hits } else { 0 }
}
