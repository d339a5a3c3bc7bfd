//! Signing a browser in by a link.

use super::Game;
use crate::secret::Token;
use crate::store::StoreError;

impl Game {
    /// Whether following a live link would take the place of a character's only key.
    pub(crate) async fn link_displaces(
        &self,
        link: &Token,
        session: Option<&Token>,
    ) -> Result<bool, StoreError> {
        self.store.linked_account(link, self.clock.now()).await?;
        let Some(session) = session else { return Ok(false) };
        let Some(session) = self.store.session(session.clone()).await? else { return Ok(false) };
        Ok(!self.can_leave(&session).await?)
    }

    pub(crate) async fn follow_link(&self, link: &Token, session: &Token) -> Result<(), StoreError> {
        self.store.follow_link(link, session, self.clock.now()).await
    }
}
