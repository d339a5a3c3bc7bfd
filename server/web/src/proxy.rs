//! Trusted proxies, and finding the client's address behind them.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{Extensions, HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use ipnet::IpNet;

use crate::headers;

const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");
const FORWARDED_PROTO: HeaderName = HeaderName::from_static("x-forwarded-proto");

#[derive(Clone, Default)]
pub struct Hosting {
    /// The proxies whose `X-Forwarded-` headers are believed.
    pub proxies: Vec<IpNet>,
    /// Opens `/metrics`, which is shut without one.
    pub metrics_token: Option<String>,
}

/// The caller's own address, past any trusted proxy. Every request has one among its extensions.
#[derive(Debug, Clone, Copy)]
pub struct ClientAddress(pub IpAddr);

impl ClientAddress {
    const UNKNOWN: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

    pub fn of(request: &Extensions) -> Self {
        request.get().copied().unwrap_or(Self(Self::UNKNOWN))
    }
}

/// Names the caller, and marks every cookie Secure if a proxy took the request over TLS.
pub async fn receive(State(hosting): State<Arc<Hosting>>, mut request: Request, next: Next) -> Response {
    let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
    let peer = peer.map_or(ClientAddress::UNKNOWN, |peer| peer.ip().to_canonical());
    // A proxy that does not say is taken to add TLS.
    let over_tls = hosting.trusts(peer) && headers::text(request.headers(), FORWARDED_PROTO) != Some("http");
    let client = hosting.client(peer, request.headers());
    request.extensions_mut().insert(ClientAddress(client));

    let mut response = next.run(request).await;
    if over_tls && let header::Entry::Occupied(mut cookies) = response.headers_mut().entry(header::SET_COOKIE)
    {
        for cookie in cookies.iter_mut() {
            if let Ok(secure) = HeaderValue::from_bytes(&[cookie.as_bytes(), b"; Secure"].concat()) {
                *cookie = secure;
            }
        }
    }
    response
}

impl Hosting {
    fn trusts(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|proxies| proxies.contains(&address))
    }

    /// Each proxy appends the address that called it, and anything before that is the caller's own
    /// invention. So the list is read from its end, for as long as a trusted proxy wrote it.
    fn client(&self, peer: IpAddr, request: &HeaderMap) -> IpAddr {
        let lines = request.get_all(FORWARDED_FOR).into_iter().rev();
        let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let mut earlier = hops.map_while(read_hop);
        let mut client = peer;
        while self.trusts(client)
            && let Some(hop) = earlier.next()
        {
            client = hop;
        }
        client
    }
}

/// Some proxies add the port.
fn read_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = std::str::from_utf8(hop).ok()?.trim();
    let address = hop.parse().or_else(|_| hop.parse().map(|address: SocketAddr| address.ip()));
    address.ok().map(|address: IpAddr| address.to_canonical())
}
