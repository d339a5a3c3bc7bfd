//! Which doors there are.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use leptos::server_fn::axum::server_fn_paths;

const PREFIX: &str = "/api/";

static ROUTES: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| server_fn_paths().filter_map(|(path, _)| path.strip_prefix(PREFIX)).collect());

/// The last part of every door's path.
pub fn routes() -> impl Iterator<Item = &'static str> {
    ROUTES.iter().copied()
}

/// The door at a path. Being one of ours, its name is safe to count and label by.
pub fn route(path: &str) -> Option<&'static str> {
    ROUTES.get(path.strip_prefix(PREFIX)?).copied()
}
