//! The flags for a server that is hosted in public.

use std::net::IpAddr;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use ipnet::IpNet;
use web::Hosting;

#[derive(Args)]
pub struct HostingFlags {
    /// The address or network of each proxy that adds TLS, such as 127.0.0.1 or 10.0.0.0/8
    #[arg(long, env = "HERUMON_TRUSTED_PROXY", value_name = "ADDR", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// The bearer token that opens /metrics [default: it stays shut]
    #[arg(
        long,
        env = "HERUMON_METRICS_TOKEN",
        value_name = "TOKEN",
        hide_env_values = true,
        value_parser = NonEmptyStringValueParser::new()
    )]
    metrics_token: Option<String>,
}

impl HostingFlags {
    pub fn hosting(&self) -> Hosting {
        Hosting { proxies: self.trusted_proxy.clone(), metrics_token: self.metrics_token.clone() }
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "give an address such as 127.0.0.1, or a network such as 10.0.0.0/8")
}
