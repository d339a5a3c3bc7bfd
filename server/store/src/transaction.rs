//! All that one request writes.

use crate::{AccountId, Commit, Connection, Receipt, Result, Statement, Write};

/// Its parts are written in the order of its fields.
#[derive(Default)]
pub struct Transaction {
    /// What must go before the commits, as a reset's clearing of old receipts must.
    pub clearing: Vec<Statement>,
    pub commits: Vec<Commit>,
    pub statements: Vec<Statement>,
}

impl Transaction {
    /// `revision` is the one at which the account had no receipt for that id. Answers false if the
    /// account's commit follows a later one, which may have been this very request's.
    pub fn add_receipt(
        &mut self,
        account: AccountId,
        revision: u64,
        request_id: &str,
        receipt: Receipt,
    ) -> bool {
        const ADD: &str = "INSERT INTO receipts (account_id, request_id, revision, fingerprint, answer) \
            VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
        if let Some(commit) = self.commits.iter_mut().find(|commit| commit.account == account) {
            commit.receipt = Some((request_id.to_owned(), receipt));
            return commit.revision == revision + 1;
        }
        let add = Statement::new(ADD).bind(account).bind(request_id).bind(revision);
        self.statements.push(add.bind(receipt.fingerprint).bind(receipt.answer).required());
        true
    }
}

impl Write for Transaction {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        self.clearing.execute(transaction).await?;
        self.commits.execute(transaction).await?;
        self.statements.execute(transaction).await
    }

    fn opening_commit(&self) -> Option<&Commit> {
        if let ([], [commit]) = (&self.clearing[..], &self.commits[..]) { Some(commit) } else { None }
    }

    async fn execute_the_rest(&self, transaction: &mut Connection) -> Result<()> {
        match self.opening_commit() {
            Some(_) => self.statements.execute(transaction).await,
            None => self.execute(transaction).await,
        }
    }
}
