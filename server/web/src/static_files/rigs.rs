//! `art/FIGURE.rig.json`: where a figure's moving parts are, taken from `art/rigs.json`.

use std::collections::HashMap;

use axum::body::Bytes;
use serde_json::value::RawValue;

use super::{Assets, FileTree};

impl Assets {
    /// `null` if the figure does not move. An operator's picture moves only if the operator's folder
    /// also has its parts and their rig, since ours would show another picture.
    pub(super) fn rig(&self, figure: &str) -> Bytes {
        let is_replaced = |ending| self.art.read(&format!("{figure}{ending}.webp")).is_some();
        let rigs = match (is_replaced(""), is_replaced("-parts")) {
            (false, false) => self.public.read("art/rigs.json"),
            (true, true) => self.art.read("rigs.json"),
            _ => None,
        };
        let rig = rigs.and_then(|rigs| {
            let rigs: HashMap<&str, &RawValue> = serde_json::from_slice(&rigs).ok()?;
            rigs.get(figure.trim_end_matches("-mutant")).map(|rig| rig.get().to_owned())
        });
        rig.map_or(Bytes::from_static(b"null"), Bytes::from)
    }
}
