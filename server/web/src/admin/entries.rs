//! Everything in the codex that is reviewed, and how each is shown.

use doors::display::art::{self, Size};
use doors::display::looks::rarity_class;
use doors::display::runs::relic_text;
use engine::codex::{Base, Boss, Class, Codex, EliteTrait, FloorRow, Form, Line, RelicRow, RunMode};
use engine::effect::Move;
use engine::units::{Floor, Stage, word_enum};
use leptos::prelude::*;
use sha2::{Digest, Sha256};

use crate::codex_site::{boss_figures, form_figures, item_figures, relic_name, run_figures};
use crate::kit::cards::{
    class_link, cluster, flavour, floor_link, form_link, home_scene, icon, kit_table, move_table, portrait,
    prose, thumb,
};
use crate::kit::parts::{facts, panel, text};
use crate::static_files::Assets;

word_enum! {
    Kind {
        Form = "form", Mutant = "mutant", Move = "move", Item = "item", Boss = "boss", Backdrop = "backdrop",
        Run = "run", Relic = "relic", Elite = "elite",
    }
}

#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Form(&'a Line, &'a Form),
    Mutant(&'a Form),
    /// By its slot in the kit.
    Move(&'a Line, usize),
    Ultimate(&'a Class),
    Strike(&'a Move),
    Item(&'a Base),
    Boss(&'a Boss),
    /// By the first floor that shows it.
    Backdrop(&'a FloorRow),
    Run(&'a RunMode),
    Relic(&'a RelicRow),
    Elite(&'a EliteTrait),
}

pub fn entries(codex: &Codex) -> Vec<Entry<'_>> {
    let lines = codex.roster.lines();
    let forms = || lines.iter().flat_map(|line| line.forms.iter().map(move |form| (line, form)));
    let floors = codex.floors.rows();
    let scenes = floors.iter().filter(|row| {
        floors
            .iter()
            .find(|first| (first.zone, first.theme) == (row.zone, row.theme))
            .is_some_and(|first| first.floor == row.floor)
    });
    let forms_and_mutants = forms()
        .map(|(line, form)| Entry::Form(line, form))
        .chain(forms().map(|(_, form)| Entry::Mutant(form)));
    forms_and_mutants
        .chain(lines.iter().flat_map(|line| (0..line.kit.len()).map(move |slot| Entry::Move(line, slot))))
        .chain(codex.classes.iter().map(Entry::Ultimate))
        .chain([Entry::Strike(&codex.roster.strike)])
        .chain(codex.catalog.bases().iter().map(Entry::Item))
        .chain(codex.bosses.iter().map(Entry::Boss))
        .chain(scenes.map(Entry::Backdrop))
        .chain(codex.runs.modes.iter().map(Entry::Run))
        .chain(codex.runs.relics.iter().map(Entry::Relic))
        .chain(codex.runs.elite_traits.iter().map(Entry::Elite))
        .collect()
}

impl<'a> Entry<'a> {
    pub fn kind(self) -> Kind {
        match self {
            Self::Form(..) => Kind::Form,
            Self::Mutant(_) => Kind::Mutant,
            Self::Move(..) | Self::Ultimate(_) | Self::Strike(_) => Kind::Move,
            Self::Item(_) => Kind::Item,
            Self::Boss(_) => Kind::Boss,
            Self::Backdrop(_) => Kind::Backdrop,
            Self::Run(_) => Kind::Run,
            Self::Relic(_) => Kind::Relic,
            Self::Elite(_) => Kind::Elite,
        }
    }

    /// What its review is stored under.
    pub fn key(self) -> String {
        match self {
            Self::Form(_, form) => form.id.to_string(),
            Self::Mutant(form) => format!("{}-mutant", form.id),
            Self::Move(..) | Self::Ultimate(_) | Self::Strike(_) => self.versions()[0].0.id.clone(),
            Self::Item(base) => base.id.to_string(),
            Self::Run(mode) => format!("run-{}", mode.row.id),
            Self::Relic(relic) => format!("relic-{}", relic.id),
            Self::Elite(elite) => format!("elite-{}", elite.id),
            Self::Boss(boss) => format!("boss-{}", boss.row.floor),
            Self::Backdrop(row) => format!("scene-{}-{}", row.zone, row.theme.word().to_lowercase()),
        }
    }

    pub fn name(self, codex: &Codex) -> String {
        match self {
            Self::Form(_, form) => form.name.clone(),
            Self::Mutant(form) => format!("Mutant {}", form.name),
            Self::Move(line, _) => format!("{}: {}", line.name(), self.versions()[0].0.name),
            Self::Ultimate(class) => format!("{}: {}", class.stages[0].name, self.versions()[0].0.name),
            Self::Strike(strike) => strike.name.clone(),
            Self::Item(base) => base.name.clone(),
            Self::Run(mode) => mode.row.name.clone(),
            Self::Relic(relic) => relic.name.clone(),
            Self::Elite(elite) => elite.name.clone(),
            Self::Boss(boss) => format!("{}, floor {}", boss.row.name, boss.row.floor),
            Self::Backdrop(row) => format!("{}: {}", codex.floors.zone(row.floor).name, row.theme),
        }
    }

    /// A move's versions, each with when it is known.
    fn versions(self) -> Vec<(&'a Move, String)> {
        match self {
            Self::Move(line, slot) => {
                let kit = &line.kit[slot];
                kit.versions
                    .iter()
                    .zip(kit.levels)
                    .map(|(known, level)| (&**known, format!("Level {level}")))
                    .collect()
            }
            Self::Ultimate(class) => class
                .ultimates
                .iter()
                .map(|known| (&*known.action, format!("Level {}", known.level)))
                .collect(),
            Self::Strike(strike) => vec![(strike, "The start".to_owned())],
            _ => Vec::new(),
        }
    }

    /// A move has none of its own, nor has any part of a run.
    fn picture(self, codex: &Codex, size: Size) -> Option<String> {
        Some(match self {
            Self::Form(_, form) => art::creature(form.id, false, size),
            Self::Mutant(form) => art::creature(form.id, true, size),
            Self::Item(base) => art::item(base),
            Self::Boss(boss) => art::boss(&boss.row.id, codex.is_apex(boss.row.floor), size),
            Self::Backdrop(row) => art::scene(codex, row.floor),
            Self::Move(..)
            | Self::Ultimate(_)
            | Self::Strike(_)
            | Self::Run(_)
            | Self::Relic(_)
            | Self::Elite(_) => return None,
        })
    }

    pub fn thumb(self, codex: &Codex) -> AnyView {
        match self {
            Self::Form(_, form) | Self::Mutant(form) => {
                thumb(self.picture(codex, Size::Tile).unwrap_or_default(), rarity_class(form.rarity))
            }
            Self::Move(line, _) => {
                thumb(art::creature(line.id.form(Stage::MAX), false, Size::Tile), String::new())
            }
            Self::Relic(relic) => icon(&relic.icon),
            Self::Run(_) | Self::Elite(_) => icon("signature"),
            Self::Ultimate(class) => thumb(art::class(class.id, Stage::MAX, Size::Tile), String::new()),
            _ => thumb(self.picture(codex, Size::Tile).unwrap_or_else(|| art::token("scrap")), String::new()),
        }
    }

    /// Changes with its row and with its picture. It reads the picture, so it blocks.
    pub fn fingerprint(self, codex: &Codex, assets: &Assets) -> String {
        let row = match self {
            Self::Form(_, form) | Self::Mutant(form) => format!("{form:?}"),
            Self::Move(..) | Self::Ultimate(_) | Self::Strike(_) => {
                serde_json::json!(self.versions()).to_string()
            }
            Self::Item(base) => format!("{base:?}"),
            Self::Run(mode) => format!("{mode:?}"),
            Self::Relic(relic) => format!("{relic:?}"),
            Self::Elite(elite) => format!("{elite:?}"),
            Self::Boss(boss) => format!("{:?} {:?}", boss.row, boss.loot),
            Self::Backdrop(row) => {
                format!("{:?} {:?}", codex.weather(row.floor), codex.floors.zone(row.floor))
            }
        };
        let picture =
            self.picture(codex, Size::Full).and_then(|path| assets.public_file(path.trim_start_matches('/')));
        hex::encode(
            &Sha256::new().chain_update(row).chain_update(picture.unwrap_or_default()).finalize()[..12],
        )
    }

    /// `version` is the one that a move's scene plays. The art and the `verdicts` share the first screen.
    pub fn view(self, codex: &Codex, version: Stage, versions: AnyView, verdicts: AnyView) -> AnyView {
        let figure = || self.picture(codex, Size::Full).map(|picture| (picture, self.name(codex)));
        let likeness = |scene, beside: Option<(String, String)>, words: &str| {
            vec![portrait(scene, figure().into_iter().chain(beside).collect()), flavour(words)].into_any()
        };
        let (art, details) = match self {
            Self::Form(line, form) => (
                likeness(home_scene(codex, form), None, &form.description),
                vec![panel("", form_figures(codex, form)), panel("Moves", kit_table(codex, line, form))]
                    .into_any(),
            ),
            Self::Mutant(form) => {
                let usual = (art::creature(form.id, false, Size::Full), form.name.clone());
                (
                    likeness(home_scene(codex, form), Some(usual), &form.description),
                    panel("", form_figures(codex, form)),
                )
            }
            Self::Item(base) => (
                likeness(art::scene(codex, Floor::MIN), None, &base.flavor),
                panel("", item_figures(codex, base)),
            ),
            Self::Boss(boss) => (
                likeness(art::scene(codex, boss.row.floor), None, &boss.row.description),
                panel("", boss_figures(codex, boss)),
            ),
            Self::Backdrop(row) => backdrop(codex, row),
            Self::Run(mode) => (run_figures(codex, mode), ().into_any()),
            Self::Relic(relic) => (
                vec![
                    relic_name(relic),
                    prose(relic_text(&relic.at_strength(1.0))),
                    flavour(&relic.description),
                ]
                .into_any(),
                ().into_any(),
            ),
            Self::Elite(elite) => (prose(elite.describe()), ().into_any()),
            Self::Move(..) | Self::Ultimate(_) | Self::Strike(_) => self.rehearsal(codex, version, versions),
        };
        view! { <div class="columns review">{panel("", art)}{panel("", verdicts)}</div>{details} }.into_any()
    }

    fn rehearsal(self, codex: &Codex, version: Stage, versions: AnyView) -> (AnyView, AnyView) {
        let (owner, potency) = match self {
            Self::Move(line, _) => {
                let form = &line.forms[version.index()];
                (form_link(form), codex.physics.potency(form.utility))
            }
            Self::Ultimate(class) => (class_link(class, version), 1.0),
            _ => (text("Any hero"), 1.0),
        };
        let vfx = self.versions()[0].0.vfx;
        let scene = view! {
            <iframe class="rehearsal" src=format!("/rehearsal/{}/{version}", self.key()) title="The move in battle" allow="autoplay"></iframe>
            {facts([("Playing version", versions)])}
        };
        let details =
            vec![facts([("Used by", owner), ("Icon", text(vfx))]), move_table(potency, self.versions())];
        (scene.into_any(), panel("", details.into_any()))
    }
}

fn backdrop(codex: &Codex, first: &FloorRow) -> (AnyView, AnyView) {
    let floors = codex.floors.rows().iter().filter(|row| (row.zone, row.theme) == (first.zone, first.theme));
    let zone = codex.floors.zone(first.floor);
    let art = view! {
        <img class="scenery" src=art::scene(codex, first.floor) alt=zone.name.clone() />
        {flavour(&zone.description)}
    };
    (art.into_any(), panel("", facts([("Floors", cluster(floors.map(|row| floor_link(row.floor))))])))
}
