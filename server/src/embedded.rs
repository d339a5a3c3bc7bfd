//! The files that `build.rs` puts in the binary.

/// Each file's path and content, sorted by path.
pub type Files = &'static [(&'static str, &'static [u8])];

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
