//! The journal's lines.

use engine::account::{Fight, Kind, PlayedRound, Spot};
use engine::battle::{Battle, Event, Lineup, Side};
use engine::codex::Codex;
use engine::gear::Fate;
use engine::tower::{Conclusion, Milestone, Spoil, Victory};
use engine::units::Time;

use super::BattleLog;
use crate::ui::{Looks, format};

/// `2031-04-09 17:05:33 UTC`.
pub fn time(Time(millis): Time) -> String {
    let iso = String::from(js_sys::Date::new(&(millis as f64).into()).to_iso_string());
    format!("{} UTC", iso.split('.').next().unwrap_or_default().replace('T', " "))
}

fn place(spot: Spot) -> String {
    match spot {
        Spot::Floor(floor) => format!("floor {floor}"),
        Spot::Abyss => "the Abyss".to_owned(),
    }
}

fn team(lineup: &Lineup, side: Side) -> String {
    let fighters = side.seats().map(|seat| lineup.fighter(seat));
    fighters.map(|fighter| format!("{} (Lv {})", fighter.name, fighter.level)).join(", ")
}

pub fn journey(from: Spot, to: Spot) -> String {
    format!("{} to {}.", if to > from { "Climbed" } else { "Went down" }, place(to))
}

pub fn opening(spot: Spot, fight: &Fight) -> String {
    format!("Entered battle {} ({}) against {}.", fight.number, place(spot), team(&fight.lineup, Side::Away))
}

pub fn ending(
    codex: &Codex,
    spot: Spot,
    number: u64,
    conclusion: &Conclusion,
    forfeited: bool,
) -> Vec<String> {
    let Victory { streak, milestone, account_xp, ichor, spoils, .. } = match conclusion {
        Conclusion::Victory(victory) => victory,
        Conclusion::Defeat { broken_streak } => {
            let verb = if forfeited { "Forfeited" } else { "Died in" };
            return vec![format!("{verb} battle {number}. Streak lost: {broken_streak}.")];
        }
    };
    let won = format!(
        "Won battle {number}: {} account XP, {ichor} Ichor. Streak: {streak}.",
        format::count(*account_xp)
    );
    let milestone = milestone.map(|milestone| match milestone {
        Milestone::FloorCleared => format!("Cleared {}.", place(spot)),
        Milestone::AbyssDeepened => "The Abyss deepened.".to_owned(),
    });
    std::iter::once(won).chain(spoils.iter().map(|spoil| find(codex, spoil))).chain(milestone).collect()
}

fn find(codex: &Codex, Spoil { loot, fate, .. }: &Spoil) -> String {
    let Looks { name, grade, .. } = Looks::of(codex, loot);
    let what = match (loot, grade) {
        (Kind::Keys(_), _) => format!("a boss key, {name}"),
        (_, Some(grade)) => format!("{name} ({grade})"),
        (_, None) => name,
    };
    let fate = match fate {
        Fate::Bagged => "",
        Fate::Held(_) => ", held until there is room",
        Fate::Dismantled(_) => ", dismantled because the bag was full",
        Fate::Filtered(_) => ", dismantled as it dropped",
    };
    format!("Acquired {what}{fate}.")
}

/// Plays the battle again for its every event.
pub fn battle_log(
    spot: Spot,
    fight: &Fight,
    rounds: &[PlayedRound],
    conclusion: &Conclusion,
    ending: &[String],
) -> BattleLog {
    let lineup = &fight.lineup;
    let result = if matches!(conclusion, Conclusion::Victory(_)) { "Victory" } else { "Defeat" };
    let title = format!("{result} over {}", lineup.fighter(Side::Away.leader()).name)
        .replace("Defeat over", "Defeat by");
    let title = format!("{title}, {}", place(spot));
    let mut lines = vec![
        format!("Battle {}: {title}", fight.number),
        format!("Party: {}", team(lineup, Side::Home)),
        format!("Foes: {}", team(lineup, Side::Away)),
    ];
    let mut battle = Battle::new(lineup.clone());
    for played in rounds {
        lines.push(format!("\nRound {}", battle.round()));
        let mut events: Vec<Event> = Vec::new();
        battle.play(&played.orders, played.seed, &mut events).ok();
        lines.extend(events.iter().map(|event| format!("  {}", event.describe(lineup))));
    }
    BattleLog {
        number: fight.number,
        title,
        text: format!("{}\n\n{}\n", lines.join("\n"), ending.join("\n")),
    }
}
