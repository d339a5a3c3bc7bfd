//! Keeping a client's copy of the account in step with the server's.

use engine::account::Account;

use crate::game::{Answer, Snapshot};

/// The revision of a client's copy.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    pub fn of(snapshot: &Snapshot) -> Self {
        Self(snapshot.revision)
    }

    /// Whether the answer's changes lead on from this revision. If not, the copy needs a snapshot.
    pub fn is_followed_by(self, answer: &Answer) -> bool {
        answer.revision == self.0 + 1
    }

    /// Takes the changes out of an answer that follows, and makes them. Any other is left as it is.
    pub fn apply(&mut self, answer: &mut Answer, account: &mut Account) -> bool {
        let follows = self.is_followed_by(answer);
        if follows {
            self.0 = answer.revision;
            answer.changes.drain(..).for_each(|change| drop(account.apply(change)));
        }
        follows
    }

    pub fn is_behind(self, servers: u64) -> bool {
        self.0 < servers
    }

    /// It is only when the whole game has been put back to a backup.
    pub fn is_ahead_of(self, servers: u64) -> bool {
        self.0 > servers
    }
}

#[cfg(test)]
mod tests {
    use engine::account::{Change, Record};
    use engine::door::Report;
    use engine::units::Time;

    use super::*;

    fn hero_with(xp: u64) -> Change {
        let hero = serde_json::json!({"name": "Aldric", "xp": xp, "class": "mage", "classes": {}});
        Change::Put(Record::Hero(serde_json::from_value(hero).unwrap()))
    }

    fn after(revision: u64, answers: &[u64]) -> (Revision, u64, Vec<bool>) {
        let (mut copy, mut account) = (Revision(revision), None);
        Account::apply_all(&mut account, [hero_with(revision)]);
        let mut account = account.unwrap();
        let applied = answers.iter().map(|&revision| {
            let changes = vec![hero_with(revision)];
            copy.apply(&mut Answer { revision, now: Time(0), changes, report: Report::Done }, &mut account)
        });
        let applied = applied.collect();
        (copy, account.hero.xp, applied)
    }

    #[test]
    fn answers_in_order_are_applied() {
        assert_eq!(after(4, &[5, 6]), (Revision(6), 6, vec![true, true]));
    }

    #[test]
    fn an_answer_from_a_receipt_or_past_a_gap_changes_nothing() {
        assert_eq!(after(4, &[4, 3, 6]), (Revision(4), 4, vec![false; 3]));
    }

    #[test]
    fn a_copy_tells_a_newer_server_from_a_restored_one() {
        let copy = Revision(4);
        assert_eq!([3, 4, 5].map(|servers| copy.is_behind(servers)), [false, false, true]);
        assert_eq!([3, 4, 5].map(|servers| copy.is_ahead_of(servers)), [true, false, false]);
    }
}
