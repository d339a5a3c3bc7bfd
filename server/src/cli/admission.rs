//! The flags for sign-in providers and the age question.

use std::net::IpAddr;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use doors::Provider;
use service::identity::{AuthProvider, OAuth, Protocol, SignInConfig, Steam, Url};

#[derive(Args)]
pub struct AdmissionFlags {
    /// Whether new players are asked their age [default: on, unless only this machine can reach the game]
    #[arg(long, env = "HERUMON_AGE_QUESTION", value_name = "on|off", hide_possible_values = true)]
    age_question: Option<Switch>,
    /// The address at which players reach the game, which providers send them back to
    #[arg(long, env = "HERUMON_PUBLIC_URL", value_name = "URL", value_parser = site_address)]
    public_url: Option<Url>,
    /// Offers sign-in through Steam
    #[arg(long, env = "HERUMON_STEAM")]
    steam: bool,
    /// With its secret, offers sign-in with Google
    #[arg(long, env = "HERUMON_GOOGLE_CLIENT_ID", value_name = "ID", requires = "google_client_secret")]
    google_client_id: Option<String>,
    /// Best given in the variable, which other users cannot list
    #[arg(
        long,
        env = "HERUMON_GOOGLE_CLIENT_SECRET",
        value_name = "SECRET",
        hide_env_values = true,
        requires = "google_client_id"
    )]
    google_client_secret: Option<String>,
    /// With its secret, offers sign-in with Discord
    #[arg(long, env = "HERUMON_DISCORD_CLIENT_ID", value_name = "ID", requires = "discord_client_secret")]
    discord_client_id: Option<String>,
    /// Best given in the variable, which other users cannot list
    #[arg(
        long,
        env = "HERUMON_DISCORD_CLIENT_SECRET",
        value_name = "SECRET",
        hide_env_values = true,
        requires = "discord_client_id"
    )]
    discord_client_secret: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Switch {
    On,
    Off,
}

impl AdmissionFlags {
    pub fn admission(&self, bind: IpAddr, is_proxied: bool) -> Result<SignInConfig> {
        let mut protocols = Vec::new();
        if self.steam {
            protocols.push((Provider::Steam, Protocol::Steam(Steam::community()?)));
        }
        if let (Some(id), Some(secret)) = (&self.google_client_id, &self.google_client_secret) {
            protocols.push((Provider::Google, Protocol::OAuth(OAuth::google(id, secret)?.into())));
        }
        if let (Some(id), Some(secret)) = (&self.discord_client_id, &self.discord_client_secret) {
            protocols.push((Provider::Discord, Protocol::OAuth(OAuth::discord(id, secret)?.into())));
        }
        let providers = protocols.into_iter().map(|(provider, protocol)| {
            let needed = || format!("sign-in with {provider} needs --public-url, to send players back to");
            AuthProvider::new(provider, protocol, self.public_url.as_ref().with_context(needed)?)
        });

        let is_public = !bind.is_loopback() || is_proxied || self.public_url.is_some();
        let asks_age = self.age_question.map_or(is_public, |switch| switch == Switch::On);
        Ok(SignInConfig { asks_age, providers: providers.collect::<Result<_>>()? })
    }
}

pub fn site_address(text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.context("give an address such as https://tower.example")?;
    ensure!(url.path() == "/" && url.query().is_none(), "the game is served at the root of its host");
    Ok(url)
}
