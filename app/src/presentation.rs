//! What is downloaded after the first screen: each move's own look, the bosses' ceremonies and the music.
//!
//! Until it has come, a move is shown as its archetype, and nothing waits for it.

use engine::codex::{Boss, Codex, Extract, Look, Presentation};
use engine::effect::Move;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::browser::LastingSignal;
use crate::ceremony::{self, Ceremony};
use crate::session::fetch_extract;
use crate::sound;

#[derive(Clone, Copy)]
struct Loaded {
    tables: &'static Presentation,
    ceremony: fn(Ceremony, &'static Presentation, &'static Codex, &'static Boss, Callback<()>) -> AnyView,
}

#[wasm_split(presentation, fallible)]
fn open(extract: Extract) -> Result<Option<Loaded>, SplitLoaderError> {
    Ok(Presentation::from_extract(&extract).ok().map(|tables| {
        let tables = Box::leak(Box::new(tables));
        sound::start_music(tables);
        Loaded { tables, ceremony: ceremony::view }
    }))
}

#[derive(Clone, Copy)]
pub struct PresentationState {
    loaded: LastingSignal<Option<Loaded>>,
    is_asked_for: StoredValue<bool>,
}

impl PresentationState {
    pub fn provide() -> Self {
        let state = Self { loaded: LastingSignal::new(None), is_asked_for: StoredValue::new(false) };
        provide_context(state);
        state
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Starts the download, unless it has come or is on its way.
    pub fn fetch(self) {
        if std::mem::replace(&mut *self.is_asked_for.write_value(), true) {
            return;
        }
        spawn_local(async move {
            let download = async { open(fetch_extract("/presentation.json").await.ok()?).await.ok() };
            match download.await {
                Some(loaded) => self.loaded.set(loaded),
                None => self.is_asked_for.set_value(false),
            }
        });
    }

    pub fn tables(self) -> Option<&'static Presentation> {
        self.loaded.get().map(|loaded| loaded.tables)
    }

    pub fn look(self, codex: &'static Codex, shown: &Move) -> Look<'static> {
        self.tables().map_or(codex.archetype(shown.vfx).into(), |tables| tables.look(codex, shown))
    }

    /// Runs `done` when it ends or is skipped, or at once if there is nothing to show it with.
    pub fn ceremony(
        self,
        ceremony: Ceremony,
        codex: &'static Codex,
        boss: &'static Boss,
        done: Callback<()>,
    ) -> AnyView {
        let Some(loaded) = self.loaded.get_untracked() else {
            queue_microtask(move || _ = done.try_run(()));
            return ().into_any();
        };
        (loaded.ceremony)(ceremony, loaded.tables, codex, boss, done)
    }
}
