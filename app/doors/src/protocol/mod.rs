//! How a call travels: a JSON object of arguments in, and the answer or a [`DoorError`] out.
//!
//! Leptos's own JSON protocol answers every error with a 500, and would put a copy of its transport in
//! the WASM for each door.

mod client;
#[cfg(feature = "ssr")]
mod server;

pub use client::{Transport, install_transport};
use leptos::server_fn::Protocol;
use leptos::server_fn::client::Client;
use leptos::server_fn::server::Server;
use serde::Serialize;
use serde::de::DeserializeOwned;
#[cfg(feature = "ssr")]
pub(crate) use server::caller;
#[cfg(feature = "ssr")]
pub use server::{ApiFuture, BODY_LIMIT};

use crate::error::DoorError;

pub struct DoorProtocol<const RETRIED: bool>;
pub type Retried = DoorProtocol<true>;
pub type SentOnce = DoorProtocol<false>;

#[cfg(feature = "ssr")]
type Backend = leptos::server_fn::axum::AxumServerFnBackend;
#[cfg(not(feature = "ssr"))]
type Backend = leptos::server_fn::mock::BrowserMockServer;

impl<Arguments, Answer, C, const RETRIED: bool> Protocol<Arguments, Answer, C, Backend, DoorError>
    for DoorProtocol<RETRIED>
where
    Arguments: Serialize + DeserializeOwned + Send,
    Answer: Serialize + DeserializeOwned + Send,
    C: Client<DoorError>,
{
    const METHOD: http::Method = http::Method::POST;

    #[cfg_attr(not(feature = "ssr"), expect(unused_variables, reason = "a browser serves nothing"))]
    async fn run_server<F, Answering>(
        request: <Backend as Server<DoorError>>::Request,
        door: F,
    ) -> Result<<Backend as Server<DoorError>>::Response, DoorError>
    where
        F: Fn(Arguments) -> Answering + Send,
        Answering: Future<Output = Result<Answer, DoorError>> + Send,
    {
        #[cfg(feature = "ssr")]
        return Ok(server::answer(request, door).await);
        #[cfg(not(feature = "ssr"))]
        return Err(DoorError::UnknownDoor);
    }

    // Not `async`, so that the future's type, and so its code, is shared by the doors of one answer.
    fn run_client(
        path: &str,
        arguments: Arguments,
    ) -> impl Future<Output = Result<Answer, DoorError>> + Send {
        client::call(path, serde_json::to_string(&arguments), RETRIED)
    }
}
