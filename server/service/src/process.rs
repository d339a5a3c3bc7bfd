//! A process's memory and processor time, and this one's resource limits.

use std::{fs, io};

/// Linux counts processor time for programs in hundredths of a second, whatever its own tick.
const TICKS_PER_SECOND: f64 = 100.0;

#[derive(Default)]
pub struct Usage {
    pub cpu_seconds: f64,
    pub resident_bytes: u64,
    pub peak_resident_bytes: u64,
}

/// Known only on Linux.
pub fn usage(process: u32) -> Option<Usage> {
    let read = |file: &str| fs::read_to_string(format!("/proc/{process}/{file}")).ok();
    let (status, stat) = (read("status")?, read("stat")?);
    let bytes = |field: &str| {
        let kibibytes =
            status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? * 1024)
    };
    // User and system time are the 12th and 13th fields after the program's name.
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: f64 = times.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<_>>()?;
    Some(Usage {
        cpu_seconds: ticks / TICKS_PER_SECOND,
        resident_bytes: bytes("VmRSS:")?,
        peak_resident_bytes: bytes("VmHWM:")?,
    })
}

/// How many connections leave enough open files for the database and the rest.
pub fn connection_limit() -> usize {
    const MOST: u64 = 65_536;
    const SPARE: u64 = 128;
    let files = rlimit::increase_nofile_limit(MOST).map_or(MOST, |files| files.min(MOST));
    files.saturating_sub(SPARE).max(files / 4) as usize
}

/// Readies the process for many connections and for a full disk. It needs a runtime.
pub fn raise_limits() -> io::Result<()> {
    // Each player holds a connection open, and the usual allowance is 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!("the limit on open files could not be raised: {error}");
    }
    // Unless its signal is handled, a write past a limit on file size ends the process instead of failing.
    #[cfg(unix)]
    drop(tokio::signal::unix::signal(libc::SIGXFSZ.into())?);
    Ok(())
}
