//! The arena's doors, for one caller.

use app::doors::arena::{ChallengePreview, Command, Fought, Lobby, PastMatch, Profile, Rankings, Shared};
use app::doors::{ArenaHost, HostFuture};
use engine::pvp::Board;

use crate::game::Visit;

impl ArenaHost for Visit {
    fn lobby(&self) -> HostFuture<'_, Lobby> {
        Box::pin(async {
            self.game.enrol(self.account()?).await?;
            self.game.lobby(self.account()?).await
        })
    }

    fn command(&self, request_id: String, command: Command) -> HostFuture<'_, Lobby> {
        Box::pin(async move {
            self.game.command(self.account()?, Some(&request_id), &command).await?;
            self.game.lobby(self.account()?).await
        })
    }

    fn preview_challenge(&self, code: String) -> HostFuture<'_, ChallengePreview> {
        Box::pin(async move { self.game.preview_challenge(self.account()?, &code).await })
    }

    fn past_matches(&self) -> HostFuture<'_, Vec<PastMatch>> {
        Box::pin(async { self.game.past_matches(self.account()?).await })
    }

    fn rankings(&self, board: Board) -> HostFuture<'_, Rankings> {
        Box::pin(async move { self.game.rankings(self.account()?, board).await })
    }

    fn profile(&self, name: String) -> HostFuture<'_, Profile> {
        Box::pin(async move { self.game.profile(&name).await })
    }

    fn share(&self, fought: Fought) -> HostFuture<'_, Shared> {
        Box::pin(async move { self.game.share(self.account()?, fought).await })
    }
}
