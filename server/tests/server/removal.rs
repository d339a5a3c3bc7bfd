//! Export, history, reset and deletion.

use std::collections::BTreeSet;

use doors::account::Consequences;
use engine::account::{Account, Provenance};
use engine::units::Currency;
use serde_json::{Value, json};
use service::audit::audit;
use sqlx::Row;
use store::{Fate, OWNED_TABLES, Owner};

use crate::driver::{Player, Tower};

async fn assert_books_balance(tower: &Tower) {
    assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
}

/// A climb with a win, a code and both kinds of Wraithgold, beside another player's.
async fn climber(tower: &Tower) -> (Player, String) {
    let mut player = tower.warrior("Aldric").await;
    player.win_a_battle().await;
    tower.endow("Aldric", Provenance::Earned, 3).await;
    tower.endow("Aldric", Provenance::Paid, 100).await;
    tower.warrior("Brann").await.win_a_battle().await;
    let code = player.recovery_code().await;
    (player, code)
}

#[tokio::test]
async fn every_column_that_refers_to_an_account_is_provided_for() {
    const REFERRING: &str = r#"
        SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND (c.name LIKE '%account_id' OR c.name = 'player')
        UNION SELECT t.name, k."from" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
        WHERE t.type = 'table' AND k."table" = 'accounts'"#;
    let rows = Tower::in_a_file().await.keep.rows(REFERRING).await;
    let referring: BTreeSet<(String, String)> = rows.iter().map(|row| (row.get(0), row.get(1))).collect();
    assert!(referring.contains(&("records".into(), "account_id".into())));

    let erased = OWNED_TABLES.iter().filter(|holding| holding.at_erasure != Fate::Kept).map(|holding| {
        let (Owner::Id(column) | Owner::Alias(column) | Owner::Condition(column)) = holding.owner;
        (holding.table.to_owned(), column.to_owned())
    });
    let forgotten: Vec<_> = referring.difference(&erased.collect()).cloned().collect();
    assert!(forgotten.is_empty(), "add {forgotten:?} to OWNED_TABLES in server/store/src/owned_tables.rs");
}

#[tokio::test]
async fn the_export_holds_the_save_and_no_key_and_nobody_elses_data() {
    let tower = Tower::open().await;
    let (player, _) = climber(&tower).await;
    let reply = player.visit("/account/data.json").await;
    assert_eq!(reply.header("content-disposition"), r#"attachment; filename="herumon-data.json""#);
    let export: Value = reply.accepted();
    assert_eq!(
        serde_json::from_value::<Account>(export["save"].clone()).ok(),
        player.snapshot().await.account
    );
    assert_eq!(export["held"]["sessions"].as_array().unwrap().len(), 1);
    assert!(!reply.text().contains("Brann") && !reply.text().contains("_hash"));
    assert_eq!(tower.get("/account/data.json").await.status, 401);
}

#[tokio::test]
async fn the_export_holds_all_of_a_long_telemetry_in_order() {
    let tower = Tower::open().await;
    let player = tower.guest().await;
    let alias = tower.game().core.row_owner(store::AccountId(1)).alias;
    tower
        .tamper(&format!(
            "WITH RECURSIVE past (step) AS (SELECT 1 UNION ALL SELECT step + 1 FROM past WHERE step < 450) \
             INSERT INTO telemetry (player, born_at, written_at, events) SELECT '{alias}', 0, step, '[]' FROM past"
        ))
        .await;
    let export: Value = player.visit("/account/data.json").await.accepted();
    let expected: Vec<_> = (1..=450).map(|step| json!({"written_at": step, "events": "[]"})).collect();
    assert_eq!(export["held"]["telemetry"], json!(expected));
}

#[tokio::test]
async fn the_history_names_each_movement_alike_in_both_formats_over_many_pages() {
    let tower = Tower::open().await;
    let (player, _) = climber(&tower).await;
    tower
        .tamper(
            "WITH RECURSIVE lines (line) AS (SELECT 100 UNION ALL SELECT line + 1 FROM lines WHERE line < 4599) \
             INSERT INTO ledger (account_id, revision, line, book, amount, reason, entered_at) \
             SELECT 1, 1, line, 'currency/Ink', 1, 'trade', 0 FROM lines",
        )
        .await;
    let events: Vec<Value> = player.visit("/account/history.json").await.accepted();
    let sum = |what: &str, detail: &str| -> i64 {
        let matching = events.iter().filter(|event| event["what"] == what && event["detail"] == detail);
        matching.map(|event| event["amount"].as_i64().unwrap()).sum()
    };
    assert_eq!([sum("Wraithgold", "earned"), sum("Wraithgold", "paid"), sum("Ink", "")], [3, 100, 4500]);
    assert_eq!(sum("Ichor", ""), player.account().wallet.balance(Currency::Ichor).cast_signed());
    let starter = player.account().things.values().next().unwrap().kind.creature().unwrap().form;
    let what = format!("Worn {}", tower.game().codex().roster.form(starter).unwrap().name);
    let first = json!({"source": "create", "time": "2027-01-15T08:00:00Z", "what": what, "amount": 1, "detail": "uid 1"});
    assert_eq!(events[0], first);

    let sheet = player.visit("/account/history.csv").await;
    let rows: Vec<_> = sheet.text().lines().collect();
    assert_eq!(
        rows[..2],
        ["source,time,what,amount,detail", &format!("create,2027-01-15T08:00:00Z,{what},1,uid 1")]
    );
    assert_eq!(rows.len(), events.len() + 1);
    assert_eq!(tower.guest().await.visit("/account/history.json").await.accepted::<Value>(), json!([]));
}

#[tokio::test]
async fn a_reset_leaves_the_keys_the_codex_the_history_and_paid_wraithgold() {
    let tower = Tower::open().await;
    let (player, code) = climber(&tower).await;
    let old = player.snapshot().await.account.unwrap();
    player.send("reset", json!({"confirm": "yes"})).await.assert_refused(422, "unconfirmed", "RESET");
    let reset = json!({"request_id": "reset", "confirm": "RESET"});
    player.send("reset", reset.clone()).await.accepted::<()>();
    tower.restart().await;
    assert_eq!(player.snapshot().await.account, None);
    assert_books_balance(&tower).await;
    tower.warrior("Aldric").await;

    let create = json!({"request_id": "again", "class": "mage", "name": "Morwen"});
    assert_eq!(player.send("create", create).await.status, 200);
    player.send("reset", reset).await.accepted::<()>();
    tower.restart().await;
    let new = tower.recover(&code).await.snapshot().await.account.expect("a retry reset the new character");
    assert_eq!(Provenance::ALL.map(|provenance| new.wraithgold(provenance)), [0, 100]);
    assert_eq!((new.hero.xp, new.wallet.balance(Currency::Ichor), new.things.len()), (0, 0, 4));
    assert!(old.collection.keys().all(|line| new.collection.contains_key(line)));
    assert!(player.visit("/account/history.csv").await.text().contains("\nbattle,"));
    assert_books_balance(&tower).await;
}

#[tokio::test]
async fn a_deletion_signs_everyone_out_and_can_be_cancelled_at_a_sign_in() {
    let tower = Tower::open().await;
    let (player, code) = climber(&tower).await;
    let (phone, before) = (tower.recover(&code).await, player.snapshot().await.account);
    player.send("delete_account", json!({"confirm": ""})).await.assert_refused(422, "unconfirmed", "DELETE");
    player.send("delete_account", json!({"confirm": "DELETE"})).await.accepted::<()>();
    for device in [&player, &phone] {
        device.send("snapshot", json!({})).await.assert_refused(401, "no_session", "not signed in");
    }

    tower.pass_days(6).await;
    let returning = tower.recover(&code).await;
    returning.send("look", json!({})).await.assert_refused(403, "leaving", "24 h");
    returning.send("keep_account", json!({})).await.accepted::<()>();
    tower.pass_days(30).await;
    assert_eq!(returning.snapshot().await.account, before);
}

#[tokio::test]
async fn after_seven_days_nothing_is_left_but_anonymous_receipts() {
    let tower = Tower::open().await;
    let (player, _) = climber(&tower).await;
    player.send("delete_account", json!({"confirm": "DELETE"})).await.accepted::<()>();
    tower.pass_days(7).await;

    assert!(!format!("{:?}", tower.keep.contents().await).to_lowercase().contains("aldric"));
    for holding in OWNED_TABLES {
        if let Owner::Id(column) = holding.owner {
            let left =
                tower.count(&format!("SELECT COUNT(*) FROM {} WHERE {column} = 1", holding.table)).await;
            assert_eq!(left, 0, "{}", holding.table);
        }
    }
    assert_eq!(tower.count("SELECT CAST(SUM(amount) AS BIGINT) FROM anonymous_receipts").await, 100);
    assert_eq!(tower.count("SELECT COUNT(*) FROM accounts WHERE folded_name = 'brann'").await, 1);
    assert_books_balance(&tower).await;
}

#[tokio::test]
async fn the_warnings_list_what_this_account_would_lose_and_keep() {
    let tower = Tower::open().await;
    let player = tower.warrior("Aldric").await;
    let ask = async || player.send("consequences", json!({})).await.accepted::<Consequences>();
    let Consequences { reset, deletion, erased_on } = ask().await;
    assert_eq!(reset.goes, "Aldric (floor 1), 2 creatures and 2 items");
    assert_eq!(reset.stays, "2 creatures in the Codex, your settings and your history");
    assert_eq!((deletion.stays.as_str(), erased_on.as_str()), ("", "2027-01-22 08:00 UTC"));

    tower.endow("Aldric", Provenance::Earned, 3).await;
    tower.endow("Aldric", Provenance::Paid, 1200).await;
    let Consequences { reset, deletion, .. } = ask().await;
    assert!(reset.goes.ends_with("3 earned Wraithgold") && reset.stays.starts_with("1,200 paid Wraithgold"));
    assert!(deletion.goes.contains("3 earned Wraithgold, 1,200 paid Wraithgold"), "{deletion:?}");

    player.send("reset", json!({"confirm": "RESET"})).await.accepted::<()>();
    assert_eq!(ask().await.deletion.goes, reset.stays);
}
