//! The tie-breaks for a PvP battle that no side wins outright.

use std::cmp::Ordering;

use super::Side;
use super::state::State;

/// In the order in which they are tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TieBreak {
    UnitsStanding,
    HpShare,
    DamageDealt,
    Coin,
}

impl State {
    /// The side that is ahead, and the first measure by which it is.
    pub(super) fn leader(&self) -> Option<(Side, TieBreak)> {
        let [home_standing, away_standing] = Side::ALL.map(|side| self.standing(side).len());
        let [home_share, away_share] = Side::ALL.map(|side| {
            let units = side.seats().map(|seat| &self[seat]);
            let hp: f64 = units.iter().map(|unit| f64::from(unit.hp)).sum();
            hp / units.iter().map(|unit| f64::from(unit.max_hp)).sum::<f64>()
        });
        let [home_dealt, away_dealt] = self.damage_dealt;
        let measures = [
            (home_standing.cmp(&away_standing), TieBreak::UnitsStanding),
            (home_share.total_cmp(&away_share), TieBreak::HpShare),
            (home_dealt.cmp(&away_dealt), TieBreak::DamageDealt),
        ];
        measures.into_iter().find_map(|(home, measure)| match home {
            Ordering::Greater => Some((Side::Home, measure)),
            Ordering::Less => Some((Side::Away, measure)),
            Ordering::Equal => None,
        })
    }
}
