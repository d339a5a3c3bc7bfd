//! Running behind a proxy, and `/metrics`. No address here is ever connected to.

use std::net::SocketAddr;

use axum::extract::ConnectInfo;
use axum::http::{Request, header};
use serde_json::json;
use web::Hosting;

use crate::driver::{Options, Reply, Tower, post};

const PROXY: &str = "192.0.2.1";
const TOKEN: &str = "open-sesame";

async fn hosted() -> Tower {
    let hosting =
        Hosting { proxies: vec!["192.0.2.0/28".parse().unwrap()], metrics_token: Some(TOKEN.into()) };
    Tower::with(Options { hosting, ..Options::default() }).await
}

async fn guest_from(tower: &Tower, peer: &str, headers: &[(&str, &str)], body: &'static str) -> Reply {
    let request = post("guest").extension(ConnectInfo(SocketAddr::new(peer.parse().unwrap(), 50_000)));
    tower
        .request(headers.iter().fold(request, |request, &(name, value)| request.header(name, value)), body)
        .await
}

#[tokio::test]
async fn cookies_are_secure_only_through_a_trusted_proxy_that_adds_tls() {
    let tower = hosted().await;
    for (peer, scheme, secure) in [
        (PROXY, Some("https"), true),
        (PROXY, None, true),
        ("::ffff:192.0.2.1", Some("https"), true),
        (PROXY, Some("http"), false),
        ("198.51.100.7", Some("https"), false),
    ] {
        let headers = scheme.map(|scheme| ("x-forwarded-proto", scheme));
        let reply = guest_from(&tower, peer, headers.as_slice(), "{}").await;
        assert_eq!(reply.header("set-cookie").ends_with("; Secure"), secure, "{peer} {scheme:?}");
    }
}

#[tokio::test]
async fn the_client_is_the_last_address_that_a_trusted_proxy_vouches_for() {
    let tower = hosted().await;
    // An unreadable request counts against the limit, and makes no account.
    let is_limited = async |peer: &str, forwarded: &str| {
        guest_from(&tower, peer, &[("x-forwarded-for", forwarded)], "").await.status == 429
    };
    for client in ["203.0.113.9", "2001:db8:0:1::9"] {
        for _ in 0..300 {
            assert!(!is_limited(PROXY, client).await);
        }
    }
    for (peer, forwarded, limited) in [
        (PROXY, "203.0.113.9", true),
        (PROXY, "203.0.113.9:4711", true),
        (PROXY, "198.51.100.7, 203.0.113.9", true),
        (PROXY, "nonsense, 203.0.113.9, 192.0.2.2", true),
        ("203.0.113.9", "198.51.100.7", true),
        (PROXY, "2001:db8:0:1::aaaa", true),
        (PROXY, "2001:db8:0:2::9", false),
        (PROXY, "203.0.113.9, 198.51.100.7", false),
        (PROXY, "203.0.113.9, nonsense", false),
        ("198.51.100.7", "203.0.113.9", false),
    ] {
        assert_eq!(is_limited(peer, forwarded).await, limited, "{forwarded} by way of {peer}");
    }
}

async fn metrics(tower: &Tower, token: &str) -> Reply {
    tower.request(Request::get("/metrics").header(header::AUTHORIZATION, format!("Bearer {token}")), "").await
}

#[tokio::test]
async fn metrics_count_each_door_by_its_answer() {
    let tower = hosted().await;
    let player = tower.warrior("Aldric").await;
    player.send("travel", json!({"floor": 9})).await;
    player.send("no-such-door", json!({})).await;

    let page = metrics(&tower, TOKEN).await;
    for line in [
        r#"herumon_doors_total{door="create",status="200"} 1"#,
        r#"herumon_doors_total{door="travel",status="422"} 1"#,
        r#"herumon_doors_total{door="unknown",status="404"} 1"#,
        r#"herumon_door_seconds_count{door="guest"} 1"#,
        "# TYPE herumon_commit_seconds histogram",
    ] {
        assert!(page.text().lines().any(|shown| shown == line), "no {line} in {}", page.text());
    }
    assert_eq!(page.text().contains("\nprocess_resident_memory_bytes "), cfg!(target_os = "linux"));
}

#[tokio::test]
async fn metrics_are_shut_to_all_but_the_operator() {
    for tower in [hosted().await, Tower::open().await] {
        for reply in [tower.get("/metrics").await, metrics(&tower, "").await, metrics(&tower, "guess").await]
        {
            assert_eq!(reply.status, 401);
            assert!(reply.text().contains("--metrics-token"));
        }
    }
}
