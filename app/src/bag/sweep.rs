//! Dismantling many things at once.

use std::collections::BTreeSet;

use engine::bags::{BagTab, Investment, Occupant, Pick};
use engine::codex::Bag;
use engine::door::Sweep;
use engine::refusal::DismantleError;
use engine::units::{Grade, Stage, System, Tier, Uid};
use leptos::prelude::*;

use super::filters::{choices, grade_choices};
use super::grid::Face;
use super::{BagState, Side};
use crate::session::Game;
use crate::sheet::{ask_to_dismantle, investment_note, pays};
use crate::ui::{Button, Looks, Objection, Tile, Toggle, format};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Selected,
    Filtered,
    ByGrade,
    ByTier,
    ByStage,
    BestPairs,
}

impl Mode {
    fn offered_in(bag: Bag) -> &'static [Self] {
        match bag {
            Bag::Inventory => &[Self::Selected, Self::Filtered, Self::ByGrade, Self::ByTier],
            Bag::Souls => &[Self::Selected, Self::Filtered, Self::ByGrade, Self::ByStage, Self::BestPairs],
        }
    }

    /// Its name, and what it takes.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Selected => ("Selected", "Press tiles to mark them."),
            Self::Filtered => ("All filtered", "Takes what the category, search and filters now show."),
            Self::ByGrade => ("By grade", "Takes these grades from the whole bag, whatever is filtered."),
            Self::ByTier => ("By tier", "Takes these tiers from the whole bag, whatever is filtered."),
            Self::ByStage => {
                ("By stage", "Takes creatures of these stages from the whole bag, whatever is filtered.")
            }
            Self::BestPairs => (
                "Keep best pairs",
                "Keeps the best male and female of each line, and takes the other level 1 creatures of these grades.",
            ),
        }
    }
}

#[derive(Clone, Copy)]
struct Choice {
    mode: RwSignal<Mode>,
    marks: RwSignal<BTreeSet<Uid>>,
    /// Those of the things passed over that are to go after all.
    ticks: RwSignal<BTreeSet<Uid>>,
    grades: RwSignal<Vec<Grade>>,
    tiers: RwSignal<Vec<Tier>>,
    stages: RwSignal<Vec<Stage>>,
    pair_grades: RwSignal<Vec<Grade>>,
}

/// What the player has chosen to sweep, and the uids that this comes to.
#[derive(Clone, Copy)]
pub struct Sweeping {
    choice: Choice,
    doomed: Memo<BTreeSet<Uid>>,
    passed_over: Memo<Vec<(Investment, Uid)>>,
}

impl Sweeping {
    pub fn new(game: Game, bag: Bag, faces: Memo<Vec<Face>>) -> Self {
        let choice = Choice {
            mode: RwSignal::new(Mode::Selected),
            marks: RwSignal::default(),
            ticks: RwSignal::default(),
            grades: RwSignal::default(),
            tiers: RwSignal::default(),
            stages: RwSignal::default(),
            pair_grades: RwSignal::new(Pick::usual_pair_grades(game.codex)),
        };
        let pick = move || match choice.mode.get() {
            Mode::Selected => Pick::Marked(choice.marks.get()),
            Mode::Filtered => {
                Pick::Listed(faces.read().iter().filter_map(|face| face.occupant.uid()).collect())
            }
            Mode::ByGrade => Pick::Grades(choice.grades.get()),
            Mode::ByTier => Pick::Tiers(choice.tiers.get()),
            Mode::ByStage => Pick::Stages(choice.stages.get()),
            Mode::BestPairs => Pick::AllButBestPairs(choice.pair_grades.get()),
        };
        let passed_over = game.select(move |account| pick().passed_over(game.codex, account, bag));
        let doomed = game.select(move |account| {
            let mut doomed = pick().take(game.codex, account, bag);
            doomed.extend(
                passed_over
                    .read()
                    .iter()
                    .map(|&(_, uid)| uid)
                    .filter(|uid| choice.ticks.read().contains(uid)),
            );
            doomed
        });
        Self { choice, doomed, passed_over }
    }

    pub fn takes(self, occupant: Occupant) -> bool {
        occupant.uid().is_some_and(|uid| self.doomed.read().contains(&uid))
    }

    /// Marks or unmarks a tile. What another mode had picked becomes the marks, to be adjusted by hand.
    pub fn mark(self, BagState { game, bag, .. }: BagState, occupant: Occupant) {
        let Some(uid) = occupant.uid() else {
            return game.shell.notify("A class soul can never be dismantled.");
        };
        let spared = game
            .account
            .with_untracked(|account| DismantleError::in_sweep(account, account.things.get(&uid)?, bag));
        if let Some(reason) = spared {
            return game.shell.notify(reason.to_string());
        }
        let mut marks = self.doomed.get_untracked();
        if !marks.remove(&uid) {
            marks.insert(uid);
        }
        self.choice.marks.set(marks);
        self.choice.mode.set(Mode::Selected);
    }
}

#[component]
pub fn SweepPanel(state: BagState) -> impl IntoView {
    let BagState { game, bag, sweeping: Sweeping { choice, doomed, .. }, .. } = state;
    let modes = Mode::offered_in(bag).iter().map(|&mode| {
        let on = Signal::derive(move || choice.mode.get() == mode);
        view! { <Toggle label=mode.words().0 on press=move || choice.mode.set(mode) /> }
    });
    let options = move || match choice.mode.get() {
        Mode::Selected | Mode::Filtered => None,
        Mode::ByGrade => Some(grade_choices(choice.grades)),
        Mode::ByTier => Some(choices("Tier", Tier::all(), choice.tiers)),
        Mode::ByStage => Some(choices("Stage", Stage::all(), choice.stages)),
        Mode::BestPairs => Some(grade_choices(choice.pair_grades)),
    };
    let door = move || Sweep { bag, uids: doomed.get() };
    let verdict = Memo::new(move |_| game.preview(&door()));
    let objection = Signal::derive(move || verdict.get().err().map(Objection::from));
    let ask = Callback::new(move |()| {
        if let Ok(dismantling) = verdict.get() {
            ask_to_dismantle(game, door().into(), &dismantling);
        }
    });
    let total = move || {
        verdict.get().ok().map(|going| view! { <p>{format::plural(going.uids.len() as u64, "thing")}" for"</p>{pays(&going.pays)} })
    };
    let spared = match bag {
        Bag::Inventory => "A sweep leaves keys, locked things, and pieces that hold a stone or a soul.",
        Bag::Souls => "A sweep leaves class souls, Mutants, consumables and whatever is locked.",
    };
    view! {
        <section class="bag-panel">
            <h3>"Dismantle"</h3>
            <div class="bag-choices">{modes.collect_view()}</div>
            <p>{move || choice.mode.get().words().1}</p>
            {options}
            <PassedOver state />
            <div class="bag-total" data-anchor="sweep-total">{total}</div>
            <p class="bag-aside">{spared}</p>
            <footer>
                {(bag == Bag::Inventory).then(|| view! { <GradeStones state /> })}
                <Button anchor="sweep-done" on_press=move || state.side.set(Side::Overview)>"Done"</Button>
                <Button class="primary" anchor="sweep-go" objection on_press=ask>"Dismantle"</Button>
            </footer>
        </section>
    }
}

/// What the sweep matches but leaves, because the player has put something into it.
#[component]
fn PassedOver(state: BagState) -> impl IntoView {
    let BagState { game, sweeping: Sweeping { choice, passed_over, .. }, .. } = state;
    let row = move |(investment, uid): (Investment, Uid)| {
        let Looks { name, tile, grade } = Looks::of_uid(game.codex, &game.account.read_untracked(), uid)?;
        let tick = move |event| {
            choice.ticks.update(|ticks| {
                _ = if event_target_checked(&event) { ticks.insert(uid) } else { ticks.remove(&uid) }
            });
        };
        Some(view! {
            <label data-anchor="sweep-spared">
                <input type="checkbox" prop:checked=move || choice.ticks.read().contains(&uid) on:change=tick />
                <Tile src=tile grade />{name}<b>{investment_note(investment)}</b>
            </label>
        })
    };
    view! {
        <Show when=move || !passed_over.read().is_empty()>
            <div class="bag-spared">
                <h4>"Spared unless you tick them"</h4>
                <For each=move || passed_over.get() key=|&(_, uid)| uid children=row />
            </div>
        </Show>
    }
}

/// What stones dismantle into is spent on grading others, so this leads on to the best of them.
#[component]
fn GradeStones(state: BagState) -> impl IntoView {
    let game = state.game;
    let best = game.select(move |account| {
        let stones = account.in_bag(Bag::Inventory).filter_map(|thing| {
            let item = thing.kind.item()?;
            let base = game.codex.catalog.base(item.base).filter(|base| base.category.is_stone())?;
            Some((base.tier, item.grade, thing.uid, BagTab::of(game.codex, &thing.kind)))
        });
        stones.max().map(|(.., uid, tab)| (uid, tab))
    });
    let objection = Signal::derive(move || {
        let lack = || best.get().is_none().then(|| "You have no spare gem, rune or scroll.".into());
        game.lock_on(System::Grading).or_else(lack)
    });
    let show = move || {
        if let Some((uid, tab)) = best.get() {
            state.filters.tab.set(tab);
            state.side.set(Side::Sheet(Occupant::Thing(uid)));
        }
    };
    view! { <Button anchor="inv-grading" objection on_press=show>"Grade stones"</Button> }
}
