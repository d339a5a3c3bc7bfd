//! `GET /metrics`: Prometheus's view of this server, for whoever holds the operator's token.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Instant;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeLabelSet, EncodeMetric, text};
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use service::process;
use store::{Store, Token};

use crate::headers;

const MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const SECONDS: [f64; 11] = [0.001, 0.002_5, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0];
const SHUT: &str = "Metrics are for the operator. Send the server's --metrics-token as a bearer token.\n";

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Door {
    door: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answered {
    door: &'static str,
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    /// Hashes are compared, so the time that it takes says nothing of the token.
    token_hash: Option<String>,
    answers: Family<Answered, Counter<u64, AtomicU64>>,
    seconds: Family<Door, Histogram>,
}

impl Metrics {
    pub fn new(store: &Store, token: Option<&str>) -> Self {
        let answers = Family::default();
        let seconds = Family::<Door, Histogram>::new_with_constructor(|| Histogram::new(SECONDS));
        let mut registry = Registry::default();
        registry.register_collector(Box::new(Process));
        let ours = registry.sub_registry_with_prefix("herumon");
        ours.register("doors", "Requests answered", Family::clone(&answers));
        ours.register("door_seconds", "Time to answer a request", seconds.clone());
        store.register_metrics(ours);
        Self { registry, token_hash: token.map(hash), answers, seconds }
    }
}

fn hash(token: &str) -> String {
    Token(token.to_owned()).hash()
}

pub async fn measure(State(metrics): State<Arc<Metrics>>, request: Request, next: Next) -> Response {
    let (door, began) = (doors::route(request.uri().path()).unwrap_or("unknown"), Instant::now());
    let response = next.run(request).await;
    metrics.answers.get_or_create(&Answered { door, status: response.status().as_u16() }).inc();
    metrics.seconds.get_or_create(&Door { door }).observe(began.elapsed().as_secs_f64());
    response
}

pub async fn serve(State(metrics): State<Arc<Metrics>>, request: HeaderMap) -> Response {
    let offered =
        headers::text(&request, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
    if metrics.token_hash.is_none() || offered.map(hash) != metrics.token_hash {
        return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], SHUT).into_response();
    }
    let mut page = String::new();
    match text::encode(&mut page, &metrics.registry) {
        Ok(()) => {
            ([(header::CONTENT_TYPE, MEDIA_TYPE), (header::CACHE_CONTROL, "no-store")], page).into_response()
        }
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

/// Memory and processor time, under the names that every exporter gives them.
#[derive(Debug)]
struct Process;

impl Collector for Process {
    fn encode(&self, mut encoder: DescriptorEncoder) -> std::fmt::Result {
        let Some(usage) = process::usage(std::process::id()) else { return Ok(()) };
        let mut put = |name: &str, help: &str, metric: &dyn EncodeMetric| {
            metric.encode(encoder.encode_descriptor(name, help, None, metric.metric_type())?)
        };
        put("process_cpu_seconds", "Processor time used.", &ConstCounter::new(usage.cpu_seconds))?;
        put("process_resident_memory_bytes", "Memory in use.", &ConstGauge::new(usage.resident_bytes))
    }
}
