//! The server's half of the doors that concern the account itself, and not its climb.

use std::sync::Arc;

use leptos::prelude::use_context;
use leptos::server;
use leptos::server_fn::codec::Json;

use super::{Consequences, DoorError, HostFuture, Membership, Provider, Version};

/// The server provides an `Arc<dyn Reception>` as context for each request.
pub trait Reception: Send + Sync {
    fn membership(&self) -> HostFuture<'_, Membership>;
    fn version(&self) -> HostFuture<'_, Version>;
    fn age(&self, years: u8) -> HostFuture<'_, ()>;
    fn recovery_code(&self) -> HostFuture<'_, String>;
    fn recover(&self, code: String, make_code: bool) -> HostFuture<'_, Option<String>>;
    fn sign_in(&self, provider: Provider) -> HostFuture<'_, String>;
    fn unlink(&self, provider: Provider) -> HostFuture<'_, ()>;
    fn sign_out(&self, everywhere: bool) -> HostFuture<'_, ()>;
    fn consequences(&self) -> HostFuture<'_, Consequences>;
    fn reset(&self, request_id: String, confirm: String) -> HostFuture<'_, ()>;
    fn delete_account(&self, confirm: String) -> HostFuture<'_, ()>;
    fn keep_account(&self) -> HostFuture<'_, ()>;
}

fn current() -> Result<Arc<dyn Reception>, DoorError> {
    use_context().ok_or(DoorError::Internal)
}

#[server(name = AskMembership, prefix = "/api", endpoint = "membership", input = Json)]
async fn membership() -> Result<Membership, DoorError> {
    current()?.membership().await
}

#[server(name = AskVersion, prefix = "/api", endpoint = "version", input = Json)]
async fn version() -> Result<Version, DoorError> {
    current()?.version().await
}

#[server(prefix = "/api", endpoint = "age", input = Json)]
async fn age(years: u8) -> Result<(), DoorError> {
    current()?.age(years).await
}

/// Answers a new code, which takes the place of the last.
#[server(prefix = "/api", endpoint = "recovery_code", input = Json)]
async fn recovery_code() -> Result<String, DoorError> {
    current()?.recovery_code().await
}

/// With `make_code`, an account that this leaves without a key gets a recovery code, which is the answer.
#[server(prefix = "/api", endpoint = "recover", input = Json)]
async fn recover(code: String, #[server(default)] make_code: bool) -> Result<Option<String>, DoorError> {
    current()?.recover(code, make_code).await
}

/// Answers the provider's address, for the browser to go to.
#[server(prefix = "/api", endpoint = "sign_in", input = Json)]
async fn sign_in(provider: Provider) -> Result<String, DoorError> {
    current()?.sign_in(provider).await
}

#[server(prefix = "/api", endpoint = "unlink", input = Json)]
async fn unlink(provider: Provider) -> Result<(), DoorError> {
    current()?.unlink(provider).await
}

#[server(prefix = "/api", endpoint = "sign_out", input = Json)]
async fn sign_out(#[server(default)] everywhere: bool) -> Result<(), DoorError> {
    current()?.sign_out(everywhere).await
}

#[server(name = AskConsequences, prefix = "/api", endpoint = "consequences", input = Json)]
async fn consequences() -> Result<Consequences, DoorError> {
    current()?.consequences().await
}

#[server(prefix = "/api", endpoint = "reset", input = Json)]
async fn reset(request_id: String, confirm: String) -> Result<(), DoorError> {
    current()?.reset(request_id, confirm).await
}

#[server(prefix = "/api", endpoint = "delete_account", input = Json)]
async fn delete_account(confirm: String) -> Result<(), DoorError> {
    current()?.delete_account(confirm).await
}

#[server(prefix = "/api", endpoint = "keep_account", input = Json)]
async fn keep_account() -> Result<(), DoorError> {
    current()?.keep_account().await
}
