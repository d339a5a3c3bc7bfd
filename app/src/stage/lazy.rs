//! Parts of the WASM that are downloaded after the first screen.
//!
//! A part's `#[wasm_split]` function answers pointers to its components. The build moves
//! whatever only those reach into a file of its own.

use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;

use crate::browser::LastingSignal;
use crate::session::Connection;
use crate::ui::Shell;

pub type Loaded<T> = Result<T, SplitLoaderError>;

#[derive(Clone, Copy)]
pub struct Lazy<T: 'static> {
    shell: Shell,
    connection: Connection,
    load: fn() -> LocalBoxFuture<'static, Loaded<T>>,
    loaded: LastingSignal<Option<T>>,
}

impl<T: Copy + Send + Sync> Lazy<T> {
    pub fn new(load: fn() -> LocalBoxFuture<'static, Loaded<T>>) -> Self {
        Self { shell: Shell::get(), connection: expect_context(), load, loaded: LastingSignal::new(None) }
    }

    /// Starts the download before the part is wanted.
    pub fn prefetch(self) {
        spawn_local(async move { _ = self.fetch().await });
    }

    pub fn if_loaded(self) -> Option<T> {
        self.loaded.get()
    }

    /// `None` until it has come. If it does not, the player is told, and `give_up` runs.
    pub fn get(self, give_up: impl FnOnce() + 'static) -> Option<T> {
        self.loaded.get().or_else(|| {
            spawn_local(async move {
                if self.fetch().await.is_err() {
                    self.shell.notify("That part of the game did not arrive. Try again in a moment.");
                    give_up();
                    // A newer server no longer has this build's files, and its answer brings the reload.
                    self.connection.pulse().await;
                }
            });
            None
        })
    }

    async fn fetch(self) -> Loaded<()> {
        let part = (self.load)().await?;
        self.loaded.maybe_update(|loaded| loaded.replace(part).is_none());
        Ok(())
    }
}
