//! `herumon audit`.

use anyhow::{Result, ensure};
use doors::display::format::plural;
use service::audit::{Audit, audit};
use store::Store;

use super::say;
use super::storage::Storage;

pub async fn run(storage: Storage) -> Result<()> {
    let store = Store::open(&storage.current().await?).await?;
    let audited = audit(&store).await;
    store.close().await;

    let Audit { accounts, differences } = audited?;
    for (account, difference) in &differences {
        say(format_args!("account {account}: {difference}"));
    }
    let accounts = plural(accounts, "account");
    ensure!(differences.is_empty(), "{} in {accounts}", plural(differences.len(), "difference"));
    say(format_args!("Audited {accounts}: no differences."));
    Ok(())
}
