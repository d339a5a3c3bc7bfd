//! A block is JSON under bzip2, which packs a day of battles into half the room that deflate needs.

use std::io::{self, Read};

use bzip2::Compression;
use bzip2::read::{BzDecoder, BzEncoder};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::task::spawn_blocking;

use crate::{Result, StoreError};

pub(super) async fn pack(rows: impl Serialize + Send + 'static) -> Result<Vec<u8>> {
    let json = move || serde_json::to_vec(&rows);
    let packed = off_the_runtime(move || read_all(BzEncoder::new(&json()?[..], Compression::best()))).await?;
    packed.map_err(|error| StoreError::Unwritten(error.to_string()))
}

/// A damaged block reads as empty, so that it spoils no more than itself.
pub(crate) async fn unpack<T: DeserializeOwned + Default + Send + 'static>(block: Vec<u8>) -> Result<T> {
    let read = move || io::Result::Ok(serde_json::from_slice(&read_all(BzDecoder::new(&block[..]))?)?);
    let unpacked = off_the_runtime(read).await?;
    Ok(unpacked
        .inspect_err(|error| tracing::error!("a block of the archive is damaged: {error}"))
        .unwrap_or_default())
}

fn read_all(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map(|_| bytes)
}

/// A block takes tens of milliseconds.
async fn off_the_runtime<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    spawn_blocking(work).await.map_err(|_| StoreError::Closed)
}

/// The next page of rows that lie in two places. `archived` and `recent` are each the next page of their own,
/// in order, so past the end of either one rows may be missing.
pub(crate) fn merge<Row, Key: Ord>(
    archived: Vec<Row>,
    recent: Vec<Row>,
    recent_ends: bool,
    key: fn(&Row) -> Key,
) -> Vec<Row> {
    let ends = [archived.last(), recent.last().filter(|_| !recent_ends)];
    let end = ends.into_iter().flatten().map(key).min();
    let is_sure = |row: &Row| end.as_ref().is_none_or(|end| key(row) <= *end);
    let mut page: Vec<_> = archived.into_iter().chain(recent).filter(is_sure).collect();
    page.sort_by_key(key);
    page
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_stops_where_either_place_may_have_more() {
        let merged =
            |archived: &[u8], recent: &[u8], ends| merge(archived.into(), recent.into(), ends, |&row| row);
        assert_eq!(merged(&[1, 4], &[2, 7], true), [1, 2, 4]);
        assert_eq!(merged(&[1, 4], &[2, 3], false), [1, 2, 3]);
        assert_eq!(merged(&[1, 4], &[2, 3], true), [1, 2, 3, 4]);
        assert_eq!(merged(&[], &[2, 7], true), [2, 7]);
    }

    #[tokio::test]
    async fn a_changed_byte_is_noticed() -> Result<()> {
        let mut block = pack(vec!["Ichor"; 100]).await?;
        assert_eq!(unpack::<Vec<String>>(block.clone()).await?, ["Ichor"; 100]);
        block[30] ^= 1;
        assert!(unpack::<Vec<String>>(block).await?.is_empty());
        Ok(())
    }
}
