//! The end of a sign-in that went through the system's browser (RFC 8252).
//!
//! The game's server sends that browser on to this loopback port with the provider's answer. The window
//! then takes the answer to the server, under the cookie that began the sign-in.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use axum::Router;
use axum::http::{StatusCode, Uri};
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use url::Url;

/// Listens until it is dropped.
pub struct SignInListener {
    pub port: u16,
    pub departure: Departure,
    _runtime: Runtime,
}

/// The state of the sign-in that was last sent outside. Any page can call a loopback port, so only an
/// answer with that state is taken.
#[derive(Clone, Default)]
pub struct Departure(Arc<Mutex<Option<String>>>);

impl Departure {
    pub fn note(&self, address: &str) {
        // Steam carries the state within the address that it returns to.
        let state = |address: Url| {
            parameter(&address, "state")
                .or_else(|| parameter(&parameter(&address, "openid.return_to")?.parse().ok()?, "state"))
        };
        if let (Some(state), Ok(mut last)) = (address.parse().ok().and_then(state), self.0.lock()) {
            *last = Some(state);
        }
    }

    /// The game's address that finishes the sign-in.
    fn finish(&self, game: &Url, answer: &Uri) -> Option<Url> {
        let mut address = game.join(answer.path_and_query()?.as_str()).ok()?;
        let state = parameter(&address, "state")?;
        self.0.lock().ok()?.take_if(|awaited| *awaited == state)?;
        address.query_pairs_mut().append_key_only("relayed");
        Some(address)
    }
}

fn parameter(address: &Url, name: &str) -> Option<String> {
    address.query_pairs().find(|(given, _)| given == name).map(|(_, value)| value.into_owned())
}

impl SignInListener {
    pub fn start(game: &Url, finish: impl Fn(Url) + Clone + Send + Sync + 'static) -> Result<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)));
        let listener = listener.context("cannot listen for sign-ins")?;
        let (port, departure) = (listener.local_addr()?.port(), Departure::default());
        let (game, expected) = (game.clone(), departure.clone());
        let hear = async move |answer: Uri| match expected.finish(&game, &answer).map(finish) {
            Some(()) => (StatusCode::OK, "You can close this tab, and go back to Herumon Tower."),
            None => {
                (StatusCode::BAD_REQUEST, "Herumon Tower is not waiting for this sign-in. Start it again.")
            }
        };
        runtime
            .spawn(axum::serve(listener, Router::new().route("/auth/{provider}", get(hear))).into_future());
        Ok(Self { port, departure, _runtime: runtime })
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Write, read_to_string};
    use std::net::TcpStream;
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn only_the_awaited_answer_reaches_the_window_and_only_once() -> Result<()> {
        let (finished, heard) = mpsc::channel();
        let listener = SignInListener::start(&"https://tower.example/".parse()?, move |address| {
            _ = finished.send(address);
        })?;
        let call = |state: &str| {
            let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, listener.port))?;
            write!(stream, "GET /auth/google?state={state}&code=7 HTTP/1.0\r\n\r\n")?;
            read_to_string(stream).map(|answer| answer.contains(" 200 "))
        };
        let state = "5".repeat(64);
        listener.departure.note(&format!("https://provider.example/?state={state}"));
        let answers = [call("")?, call(&state[..40])?, call(&state)?, call(&state)?];
        assert_eq!(answers, [false, false, true, false]);
        let opened: Vec<String> = heard.try_iter().map(Url::into).collect();
        assert_eq!(opened, [format!("https://tower.example/auth/google?state={state}&code=7&relayed")]);

        listener.departure.note("https://steam.example/?openid.return_to=https://tower.example/%3Fstate%3D8");
        assert!(call("8")?);
        Ok(())
    }
}
