//! The inventory and the soul bag: one grid, and a panel beside it.

mod drop_filter;
mod filters;
mod grid;
mod hatching;
mod overview;
mod sweep;

use std::collections::BTreeSet;

use engine::account::Hotkey;
use engine::bags::{Hatchling, Occupant};
use engine::codex::Bag;
use engine::door::{HatchAll, Intent, Lock, MarkSeen, Report};
use engine::units::{System, Uid};
pub use filters::KeptFilters;
use filters::{FilterPanel, Filters, Toolbar};
use grid::{Face, Grid};
use hatching::Hatched;
use leptos::prelude::*;
use leptos::task::spawn_local;
use overview::{ExpandButton, Overview};
use sweep::{SweepPanel, Sweeping};

use crate::browser::dom;
use crate::equipment::ClassButtons;
use crate::navigation::{Navigation, WindowId};
use crate::session::Game;
use crate::sheet::{ClassSheet, Sheet};
use crate::ui::{Button, Corners, Icon, Window, on_hotkey};

const INVENTORY_HELP: &str = "Gear, stones and keys that you are not using. Pick one to read it. \
    Nothing dismantles a thing that you lock.";
const SOULS_HELP: &str = "Class souls, eggs, and the creatures that are not in your party, a socket or a pen. \
    Pick one to read it. Nothing dismantles or devours a creature that you lock.";

/// What the panel beside the grid shows.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Overview,
    Sheet(Occupant),
    Filters,
    Sweep,
}

/// One visit to one bag. Crossing to the other starts a new visit, so only the filters outlast it.
#[derive(Clone, Copy)]
struct BagState {
    game: Game,
    bag: Bag,
    filters: Filters,
    faces: Memo<Vec<Face>>,
    side: RwSignal<Side>,
    sweeping: Sweeping,
    hatched: RwSignal<Option<Vec<Hatchling>>>,
}

impl BagState {
    fn begin(bag: Bag) -> Self {
        let (game, filters) = (Game::get(), expect_context::<KeptFilters>().of(bag));
        let faces = game.select(move |account| Face::list(game.codex, account, bag, &filters.listing()));
        Self {
            game,
            bag,
            filters,
            faces,
            side: RwSignal::new(Side::Overview),
            sweeping: Sweeping::new(game, bag, faces),
            hatched: RwSignal::new(None),
        }
    }

    /// Shows `side`, or puts it away if it is showing.
    fn toggle(self, side: Side) {
        self.side.update(|shown| *shown = if *shown == side { Side::Overview } else { side });
    }

    fn hatch(self, door: impl Into<Intent>) {
        self.game.act_then(door, move |report| {
            if let Report::Hatched(hatchlings) = report {
                self.hatched.try_set(Some(hatchlings));
            }
        });
    }

    /// A lone hatchling's sheet opens once its egg has been seen to break.
    fn end_hatching(self) {
        if let Some([only]) = self.hatched.get_untracked().as_deref() {
            self.side.set(Side::Sheet(Occupant::Thing(only.uid)));
        }
        self.hatched.set(None);
    }

    fn lock_hovered(self) -> Option<()> {
        let hovered = dom::live(".bag-slot:focus-visible").chain(dom::live(".bag-slot:hover")).next()?;
        let uid = Uid(hovered.get_attribute("data-uid")?.parse().ok()?);
        let locked = !self.game.account.read_untracked().things.get(&uid)?.locked;
        self.game.act(Lock { uid, locked });
        Some(())
    }

    /// New marks last the whole visit, and come off whatever was listed during it.
    fn mark_seen_on_leaving(self) {
        let seen = StoredValue::new(BTreeSet::new());
        Effect::new(move || {
            let faces = self.faces.read();
            seen.write_value()
                .extend(faces.iter().filter(|face| face.new).filter_map(|face| face.occupant.uid()));
        });
        on_cleanup(move || {
            if let Some(uids) = seen.try_get_value().filter(|uids| !uids.is_empty()) {
                spawn_local(async move { drop(self.game.try_send(MarkSeen { uids }.into()).await) });
            }
        });
    }
}

#[component]
pub fn BagWindow(bag: Bag, close: Callback<()>) -> impl IntoView {
    let state = BagState::begin(bag);
    state.mark_seen_on_leaving();
    on_hotkey(Hotkey::Lock, move || state.lock_hovered().is_some());

    let side = state.game.select(move |account| match state.side.get() {
        Side::Sheet(Occupant::Thing(uid)) if !account.things.contains_key(&uid) => Side::Overview,
        side => side,
    });
    let hatch = Callback::new(move |door| state.hatch(door));
    let panel = move || match side.get() {
        Side::Overview => view! { <Overview state /> }.into_any(),
        Side::Sheet(Occupant::Thing(uid)) => view! { <Sheet uid hatch /> }.into_any(),
        Side::Sheet(Occupant::Class(class)) => {
            view! { <ClassSheet class><footer><ClassButtons class /></footer></ClassSheet> }.into_any()
        }
        Side::Filters => view! { <FilterPanel state /> }.into_any(),
        Side::Sweep => view! { <SweepPanel state /> }.into_any(),
    };
    let help = match bag {
        Bag::Inventory => INVENTORY_HELP,
        Bag::Souls => SOULS_HELP,
    };
    view! {
        <Window title=title(bag) class="bag" help close>
            <div class="plate bag-main">
                <Toolbar state />
                <Grid state />
                <Footer state />
            </div>
            <aside class="plate bag-side">{panel}<Corners size=150 /></aside>
        </Window>
        {move || state.hatched.get().map(|hatchlings| view! { <Hatched hatchlings close=move || state.end_hatching() /> })}
    }
}

#[component]
fn Footer(state: BagState) -> impl IntoView {
    let navigation = Navigation::get();
    let BagState { game, bag, .. } = state;
    let (other, icon) = match bag {
        Bag::Inventory => (Bag::Souls, "soul-bag"),
        Bag::Souls => (Bag::Inventory, "inventory"),
    };
    let hatch_all = (bag == Bag::Souls).then(|| {
        let objection = Signal::derive(move || game.objection(&HatchAll {}));
        view! { <Button anchor="inv-hatch-all" objection on_press=move || state.hatch(HatchAll {})>"Hatch all"</Button> }
    });
    let objection = Signal::derive(move || game.lock_on(System::DismantleAll));
    view! {
        <footer class="bag-footer">
            <ExpandButton state />
            {hatch_all}
            <Button anchor="inv-cross" on_press=move || navigation.open(WindowId::Bag(other))><Icon name=icon />{title(other)}</Button>
            <Button anchor="inv-dismantle" objection on_press=move || state.toggle(Side::Sweep)>"Dismantle"</Button>
        </footer>
    }
}

fn title(bag: Bag) -> &'static str {
    match bag {
        Bag::Inventory => "Inventory",
        Bag::Souls => "Soul bag",
    }
}
