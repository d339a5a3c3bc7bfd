//! What a card would combine with.

use crate::battle::Fighter;
use crate::effect::{Need, Supplier};

/// One fighter's move that does more thanks to another fighter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Combo<'a> {
    pub user: &'a Fighter,
    pub through: &'a str,
    pub need: Need,
    pub supplier: &'a Fighter,
}

fn meets(fighter: &Fighter, need: Need) -> bool {
    match need {
        Need::Member(types) | Need::Ally(types) | Need::OwnType(types) => fighter.types.overlaps(types),
        _ => fighter.moves.iter().any(|known| need.is_met_by(known, true, fighter.types)),
    }
}

/// Between a newcomer and the party, both ways.
pub fn combos<'a>(party: &'a [Fighter], newcomer: &'a Fighter) -> impl Iterator<Item = Combo<'a>> {
    let pairs = party.iter().flat_map(move |member| [(newcomer, member), (member, newcomer)]);
    pairs.flat_map(|(user, supplier)| {
        user.moves.iter().flat_map(move |known| {
            let is_supplied = move |&(need, by): &(Need, Supplier)| {
                // Every member of a type adds to a Synergy, while one source of a status is enough.
                let adds = matches!(need, Need::Member(_) | Need::Ally(_)) || !meets(user, need);
                by == Supplier::Anyone && adds && meets(supplier, need)
            };
            let needs = known.needs().into_iter().filter(is_supplied);
            needs.map(move |(need, _)| Combo { user, through: &known.name, need, supplier })
        })
    })
}

/// Those that nobody in the party meets, each once.
pub fn unmet_needs(party: &[Fighter], needs: impl IntoIterator<Item = (Need, Supplier)>) -> Vec<Need> {
    let mut unmet = Vec::new();
    for (need, _) in needs {
        if !unmet.contains(&need) && !party.iter().any(|member| meets(member, need)) {
            unmet.push(need);
        }
    }
    unmet
}
