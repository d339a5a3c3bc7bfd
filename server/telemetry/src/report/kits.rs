//! The studies behind C3, C4 and C7.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use doors::display::format::percent;
use engine::codex::Line;
use engine::units::{ClassId, Floor, FormId, LineId, Rarity, Stage};
use sim::balance::bands::boss_rounds;

use super::tally::Spread;
use super::{Mean, Page, Player, PlayerStudy, Reading, ReportContext, Study, Trend};
use crate::event::{Act, Battle, Duel, Mode, Unit};
use crate::figures::plain;

#[derive(Default)]
pub struct Kits {
    /// By line, kit slot and version.
    moves: BTreeMap<(LineId, usize, usize), Usage>,
    /// A line's share of its party's damage, in each battle.
    shares: BTreeMap<LineId, Mean>,
}

#[derive(Default)]
struct Usage {
    /// Whether each action of an owner who knew the move was that move: by hand, then on autoplay.
    chosen: [Mean; 2],
    damage: Mean,
    downed: Mean,
}

impl Study for Kits {
    fn see(&mut self, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for (event, battle) in page.all::<Battle>() {
            let dealt_by = |unit: &Unit| -> f64 {
                let own = battle.acts.iter().filter(|Act(_, actor, ..)| *actor == unit.slot());
                own.map(|&Act(.., damage, _)| f64::from(damage)).sum()
            };
            let dealt: f64 = battle.party().iter().map(dealt_by).sum();
            for unit in battle.party().iter().filter(|_| dealt > 0.0) {
                if let Some(form) = unit.form() {
                    self.shares.entry(form.line).or_default().add(dealt_by(unit) / dealt);
                }
            }
            for Act(_, actor, id, _, damage, flags) in &battle.acts {
                let Some(unit) = battle.party().iter().find(|unit| unit.slot() == *actor) else { continue };
                let Some(form) = unit.form() else { continue };
                let Some(line) = context.codex.roster.line(form.line) else { continue };
                for (slot, kit) in line.kit.iter().enumerate() {
                    let Some(known) = kit.at(unit.level(), form.stage) else { continue };
                    let usage = self.moves.entry((line.id, slot, known.version.index())).or_default();
                    usage.chosen[battle.mode as usize].add(known.id == *id);
                    if known.id == *id {
                        usage.damage.add(*damage);
                        usage.downed.add(flags & Act::DOWNED != 0);
                    }
                }
            }
            trend.add(event.at, dealt);
        }
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let reading = |(&(line, slot, version), usage): (&(LineId, usize, usize), &Usage)| {
            let line = context.codex.roster.line(line)?;
            let mastered = line.kit.each_ref().map(|kit| &kit.versions[Stage::MAX.index()]);
            let power: u32 = mastered.iter().map(|known| u32::from(known.power)).sum();
            let is_weighty = u32::from(mastered[slot].power) * 4 >= power;
            let [manual, auto] = [Mode::Manual, Mode::Auto].map(|mode| usage.chosen[mode as usize]);
            let (damage, downed) = (usage.damage.shown(plain), usage.downed.shown(percent));
            let subject = format!("{}: {}", line.name(), line.kit[slot].versions[version].name);
            let reading = Reading::new(
                subject,
                manual.value(),
                (manual.count, 200),
                is_weighty && manual.value() < 0.05,
            );
            Some(reading.with(format!(
                "{} on autoplay; {damage} damage a use; {downed} fell a foe",
                auto.shown(percent)
            )))
        };
        self.damage_shares(context).into_iter().chain(self.moves.iter().filter_map(reading)).collect()
    }
}

impl Kits {
    const LEAST_BATTLES: u64 = 200;
    const LEAST_PEERS: usize = 3;

    fn damage_shares(&self, context: &ReportContext) -> Vec<Reading> {
        let shares = || {
            self.shares.iter().filter_map(|(&line, share)| Some((context.codex.roster.line(line)?, share)))
        };
        let reading = |(line, share): (&Line, &Mean)| {
            let peers = shares()
                .filter(|(peer, share)| peer.rarity() == line.rarity() && share.count >= Self::LEAST_BATTLES);
            let mut peers: Vec<_> = peers.map(|(_, share)| share.value()).collect();
            peers.sort_by(f64::total_cmp);
            let median = peers.get(peers.len() / 2).copied().unwrap_or_default();
            let least = if peers.len() >= Self::LEAST_PEERS { Self::LEAST_BATTLES } else { u64::MAX };
            let fires = !(median / 2.0..=median * 2.0).contains(&share.value());
            Reading::new(
                format_args!("Damage of {}", line.name()),
                share.value(),
                (share.count, least),
                fires,
            )
            .with(format!("its rarity's median is {}", percent(median)))
        };
        shares().map(reading).collect()
    }
}

#[derive(Default)]
pub struct TurnCounts {
    /// By zone, with the highest floor that was fought on.
    wild: BTreeMap<u8, (Option<Floor>, Spread)>,
    bosses: BTreeMap<Floor, Spread>,
}

impl Study for TurnCounts {
    fn see(&mut self, page: &Page, context: &ReportContext, trend: &mut Trend) {
        for (event, battle) in page.climbing().filter(|(_, battle)| battle.won()) {
            let (highest, turns) = self.wild.entry(context.zone(battle.floor)).or_default();
            *highest = Some(battle.floor).max(*highest);
            turns.add(battle.turns);
            trend.add(event.at, battle.turns);
        }
        for (_, battle) in page.all::<Battle>().filter(|(_, battle)| battle.boss && battle.first_clear) {
            self.bosses.entry(battle.floor).or_default().add(battle.turns);
        }
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let wild = self.wild.iter().map(|(zone, (highest, turns))| {
            let is_wiped = highest.is_some_and(|floor| floor.get() > 40) && turns.share_of(1) > 0.6;
            Reading::new(
                format_args!("Zone {zone}"),
                turns.median(),
                (turns.count(), 100),
                turns.median() > 6.0 || is_wiped,
            )
            .with(format!(
                "p90 {}; {} in one round",
                turns.quantile(0.9),
                percent(turns.share_of(1))
            ))
        });
        let bosses = self.bosses.iter().map(|(&floor, turns)| {
            let band = boss_rounds(context.codex, floor);
            Reading::new(
                format_args!("Boss of floor {floor}"),
                turns.median(),
                (turns.count(), 20),
                !band.contains(&turns.median()),
            )
            .with(format!("meant to take {} to {}", band.start(), band.end()))
        });
        wild.chain(bosses).collect()
    }
}

type Team = (ClassId, Vec<LineId>);

/// Each player's latest rating, and how their teams fared.
#[derive(Default)]
pub struct Meta(Vec<(f64, BTreeMap<Team, Mean>)>);

/// The top is the best hundredth of players, but no fewer than this.
const LEAST_PLAYERS: usize = 10;

fn sorted_lines(forms: &[FormId]) -> Vec<LineId> {
    let mut lines: Vec<_> = forms.iter().map(|form| form.line).collect();
    lines.sort();
    lines
}

impl PlayerStudy for Meta {
    type Notes = (Option<f64>, BTreeMap<Team, Mean>);

    fn see(&mut self, (rating, teams): &mut Self::Notes, page: &Page, _: &ReportContext, trend: &mut Trend) {
        for (event, duel) in page.all::<Duel>() {
            *rating = Some(duel.rating);
            teams.entry((duel.class, sorted_lines(&duel.party))).or_default().add(duel.won);
            trend.add(event.at, sorted_lines(&duel.party) == sorted_lines(&duel.foes));
        }
    }

    fn conclude(&mut self, (rating, teams): Self::Notes, _: &Player, _: &ReportContext, _: &mut Trend) {
        self.0.extend(rating.map(|rating| (rating, teams)));
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        let mut players: Vec<_> = self.0.iter().collect();
        players.sort_by(|one, other| other.0.total_cmp(&one.0));
        players.truncate((players.len() / 100).max(LEAST_PLAYERS));

        let (mut teams, mut ssr) = (BTreeMap::<&Team, Mean>::new(), Mean::default());
        for (team, &wins) in players.iter().flat_map(|(_, teams)| teams) {
            teams.entry(team).or_default().merge(wins);
            for line in team.1.iter().filter_map(|&line| context.codex.roster.line(line)) {
                ssr.merge(Mean {
                    sum: f64::from(line.rarity() == Rarity::Ssr) * wins.count as f64,
                    count: wins.count,
                });
            }
        }
        let matches: u64 = teams.values().map(|wins| wins.count).sum();
        let evidence = (matches, if players.len() >= LEAST_PLAYERS { 100 } else { u64::MAX });

        let mut teams: Vec<_> = teams.into_iter().collect();
        teams.sort_by_key(|(_, wins)| Reverse(wins.count));
        let teams = teams.into_iter().map(|((class, lines), wins)| {
            let names = std::iter::once(class.to_string())
                .chain(lines.iter().map(|&line| context.name(line).to_owned()));
            let share = wins.count as f64 / matches as f64;
            Reading::new(names.collect::<Vec<_>>().join(", "), share, evidence, share > 0.4)
                .with(format!("{} won", percent(wins.value())))
        });
        let slots =
            (matches > 0).then(|| Reading::new("SSR slots", ssr.value(), evidence, ssr.value() > 0.8));
        slots.into_iter().chain(teams).collect()
    }
}
