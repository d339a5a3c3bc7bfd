//! Reads the codex's files as text, for the engine to load.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use doors::display::format::plural;
use encoding_rs::{UTF_8, WINDOWS_1252};
use engine::codex::{Codex, Faults, Sources};

pub const MAX_FILE_BYTES: u64 = 10_000_000;

pub fn load(sources: &Sources) -> Result<Codex> {
    Codex::load(sources).map_err(list_faults)
}

pub fn list_faults(faults: Faults) -> anyhow::Error {
    anyhow!("the codex has {}:\n{faults}", plural(faults.count(), "fault"))
}

/// Every CSV file in a folder. One that cannot be read becomes a fault of the codex.
pub fn from_folder(folder: &Path) -> Result<Sources> {
    let unreadable = || format!("cannot read the codex folder {}", folder.display());
    let mut sources = Sources::default();
    for entry in fs::read_dir(folder).with_context(unreadable)? {
        let entry = entry.with_context(unreadable)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // Spreadsheets and macOS leave lock files and resource forks beside the real tables.
        if !name.ends_with(".csv") || name.starts_with(['.', '~']) {
            continue;
        }
        match read_table(&entry.path()) {
            Ok(bytes) => add_file(&mut sources, &name, &bytes),
            Err(error) => sources.refuse(&name, error),
        }
    }
    Ok(sources)
}

/// Stops one byte past the limit, which is enough to refuse the file.
fn read_table(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("this is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file that is not a table's text becomes a fault of the next load.
pub fn add_file(sources: &mut Sources, name: &str, bytes: &[u8]) {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return sources.refuse(name, "the file is over 10 MB");
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return sources.refuse(name, "this is a workbook, not CSV; save it as CSV");
    }
    // Excel saves Windows-1252 unless it is told otherwise. A byte order mark overrules either.
    match if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }.decode(bytes) {
        (.., true) => sources.refuse(name, "the text is not in the encoding that its byte order mark names"),
        (text, ..) if text.contains('\0') => {
            sources.refuse(name, "this is not text in UTF-8 or Windows-1252; save it as CSV UTF-8");
        }
        (text, ..) => sources.insert(name, &text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIPS: &str = "Number,Tip\n1,A rôle’s worth\n";

    fn with_tips(bytes: &[u8]) -> Sources {
        let mut sources = Sources::default();
        add_file(&mut sources, "tips.csv", bytes);
        sources
    }

    #[test]
    fn every_encoding_that_a_spreadsheet_saves_gives_the_same_text() {
        let marked = format!("\u{feff}{}", TIPS.replace('\n', "\r\n"));
        let utf_16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let western = b"Number,Tip\n1,A r\xf4le\x92s worth\n".to_vec();
        for bytes in
            [TIPS.into(), marked.clone().into(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes), western]
        {
            assert_eq!(with_tips(&bytes).text("tips.csv"), Some(TIPS));
        }
    }

    #[test]
    fn a_file_that_is_no_table_is_named_with_the_cause() {
        for (bytes, cause) in [
            (&b"PK\x03\x04"[..], "this is a workbook"),
            (&vec![b'a'; 10_000_001], "the file is over 10 MB"),
            (b"\xef\xbb\xbfr\xf4le", "the text is not in the encoding"),
            (b"N\0u\0m\0", "this is not text"),
        ] {
            let faults = Codex::load(&with_tips(bytes)).unwrap_err().to_string();
            assert!(faults.contains(&format!("tips.csv: {cause}")), "{cause}");
        }
    }
}
