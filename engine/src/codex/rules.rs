//! The single figures, and the small tables that are keyed by grade or rarity.

use super::Category;
use super::sheet::{Cell, Reader, Table, Text, record};
use crate::battle::Physics;
use crate::units::{Floor, FormId, Grade, Level, Rarity};

record! {
    struct Setting {
        key: String = "Key",
        value: Text = "Value",
    }
}

/// A table of keys and values that remembers which keys were asked for.
struct Settings<'a> {
    table: Table<'a, Setting>,
    asked: Vec<&'static str>,
}

impl<'a> Settings<'a> {
    fn open(reader: &'a Reader<'a>, file: &'static str) -> Self {
        let table = reader.table(file).keyed("Key", |row: &Setting| row.key.to_lowercase());
        Self { table, asked: Vec::new() }
    }

    fn get<T: Cell>(&mut self, key: &'static str) -> Option<T> {
        self.asked.push(key);
        let Some(row) = self.table.iter().find(|row| row.key.eq_ignore_ascii_case(key)) else {
            self.table.require(self.table.whole().is_none(), format_args!("there is no row for {key}"));
            return None;
        };
        row.parsed(row.value.parse_as(), "Value")
    }

    fn require_positive(&self, keys: &[&str]) {
        for row in self.table.iter().filter(|row| keys.iter().any(|key| row.key.eq_ignore_ascii_case(key))) {
            row.require(row.value.parse_as::<f64>() != Ok(0.0), "Value", "must be above 0");
        }
    }

    fn require_above_one(&self, key: &str) {
        for row in self.table.iter().filter(|row| row.key.eq_ignore_ascii_case(key)) {
            let is_low = row.value.parse_as::<f64>().is_ok_and(|figure| figure <= 1.0);
            row.require(!is_low, "Value", "must be above 1");
        }
    }

    /// A key that nothing reads is most likely a misspelt one.
    fn close(self) {
        for row in self.table.iter() {
            let known = self.asked.iter().any(|key| row.key.eq_ignore_ascii_case(key));
            row.require(known, "Key", format_args!("{} is not a known key", row.key));
        }
    }
}

macro_rules! rules {
    ($($key:ident: $kind:ty),+ $(,)?) => {
        /// The figures of `rules.csv`, where a note explains each.
        #[derive(Debug, Clone)]
        pub struct Rules { $(pub $key: $kind),+ }

        impl Rules {
            fn read(settings: &mut Settings) -> Option<Self> {
                $(let $key = settings.get(stringify!($key));)+
                Some(Self { $($key: $key?),+ })
            }
        }
    };
}

rules! {
    core_scale: f64, core_level_offset: f64, axis_slope: f64, axis_base: f64,
    quality_base: f64, quality_step: f64,
    hp_per_level: f64, hp_base: f64, hp_scale: f64, hp_grade_offset: f64, hp_grade_divisor: f64,
    hero_hp_factor: f64, hero_core_share: f64, hero_stat_floor: f64, class_soul_span: f64,
    item_grade_step: f64, rune_base: f64, rune_grade_step: f64, rune_tier_step: f64,

    soul_grade_span: f64, soul_second_stage: f64, soul_third_stage: f64,
    enchant_flat_weight: f64, enchant_increased_weight: f64, enchant_more_weight: f64, reroll_ink: u32,
    upgrade_all_attempts: u16, power_per_hp: f64, power_uptime: f64, saved_builds: u8,

    xp_scale: f64, xp_exponent: f64, xp_ramp_level: Level, xp_ramp_top: f64,
    battle_xp_per_level: f64, kill_xp_minimum: u32,
    penalty_most: f64, penalty_above_grace: f64, penalty_above_span: f64,
    penalty_below_grace: f64, penalty_below_span: f64,

    pool_cap: u8, respawn_seconds: u32, deal_floors: u8, mutant_chance_per_grade: f64,
    boss_return_seconds: u32, apex_floor: Floor, abyss_growth: f64, abyss_wins: u32,

    pace_battle_millis: u32, pace_round_millis: u32, pace_grace_millis: u32,
    autoplay_rest_millis: u32, autoplay_aim_millis: u32, autoplay_order_millis: u32,
    autoplay_result_millis: u32,

    ichor_base: f64, drop_chance: f64, drop_scale: f64, key_scale: f64, apex_key_kills: f64,
    egg_grade_cap: Grade, tag_scrap: f64, tag_scrap_top: f64, tag_essence: f64, key_scrap: u32,

    shop_keeper: FormId, trader: FormId, trader_markup: f64, trader_rest_seconds: u32,
    name_claims: u8, name_claim_minutes: u32,

    pellet_xp: u32, zone_mutant_bonus: f64, pen_gap_seconds: u32,

    inventory_slots: u16, soul_bag_slots: u16, held_limit: u16, held_grade: Grade,
    pairs_spared_grade: Grade, rare_hatch_percent: f64,
    duel_hp_factor: f64, duel_wins: u8, duel_round_seconds: u32,
    duel_bank_seconds: u32, duel_event_millis: u32, duel_interlude_millis: u32,
    duel_absent_rounds: u8, daily_attacks: u32, attacks_per_defender: u32,
    attack_seconds: u32, extra_attacks: u16, extra_attacks_wraithgold: u32,
    power_window: f64, power_window_wide: f64, power_window_widest: f64,
    nearest_defenders: u8, echo_level_spread: u8, glicko_start: f64,
    glicko_deviation: f64, glicko_volatility: f64, glicko_tau: f64,
    elo_start: f64, elo_k: f64, tier_common: u32,
    tier_step: u32, decay_grace_weeks: u8, decay_share: f64,
    queue_gap: u32, queue_gap_step: u32, queue_step_seconds: u32,
    queue_gap_most: u32, ready_seconds: u32, code_minutes: u32,
    cut_seconds: u32, board_rows: u16, board_idle_days: u16,
    full_week_attackers: u16, weekly_attacks: u32, weekly_wraithgold: u32,
}

/// Keys that something divides by, or that would stall the game at 0.
const POSITIVE: &[&str] = &[
    "hp_grade_divisor",
    "upgrade_all_attempts",
    "xp_scale",
    "penalty_above_span",
    "penalty_below_span",
    "pool_cap",
    "respawn_seconds",
    "deal_floors",
    "abyss_wins",
    "autoplay_rest_millis",
    "apex_key_kills",
    "pellet_xp",
    "pen_gap_seconds",
    "name_claims",
    "duel_wins",
    "duel_absent_rounds",
    "power_window",
    "power_window_wide",
    "power_window_widest",
    "glicko_deviation",
    "glicko_volatility",
    "glicko_tau",
    "tier_step",
    "queue_step_seconds",
    "cut_seconds",
];

impl Rules {
    pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let mut settings = Settings::open(reader, "rules.csv");
        let rules = Self::read(&mut settings);
        settings.require_positive(POSITIVE);
        // Or else a round trip could gain.
        settings.require_above_one("trader_markup");
        settings.close();
        rules
    }
}

pub(super) fn load_physics<'a>(reader: &'a Reader<'a>) -> Physics {
    let mut settings = Settings::open(reader, "battle_rules.csv");
    // A missing figure has left a fault, so its stand-in is never played with.
    let physics = Physics::read(|key| settings.get(key).unwrap_or(1.0));
    settings.close();
    physics
}

record! {
    pub struct RarityRow {
        rarity: Rarity = "Rarity",
        /// What a kill is worth in XP and drops, beside a C.
        value: f64 = "Value",
        ichor: f64 = "Ichor_Factor",
        mix_bottom: f64 = "Mix_Bottom",
        mix_top: f64 = "Mix_Top",
        mix_apex_top: f64 = "Mix_Apex_Top",
        /// How many of its lines each tower floor is dealt.
        slots: u8 = "Floor_Slots",
        lines: u16 = "Lines",
        sum_min: u8 = "Grade_Sum_Min",
        sum_max: u8 = "Grade_Sum_Max",
        advance_min: [Level; 2] = "Advance_Min_",
        advance_max: [Level; 2] = "Advance_Max_",
    }
}

record! {
    pub struct GradeRow {
        grade: Grade = "Grade",
        gems: u8 = "Gem_Slots",
        runes: u8 = "Rune_Slots",
        scrolls: u8 = "Scroll_Slots",
        egg_ichor: u32 = "Egg_Dismantle_Ichor",
        /// How hard a scroll of this grade leans to the top of its range; 1 is even.
        enchant_skew: f64 = "Enchant_Skew",
    }
}

impl GradeRow {
    /// How far up its range a scroll of this grade lands at a quantile of its roll, from 0 to 1.
    pub fn enchant_lean(&self, quantile: f64) -> f64 {
        libm::pow(quantile, self.enchant_skew.recip())
    }

    /// How many stones of a category a piece of this grade holds.
    pub fn sockets(&self, category: Category) -> usize {
        usize::from(match category {
            Category::Gem => self.gems,
            Category::Rune => self.runes,
            Category::Scroll => self.scrolls,
            Category::Weapon | Category::Armour | Category::Accessory | Category::Tag => 0,
        })
    }
}

pub(super) fn load_rarities<'a>(reader: &'a Reader<'a>) -> Option<Vec<RarityRow>> {
    let table = reader.table("rarities.csv").covering("Rarity", Rarity::ALL, |row: &RarityRow| row.rarity);
    for row in table.iter() {
        let weights = [("Value", row.value), ("Mix_Top", row.mix_top), ("Floor_Slots", row.slots.into())];
        for (column, weight) in weights {
            row.require(weight > 0.0, column, "must be above 0");
        }
    }
    table.into_values()
}

pub(super) fn load_grades<'a>(reader: &'a Reader<'a>) -> Option<Vec<GradeRow>> {
    let table = reader.table("grades.csv").covering("Grade", Grade::ALL, |row: &GradeRow| row.grade);
    table.iter().for_each(|row| row.require(row.enchant_skew > 0.0, "Enchant_Skew", "must be above 0"));
    table.into_values()
}
