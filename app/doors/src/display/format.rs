//! Numbers as players read them.

use engine::account::{GearSlot, Slot};
use engine::codex::{Class, Codex};
use engine::effect::Move;
use engine::gear::Salvage;
use engine::pvp::arena_hp_factor;
use engine::units::{Currency, Floor};

/// `12,480`.
pub fn count(value: impl Into<u64>) -> String {
    let digits = value.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A stat or damage: `9,999`, then `12K`.
pub fn stat(value: u32) -> String {
    if value < 10_000 { count(value) } else { format!("{}K", count(value.saturating_add(500) / 1000)) }
}

/// `84%`, `0.35%`, `0.004%`. A chance that is not nil never reads as nil.
pub fn percent(chance: f64) -> String {
    let places = match chance * 100.0 {
        10.0.. => 1,
        0.1.. => 2,
        tiny if tiny > 0.0 && tiny < 0.001 => return "<0.001%".to_owned(),
        _ => 3,
    };
    format!("{}%", format!("{:.places$}", chance * 100.0).trim_end_matches('0').trim_end_matches('.'))
}

/// A simulated chance, to the whole percent. No number of battles can show that anything is certain.
pub fn chance(chance: f64) -> String {
    match (chance * 100.0).round() {
        100.0.. => ">99%".to_owned(),
        ..=0.0 => "<1%".to_owned(),
        percent => format!("{percent}%"),
    }
}

/// A share of a whole, to the whole percent. One that is not nil never reads as nil.
pub fn share(share: f64) -> String {
    if share > 0.0 && share < 0.005 { "<1%".to_owned() } else { format!("{:.0}%", 100.0 * share) }
}

/// An expected amount, to two significant figures: `0.4`, `7.5`, `1,300`.
pub fn roughly(amount: f64) -> String {
    match amount {
        ..9.95 => format!("{amount:.1}").trim_end_matches(".0").to_owned(),
        ..1e9 => {
            let whole = amount.round() as u64;
            let step = 10_u64.pow(whole.ilog10() - 1);
            count((whole + step / 2) / step * step)
        }
        _ => "over a billion".to_owned(),
    }
}

/// `Floors 1–3, 7`.
pub fn floors(floors: &[Floor]) -> String {
    let runs = floors.chunk_by(|&lower, &upper| lower.next() == Some(upper)).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    format!("Floor{} {}", if floors.len() == 1 { "" } else { "s" }, runs.collect::<Vec<_>>().join(", "))
}

/// `1:05`, rounded up so that it never shows zero while there is time left.
pub fn countdown(millis: u64) -> String {
    let seconds = millis.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `30 d`, `23 h` or `12 m`, rounded up like a countdown.
pub fn span(millis: u64) -> String {
    let minutes = millis.div_ceil(60_000);
    match minutes.div_ceil(60) {
        ..=1 => format!("{minutes} m"),
        hours @ ..=48 => format!("{hours} h"),
        hours => format!("{} d", hours.div_ceil(24)),
    }
}

/// `1 win`, `3 wins`.
pub fn plural(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or_default();
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `+1,200`, `−8`.
pub fn signed(value: i64) -> String {
    format!("{}{}", if value < 0 { '−' } else { '+' }, count(value.unsigned_abs()))
}

/// `12 Scrap and 1 Essence`.
pub fn amounts(amounts: impl IntoIterator<Item = (Currency, u64)>) -> String {
    let amounts = amounts.into_iter().map(|(currency, amount)| format!("{} {currency}", count(amount)));
    list(amounts.collect())
}

pub fn salvage(paid: &Salvage) -> String {
    amounts(paid.0.iter().map(|(&currency, &amount)| (currency, amount.into())))
}

/// `a, b and c`.
pub fn list(mut items: Vec<String>) -> String {
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn slot_name(slot: Slot) -> &'static str {
    match slot {
        Slot::Gear(GearSlot::MainHand) => "Main hand",
        Slot::Gear(GearSlot::OffHand) => "Off hand",
        Slot::Gear(GearSlot::FirstAccessory) => "Accessory 1",
        Slot::Gear(GearSlot::SecondAccessory) => "Accessory 2",
        _ => slot.takes().word(),
    }
}

/// `Power 95 · Cooldown 3`, without whichever a move lacks.
pub fn move_figures(action: &Move) -> String {
    let power = action.is_attack().then(|| format!("Power {}", action.power));
    let cooldown = (action.cooldown > 0).then(|| format!("Cooldown {}", action.cooldown));
    power.into_iter().chain(cooldown).collect::<Vec<_>>().join(" · ")
}

/// A move's figures, and its effects for a user of that potency.
pub fn move_lines(action: &Move, potency: f64) -> (String, String) {
    let effects = [Some(action.describe(potency)), action.describe_synergy(potency), action.describe_anti()];
    (move_figures(action), effects.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

/// What a move's next version brings: `Power 50 → 65`, and its effect where that changes.
pub fn move_gain(old: Option<&Move>, new: &Move, potency: f64) -> String {
    let power = match old {
        Some(old) if old.power != new.power => Some(format!("Power {} → {}.", old.power, new.power)),
        None if new.is_attack() => Some(format!("Power {}.", new.power)),
        _ => None,
    };
    let effect = old.is_none_or(|old| old.effect != new.effect).then(|| new.describe(potency));
    power.into_iter().chain(effect).collect::<Vec<_>>().join(" ")
}

/// `Team HP ×1.50 in the arena`.
pub fn arena_health(codex: &Codex, class: &Class) -> String {
    format!("Team HP ×{:.2} in the arena", arena_hp_factor(codex, class))
}

/// `3 / 5`, or `37` once the goal is passed.
pub fn streak(wins: u32, goal: u32) -> String {
    if wins > goal { count(wins) } else { format!("{wins} / {goal}") }
}
