//! The URLs that commands print.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use clap::Args;
use service::identity::Url;

use super::admission::site_address;

pub const DEFAULT_PORT: u16 = 4870;

/// Where a game is served, for a command that prints a link into it.
#[derive(Args)]
pub struct Address {
    /// The port that the game is served on, for the URL
    #[arg(long, env = "HERUMON_PORT", value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// The address that the game is served on, for the URL
    #[arg(long, env = "HERUMON_BIND", value_name = "ADDR", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
    /// The address at which players reach the game, for the URL instead
    #[arg(long, env = "HERUMON_PUBLIC_URL", value_name = "URL", value_parser = site_address)]
    public_url: Option<Url>,
}

impl Address {
    pub fn link(&self, path: &str) -> String {
        let public = self.public_url.as_ref().map(|url| url.origin().ascii_serialization());
        public.unwrap_or_else(|| own_url(SocketAddr::new(self.bind, self.port))) + path
    }
}

/// The game as this machine reaches it. A cookie belongs to a host, so opening the game to other
/// machines must not change that.
pub fn own_url(bound: SocketAddr) -> String {
    let host = match bound.ip() {
        // Only there does a socket on :: take no IPv4.
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) if cfg!(windows) => Ipv6Addr::LOCALHOST.into(),
        any if any.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
        one => one,
    };
    format!("http://{}", SocketAddr::new(host, bound.port()))
}

/// The game as other machines reach it, if it listens on every address.
pub fn network_urls(bound: SocketAddr) -> Vec<String> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    urls_among(interfaces.iter().filter(|found| !found.is_link_local()).map(if_addrs::Interface::ip), bound)
}

fn urls_among(addresses: impl Iterator<Item = IpAddr>, bound: SocketAddr) -> Vec<String> {
    let is_served =
        |ip: &IpAddr| bound.ip().is_unspecified() && !ip.is_loopback() && (ip.is_ipv4() || bound.is_ipv6());
    addresses.filter(is_served).map(|ip| format!("http://{}", SocketAddr::new(ip, bound.port()))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_machines_are_told_each_address_that_is_served() -> Result<(), std::net::AddrParseError> {
        let machine: [IpAddr; 3] = ["127.0.0.1".parse()?, "192.0.2.7".parse()?, "2001:db8::7".parse()?];
        let urls = |bound: &str| bound.parse().map(|bound| urls_among(machine.into_iter(), bound));
        assert_eq!(urls("0.0.0.0:81")?, ["http://192.0.2.7:81"]);
        assert_eq!(urls("[::]:81")?, ["http://192.0.2.7:81", "http://[2001:db8::7]:81"]);
        assert_eq!(urls("127.0.0.1:81")?, [""; 0]);
        Ok(())
    }
}
