//! `herumon audit`.

use anyhow::{Result, ensure};

use super::say;
use super::storage::Storage;
use crate::audit::{Audit, audit};
use crate::store::Store;
use crate::words::counted;

pub async fn run(storage: Storage) -> Result<()> {
    let store = Store::open(&storage.current().await?).await?;
    let audited = audit(&store).await;
    store.close().await;

    let Audit { accounts, differences } = audited?;
    for (account, difference) in &differences {
        say(format_args!("account {account}: {difference}"));
    }
    let accounts = counted(accounts, "account");
    ensure!(differences.is_empty(), "{} in {accounts}", counted(differences.len(), "difference"));
    say(format_args!("Audited {accounts}: no differences."));
    Ok(())
}
