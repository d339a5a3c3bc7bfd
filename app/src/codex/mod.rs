//! The Codex window: every form, as far as the player knows it.

mod entry;
mod hunt;
mod search;
mod tile;
mod zones;

use engine::search::Match;
use engine::units::FormId;
use entry::Entry;
use leptos::prelude::*;
use search::{Search, SearchBar};
pub use tile::{CodexTile, FloorMark};
use zones::Zones;

use crate::session::Game;
use crate::ui::{Button, Pager, Pages, Toggle, Window};

const HELP: &str = "A creature is Seen once you have met it in battle, and Acquired once you have hatched it or \
    advanced into it. Acquire everything that lives in a zone, and every egg is likelier to hatch a Mutant. \
The search also reads the moves and souls that you know: try poison, heal or Synergy Beast.";
/// Four rows of three lines. Only one page's pictures are ever fetched.
const PAGE: usize = 36;
const COMPACT_PAGE: usize = 12;

#[component]
pub fn CodexWindow(opens_on: Option<FormId>, close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let (search, shown) = (RwSignal::new(Search::default()), RwSignal::new(opens_on));
    // Reading every known move is too slow to do again at each round that autoplay fights behind the window.
    let collection = game.select(|account| account.collection.clone());
    let found = Memo::new(move |_| {
        collection.track();
        search.read().run(game.codex, &game.account.read_untracked())
    });
    let pages = Pages::new(Signal::derive(move || found.read().len()), PAGE, COMPACT_PAGE);
    let turn_to = move |form: Option<FormId>| {
        pages.turn_to(
            found.read_untracked().iter().position(|&(listed, _)| Some(listed) == form).unwrap_or(0),
        );
    };
    turn_to(opens_on);
    Effect::watch(move || search.track(), move |(), _, _| turn_to(None), false);

    let tile = move |&(form, found): &(FormId, Match<'static>)| {
        let pressed = Signal::derive(move || shown.get() == Some(form));
        let through = match found {
            Match::Itself => None,
            Match::Through(name) => Some(name),
        };
        view! { <CodexTile form named=true through pressed on_press=move || shown.set(Some(form)) /> }
    };
    let grid = move || pages.of(&found.read()).iter().map(tile).collect_view();
    let side = move || match shown.get() {
        Some(form) => view! { <Entry form shown /> }.into_any(),
        None => view! { <Zones search /> }.into_any(),
    };
    let at_zones =
        Signal::derive(move || shown.read().is_none().then(|| "The zones are showing.".to_owned()));
    view! {
        <Window title="Codex" class="codex" help=HELP close>
            <div class="codex-main">
                <SearchBar search />
                <div class="codex-grid">
                    {grid}
                    {move || found.read().is_empty().then(|| view! { <p>"No creature that you know of answers to that."</p> })}
                </div>
                <footer>
                    <span>{move || format!("{} listed", found.read().len())}</span>
                    <Toggle label="Wanted only" on=Signal::derive(move || search.read().wanted_only) press=move || search.update(|search| search.wanted_only ^= true) />
                    <Pager pages />
                    <Button anchor="codex-zones" objection=at_zones on_press=move || shown.set(None)>"Zones"</Button>
                </footer>
            </div>
            <aside class="codex-side">{side}</aside>
        </Window>
    }
}
