//! The server's half of the doors.

use std::sync::Arc;

use engine::door::Intent;
use futures::future::BoxFuture;
use leptos::prelude::use_context;
use leptos::server;
use leptos::server_fn::codec::Json;

use super::{Answer, ArenaHost, DoorError, Filed, Letter, Snapshot, Welcome};

pub type HostFuture<'a, T> = BoxFuture<'a, Result<T, DoorError>>;

/// Answers one caller. The server provides an `Arc<dyn Host>` as context for each request.
pub trait Host: ArenaHost + Send + Sync {
    fn guest(&self) -> HostFuture<'_, Welcome>;
    fn snapshot(&self) -> HostFuture<'_, Snapshot>;
    fn report(&self, request_id: String, letter: Letter) -> HostFuture<'_, Filed>;
    fn open(&self, request_id: String, intent: Intent) -> HostFuture<'_, Answer>;
}

pub(super) fn current() -> Result<Arc<dyn Host>, DoorError> {
    use_context().ok_or(DoorError::Internal)
}

/// Sets the session cookie: the caller's own if it is valid, or else a new account's.
#[server(prefix = "/api", endpoint = "guest", input = Json)]
async fn guest() -> Result<Welcome, DoorError> {
    current()?.guest().await
}

#[server(name = AskSnapshot, prefix = "/api", endpoint = "snapshot", input = Json)]
async fn snapshot() -> Result<Snapshot, DoorError> {
    current()?.snapshot().await
}

/// Does nothing itself. Its guards and headers tell an idle window of a takeover or a new build.
#[server(prefix = "/api", endpoint = "pulse", input = Json)]
async fn pulse() -> Result<(), DoorError> {
    Ok(())
}

#[server(name = SendReport, prefix = "/api", endpoint = "report", input = Json)]
async fn report(request_id: String, #[server(flatten)] letter: Letter) -> Result<Filed, DoorError> {
    current()?.report(request_id, letter).await
}

macro_rules! server_functions {
    ($($route:ident => $door:ident,)+) => {
        // `endpoint` takes only a string literal, which pasting makes from the route.
        paste::paste! {$(
            #[server(name = [<Open $door>], prefix = "/api", endpoint = "" $route, input = Json)]
            async fn [<open_ $route>](
                request_id: String,
                #[server(flatten)] door: engine::door::$door,
            ) -> Result<Answer, DoorError> {
                current()?.open(request_id, door.into()).await
            }
        )+}
    };
}

server_functions!(create => Create,);
engine::for_each_door!(server_functions);
