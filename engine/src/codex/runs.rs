//! `run_modes.csv`, `run_fights.csv`, `run_rewards.csv`, `relics.csv` and `elite_traits.csv`.

use super::Codex;
use super::sheet::{Reader, Row, record};
use crate::battle::Tactics;
use crate::effect::{Passive, Signature};
use crate::units::{Floor, Grade, Level, word_enum};

/// The modes that have windows of their own.
pub const TRIAL: &str = "trial";
pub const DUEL: &str = "duel";

/// A codex from before there were runs lacks these.
pub const RUN_FILES: [&str; 5] = [MODES, FIGHTS, REWARDS, RELICS, ELITE_TRAITS];
const MODES: &str = "run_modes.csv";
const FIGHTS: &str = "run_fights.csv";
const REWARDS: &str = "run_rewards.csv";
const RELICS: &str = "relics.csv";
const ELITE_TRAITS: &str = "elite_traits.csv";

/// What a window has room for.
const MOST_FIGHTS: usize = 15;
const MOST_CARDS: u8 = 3;
const MOST_PATHS: u8 = 2;

word_enum! {
    RunParty { Drafted = "drafted", Own = "own" }
}

word_enum! {
    /// How often a mode has a paid run.
    Cadence { Daily = "daily", Weekly = "weekly", Never = "never" }
}

word_enum! {
    RunFoes { Wild = "wild", Boss = "boss" }
}

word_enum! {
    /// What a win in a paid run gives the account.
    RunPrize { Egg = "egg", Key = "key", BossLoot = "boss_loot", MutantEgg = "mutant_egg" }
}

word_enum! {
    /// What a win can offer the party.
    RewardKind { Relic = "relic", Recruit = "recruit", Move = "move", Grade = "grade", Heal = "heal", Raise = "raise" }
}

record! {
    pub struct RunModeRow {
        order: u8 = "Order",
        id: String = "Mode",
        name: String = "Name",
        party: RunParty = "Party",
        best_floor: Floor = "Best_Floor",
        /// The mode whose paid run must be cleared first, in the same day or week.
        after: Option<String> = "After",
        cadence: Cadence = "Paid",
        ranked: bool = "Ranked",
        /// Of the foes, and of a drafted party.
        level: Level = "Level",
        grade: Grade = "Grade",
        /// A drafted hero has a creature's stats, times this.
        hero_factor: f64 = "Hero_Factor",
        /// A boss has a creature's HP, times this.
        boss_hp_factor: f64 = "Boss_HP_Factor",
        pick_seconds: Option<u16> = "Pick_Seconds",
        description: String = "Description",
    }
}

record! {
    pub struct RunFight {
        mode: String = "Mode",
        number: u8 = "Fight",
        foes: RunFoes = "Foes",
        /// The foes are those of one of `spread` floors, counting up from this one.
        floor: Floor = "Floor",
        spread: u8 = "Spread",
        paths: u8 = "Paths",
        attack_factor: f64 = "Attack_Factor",
        defense_factor: f64 = "Defense_Factor",
        hp_factor: f64 = "HP_Factor",
        /// Damage over time is a share of max HP, so no lower Attack would soften it.
        potency_factor: f64 = "Potency_Factor",
        /// With one, an elite leads the foes of the last path.
        elite_hp_factor: Option<f64> = "Elite_HP_Factor",
        ai_tier: u8 = "AI_Tier",
        prize: Option<RunPrize> = "Prize",
        pieces: Option<u8> = "Pieces",
        scrap: Option<u32> = "Scrap",
        /// Scrap worth this many wild battles on the best floor.
        scrap_battles: Option<u16> = "Scrap_Battles",
    }
}

record! {
    pub struct RunReward {
        mode: String = "Mode",
        card: u8 = "Card",
        kind: RewardKind = "Reward",
        weight: f64 = "Weight",
        amount: f64 = "Amount",
        elite_amount: f64 = "Elite_Amount",
    }
}

record! {
    pub struct RelicRow {
        id: String = "Relic",
        name: String = "Name",
        icon: String = "Icon",
        effects: [Option<Passive>; 2] = "Effect_",
        /// No reward's amount scales it.
        drawback: Option<Passive> = "Drawback",
        description: String = "Description",
    }
}

record! {
    pub struct EliteTrait {
        id: String = "Trait",
        name: String = "Name",
        effects: [Option<Passive>; 2] = "Effect_",
        signature: Option<Signature> = "Signature",
    }
}

impl EliteTrait {
    pub fn describe(&self) -> String {
        let passives = self.effects.iter().flatten().map(|passive| passive.describe() + ".");
        self.signature.iter().map(Signature::describe).chain(passives).collect::<Vec<_>>().join(" ")
    }
}

#[derive(Debug, Clone)]
pub struct RunMode {
    pub row: RunModeRow,
    pub fights: Vec<RunFight>,
    /// By card.
    pub rewards: Vec<RunReward>,
}

#[derive(Debug, Clone)]
pub struct RunTables {
    pub modes: Vec<RunMode>,
    pub relics: Vec<RelicRow>,
    pub elite_traits: Vec<EliteTrait>,
}

impl RunTables {
    pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let modes = reader.table(MODES).keyed("Mode", |row: &RunModeRow| row.id.to_lowercase());
        let modes = modes.keyed("Order", |row| row.order);
        let fights =
            reader.table(FIGHTS).keyed("Fight", |row: &RunFight| (row.mode.to_lowercase(), row.number));
        let rewards = reader
            .table(REWARDS)
            .keyed("Reward", |row: &RunReward| (row.mode.to_lowercase(), row.card, row.kind));
        let relics = reader.table(RELICS).keyed("Relic", |row: &RelicRow| row.id.to_lowercase());
        let elite_traits =
            reader.table(ELITE_TRAITS).keyed("Trait", |row: &EliteTrait| row.id.to_lowercase());

        fights.iter().for_each(check_fight);
        rewards.iter().for_each(check_reward);
        for relic in relics.iter() {
            require_plain_id(relic, "Relic", &relic.id);
            relic.require(relic.effects[0].is_some(), "Effect_1", "a relic needs an effect");
        }
        for elite in elite_traits.iter() {
            require_plain_id(elite, "Trait", &elite.id);
            let does_something = elite.effects[0].is_some() || elite.signature.is_some();
            elite.require(does_something, "Effect_1", "a trait needs an effect or a signature");
        }
        relics.require(relics.whole().is_none_or(|rows| !rows.is_empty()), "there is no relic");
        elite_traits.require(elite_traits.whole().is_none_or(|rows| !rows.is_empty()), "there is no trait");

        let is_mode = |id: &str| modes.iter().any(|mode| mode.id.eq_ignore_ascii_case(id));
        modes.whole()?;
        for id in [TRIAL, DUEL] {
            modes.require(is_mode(id), format_args!("there is no row for {id}"));
        }
        for row in fights.iter() {
            row.require(is_mode(&row.mode), "Mode", format_args!("there is no mode {}", row.mode));
        }
        for row in rewards.iter() {
            row.require(is_mode(&row.mode), "Mode", format_args!("there is no mode {}", row.mode));
        }
        let (fights, rewards) = (fights.into_values()?, rewards.into_values()?);
        let assemble = |row: &Row<RunModeRow>| {
            let is_own = |mode: &String| mode.eq_ignore_ascii_case(&row.id);
            let fights: Vec<_> = fights.iter().filter(|fight| is_own(&fight.mode)).cloned().collect();
            check_mode(row, &fights);
            row.require(row.after.as_deref().is_none_or(is_mode), "After", "there is no such mode");
            let after = row.after.as_ref().map(|after| after.to_lowercase());
            RunMode {
                row: RunModeRow { id: row.id.to_lowercase(), after, ..RunModeRow::clone(row) },
                fights,
                rewards: rewards.iter().filter(|reward| is_own(&reward.mode)).cloned().collect(),
            }
        };
        Some(Self {
            modes: modes.iter().map(assemble).collect(),
            relics: relics.into_values()?,
            elite_traits: elite_traits.into_values()?,
        })
    }
}

/// An ID is part of an address in the admin's review.
fn require_plain_id<T>(row: &Row<T>, column: &str, id: &str) {
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    row.require(is_plain, column, "may have only letters, digits and underscores");
}

fn check_mode(row: &Row<RunModeRow>, fights: &[RunFight]) {
    require_plain_id(row, "Mode", &row.id);
    let [is_trial, is_duel] = [TRIAL, DUEL].map(|id| row.id.eq_ignore_ascii_case(id));
    row.require(
        (row.party == RunParty::Drafted) == (is_trial || is_duel),
        "Party",
        "trial and duel are drafted; no other mode is",
    );
    row.require(row.ranked == is_trial, "Ranked", "trial is ranked; no other mode is");
    row.require(!is_trial || row.cadence == Cadence::Daily, "Paid", "trial is paid daily");
    row.require(
        row.pick_seconds.is_some_and(|seconds| seconds > 0) == is_duel,
        "Pick_Seconds",
        "duel has some; no other mode does",
    );
    row.require(row.hero_factor > 0.0, "Hero_Factor", "must be above 0");
    row.require(row.boss_hp_factor > 0.0, "Boss_HP_Factor", "must be above 0");
    let allowed = if is_duel { 0..=0 } else { 1..=MOST_FIGHTS };
    let (fewest, most) = (allowed.start(), allowed.end());
    row.require(
        allowed.contains(&fights.len()),
        "Mode",
        format_args!("{FIGHTS} must give it {fewest} to {most} fights"),
    );
    let is_numbered = fights.iter().zip(1..=u8::MAX).all(|(fight, number)| fight.number == number);
    row.require(is_numbered, "Mode", format_args!("its fights in {FIGHTS} must count up from 1"));
}

fn check_fight(row: &Row<RunFight>) {
    let figures = [
        ("Spread", row.spread.into()),
        ("Attack_Factor", row.attack_factor),
        ("Defense_Factor", row.defense_factor),
        ("HP_Factor", row.hp_factor),
        ("Potency_Factor", row.potency_factor),
        ("Elite_HP_Factor", row.elite_hp_factor.unwrap_or(1.0)),
    ];
    for (column, figure) in figures {
        row.require(figure > 0.0, column, "must be above 0");
    }
    row.require((1..=MOST_PATHS).contains(&row.paths), "Paths", format_args!("expected 1 to {MOST_PATHS}"));
    row.require(Tactics::from_tier(row.ai_tier).is_some(), "AI_Tier", "expected 0 to 3");
}

fn check_reward(row: &Row<RunReward>) {
    row.require((1..=MOST_CARDS).contains(&row.card), "Card", format_args!("expected 1 to {MOST_CARDS}"));
    row.require(row.weight > 0.0, "Weight", "must be above 0");
    let most = if row.kind == RewardKind::Relic { 3.0 } else { 1.0 };
    for (column, amount) in [("Amount", row.amount), ("Elite_Amount", row.elite_amount)] {
        row.require(
            amount > 0.0 && amount <= most,
            column,
            format_args!("must be above 0, and at most {most}"),
        );
    }
}

impl Codex {
    pub fn run_mode(&self, id: &str) -> Option<&RunMode> {
        self.runs.modes.iter().find(|mode| mode.row.id == id)
    }

    /// The modes that are fought with the player's own party.
    pub fn gauntlets(&self) -> impl Iterator<Item = &RunMode> {
        self.runs.modes.iter().filter(|mode| mode.row.party == RunParty::Own)
    }
}
