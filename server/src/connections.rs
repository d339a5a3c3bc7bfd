//! Accepts connections, up to a limit, and closes those that say nothing.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::Request;
use axum::serve::Listener;
use futures::FutureExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::timeout;
use tokio_io_timeout::TimeoutWriter;
use tokio_util::io::InspectReader;
use tower_http::timeout::RequestBodyTimeoutLayer;

/// How long a stopping server waits for the requests under way.
const DRAIN_PATIENCE: Duration = Duration::from_secs(5);
/// How long a connection gets to make way, before the next is asked too.
const WAY_PATIENCE: Duration = Duration::from_millis(20);
const BETWEEN_WARNINGS: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    connections: usize,
    /// For a request's whole head, and between the parts of a body that is sent or read.
    patience: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { connections: service::process::connection_limit(), patience: Duration::from_secs(25) }
    }
}

pub(crate) async fn serve_until(
    stop: impl Future<Output = ()>,
    listener: TcpListener,
    router: Router,
    limits: Limits,
) {
    let router = router.layer(RequestBodyTimeoutLayer::new(limits.patience)).with_state(());
    let (stopping, heed) = watch::channel(());
    let server = Server { router, limits, make_way: Arc::default(), stopping: heed };
    tokio::select! {
        () = stop => {}
        _ = server.accept(listener) => {}
    }
    stopping.send_replace(());
    timeout(DRAIN_PATIENCE, stopping.closed()).await.ok();
}

#[derive(Clone)]
struct Server {
    router: Router,
    limits: Limits,
    /// Asks the oldest connection that is not a WebSocket to close.
    make_way: Arc<Notify>,
    stopping: watch::Receiver<()>,
}

impl Server {
    async fn accept(self, mut listener: TcpListener) -> Infallible {
        let (places, mut warned) = (Arc::new(Semaphore::new(self.limits.connections)), None::<Instant>);
        loop {
            let (socket, peer) = Listener::accept(&mut listener).await;
            if places.available_permits() == 0 && warned.is_none_or(|at| at.elapsed() > BETWEEN_WARNINGS) {
                warned = Some(Instant::now());
                tracing::warn!(
                    "all {} connections are in use, so the oldest make way; a higher limit on open files allows more",
                    self.limits.connections
                );
            }
            let place = self.find_place(&places).await;
            tokio::spawn(self.clone().converse(socket, peer, place));
        }
    }

    async fn find_place(&self, places: &Arc<Semaphore>) -> OwnedSemaphorePermit {
        loop {
            if places.available_permits() == 0 {
                self.make_way.notify_one();
            }
            let found = timeout(WAY_PATIENCE, Arc::clone(places).acquire_owned()).await;
            // If nobody heard, the newcomer would.
            self.make_way.notified().now_or_never();
            if let Ok(Ok(place)) = found {
                return place;
            }
        }
    }

    async fn converse(mut self, socket: TcpStream, peer: SocketAddr, place: OwnedSemaphorePermit) {
        // Answers are small, and must not wait to fill a packet. A socket that refuses still works.
        socket.set_nodelay(true).ok();
        // The socket keeps the place, since a WebSocket outlives this task.
        let mut socket =
            TimeoutWriter::new(InspectReader::new(socket, move |_: &[u8]| _ = place.num_permits()));
        socket.set_timeout(Some(self.limits.patience));

        let (router, has_asked) = (TowerToHyperService::new(self.router), AtomicBool::new(false));
        let service = service_fn(|mut request: Request<Incoming>| {
            has_asked.store(true, Ordering::Relaxed);
            request.extensions_mut().insert(ConnectInfo(peer));
            router.call(request)
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(self.limits.patience);
        let mut connection =
            pin!(http.serve_connection(TokioIo::new(Box::pin(socket)), service).with_upgrades());
        tokio::select! {
            // A broken connection is its client's affair.
            _ = connection.as_mut() => return,
            () = self.make_way.notified() => {}
            _ = self.stopping.changed() => {}
        }
        if has_asked.load(Ordering::Relaxed) {
            connection.as_mut().graceful_shutdown();
            connection.await.ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use axum::routing::post;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    const REQUEST: &str = "POST / HTTP/1.1\r\nHost: test\r\nContent-Length: 4\r\n\r\necho";
    /// Only a failing test waits so long.
    const AGES: Duration = Duration::from_secs(60);

    async fn start(limits: Limits) -> SocketAddr {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, echo) = (listener.local_addr().unwrap(), post(async |body: String| body));
        tokio::spawn(serve_until(std::future::pending(), listener, Router::new().route("/", echo), limits));
        address
    }

    async fn say(address: SocketAddr, words: &str) -> TcpStream {
        let mut socket = TcpStream::connect(address).await.unwrap();
        socket.write_all(words.as_bytes()).await.unwrap();
        socket
    }

    async fn hear_out(mut socket: TcpStream) -> String {
        let mut heard = String::new();
        timeout(AGES, socket.read_to_string(&mut heard)).await.expect("it was never closed").ok();
        heard
    }

    #[tokio::test]
    async fn a_connection_is_closed_wherever_it_falls_silent() {
        let address = start(Limits { connections: 8, patience: Duration::from_millis(500) }).await;
        for (sent, status) in [(0, ""), (20, ""), (REQUEST.len() - 1, "400"), (REQUEST.len(), "200")] {
            let heard = hear_out(say(address, &REQUEST[..sent]).await).await;
            assert_eq!(heard.split(' ').nth(1).unwrap_or_default(), status, "after {sent} bytes");
        }
    }

    #[tokio::test]
    async fn silent_connections_make_way_for_one_that_asks() {
        let address = start(Limits { connections: 4, patience: AGES * 2 }).await;
        let mut silent = Vec::new();
        for number in 0..12 {
            silent.push(say(address, &REQUEST[..number % 2 * 20]).await);
        }
        let asking = say(address, &REQUEST.replace("Host", "Connection: close\r\nHost")).await;
        assert!(hear_out(asking).await.ends_with("echo"));
        assert_eq!(hear_out(silent.remove(0)).await, "");
    }
}
