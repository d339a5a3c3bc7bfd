//! Whom a fighter's Anti moves would catch.

use engine::battle::Fighter;

use super::format;

/// A sentence for each Anti move that finds a type among `targets`.
pub fn weaknesses(attacker: &Fighter, targets: &[Fighter]) -> Vec<String> {
    let sentences = attacker.moves.iter().filter_map(|known| {
        let types = known.anti?.types();
        let caught: Vec<_> = targets
            .iter()
            .filter(|target| target.types.overlaps(types))
            .map(|target| target.name.clone())
            .collect();
        (!caught.is_empty()).then(|| {
            format!("{}'s {} strikes the weakness of {}.", attacker.name, known.name, format::list(caught))
        })
    });
    sentences.collect()
}
