//! All that the servers have acknowledged to one account, which is what they must still hold.

use std::collections::{BTreeMap, HashMap};

use doors::game::Answer;
use engine::account::Account;
use sha2::{Digest, Sha256};

#[derive(Default)]
pub struct Book {
    /// What the answers so far add up to.
    pub account: Option<Account>,
    pub revision: u64,
    /// Answers that have overtaken an earlier one.
    early: BTreeMap<u64, Answer>,
    /// A hash of each request's answer, by its id.
    answered: HashMap<u64, [u8; 32]>,
}

impl Book {
    pub fn is_answered(&self, request: u64) -> bool {
        self.answered.contains_key(&request)
    }

    /// Whether something took effect whose answer has not been seen.
    pub fn has_a_gap(&self) -> bool {
        !self.early.is_empty()
    }

    /// Answers whether this was news.
    pub fn enter(&mut self, request: u64, body: &str) -> bool {
        let hash = Sha256::digest(body).into();
        if let Some(first) = self.answered.insert(request, hash) {
            assert!(first == hash, "request {request} was applied twice; its second answer is {body}");
            return false;
        }
        let answer: Answer = serde_json::from_str(body).unwrap();
        let revision = answer.revision;
        let is_fresh = revision > self.revision && self.early.insert(revision, answer).is_none();
        assert!(is_fresh, "revision {revision} was acknowledged, lost, and made again by request {request}");

        while let Some(next) = self.early.remove(&(self.revision + 1)) {
            self.revision = next.revision;
            Account::apply_all(&mut self.account, next.changes);
        }
        true
    }
}
