//! The server's half of the arena's doors.

use engine::pvp::{Board, Mode};
use leptos::server;
use leptos::server_fn::codec::Json;

use super::arena::{ChallengePreview, Command, Fought, Lobby, Move, PastMatch, Profile, Rankings, Shared};
use super::host::current;
use super::{DoorError, HostFuture};

pub trait ArenaHost {
    fn lobby(&self) -> HostFuture<'_, Lobby>;
    fn command(&self, request_id: String, command: Command) -> HostFuture<'_, Lobby>;
    fn preview_challenge(&self, code: String) -> HostFuture<'_, ChallengePreview>;
    fn past_matches(&self) -> HostFuture<'_, Vec<PastMatch>>;
    fn rankings(&self, board: Board) -> HostFuture<'_, Rankings>;
    fn profile(&self, name: String) -> HostFuture<'_, Profile>;
    fn share(&self, fought: Fought) -> HostFuture<'_, Shared>;
}

macro_rules! commands {
    ($($route:ident => $command:ident { $($field:ident: $kind:ty),* },)+) => {
        paste::paste! {$(
            #[server(prefix = "/api", endpoint = "" $route, input = Json)]
            async fn $route(request_id: String, $($field: $kind),*) -> Result<Lobby, DoorError> {
                current()?.command(request_id, Command::$command { $($field),* }).await
            }
        )+}
    };
}

commands! {
    pvp_attack => Attack {},
    pvp_queue => Queue {},
    pvp_leave => Leave {},
    pvp_join => Join {},
    pvp_code => Code { wait: bool },
    pvp_challenge => Challenge { code: String, mode: Option<Mode> },
    pvp_start => Start { id: i64 },
    pvp_concede => Concede { id: i64 },
    pvp_dismiss => Dismiss { defences: bool },
}

#[server(prefix = "/api", endpoint = "pvp_order", input = Json)]
async fn pvp_order(request_id: String, #[server(flatten)] order: Move) -> Result<Lobby, DoorError> {
    current()?.command(request_id, Command::Order(order)).await
}

#[server(prefix = "/api", endpoint = "pvp", input = Json)]
async fn pvp() -> Result<Lobby, DoorError> {
    current()?.lobby().await
}

#[server(prefix = "/api", endpoint = "pvp_preview", input = Json)]
async fn pvp_preview(code: String) -> Result<ChallengePreview, DoorError> {
    current()?.preview_challenge(code).await
}

#[server(prefix = "/api", endpoint = "pvp_history", input = Json)]
async fn pvp_history() -> Result<Vec<PastMatch>, DoorError> {
    current()?.past_matches().await
}

#[server(name = AskRankings, prefix = "/api", endpoint = "rankings", input = Json)]
async fn rankings(board: Board) -> Result<Rankings, DoorError> {
    current()?.rankings(board).await
}

#[server(name = AskProfile, prefix = "/api", endpoint = "profile", input = Json)]
async fn profile(name: String) -> Result<Profile, DoorError> {
    current()?.profile(name).await
}

/// Sharing a battle again answers the same link, so it needs no request id.
#[server(prefix = "/api", endpoint = "share", input = Json)]
async fn share(#[server(flatten)] fought: Fought) -> Result<Shared, DoorError> {
    current()?.share(fought).await
}
