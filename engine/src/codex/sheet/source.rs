//! The codex's files as text, before any is understood.

use std::collections::BTreeMap;

use encoding_rs::{Encoding, WINDOWS_1252};
use serde::{Deserialize, Serialize};

use super::Fault;

/// Table files by name. The server hands these to the browser, which loads them by the same code.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sources {
    files: BTreeMap<String, String>,
    #[serde(skip)]
    faults: Vec<Fault>,
}

impl Sources {
    pub const MAX_FILE_BYTES: u64 = 10_000_000;

    /// Adds or replaces a file. One that cannot be decoded becomes a fault of the next load.
    pub fn insert(&mut self, name: &str, bytes: &[u8]) {
        match decode(bytes) {
            Ok(text) => drop(self.files.insert(name.to_owned(), text)),
            Err(reason) => self.refuse(name, reason),
        }
    }

    /// Notes a file that could not even be read.
    pub fn refuse(&mut self, name: &str, reason: impl std::fmt::Display) {
        self.files.remove(name);
        self.faults.push(Fault::in_file(name, reason));
    }

    /// Drops every file but these.
    pub fn keep_only(&mut self, names: &[&str]) {
        self.files.retain(|name, _| names.contains(&name.as_str()));
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.files.get(name).map(String::as_str)
    }

    pub(super) fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    if bytes.len() as u64 > Sources::MAX_FILE_BYTES {
        return Err("the file is over 10 MB");
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return Err("this is a workbook, not CSV; save it as CSV");
    }
    let text = match (Encoding::for_bom(bytes), std::str::from_utf8(bytes)) {
        (Some((encoding, mark)), _) => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .ok_or("the text is not in the encoding that its byte order mark names")?,
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    };
    if text.contains('\0') {
        return Err("this is not text in UTF-8 or Windows-1252; save it as CSV UTF-8");
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
