//! The hypothesis report.

use std::sync::Arc;

use axum::extract::State;
use doors::display::format::{count, plural};
use engine::codex::{CellChange, Codex, derive};
use engine::units::Time;
use leptos::prelude::*;
use service::Game;
use service::editions::Edition;
use store::Publication;
use telemetry::dates::{date, date_and_time};
use telemetry::report::{self, Finding, LOOK_BACK_DAYS, Playstyle, Report, ReportContext, Segment, Tenure};

use super::{badge, notice};
use crate::cells;
use crate::kit::cards::{prose, written};
use crate::kit::chart::{Lines, Series};
use crate::kit::parts::{any_or, facts, filters, link, note, panel, select, table, text};
use crate::kit::{Page, PageResult, Params};

pub const PATH: &str = "/admin/telemetry";
const WINDOWS: [u64; 4] = [7, 14, 30, 90];
const USUAL_WINDOW: u64 = 14;
/// Past this many events the report stops at a sample of players, which their hashed order makes random.
const MOST_EVENTS: usize = 3_000_000;
const MOST_READINGS: usize = 40;

struct Outcome {
    findings: Vec<Finding>,
    players: usize,
    battles: usize,
    unread: usize,
}

pub async fn page(State(game): State<Arc<Game>>, query: Params) -> PageResult {
    let days = query.choice("days").filter(|days| WINDOWS.contains(days)).unwrap_or(USUAL_WINDOW);
    let segment = Segment {
        band: query.choice("band"),
        tenure: chosen(Tenure::ALL, query.get("tenure")),
        playstyle: chosen(Playstyle::ALL, query.get("playstyle")),
    };
    let mut levers = game.store().publications().await?;
    let moved_odds = |published: &&Publication| published.levers.iter().any(moves_odds);
    let odds_since = levers.iter().find(moved_odds).map_or(Time(0), |published| published.at);
    let ratings = game.analytics.ratings_by_player().await?.into_iter();
    let ratings: Vec<_> = ratings.filter_map(|(player, rating)| Some((player?, rating))).collect();

    let (live, now, since) = (game.core.editions.live(), game.now(), game.core.days_ago(days));
    let outcome = game.analytics.survey(game.core.days_ago(days.max(LOOK_BACK_DAYS)), move |histories| {
        let authored = authored(&live);
        let (codex, authored) = (&*live.codex, authored.as_ref().unwrap_or(&live.codex));
        let mut report = Report::new(ReportContext {
            codex,
            authored,
            now,
            since,
            odds_since,
            ratings: &ratings,
            segment,
        });
        let mut events = 0;
        while events < MOST_EVENTS
            && let Some(history) = histories.next().transpose()?
        {
            events += history.events.len();
            report.see(&history);
        }
        Ok(Outcome {
            players: report.players,
            battles: report.battles,
            unread: histories.len(),
            findings: report.findings(),
        })
    });
    let Outcome { findings, players, battles, unread } = outcome.await.map_err(Page::failure)?;

    levers.retain(|published| published.at >= since);
    let read =
        note(format!("{} and {}.", plural(players as u64, "player"), plural(battles as u64, "battle")));
    let mut parts =
        vec![panel("", vec![fields(&game.codex(), days, &query), read, summary(&findings)].into_any())];
    parts.extend((unread > 0).then(|| {
        notice(
            "",
            format!(
                "This is a random sample, which leaves out {unread} players. `herumon export` has everyone."
            ),
        )
    }));
    parts.push(panel("Lever changes", lever_list(&levers)));
    parts.extend(findings.iter().map(|finding| section(finding, &levers)));
    Ok(super::page(PATH, "Hypotheses", parts))
}

/// Whether drops or hatching are rolled from the cell.
fn moves_odds(lever: &CellChange) -> bool {
    match lever.file.as_str() {
        "drop_chances_by_floor.csv"
        | "key_drop_rates.csv"
        | "drop_grade_weights.csv"
        | "hatch_matrix.csv" => true,
        "rules.csv" => lever.column == "Value" && ["drop_scale", "key_scale"].contains(&lever.row.as_str()),
        _ => false,
    }
}

fn chosen<T, const N: usize>(choices: [(T, &str); N], name: &str) -> Option<T> {
    choices.into_iter().find(|(_, word)| *word == name).map(|(choice, _)| choice)
}

/// The live codex, with its derived tables as its formulas would have them.
fn authored(live: &Edition) -> Option<Codex> {
    let mut sources = live.sources.clone();
    for (name, text) in derive::tables(&live.sources).ok()? {
        sources.insert(name, &text);
    }
    Codex::load(&sources).ok()
}

fn fields(codex: &Codex, days: u64, query: &Params) -> AnyView {
    let bands = codex
        .floors
        .zones()
        .iter()
        .map(|zone| (zone.number.to_string(), format!("{}: {}", zone.number, zone.name)));
    let named = |names: [&str; 3]| any_or(names.map(|name| (name.to_owned(), name.to_owned())).into());
    filters(vec![
        select(
            "Window",
            "days",
            WINDOWS.map(|days| (days.to_string(), plural(days, "day"))).into(),
            &days.to_string(),
        ),
        select("Progression band", "band", any_or(bands.collect()), query.get("band")),
        select("Tenure", "tenure", named(Tenure::ALL.map(|(_, name)| name)), query.get("tenure")),
        select("Playstyle", "playstyle", named(Playstyle::ALL.map(|(_, name)| name)), query.get("playstyle")),
    ])
}

fn state(state: report::State) -> AnyView {
    badge(match state {
        report::State::Firing => "firing",
        report::State::Quiet => "quiet",
        report::State::TooLittleData => "too little data",
    })
}

fn summary(findings: &[Finding]) -> AnyView {
    let row = |finding: &Finding| {
        let hypothesis = finding.hypothesis;
        let firing = finding.readings.iter().take_while(|reading| reading.state == report::State::Firing);
        let firing: Vec<_> = firing.take(3).map(|reading| reading.subject.as_str()).collect();
        let id = link(format!("#{}", hypothesis.id), hypothesis.id);
        cells![id, state(finding.state()), prose(hypothesis.claim.to_owned()), firing.join("; ")]
    };
    table(["ID", "Trigger", "Hypothesis", "Where"], findings.iter().map(row))
}

fn lever_list(levers: &[Publication]) -> AnyView {
    let row = |Publication { number, at, note, levers, .. }: &Publication| {
        cells![
            link(format!("/admin/editions/{number}"), format_args!("#{number}")),
            date_and_time(*at),
            text(levers.len()),
            written(note)
        ]
    };
    table(["Edition", "When (UTC)", "Cells", "Why"], levers.iter().map(row))
}

fn section(finding: &Finding, levers: &[Publication]) -> AnyView {
    let hypothesis = finding.hypothesis;
    let (title, unit) = hypothesis.trend;
    // A day's mean stands at its noon.
    let days = finding.trend.0.iter().map(|(&day, mean)| (day as f64 + 0.5, mean.value()));
    let chart = Lines {
        x: |day| date(Time((day * Time::DAY_MILLIS as f64) as u64)).split_off(5),
        marks: levers
            .iter()
            .rev()
            .map(|lever| (lever.at.0 as f64 / Time::DAY_MILLIS as f64, format!("#{}", lever.number)))
            .collect(),
        ..Lines::new(format!("{title}, by day"), unit, vec![Series::new(title, "", days)])
    };
    let about = facts([
        ("State", state(finding.state())),
        ("Metric", text(hypothesis.metric)),
        ("Trigger", text(hypothesis.trigger)),
        ("Lever", text(hypothesis.lever)),
    ]);
    let rows = finding.readings.iter().take(MOST_READINGS).map(|reading| {
        let (value, detail) = (reading.shown(hypothesis.unit), prose(reading.detail.clone()));
        cells![text(&reading.subject), value, count(reading.count), state(reading.state), detail]
    });
    let readings = (!finding.readings.is_empty()).then(|| {
        let shown = format!("{} of {}", finding.readings.len().min(MOST_READINGS), plural(finding.readings.len() as u64, "reading"));
        let readings = table(["Subject", "Metric", "Observations", "Trigger", "Detail"], rows);
        view! { <details open={finding.state() == report::State::Firing}><summary>{shown}</summary>{readings}</details> }
    });
    let body = view! { <div class="columns">{about}{chart.view()}</div>{readings} };
    let title = format!("{}. {}", hypothesis.id, hypothesis.claim);
    view! { <div id=hypothesis.id>{panel(&title, body.into_any())}</div> }.into_any()
}
