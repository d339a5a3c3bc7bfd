//! The XP, drop and grading tables.

use std::sync::Arc;

use axum::extract::State;
use doors::display::format::{count, percent};
use doors::display::looks::{grade_class, rarity_class};
use engine::codex::{Codex, GradingStep};
use engine::units::{Floor, Grade, Level, Rarity, Tier};
use leptos::prelude::*;
use service::Game;
use telemetry::figures::plain;

use crate::cells;
use crate::kit::Page;
use crate::kit::cards::{floor_link, grade_name};
use crate::kit::chart::{Bar, Lines, Series, bars};
use crate::kit::parts::{columns, note, panel, table, text};

pub async fn xp(State(game): State<Arc<Game>>) -> Page {
    let codex = game.codex();
    let rows = || Level::all().map(|level| codex.xp(level));
    let cost = rows().filter(|row| row.to_next > 0).map(|row| (row.level.as_f64(), f64::from(row.to_next)));
    let middle = Level::clamped(i64::from(Level::MAX.get()) / 2);
    let kept = Level::all().map(|foe| (foe.as_f64() - middle.as_f64(), codex.rules.xp_kept(foe, middle)));
    let headings = ["Level", "To the next", "In all"].map(String::from);
    let table = table(
        headings.into_iter().chain(Rarity::ALL.map(|rarity| format!("{rarity} kill"))),
        rows().map(|row| {
            let figures = [row.to_next, row.cumulative].into_iter().chain(row.kill.0);
            std::iter::once(text(row.level)).chain(figures.map(|figure| text(count(figure)))).collect()
        }),
    );
    let charts = columns(vec![
        chart(Lines::new("XP to the next level, by level", plain, vec![Series::new("XP", "", cost)])),
        chart(Lines::new(
            "XP kept, by the foe's levels above yours",
            percent,
            vec![Series::new("Kept", "", kept)],
        )),
    ]);
    super::page("/codex/xp", "XP", vec![charts, panel("Levels", table)])
}

pub async fn drops(State(game): State<Arc<Game>>) -> Page {
    let codex = game.codex();
    let wild = || Floor::all().filter(|&floor| !codex.floors.row(floor).is_boss);
    let by_rarity = |figure: &dyn Fn(Floor, Rarity) -> f64| -> Vec<Series> {
        let points = |rarity| wild().map(move |floor| (floor.as_f64(), figure(floor, rarity)));
        Rarity::ALL.map(|rarity| Series::new(rarity, rarity_class(rarity), points(rarity))).into()
    };
    let share = |floor: Floor, rarity: Rarity| codex.odds(floor).mix[rarity] / codex.odds(floor).mix.total();
    let chance = |floor: Floor, rarity: Rarity| codex.odds(floor).drop[rarity] * codex.rules.drop_scale;
    let chances = wild().map(|floor| {
        let key: f64 =
            Rarity::ALL.iter().map(|&rarity| share(floor, rarity) * codex.odds(floor).key[rarity]).sum();
        let figures = Rarity::ALL.map(|rarity| chance(floor, rarity)).into_iter().chain([key]);
        std::iter::once(floor_link(floor)).chain(figures.map(|figure| text(percent(figure)))).collect()
    });
    let headings = ["Floor"].into_iter().chain(Rarity::ALL.map(Rarity::word)).chain(["Key, average kill"]);
    let chances = vec![
        note("Each kill rolls this chance three times: for gear, an enhancement and an egg."),
        table(headings, chances),
    ];
    let parts = vec![
        columns(vec![
            chart(Lines::new("Share of creatures, by floor", percent, by_rarity(&share))),
            chart(Lines::new("Chance of each drop from a kill, by floor", percent, by_rarity(&chance))),
        ]),
        panel("Grades of dropped gear", drop_grades(&codex)),
        panel("Chances", chances.into_any()),
        panel("Hatching", hatching(&codex)),
    ];
    super::page("/codex/drops", "Drops", parts)
}

fn drop_grades(codex: &Codex) -> AnyView {
    let bands = Floor::all()
        .map(|floor| (floor, codex.floors.drop_band(floor)))
        .filter(|(floor, band)| band.first == *floor);
    let rows = bands.map(|(_, band)| {
        let shares = band.grades.0.map(|weight| weight.0 / band.grades.total());
        let last = if band.first == band.last { String::new() } else { format!("–{}", band.last) };
        shares_row(text(format_args!("{}{last}", band.first)), shares)
    });
    table(["Floors"].into_iter().chain(Grade::ALL.map(Grade::word)), rows)
}

fn hatching(codex: &Codex) -> AnyView {
    let rows = Grade::ALL.map(|egg| shares_row(grade_name(egg), engine::breeding::egg_odds(codex, egg).0));
    table(["Egg"].into_iter().chain(Grade::ALL.map(Grade::word)), rows)
}

fn shares_row(name: AnyView, shares: [f64; Grade::COUNT]) -> Vec<AnyView> {
    let shares = shares.map(|share| if share > 0.0 { text(percent(share)) } else { text("–") });
    std::iter::once(name).chain(shares).collect()
}

pub async fn grading(State(game): State<Arc<Game>>) -> Page {
    let codex = game.codex();
    let steps = || Grade::ALL.into_iter().filter_map(|from| Some((from, codex.grading.step_from(from)?)));
    let by_step = |figure: fn(&GradingStep) -> f64, unit: fn(f64) -> String| {
        bars(
            0.0,
            steps().map(|(_, step)| Bar::new(step.into, figure(step), unit).coloured(grade_class(step.into))),
        )
    };
    let prices = |prices: fn(&GradingStep) -> [u32; Tier::COUNT]| {
        let rows = steps().map(|(_, step)| {
            std::iter::once(grade_name(step.into))
                .chain(prices(step).map(|price| text(count(price))))
                .collect()
        });
        table(std::iter::once("Into".to_owned()).chain(Tier::all().map(|tier| format!("Tier {tier}"))), rows)
    };
    let souls = steps().map(|(from, step)| {
        let bundle = codex.grading.bundle_from(from).into_iter().flatten();
        let bundle: Vec<_> =
            bundle.map(|(currency, amount)| format!("{} {currency}", count(amount))).collect();
        cells![grade_name(step.into), bundle.join(", ")]
    });
    let sockets = Grade::ALL.map(|grade| {
        let row = codex.grade(grade);
        cells![grade_name(grade), text(row.gems), text(row.runes), text(row.scrolls)]
    });
    let parts = vec![
        columns(vec![
            panel("Chance of one attempt", by_step(|step| step.chance, percent)),
            panel("Attempts to expect", by_step(|step| step.chance.recip(), plain)),
        ]),
        panel("Scrap for an attempt on gear", prices(|step| step.gear)),
        panel("Dust, Essence or Ink for an attempt on an enhancement", prices(|step| step.stones)),
        columns(vec![
            panel("An attempt on a class soul", table(["Into", "Price"], souls)),
            panel("Sockets", table(["Grade", "Gems", "Runes", "Scrolls"], sockets)),
        ]),
    ];
    super::page("/codex/grading", "Grading", parts)
}

fn chart(lines: Lines) -> AnyView {
    panel("", lines.view())
}
