//! Autoplay's report: what it has found since the player last looked.

use engine::account::{Account, Egg, Item, Keys, Kind};
use engine::autoplay::Findings;
use engine::codex::Codex;
use engine::units::{FormId, Grade, Stage, Time};
use leptos::prelude::*;

use crate::autoplay::AutoplayState;
use crate::session::Game;
use crate::settings::DesktopNotices;
use crate::ui::{Button, Looks, Tile, Window, art, earner_looks, format};

const HELP: &str = "It covers the battles that autoplay has fought in this browser since you last closed it.";

#[component]
pub fn FindingsWindow(close: Callback<()>) -> impl IntoView {
    let (game, autoplay) = (Game::get(), AutoplayState::get());
    on_cleanup(move || autoplay.clear_findings());
    let report = move || {
        let findings = autoplay.findings.get()?;
        Some(report(game.codex, &game.account.read_untracked(), &findings, game.connection.now()))
    };
    view! {
        <Window title="While you were away" class="findings" help=HELP close>
            {report}
            <footer><DesktopNotices /><Button class="primary" anchor="findings-done" on_press=close>"Done"</Button></footer>
        </Window>
    }
}

fn report(codex: &Codex, account: &Account, findings: &Findings, now: Time) -> AnyView {
    let cleared: Vec<_> = findings.floors_cleared.iter().copied().collect();
    let cleared = (!cleared.is_empty()).then(|| format!(" {} cleared.", format::floors(&cleared)));
    let (span, battles) =
        (format::span(now.millis_since(findings.since)), format::plural(findings.battles, "battle"));
    let summary =
        format!("{battles} in {span}, {} won.{}", format::count(findings.wins), cleared.unwrap_or_default());

    let of = |kind: Kind| Looks::of(codex, &kind);
    let lines = findings.new_lines.iter().filter_map(|line| {
        let forms = Stage::all().map(|stage| line.form(stage));
        let met = forms.max_by_key(|&form| account.knowledge(form))?;
        let name = codex.roster.form(met)?.name.clone();
        Some((
            Looks { name, tile: art::creature(met, false, art::Size::Tile), grade: None },
            "First met".to_owned(),
        ))
    });
    let eggs = findings.eggs.iter().map(|(&hatches, count): (&FormId, _)| {
        let kind = if account.wants(hatches.line) { "Wanted" } else { "A new line" };
        (Looks { grade: None, ..of(Kind::Egg(Egg::new(hatches, Grade::Worn))) }, format!("{kind} · ×{count}"))
    });
    let upgrades = findings
        .upgrades
        .iter()
        .map(|(&base, &grade)| (of(Kind::Item(Item::new(base, grade))), grade.to_string()));
    let keys = findings
        .keys
        .iter()
        .map(|(&boss, &count)| (of(Kind::Keys(Keys { boss, count })), format!("×{count}")));
    let levels = findings.levels.iter().filter_map(|&(who, [from, to])| {
        Some((earner_looks(codex, account, who)?, format!("Level {from} → {to}")))
    });
    let laid = findings.laid.iter().map(|(&grade, &count)| (grade, count.into()));
    let dismantled = &findings.dismantled;
    let paid = format::amounts(dismantled.paid.clone());
    view! {
        <p class="findings-summary" data-anchor="findings-summary">{summary}</p>
        <div class="findings-lists" data-anchor="findings" tabindex="0" role="group" aria-label="Findings">
            {tiles("Eggs to hatch", eggs.collect())}
            {tiles("Better than what you wore", upgrades.collect())}
            {tiles("Keys", keys.collect())}
            {tiles("Levels", levels.collect())}
            {tiles("New in the Codex", lines.collect())}
            {by_grade("Eggs laid", laid.collect(), ".".to_owned())}
            {by_grade("Dismantled", dismantled.dismantled.clone().into_iter().collect(), format!(", for {paid}."))}
        </div>
    }
    .into_any()
}

fn tiles(heading: &'static str, rows: Vec<(Looks, String)>) -> Option<AnyView> {
    let row = |(Looks { name, tile, grade }, note)| view! { <li><Tile src=tile grade /><p><b>{name}</b><small>{note}</small></p></li> };
    (!rows.is_empty()).then(|| {
        view! { <h3 class="eyebrow">{heading}</h3><ul>{rows.into_iter().map(row).collect_view()}</ul> }
            .into_any()
    })
}

fn by_grade(heading: &'static str, counts: Vec<(Grade, u64)>, ending: String) -> Option<AnyView> {
    let list = format::list(
        counts.iter().rev().map(|&(grade, count)| format!("{} {grade}", format::count(count))).collect(),
    );
    (!counts.is_empty()).then(|| view! { <h3 class="eyebrow">{heading}</h3><p>{list}{ending}</p> }.into_any())
}
