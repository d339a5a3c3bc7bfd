//! Sign-in settings, and the providers that verify a player's identity.

mod oauth;
mod steam;

use std::time::Duration;

use anyhow::Context;
use doors::Provider;
pub use oauth::OAuth;
pub use reqwest::Url;
pub use steam::Steam;
use store::Token;

/// Where a provider sends the player back to. Its last part is the provider's word.
pub const RETURN_ROUTE: &str = "/auth/{provider}";
const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_SUBJECT: usize = 255;

/// By default a game asks nothing and has only guests.
#[derive(Clone, Default)]
pub struct SignInConfig {
    pub asks_age: bool,
    pub providers: Vec<AuthProvider>,
}

impl SignInConfig {
    pub(crate) fn auth_provider(&self, provider: Provider) -> Option<&AuthProvider> {
        self.providers.iter().find(|auth_provider| auth_provider.provider == provider)
    }
}

/// One provider, set up for one game.
#[derive(Clone)]
pub struct AuthProvider {
    pub(crate) provider: Provider,
    protocol: Protocol,
    return_to: Url,
    http: reqwest::Client,
}

#[derive(Clone)]
pub enum Protocol {
    Steam(Steam),
    OAuth(Box<OAuth>),
}

/// Why a sign-in with a provider failed. Its text is for the log.
#[derive(Debug, thiserror::Error)]
pub enum AuthError {
    #[error("the player declined")]
    Declined,
    #[error("refused: {0}")]
    Refused(String),
    #[error("not reached: {0}")]
    Unreached(String),
}

impl From<reqwest::Error> for AuthError {
    fn from(error: reqwest::Error) -> Self {
        let is_verdict = error.status().is_some_and(|status| status.is_client_error() && status != 429);
        if is_verdict { Self::Refused(error.to_string()) } else { Self::Unreached(error.to_string()) }
    }
}

/// The query that a provider sent the player back with.
pub struct Return(pub Vec<(String, String)>);

impl Return {
    /// A name that is given twice counts as absent, since the provider might read the other one.
    pub fn get(&self, name: &str) -> Option<&str> {
        let mut values = self.0.iter().filter(|(given, _)| given == name).map(|(_, value)| value.as_str());
        values.next().filter(|_| values.next().is_none())
    }

    /// Where the desktop shell that began this sign-in is listening.
    pub fn loopback_port(&self) -> Option<u16> {
        self.get("state")?.split_once('-')?.1.parse().ok()
    }
}

/// The provider hands the state back, so it carries the port too.
pub(crate) fn state_for(secret: Token, loopback_port: Option<u16>) -> Token {
    match loopback_port {
        Some(port) => Token(format!("{}-{port}", secret.0)),
        None => secret,
    }
}

impl AuthProvider {
    /// `game` is the address at which players reach this game.
    pub fn new(provider: Provider, protocol: Protocol, game: &Url) -> anyhow::Result<Self> {
        let http = reqwest::Client::builder()
            .timeout(PATIENCE)
            // A redirect could lead the client's secret anywhere.
            .redirect(reqwest::redirect::Policy::none())
            .user_agent(concat!("herumon/", env!("CARGO_PKG_VERSION")));
        let return_to = game.join(&RETURN_ROUTE.replace("{provider}", provider.word()))?;
        Ok(Self { provider, protocol, return_to, http: http.build().context("cannot set up TLS")? })
    }

    /// Where to send the player.
    pub(crate) fn authorize_url(&self, state: &str, verifier: &str) -> Url {
        match &self.protocol {
            Protocol::Steam(steam) => steam.authorize_url(&self.return_to, state),
            Protocol::OAuth(oauth) => oauth.authorize_url(&self.return_to, state, verifier),
        }
    }

    /// Asks the provider who has come back, and answers its lasting id for them.
    pub(crate) async fn verify(
        &self,
        query: &Return,
        state: &str,
        verifier: &str,
    ) -> Result<String, AuthError> {
        let subject = match &self.protocol {
            Protocol::Steam(steam) => steam.verify(&self.http, &self.return_to, query, state).await?,
            Protocol::OAuth(oauth) => oauth.verify(&self.http, &self.return_to, query, verifier).await?,
        };
        let is_plain = (1..=LONGEST_SUBJECT).contains(&subject.len())
            && subject.bytes().all(|byte| byte.is_ascii_graphic());
        if is_plain { Ok(subject) } else { Err(AuthError::Refused("the id is not plain text".into())) }
    }
}
