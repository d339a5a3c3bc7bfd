//! The journal's lines.

use engine::account::{Account, Fight, Kind, PlayedRound, Purpose, Spot};
use engine::bags::Spoil;
use engine::battle::{Battle, Lineup, Side, Transcript};
use engine::codex::Codex;
use engine::conclusion::Conclusion;
use engine::runs::RunResult;
use engine::tower::{Earner, Milestone, Victory, XpGain};
use engine::units::Time;

use super::BattleLog;
use crate::ui::{Looks, fate_note, format, losses};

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

fn place_of(spot: Spot, fight: &Fight) -> String {
    if matches!(fight.purpose, Purpose::Run { .. }) { "a run".to_owned() } else { place(spot) }
}

fn team(lineup: &Lineup, side: Side) -> String {
    let fighters = side.seats().map(|seat| lineup.fighter(seat));
    fighters.map(|fighter| format!("{} (Lv {})", fighter.name, fighter.level)).join(", ")
}

pub fn journey(from: Spot, to: Spot) -> String {
    format!("{} to {}.", if to > from { "Climbed" } else { "Went down" }, place(to))
}

pub fn opening(spot: Spot, fight: &Fight) -> String {
    format!(
        "Entered battle {} ({}) against {}.",
        fight.number,
        place_of(spot, fight),
        team(&fight.lineup, Side::Away)
    )
}

pub fn ending(codex: &Codex, account: &Account, conclusion: &Conclusion, forfeited: bool) -> Vec<String> {
    let number = account.climb.battles;
    let Victory { streak, milestone, account_xp, gains, ichor, scrap, spoils } = match conclusion {
        Conclusion::Victory(victory) => victory,
        Conclusion::Run(RunResult { won: false, .. }) => {
            return vec![format!("Lost battle {number}, and the run with it.")];
        }
        Conclusion::Run(RunResult { scrap, spoils, .. }) => {
            let scrap = (*scrap > 0).then(|| format!("Was paid {} Scrap.", format::count(*scrap)));
            let finds = spoils.iter().map(|spoil| find(codex, spoil));
            return [format!("Won battle {number}.")].into_iter().chain(scrap).chain(finds).collect();
        }
        &Conclusion::Defeat(defeat) => {
            let verb = if forfeited { "Forfeited" } else { "Died in" };
            return vec![format!("{verb} battle {number}. {}", losses(defeat))];
        }
    };
    let mut lines = vec![format!(
        "Won battle {number}: {} account XP, {ichor} Ichor. Streak: {streak}.",
        format::count(*account_xp)
    )];
    lines.extend(gains.iter().filter_map(|gain| level_up(codex, account, gain)));
    lines.extend((*scrap > 0).then(|| format!("Was given {} Scrap.", format::count(*scrap))));
    lines.extend(spoils.iter().map(|spoil| find(codex, spoil)));
    lines.extend(milestone.map(|milestone| match milestone {
        Milestone::FloorCleared => format!("Cleared {}.", place(account.climb.spot)),
        Milestone::AbyssDeepened => "The Abyss deepened.".to_owned(),
    }));
    lines
}

fn level_up(codex: &Codex, account: &Account, gain: &XpGain) -> Option<String> {
    let level = Some(codex.level(gain.after)).filter(|&level| level > codex.level(gain.before))?;
    let name = match gain.earner {
        Earner::Class(_) => account.hero.name.as_str().to_owned(),
        Earner::Creature(uid) => Looks::of_uid(codex, account, uid)?.name,
    };
    Some(format!("{name} reached level {level}."))
}

fn find(codex: &Codex, spoil: &Spoil) -> String {
    let sort = if matches!(spoil.loot, Kind::Keys(_)) { "a boss key, " } else { "" };
    let fate = fate_note(codex, spoil).map(|fate| format!(" {fate}.")).unwrap_or_default();
    format!("Acquired {sort}{}.{fate}", Looks::of(codex, &spoil.loot).graded_name())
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
    let result = if conclusion.is_won() { "Victory over" } else { "Defeat by" };
    let title = format!("{result} {}, {}", lineup.fighter(Side::Away.leader()).name, place_of(spot, fight));
    let mut lines = vec![
        format!("Battle {}: {title}", fight.number),
        format!("Party: {}", team(lineup, Side::Home)),
        format!("Foes: {}", team(lineup, Side::Away)),
    ];
    let mut battle = Battle::new(lineup.clone());
    for played in rounds {
        lines.push(format!("\nRound {}", battle.round()));
        let mut transcript = Transcript::default();
        battle.play(&played.orders, played.seed, &mut transcript).ok();
        lines.extend(transcript.lines(lineup).iter().map(|line| format!("  {line}")));
    }
    BattleLog {
        number: fight.number,
        title,
        text: format!("{}\n\n{}\n", lines.join("\n"), ending.join("\n")),
    }
}
