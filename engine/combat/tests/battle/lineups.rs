//! Lineups for the property tests.

use std::sync::Arc;

use combat::battle::{Autoplay, Fighter, Lineup, Physics, Tactics, Targeting, UltimateTiming};
use combat::effect::{Move, MoveDraft};
use engine::tower::boss_team;

use crate::choices::Choices;
use crate::driver::*;
use crate::shipped::CODEX;

fn pick<T: Clone>(choices: &mut Choices, options: &[T]) -> T {
    choices.pick(options).clone()
}

fn word<'a>(choices: &mut Choices, options: &'a str) -> &'a str {
    pick(choices, &options.split('|').collect::<Vec<_>>())
}

fn any_tactics(choices: &mut Choices) -> Tactics {
    pick(choices, &[Tactics::Random, Tactics::Tier1, Tactics::Tier2, Tactics::Tier3])
}

pub fn any_autoplay(choices: &mut Choices) -> Autoplay {
    Autoplay {
        targeting: pick(choices, &Targeting::ALL),
        ultimate: pick(choices, &UltimateTiming::ALL),
        prioritize_debuffs: choices.chance(0.5),
        prioritize_buffs: choices.chance(0.5),
    }
}

pub fn any_lineup(choices: &mut Choices) -> Lineup {
    if choices.chance(0.5) { from_the_codex(choices) } else { outlandish(choices) }
}

/// One of the bosses, against a party of its strength with any kits, souls and ultimate.
fn from_the_codex(choices: &mut Choices) -> Lineup {
    let boss = choices.pick(&CODEX.bosses);
    let away = boss_team(&CODEX, boss).expect("its team").fighters;
    let ultimates = &choices.pick(&CODEX.classes).ultimates;
    let mut home = [(); 3].map(|()| {
        let line = choices.pick(CODEX.roster.lines());
        let passives = line.souls.iter().map(|soul| soul.passive).collect();
        let (moves, types) =
            (line.moves_at(away[1].level, line.form_at(away[1].level).stage), line.forms[0].types());
        Fighter { moves, types, passives, max_hp: 3 * away[1].max_hp, ..away[1].clone() }
    });
    home[0].ultimate = Some(pick(choices, ultimates).action);
    Lineup { physics: CODEX.physics, teams: [home, away], tactics: any_tactics(choices) }
}

/// Anything that the grammar allows, at figures that no designer would write.
pub fn outlandish(choices: &mut Choices) -> Lineup {
    let physics = Physics {
        roll_spread: pick(choices, &[0.1, 0.1, 1.5]),
        flat_damage: pick(choices, &[15.0, 0.0, 900.0]),
        min_defense: pick(choices, &[75.0, 1.0, 900.0]),
        modifier_min: pick(choices, &[0.3, 0.0]),
        duel: choices.chance(0.2),
        ..physics()
    };
    Lineup {
        physics,
        teams: [(); 2].map(|()| [(); 3].map(|()| any_fighter(choices))),
        tactics: any_tactics(choices),
    }
}

const SHAPES: &str = "area|hits 5|hits 2|pierce 100%|lifesteal 100%|recoil 100%|bonus 1000% per hit max 1000%|\
    bonus 50% if foe has Hex consume|bonus 50% if self guarded consume|bonus 9% per ally Fey max 90%|team echo 100%";
const DEEDS: &str = "foe strip all|foes steal|foes copy|foe shorten 9|foes transfer|foe refresh|foes extend Hex 9|\
    ally heal 100%|team heal 1%|team cleanse all|team purge 100% for 9";
const HOLDERS: &str = "foe Hex:|foes Hex:|foes Bane:|foe Woe:|self:|ally:|team:";
const TRAITS: &str = "attack +300%|attack -300%|defense -300%|defense +20%|speed -9|speed +9|taken +300%|taken -300%|\
    prey 300%|exposed 30%|shield 300% charges 9|next-attack -300%|bleed 300% drain|burn 0.01%|poison 9% drain|\
    healing -300%|healing +300%|thorns 300%|bind|survive|first|taunt|vanish|mend 300%|counter 999|fury 300%";
const TERMS: &str = "for 1|for 9|for battle|for 2 stacks 9|for 3 stacks 9 each-hit|for 2 sticky|for 1 next-round|\
    for 3 reprisal Hex bind for 1|for 3 reprisal-once Bane counter 999 for battle";
const CONDITIONS: &str = "||||if foe has Hex|if self first|if ally hurt|if foe below 50%|if foe unbuffed";
const SYNERGIES: &str = "Fey: also survive vanish for 2|Fey: instead for battle|Fey: heal +100%|Fey: only|\
    Fey: adds Woe: bind for 1";
const PASSIVES: &str = "attack -1000%|attack +1000%|defense -1000%|damage -1000%|taken +1000%|thorns 1000%|dot -1000%|\
    debuffs +1000%|debuffs -1000%|longer-debuffs|longer-buffs|recovery 1000%|healing-given -1000%|lifesteal +1000%|\
    foe-healing -1000%|strip-damage 1000%|strip-attack 1000%|erode|damage +1000%|multi-hit +1000%|\
    heavy +1000%";
const SIGNATURES: &str = "reinforce|threshold 9%|rebirth 100%|neglect 100%|layers 1% 3|first|adapt|inherit|undying|\
    purge 2 100% 1%";

fn any_fighter(choices: &mut Choices) -> Fighter {
    let mut stat = || pick(choices, &[0, 1, 250, 250, 250, 2_000, 2_000, u32::MAX]);
    Fighter {
        max_hp: stat(),
        attack: stat(),
        defense: stat(),
        speed: stat(),
        potency: pick(choices, &[0.0, 1.0, 1.2, 50.0]),
        types: cell(word(choices, "|Fey")),
        moves: (0..=choices.below(4)).map(|_| any_move(choices)).collect(),
        ultimate: choices.chance(0.3).then(|| any_move(choices)),
        passives: (0..choices.below(3))
            .map(|_| cell(&format!("{} {}", word(choices, PASSIVES), word(choices, CONDITIONS))))
            .collect(),
        is_boss: choices.chance(0.2),
        signature: choices.chance(0.5).then(|| ("Doom".into(), cell(word(choices, SIGNATURES)))),
        ..dummy().0
    }
}

fn any_move(choices: &mut Choices) -> Arc<Move> {
    loop {
        let clauses: Vec<_> = (0..choices.below(5)).map(|_| any_clause(choices)).collect();
        let draft = MoveDraft {
            cooldown: pick(choices, &[0, 0, 1, 3, u8::MAX]),
            synergy: choices.chance(0.3).then(|| cell(word(choices, SYNERGIES))),
            anti: choices.chance(0.2).then(|| cell(word(choices, "Fey: double|Fey: damage +1000%"))),
            ..power(pick(choices, &[0, 0, 50, 160, u16::MAX]), &clauses.join(";")).0
        };
        if let Ok(sensible) = Move::new(draft) {
            return Arc::new(sensible);
        }
    }
}

fn any_clause(choices: &mut Choices) -> String {
    match choices.below(4) {
        0 => word(choices, SHAPES).into(),
        1 => [DEEDS, CONDITIONS].map(|options| word(choices, options)).join(" "),
        _ => [HOLDERS, TRAITS, TERMS, CONDITIONS].map(|options| word(choices, options)).join(" "),
    }
}
