//! Each line's grades, beside how it fares in simulation, in play and in players' eyes.

use std::collections::{BTreeMap, BTreeSet};

use axum::extract::State;
use doors::display::format::percent;
use doors::display::looks::rarity_class;
use engine::codex::{Form, Line};
use engine::units::{Axis, LineId, Rarity, Stage, Time};
use leptos::prelude::*;
use service::History;
use service::admin::simulation::LINE_BATTLES;
use store::{Rating, Tag, mean_stars};
use telemetry::event::Battle;
use telemetry::figures::plain;
use telemetry::report::Mean;

use super::AdminState;
use crate::kit::cards::{coloured, form_link, grade_cells, grade_sum, named_grades};
use crate::kit::chart::{Bar, Lines, Series, bars};
use crate::kit::parts::{any_or, columns, filters, hidden, input, note, options, panel, select};
use crate::kit::sorting::{Cell, sortable};
use crate::kit::{Page, PageResult, Params};

pub const PATH: &str = "/admin/balance";
const OBSERVED_DAYS: u64 = 14;
const ARCHETYPES: [&str; 6] = ["Balanced", "Striker", "Glass cannon", "Tank", "Support", "Speedster"];

fn mature(line: &Line) -> &Form {
    &line.forms[Stage::MAX.index()]
}

fn spread(form: &Form) -> u8 {
    let grades = named_grades(form).map(|(_, grade)| grade.get());
    grades.iter().max().zip(grades.iter().min()).map_or(0, |(most, least)| most - least)
}

/// By its highest grade. A tie goes to the earlier of Attack, Defense, Utility and Speed.
fn archetype(form: &Form) -> &'static str {
    let [balanced, striker, glass_cannon, tank, support, speedster] = ARCHETYPES;
    match form.attack.max(form.defense).max(form.utility).max(form.speed) {
        _ if spread(form) <= 2 => balanced,
        best if best == form.attack && form.defense.get() <= 3 => glass_cannon,
        best if best == form.attack => striker,
        best if best == form.defense => tank,
        best if best == form.utility => support,
        _ => speedster,
    }
}

/// Whether each battle was won, for every line in its party.
fn observe(histories: &[History], since: Time) -> anyhow::Result<BTreeMap<LineId, Mean>> {
    let mut wins: BTreeMap<LineId, Mean> = BTreeMap::new();
    for page in histories.iter().flat_map(History::pages) {
        for (_, battle) in page?.all::<Battle>().filter(|(event, _)| event.at >= since) {
            let lines: BTreeSet<_> =
                battle.party().iter().filter_map(|unit| Some(unit.form()?.line)).collect();
            lines.into_iter().for_each(|line| wins.entry(line).or_default().add(battle.won()));
        }
    }
    Ok(wins)
}

pub async fn page(State(AdminState { game, simulator, .. }): State<AdminState>, query: Params) -> PageResult {
    let (codex, since) = (game.codex(), game.core.days_ago(OBSERVED_DAYS));
    let simulated = simulator.run(&codex).await.map_err(Page::failure)?;
    let observed = game
        .analytics
        .survey(since, move |histories| observe(histories, since))
        .await
        .map_err(Page::failure)?;
    let ratings = game.store().ratings(None).await?;

    let forms = codex.roster.lines().iter().map(mature).filter(|form| {
        query.finds([form.name.as_str()])
            && query.choice("rarity").is_none_or(|rarity: Rarity| rarity == form.rarity)
            && ["", archetype(form)].contains(&query.get("archetype"))
    });
    let forms: Vec<_> = forms.collect();
    let row = |form: &&Form| {
        let observed = observed.get(&form.id.line).copied().unwrap_or_default();
        let ratings: Vec<_> = ratings.iter().filter(|rating| rating.form.line == form.id.line).collect();
        let [attack, defense, utility, speed, sum] = grade_cells(form);
        [
            Cell::named(&form.name, form_link(form)),
            Cell::ranked(form.rarity.index() as f64, coloured(rarity_class(form.rarity), form.rarity)),
            Cell::number(form.home_zone),
            attack,
            defense,
            utility,
            speed,
            sum,
            Cell::number(spread(form)),
            Cell::word(archetype(form)),
            Cell::maybe(simulated.lines.get(&form.id.line).copied(), percent),
            Cell::maybe((observed.count > 0).then(|| observed.value()), |won| {
                format!("{} of {}", percent(won), observed.count)
            }),
            Cell::maybe(mean_stars(ratings.iter().copied()), |stars| {
                format!("{stars:.1} of {}", ratings.len())
            }),
            Cell::word(commonest_tag(&ratings)),
        ]
    };
    let headings = [
        "Line",
        "Rarity",
        "Zone",
        "Atk",
        "Def",
        "Utl",
        "Spd",
        "Sum",
        "Spread",
        "Archetype",
        "Simulated",
        "Observed",
        "Stars",
        "Said",
    ];
    let body = vec![
        filters(vec![
            input("Name", "q", 40, query.get("q")),
            select("Rarity", "rarity", any_or(options(Rarity::ALL)), query.get("rarity")),
            select("Archetype", "archetype", any_or(options(ARCHETYPES)), query.get("archetype")),
            hidden("sort", query.get("sort")),
        ]),
        sortable(headings, forms.iter().map(row).collect(), &query),
        note(format!(
            "Simulated: {LINE_BATTLES} even fights among random mates and foes, so the mean is a half. Observed: players' battles \
             of the last {OBSERVED_DAYS} days with the line in the party, where most are won."
        )),
    ];
    Ok(super::page(PATH, "Balance", vec![panel("", body.into_any()), distributions(&forms)]))
}

fn commonest_tag(ratings: &[&Rating]) -> &'static str {
    let votes = |tag: &Tag| ratings.iter().filter(|rating| rating.opinion.tags.contains(tag)).count();
    Tag::ALL.into_iter().filter(|tag| votes(tag) > 0).max_by_key(votes).map_or("–", Tag::word)
}

fn distributions(forms: &[&Form]) -> AnyView {
    let count = |holds: &dyn Fn(&Form) -> bool| forms.iter().filter(|form| holds(form)).count() as f64;
    let axes = ["Attack", "Defense", "Utility", "Speed"]
        .into_iter()
        .zip(["bad", "cool", "arcane", "good"])
        .enumerate();
    let grades = axes.map(|(axis, (name, colour))| {
        let lines = |grade: Axis| (grade.as_f64(), count(&|form| named_grades(form)[axis].1 == grade));
        Series::new(name, format!("in-{colour}"), Axis::all().map(lines))
    });
    let sums: BTreeSet<_> = forms.iter().map(|form| grade_sum(form)).collect();
    let sums = sums.into_iter().map(|sum| Bar::new(sum, count(&|form| grade_sum(form) == sum), plain));
    let spreads = Rarity::ALL.map(|rarity| {
        let spreads: Mean =
            forms.iter().filter(|form| form.rarity == rarity).map(|form| spread(form)).collect();
        Bar::new(rarity, spreads.value(), plain).coloured(rarity_class(rarity))
    });
    let archetypes = ARCHETYPES.map(|name| Bar::new(name, count(&|form| archetype(form) == name), plain));
    columns(vec![
        panel("Grades", Lines::new("Lines at each grade", plain, grades.collect()).view()),
        panel("Sums", bars(0.0, sums)),
        panel("Mean spread by rarity", bars(0.0, spreads)),
        panel("Archetypes", bars(0.0, archetypes)),
    ])
}
