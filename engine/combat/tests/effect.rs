//! The effect grammar: what parses, what is refused and why, and what the cards say.

#[path = "support/seeded.rs"]
mod seeded;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use combat::effect::{
    Aim, Anti, Effect, MOVE_KINDS, Move, MoveDraft, MoveFault, MovePart, PASSIVE_KINDS, Passive, Signature,
    Synergy,
};
use combat::units::{ParseError, Stage, Stat, Vfx};
use proptest::bool::weighted;
use proptest::prelude::any;
use proptest::sample::{Index, select};
use seeded::for_all;

/// Power, effect, Synergy and Anti: between them, every kind.
const MOVES: &[(u16, &str, &str, &str)] = &[
    (80, "", "Beast: also attack +15% for 3", "Undead: damage +35%"),
    (80, "area; pierce 12.5%; lifesteal 30%; recoil 10%", "Aquatic: adds Mired: speed -1 for 2", ""),
    (80, "hits 3; foe Flayed: defense -10% for 3 stacks 3 each-hit", "", "Avian/Fey: double"),
    (80, "bonus 40% if foe has Flayed consume; bonus 20% if self guarded consume", "", ""),
    (80, "hits 2; bonus 15% per hit max 45%; bonus 15% per ally Beast/Fey max 30%", "", ""),
    (
        80,
        "bonus 15% per foe-debuff max 45%; bonus 5% per foe-dot max 10%; bonus 5% per self-guard max 5%",
        "",
        "",
    ),
    (0, "foe strip all; foe steal; foes copy; foe shorten 1", "", ""),
    (0, "foe transfer; foe refresh; foe extend Gored 2 if foe debuffed 2", "", ""),
    (0, "foes Rot: bleed 5% burn 5% poison 5% wither 5% drain for battle sticky", "", ""),
    (0, "foe Marked: bind taken +20% prey 25% exposed 30% next-attack -30% healing -50% for 1", "", ""),
    (0, "ally heal 40%; team cleanse 2 if ally hurt; self purge 15% for 3", "Flora: heal +12%", ""),
    (0, "ally: shield 40% for 3", "Beast/Fey: instead charges 2", ""),
    (0, "team: survive thorns 12% first for 1 next-round", "Insect: only", ""),
    (0, "self: for 3 reprisal Stung poison 4% for 2", "Insect: instead for 4", ""),
    (0, "self: defense +50% for 2 reprisal-once Cowed attack -20% for 2 if round 1", "", ""),
    (0, "self: taunt vanish counter 50 mend 5% fury 4% fury-cap 40% for 1; team echo 40%", "", ""),
];

const CONDITIONS: &str = "self first,foe first,self faster,self guarded,self unhit,self untouched,self idle,\
    self full,self above 70%,self below 25%,self is Beast,foe is Beast/Fey,ally is Ooze,ally hurt,foe below 40%,\
    foe has Gored,foe slowed,foe weakened,foe dot,foe debuffed,foe debuffed 2,foe buffed,foe unbuffed,\
    foe multi-hit,round 1,duel";

const PASSIVES: &str = "hp +6%,attack +5%,defense +7%,damage +5%,taken -4%,multi-hit +8%,heavy +8%,thorns 4%,\
    dot +8%,bleed +8%,burn +8%,poison +8%,dot-taken -10%,debuffs +8%,attack-debuffs +8%,defense-debuffs +8%,\
    longer-debuffs,longer-dots,longer-speed,longer-buffs,recovery 12%,healing-given +10%,healing-received +10%,\
    lifesteal +10%,foe-healing -5%,strip-damage 5%,strip-attack 5%,erode";

const SIGNATURES: &str =
    "reinforce,threshold 3%,rebirth 40%,neglect 12%,layers 25% 5,first,adapt,inherit,undying,purge 4 10% 25%";

#[track_caller]
fn cell<T: FromStr<Err = ParseError>>(text: &str) -> T {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn build(power: u16, effect: &str, synergy: &str, anti: &str) -> Result<Move, MoveFault> {
    Move::new(MoveDraft {
        id: "M-TEST-1".into(),
        name: "Test".into(),
        version: Stage::MAX,
        power,
        cooldown: 0,
        effect: cell(effect),
        synergy: (!synergy.is_empty()).then(|| cell(synergy)),
        anti: (!anti.is_empty()).then(|| cell(anti)),
        vfx: Vfx::Slash,
    })
}

fn every_move() -> impl Iterator<Item = Move> {
    MOVES.iter().map(|&(power, effect, synergy, anti)| build(power, effect, synergy, anti).expect(effect))
}

fn prints_as_written<T: FromStr<Err = ParseError> + Display>(text: &str) {
    assert_eq!(cell::<T>(text).to_string(), text);
}

#[test]
fn every_kind_prints_as_it_is_written() {
    for &(_, effect, synergy, anti) in MOVES {
        prints_as_written::<Effect>(effect);
        Some(synergy).into_iter().filter(|text| !text.is_empty()).for_each(prints_as_written::<Synergy>);
        Some(anti).into_iter().filter(|text| !text.is_empty()).for_each(prints_as_written::<Anti>);
    }
    CONDITIONS.split(',').for_each(|when| prints_as_written::<Passive>(&format!("damage +5% if {when}")));
    PASSIVES.split(',').for_each(prints_as_written::<Passive>);
    SIGNATURES.split(',').for_each(prints_as_written::<Signature>);
}

#[test]
fn the_lists_of_kinds_are_exactly_what_can_be_written() {
    let used: BTreeSet<_> = every_move().flat_map(|built| built.kinds()).collect();
    assert_eq!(used, BTreeSet::from(MOVE_KINDS));
    let passives: Vec<_> = PASSIVES.split(',').map(|text| cell::<Passive>(text).kind()).collect();
    assert_eq!(passives, PASSIVE_KINDS);
}

#[test]
fn case_and_spacing_do_not_matter() {
    let tidy: Effect = cell("hits 2; foe Gored: bleed 5% for 3");
    assert_eq!(cell::<Effect>("  HITS  2 ;Foe gored :BLEED 5.0% For 3; "), tidy);
}

#[test]
fn a_bad_cell_is_refused_with_its_cause() {
    for (text, cause) in [
        ("hits 6", "a number of hits from 2 to 5, found \"6\""),
        ("pierce 20", "a percentage such as"),
        ("pierce 120%", "up to 100%"),
        ("foe Gored: bleed 5%", "a duration such as \"for 3\" at the end"),
        ("foe Gored bleed 5% for 3", "a debuff's name and a colon"),
        ("foe Gored: blood 5% for 3", "found \"blood\""),
        ("foe Seventeenletterss: bind for 1", "up to 16 letters"),
        ("self: for 3", "a trait or a reprisal"),
        ("self: charges 2 for 3", "a shield to go with charges"),
        ("self: attack +5% attack +5% for 3", "attack only once"),
        ("self: attack +5% for 3 sticky stacks 2", "options in the order"),
        ("bonus 20% if self first consume", "consume only after"),
        ("ally steal", "found \"steal\""),
        ("area twice", "nothing more, found \"twice\""),
        ("area;area;area;area;area", "at most 4 clauses"),
    ] {
        let error = text.parse::<Effect>().expect_err(text).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!("hp +5% if self full".parse::<Passive>().is_err());
    assert!("Beast/Fey/Ooze: only".parse::<Synergy>().is_err());
}

#[test]
fn a_move_whose_parts_do_not_fit_is_refused_at_the_right_cell() {
    for (power, effect, synergy, anti, part) in [
        (0, "", "", "", MovePart::Effect),
        (0, "hits 2", "", "", MovePart::Effect),
        (80, "ally heal 10%", "", "", MovePart::Effect),
        (0, "foe steal; ally heal 10%", "", "", MovePart::Effect),
        (80, "hits 2; hits 3", "", "", MovePart::Effect),
        (80, "bonus 10% per hit max 30%", "", "", MovePart::Effect),
        (0, "team: attack +40% for 3", "Beast: also attack +10% for 3", "", MovePart::Synergy),
        (0, "team: attack +40% for 3", "Beast: instead attack +30%", "", MovePart::Synergy),
        (0, "team: attack +40% for 3", "Beast: instead defense +60%", "", MovePart::Synergy),
        (0, "team: attack +40% for 3", "Beast: heal +10%", "", MovePart::Synergy),
        (0, "team: attack +40% for 3", "Beast: adds Mired: speed -1 for 2", "", MovePart::Synergy),
        (0, "self: attack +40% for 3", "Beast: only", "", MovePart::Synergy),
        (0, "foe steal", "", "Beast: damage +30%", MovePart::Anti),
        (80, "", "", "Beast: double", MovePart::Anti),
    ] {
        assert_eq!(build(power, effect, synergy, anti).map_err(|fault| fault.part), Err(part), "{effect}");
    }
}

#[test]
fn a_move_asks_for_the_target_that_its_clauses_need() {
    let aim = |power, effect| build(power, effect, "", "").unwrap().aim();
    assert_eq!(aim(80, "self: attack +10% for 2"), Aim::Foe);
    assert_eq!(aim(0, "foe steal"), Aim::Foe);
    assert_eq!(aim(80, "area; foe strip 1; ally heal 10%"), Aim::Ally);
    assert_eq!(aim(0, "foes strip 1; team heal 10%"), Aim::Nobody);
}

#[test]
fn a_card_shows_the_figures_of_its_users_potency() {
    let effect = "bonus 30% if self first; foe Gored: defense -20% speed -1 for 3";
    let gore = build(80, effect, "Beast/Fey: also attack +10% for 2", "Undead: damage +35%").unwrap();
    assert_eq!(
        gore.describe(1.12),
        "+30% damage when acting before the target. Inflicts Gored (−22.4% Defense and −1 Speed) for 3 rounds."
    );
    assert_eq!(
        gore.describe_synergy(1.2).unwrap(),
        "Beast and Fey allies also gain +12% Attack for 2 rounds."
    );
    assert_eq!(gore.describe_anti().unwrap(), "+35% damage to Undead foes.");
    assert_eq!(gore.icons(), ["bonus", "defense", "speed", "synergy", "anti"]);
}

#[test]
fn a_move_names_the_statuses_that_it_applies_and_needs() {
    let effect = "bonus 30% if foe has Gored; foe extend Torn 1; self: for 2 reprisal Stung bind for 1";
    let rend = build(80, effect, "Beast: adds Mired: speed -1 for 2", "").unwrap();
    assert_eq!(rend.status_names_applied().collect::<Vec<_>>(), [cell("Mired"), cell("Stung")]);
    assert_eq!(rend.status_names_needed().collect::<Vec<_>>(), [cell("Gored"), cell("Torn")]);
}

#[test]
fn a_passive_scales_its_percentage_but_not_its_rounds_or_condition() {
    let scaled = |text| cell::<Passive>(text).scaled(1.5);
    assert_eq!(scaled("taken -4.5% if self below 50%").to_string(), "taken -6.75% if self below 50%");
    assert_eq!(scaled("taken -4% if foe slowed").describe(), "−6% damage taken if the attacker is slowed");
    assert_eq!(scaled("longer-buffs"), cell("longer-buffs"));
    assert_eq!(scaled("hp +4%").plain_stat(), Some((Stat::Hp, 0.06)));
    assert_eq!(scaled("attack +4% if round 1").plain_stat(), None);
}

#[test]
fn a_move_survives_json_and_a_nonsensical_one_is_refused() {
    for built in every_move() {
        assert_eq!(serde_json::from_str::<Move>(&serde_json::to_string(&built).unwrap()).unwrap(), built);
    }
    let powerless = serde_json::to_string(&every_move().next().unwrap()).unwrap().replace("80", "0");
    assert!(serde_json::from_str::<Move>(&powerless).is_err());
}

/// Whether `text` parses. If it does, its printed form must parse back to the same value.
fn parses_and_round_trips<T: FromStr<Err = ParseError> + Display + PartialEq + Debug>(text: &str) -> bool {
    text.parse::<T>().map(|value| assert_eq!(cell::<T>(&value.to_string()), value, "{text}")).is_ok()
}

#[test]
fn mangled_cells_never_panic_and_whatever_parses_prints_back() {
    let moves = MOVES.iter().flat_map(|&(_, effect, synergy, anti)| [effect, synergy, anti]);
    let cells: Vec<_> = moves.chain(PASSIVES.split(',')).chain(SIGNATURES.split(',')).collect();
    let mut vocabulary: Vec<_> = cells.iter().flat_map(|text| text.split(' ')).collect();
    vocabulary.extend(CONDITIONS.split(','));
    vocabulary.extend([
        "é",
        "−5%",
        ":",
        ";",
        "%",
        ".%",
        "0%",
        "1.234%",
        "99999999999%",
        "-2147483648",
        "\u{a0}",
        "/",
    ]);
    let parsed = Cell::new(0);
    let mangling = (select(cells), any::<Index>(), select(vocabulary), 0..3, weighted(0.05));
    for_all(30_000, mangling, |(text, at, word, way, is_run_together)| {
        let mut words: Vec<_> = text.split(' ').collect();
        let at = at.index(words.len());
        match way {
            0 => words[at] = word,
            1 => words.insert(at, word),
            _ => words.truncate(at),
        }
        let text = words.join(if is_run_together { "" } else { " " });
        let readers = [
            parses_and_round_trips::<Effect>,
            parses_and_round_trips::<Synergy>,
            parses_and_round_trips::<Anti>,
            parses_and_round_trips::<Passive>,
            parses_and_round_trips::<Signature>,
        ];
        parsed
            .update(|parsed| parsed + readers.iter().filter(|read| read(&text) && !text.is_empty()).count());
    });
    assert!(parsed.get() > 500, "only {parsed:?} mangled cells parsed, so printing was hardly tried");
}
