//! What the commands that run the bot share.

use anyhow::{Context, Result};
use clap::Args;
use engine::codex::Codex;
use engine::units::ClassId;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

#[derive(Args)]
pub struct Climber {
    /// The class to play; one that must be bought is taken up when it can be [default: the first]
    #[arg(long, value_name = "CLASS")]
    class: Option<String>,
    /// The same seed gives the same climb
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
}

impl Climber {
    pub fn class(&self, codex: &Codex) -> Result<ClassId> {
        let mut ids = codex.classes.iter().map(|class| class.id);
        let known = ids.clone().map(|id| id.to_string()).collect::<Vec<_>>().join(", ");
        let wanted = self.class.as_deref();
        ids.find(|id| wanted.is_none_or(|wanted| id.to_string().eq_ignore_ascii_case(wanted))).with_context(
            || format!("there is no class {:?}; choose from {known}", wanted.unwrap_or_default()),
        )
    }
}

pub fn floors_bar(floors: u64) -> ProgressBar {
    progress_bar(floors, "floors")
}

/// It is drawn on standard error, and only if that is a terminal.
pub fn progress_bar(length: u64, of: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg} {elapsed}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_message(of).with_finish(ProgressFinish::AndClear)
}
