//! The hypothesis report.

use std::sync::Arc;

use axum::extract::State;
use doors::display::format::{count, plural};
use engine::codex::Codex;
use engine::units::Time;
use leptos::prelude::*;
use service::Game;
use service::hypotheses::Hypotheses;
use store::Publication;
use telemetry::dates::{date, date_and_time};
use telemetry::report::{self, Finding, LadderTier, Playstyle, Segment, Tenure};

use super::{badge, notice};
use crate::cells;
use crate::kit::cards::{prose, written};
use crate::kit::chart::{Lines, Series};
use crate::kit::parts::{any_or, facts, filters, link, note, options, panel, select, table, text};
use crate::kit::{Page, PageResult, Params};

pub const PATH: &str = "/admin/telemetry";
const WINDOWS: [u64; 4] = [7, 14, 30, 90];
const USUAL_WINDOW: u64 = 14;
const MOST_READINGS: usize = 40;

pub async fn page(State(game): State<Arc<Game>>, query: Params) -> PageResult {
    let days = query.choice("days").filter(|days| WINDOWS.contains(days)).unwrap_or(USUAL_WINDOW);
    let segment = Segment {
        band: query.choice("band"),
        tenure: query.choice("tenure"),
        playstyle: query.choice("playstyle"),
        ladder: query.choice("ladder"),
    };
    let Hypotheses { findings, players, battles, unread, levers } =
        game.analytics.hypotheses(days, segment).await.map_err(Page::failure)?;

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

fn fields(codex: &Codex, days: u64, query: &Params) -> AnyView {
    let bands = codex
        .floors
        .zones()
        .iter()
        .map(|zone| (zone.number.to_string(), format!("{}: {}", zone.number, zone.name)));
    filters(vec![
        select(
            "Window",
            "days",
            WINDOWS.map(|days| (days.to_string(), plural(days, "day"))).into(),
            &days.to_string(),
        ),
        select("Progression band", "band", any_or(bands.collect()), query.get("band")),
        select("Tenure", "tenure", any_or(options(Tenure::ALL)), query.get("tenure")),
        select("Playstyle", "playstyle", any_or(options(Playstyle::ALL)), query.get("playstyle")),
        select("Ladder tier", "ladder", any_or(options(LadderTier::ALL)), query.get("ladder")),
    ])
}

fn summary(findings: &[Finding]) -> AnyView {
    let row = |finding: &Finding| {
        let hypothesis = finding.hypothesis;
        let id = link(format!("#{}", hypothesis.id), hypothesis.id);
        cells![
            id,
            badge(finding.state().word()),
            prose(hypothesis.claim.to_owned()),
            finding.firing_subjects()
        ]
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
        ("State", badge(finding.state().word())),
        ("Metric", text(hypothesis.metric)),
        ("Trigger", text(hypothesis.trigger)),
        ("Lever", text(hypothesis.lever)),
    ]);
    let rows = finding.readings.iter().take(MOST_READINGS).map(|reading| {
        let (value, detail) = (reading.shown(hypothesis.unit), prose(reading.detail.clone()));
        cells![text(&reading.subject), value, count(reading.count), badge(reading.state.word()), detail]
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
