//! The `Origin` check, which tells the game's own pages from another site's.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, header};

use crate::headers;

/// Callers choose both values, so the log takes only so many pairs, and so much of each.
const MOST_LOGGED: usize = 100;
const LONGEST_LOGGED: usize = 200;

/// Browsers name the origin of every POST, so a request without one is not another site's page.
pub(crate) fn is_foreign(request: &HeaderMap) -> bool {
    let named = headers::text(request, header::ORIGIN).zip(headers::text(request, header::HOST));
    request.contains_key(header::ORIGIN) && !named.is_some_and(|(origin, host)| is_one_site(origin, host))
}

/// Either may spell out the scheme's usual port, as some proxies do.
fn is_one_site(origin: &str, host: &str) -> bool {
    let Some((scheme, origin)) = origin.split_once("://") else { return false };
    let usual_port = if scheme.eq_ignore_ascii_case("https") { ":443" } else { ":80" };
    let [origin, host] = [origin, host].map(|site| site.strip_suffix(usual_port).unwrap_or(site));
    origin.eq_ignore_ascii_case(host)
}

/// The pairs of `Origin` and `Host` that have been logged.
#[derive(Default)]
pub(super) struct Mismatches(Mutex<BTreeSet<[String; 2]>>);

/// A proxy that rewrites `Host` shuts every player out, and only the log can tell its operator why.
pub(super) async fn log_mismatch(State(logged): State<Arc<Mismatches>>, request: Request) -> Request {
    let headers = request.headers();
    let is_guarded = !request.method().is_safe() || headers.contains_key(header::UPGRADE);
    if is_guarded && is_foreign(headers) {
        let value = |name: HeaderName| -> String {
            headers::text(headers, name).unwrap_or_default().chars().take(LONGEST_LOGGED).collect()
        };
        let pair = [header::ORIGIN, header::HOST].map(value);
        let mut logged = logged.0.lock().unwrap_or_else(PoisonError::into_inner);
        if logged.len() < MOST_LOGGED && logged.insert(pair.clone()) {
            let [origin, host] = pair;
            tracing::warn!(
                "refusing requests from Origin {origin:?} to Host {host:?}; a proxy must pass Host on"
            );
        }
    }
    request
}
