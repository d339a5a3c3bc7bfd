//! Searching creatures by what they do. It never gives away what the player has not seen.

use crate::account::{Account, Knowledge};
use crate::codex::{Codex, Form};
use crate::collection::known_versions;

/// What a player has typed. Every word must be found, in any letter case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Query(Vec<String>);

/// Why a form answers to a query.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Match<'a> {
    /// Its name and types are enough.
    Itself,
    /// Through the move or the soul of this name.
    Through(&'a str),
}

impl Query {
    pub fn new(typed: &str) -> Self {
        Self(typed.split_whitespace().map(str::to_lowercase).collect())
    }

    pub fn is_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.0.iter().all(|word| text.contains(word))
    }

    /// The words may be spread over the form's name, its types, and one known move or soul.
    pub fn find<'a>(&self, codex: &'a Codex, account: &Account, form: &Form) -> Option<Match<'a>> {
        if self.0.is_empty() {
            return Some(Match::Itself);
        }
        let (entry, knowledge) = (account.collection_entry(form.id.line), account.knowledge(form.id));
        let line = codex.roster.line(form.id.line).filter(|_| knowledge >= Knowledge::Seen)?;
        let own = format!("{} {}", form.name, form.types());
        if self.is_in(&own) {
            return Some(Match::Itself);
        }
        let moves = line.kit.iter().enumerate().flat_map(|(index, slot)| {
            known_versions(&entry, form.stage, index).map(|version| &slot.versions[version.index()])
        });
        let moves = moves.map(|known| (known.name.as_str(), known.search_text()));
        let souls = line.souls.iter().filter(|_| knowledge >= Knowledge::Acquired);
        let souls =
            souls.map(|soul| (soul.name.as_str(), format!("soul {} {}", soul.name, soul.passive.describe())));
        let found = moves.chain(souls).filter(|(_, text)| self.is_in(&format!("{own} {text}")));
        // "Inflicts Inked" should name the move that does, before one that inflicts something else on the Inked.
        let phrase = self.0.join(" ");
        found
            .min_by_key(|(_, text)| !text.to_lowercase().contains(&phrase))
            .map(|(name, _)| Match::Through(name))
    }
}
