//! One form's entry. It says more as the form goes from Undiscovered to Seen to Acquired.

use engine::account::{CollectionEntry, Knowledge};
use engine::codex::{Codex, Form, KitMove, Line};
use engine::collection::{bosses_with, egg_grades, known_versions, stat_range, wild_floors};
use engine::stats::Stats;
use engine::units::{FormId, Stage};
use leptos::prelude::*;

use super::CodexTile;
use super::hunt::Hunt;
use super::tile::{UNKNOWN, medals, word};
use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Icon, Radar, TypeBadges, format, move_card};

#[component]
pub(super) fn Entry(form: FormId, shown: RwSignal<Option<FormId>>) -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    // The mark is the Hunt section's to show, and must not redraw the entry under its own button.
    let collection =
        game.select(move |account| CollectionEntry { wanted: false, ..account.collection_entry(form.line) });
    move || {
        let (line, collection) = (codex.roster.line(form.line)?, collection.get());
        let (row, knowledge) = (&line.forms[form.stage.index()], collection.forms[form.stage.index()]);
        let (seen, acquired) = (knowledge >= Knowledge::Seen, knowledge >= Knowledge::Acquired);
        let story = match knowledge {
            Knowledge::Undiscovered => "You have yet to meet this creature.",
            Knowledge::Seen => "Hatch one, or advance into one, to complete this entry.",
            Knowledge::Acquired | Knowledge::Mutant => &row.description,
        };
        let sections = [
            acquired.then(|| ("Advancement", chain(line, shown))),
            seen.then(|| ("Hunt", view! { <Hunt form /> }.into_any())),
            seen.then(|| ("Found", places(codex, row, acquired))),
            seen.then(|| ("Stats", stats(codex, row, acquired))),
            seen.then(|| ("Moves", moves(codex, line, row, collection, acquired))),
            acquired.then(|| ("As an armour soul", souls(line))),
        ];
        let sections = sections
            .into_iter()
            .flatten()
            .map(|(title, body)| view! { <h4 class="eyebrow">{title}</h4>{body} });
        Some(view! {
            <article class="entry" data-anchor="codex-entry" data-knowledge=word(knowledge) tabindex="0">
                <header>
                    <img src=art::creature(form, false, Size::Full) alt="" />
                    <div>
                        <p class="eyebrow">{format!("No. {}", form.number())}</p>
                        <h3>{if seen { row.name.as_str() } else { UNKNOWN }}</h3>
                        <p class="entry-state">{medals(knowledge)}{word(knowledge)}</p>
                        <TypeBadges types=row.type_list().filter(|_| seen).collect() />
                        <p class="entry-story">{story}</p>
                    </div>
                </header>
                {sections.collect_view()}
            </article>
        })
    }
}

fn chain(line: &'static Line, shown: RwSignal<Option<FormId>>) -> AnyView {
    let links = line.forms.iter().map(|form| {
        let step =
            form.advances_at.map(|level| view! { <p><i class="becomes" />{format!("Level {level}")}</p> });
        view! { <CodexTile form=form.id named=true on_press=move || shown.set(Some(form.id)) />{step} }
    });
    view! { <div class="entry-chain">{links.collect_view()}</div> }.into_any()
}

fn places(codex: &Codex, form: &Form, acquired: bool) -> AnyView {
    let floors: Vec<_> = wild_floors(codex, form.id).map(|floor| codex.floors.row(floor)).collect();
    let wild = floors.chunk_by(|lower, upper| lower.zone == upper.zone).map(|rows| {
        let mut themes: Vec<_> = rows.iter().map(|row| row.theme.word()).collect();
        themes.sort_unstable();
        themes.dedup();
        let numbers: Vec<_> = rows.iter().map(|row| row.floor).collect();
        (
            codex.floors.zone(rows[0].floor).name.clone(),
            format!("{} · {}", format::floors(&numbers), themes.join(", ")),
        )
    });
    let dens: Vec<_> = bosses_with(codex, form.id).map(|boss| boss.row.floor).collect();
    let dens = (!dens.is_empty()).then(|| ("Beside a boss".to_owned(), format::floors(&dens)));
    let eggs = egg_grades(codex, form.id.line).filter(|_| acquired);
    let eggs =
        eggs.map(|[least, most]| ("Wild eggs".to_owned(), format!("{least} to {most}; bred eggs go higher")));
    let rows = wild.chain(dens).chain(eggs).map(|(place, words)| view! { <dt>{place}</dt><dd>{words}</dd> });
    view! { <dl class="entry-places">{rows.collect_view()}</dl> }.into_any()
}

fn stats(codex: &Codex, form: &Form, acquired: bool) -> AnyView {
    let Some(ends) = stat_range(codex, form.id) else { return ().into_any() };
    let heads = ends.map(|(level, grade, _)| view! { <th>{format!("{grade} {level}")}</th> });
    let [least, most] = ends
        .map(|(.., Stats { hp, attack, defense, speed })| [hp, attack, defense, speed].map(format::count));
    let rows = ["Health", "Attack", "Defense", "Speed"].into_iter().zip(least).zip(most);
    let rows =
        rows.map(|((name, least), most)| view! { <tr><th>{name}</th><td>{least}</td><td>{most}</td></tr> });
    view! {
        <div class="entry-stats">
            <table><thead><tr><th>"Grade, level"</th>{heads}</tr></thead><tbody>{rows.collect_view()}</tbody></table>
            {acquired.then(|| view! { <Radar nature=form.into() /> })}
        </div>
    }
    .into_any()
}

/// Until the form is Acquired, only the moves seen in battle, each in the highest version seen.
fn moves(codex: &Codex, line: &Line, form: &Form, collection: CollectionEntry, acquired: bool) -> AnyView {
    let potency = codex.physics.potency(form.utility);
    let slot = |(index, slot): (usize, &KitMove)| {
        let witnessed = collection.witnessed[index];
        let versions = known_versions(&collection, form.stage, index).map(|version| {
            let level = acquired.then(|| format!("Lv {}", slot.levels[version.index()]));
            let stage = (acquired && version > Stage::MIN).then(|| view! { <small>{format!("Stage {version}")}</small> });
            view! { <div class="entry-version"><span>{level}{stage}</span>{move_card(&slot.versions[version.index()], potency)}</div> }
        });
        let mark = if witnessed { "Seen in battle" } else { "Not yet seen in battle" };
        view! { <li>{versions.collect_view()}<small class="entry-mark">{witnessed.then(|| view! { <Icon name="seen" /> })}{mark}</small></li> }
    };
    view! { <ul class="entry-moves">{line.kit.iter().enumerate().map(slot).collect_view()}</ul> }.into_any()
}

/// At the first stage, and Worn.
fn souls(line: &Line) -> AnyView {
    let rows = line.souls.iter().map(|soul| {
        view! { <dt>{soul.slot.word()}</dt><dd>{format!("{}: {} ({})", soul.name, soul.passive.describe(), soul.scope)}</dd> }
    });
    view! { <dl class="entry-places">{rows.collect_view()}</dl> }.into_any()
}
