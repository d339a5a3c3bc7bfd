//! The arena's doors.

mod types;

use engine::pvp::{Board, Command, MatchOrders, Mode};
pub use types::*;

use crate::declare::{doors, server_function};
use crate::error::DoorError;

doors! {
    PvpApi {
        fn command(&self, request_id: String, command: Command) -> Lobby;
    }

    Retried fn pvp() -> Lobby;
    Retried fn pvp_preview(code: String) -> ChallengePreview;
    Retried fn pvp_history() -> Vec<PastMatch>;
    Retried fn rankings(board: Board) -> Rankings;
    Retried fn profile(name: String) -> Profile;
    /// Sharing a battle again answers the same link, so it needs no request id.
    Retried fn share(#[server(flatten)] battle: BattleRef) -> Shared;
}

server_function! {
    Retried fn pvp_order(request_id: String, #[server(flatten)] orders: MatchOrders) -> Lobby
        = PvpApi::command(request_id, Command::Order(orders))
}

macro_rules! commands {
    ($($route:ident => $command:ident { $($field:ident: $kind:ty),* },)+) => {
        $(server_function! {
            Retried fn $route(request_id: String $(, $field: $kind)*) -> Lobby
                = PvpApi::command(request_id, Command::$command { $($field),* })
        })+

        /// Calls the command's server function, which answers the lobby as it then stands.
        pub async fn command(request_id: String, command: Command) -> Result<Lobby, DoorError> {
            match command {
                $(Command::$command { $($field),* } => $route(request_id $(, $field)*).await,)+
                Command::Order(orders) => pvp_order(request_id, orders).await,
            }
        }
    };
}

commands! {
    pvp_attack => Attack {},
    pvp_queue => Queue {},
    pvp_leave => Leave {},
    pvp_join => Join {},
    pvp_code => Code { wait: bool },
    pvp_challenge => Challenge { code: String, mode: Option<Mode> },
    pvp_draft_code => DraftCode {},
    pvp_draft_duel => DraftDuel { code: Option<String> },
    pvp_draft_pick => DraftPick { id: i64, pick: u8, option: u8 },
    pvp_start => Start { id: i64 },
    pvp_concede => Concede { id: i64 },
    pvp_dismiss => Dismiss { defences: bool },
}
