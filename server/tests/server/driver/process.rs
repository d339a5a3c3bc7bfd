//! The real binary, as one more server of a test's game.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};

use super::Tower;

/// Dropping it sends SIGKILL.
pub struct Process {
    child: Child,
    pub address: SocketAddr,
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

impl Tower {
    /// It keeps the system's time, so set this tower's clock to that before anything is timed.
    pub fn twin_process(&self) -> Process {
        let codex = self.folder().join("codex");
        fs::create_dir_all(&codex).unwrap();
        for file in &self.game().codex().files {
            fs::write(codex.join(file), self.options.codex.text(file).unwrap()).unwrap();
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_herumon"));
        command.env_clear().args(["--port", "0", "--database-url", self.keep.url()]);
        command.arg("--data").arg(self.folder()).arg("--codex").arg(codex);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Process { child, address: line.split_once("http://").unwrap().1.parse().unwrap() }
    }
}
