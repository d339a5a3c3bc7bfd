//! What an admin can do to an account, and to the whole game.

use std::net::SocketAddr;

use axum::extract::ConnectInfo;
use engine::account::{Account, GearSlot, PartySlot, Provenance};
use engine::door::Look;
use engine::units::Currency;
use serde_json::json;
use service::audit::audit;

use super::{Browser, MISCHIEF, assert_no_formula, assert_only_text, assert_page, assert_says};
use crate::driver::{Player, Tower, post};

const ALDRIC: &str = "/admin/players/1";

async fn account(player: &Player) -> Account {
    player.snapshot().await.account.unwrap()
}

#[tokio::test]
async fn an_account_is_found_by_part_of_its_name_or_its_number() {
    let tower = Tower::open().await;
    let admin = Browser::admin(&tower).await;
    for name in ["Aldric", "Al_dous", "Brenna"] {
        tower.warrior(name).await;
    }
    for (sought, found) in
        [("AL", vec!["Al_dous", "Aldric"]), ("l_", vec!["Al_dous"]), ("3", vec!["Brenna"]), ("%25", vec![])]
    {
        let page = admin.read(&format!("/admin/players?q={sought}")).await;
        let listed: Vec<_> =
            page.split(' ').filter(|word| ["Aldric", "Al_dous", "Brenna"].contains(word)).collect();
        assert_eq!(listed, found, "{sought}");
    }
    assert_page(&admin.get("/admin/players/4").await, 404, "no such account");
}

#[tokio::test]
async fn grants_and_revocations_are_ledgered_and_logged() {
    let tower = Tower::open().await;
    let (player, admin) = (tower.warrior("Aldric").await, Browser::admin(&tower).await);
    let pay = |amount| {
        [("order", "pay"), ("currency", "Wraithgold"), ("amount", amount), ("reason", "Lost in a fire")]
    };
    admin.submit(ALDRIC, &pay("50")).await;
    admin.submit(ALDRIC, &pay("-20")).await;
    assert_page(&admin.post(ALDRIC, &pay("-31")).await, 422, "has only 30 Wraithgold");
    for amount in ["0", "x", "9223372036854775807", "-9223372036854775808"] {
        assert_eq!(admin.post(ALDRIC, &pay(amount)).await.status, 422, "{amount}");
    }
    for (kind, what) in
        [("female creature", "whelp"), ("egg", "DFMC-006"), ("key", "10"), ("consumable", "Essence of Power")]
    {
        admin.submit(ALDRIC, &[("order", "give"), ("kind", kind), ("what", what), ("grade", "Epic")]).await;
    }
    assert_page(
        &admin.post(ALDRIC, &[("order", "give"), ("kind", "key"), ("what", "11"), ("grade", "Epic")]).await,
        422,
        "no key",
    );

    let [sword, starter] = [
        player.account().worn(GearSlot::MainHand).unwrap().0,
        player.account().party_member(PartySlot::First).unwrap().0,
    ];
    admin.submit(ALDRIC, &[("order", "take"), ("uid", &sword.to_string()), ("confirmed", "yes")]).await;
    assert_page(
        &admin.post(ALDRIC, &[("order", "take"), ("uid", &starter.to_string())]).await,
        422,
        "A party always has two",
    );

    let after = account(&player).await;
    assert_eq!(
        (after.wallet.balance(Currency::Wraithgold), after.things.len()),
        (30, player.account().things.len() + 3)
    );
    assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
    let page = admin.read(ALDRIC).await;
    for shown in [
        "admin currency/Wraithgold/earned −20",
        "Keeper grant #1 Wraithgold +50. Lost in a fire",
        "1 × Whelp Egg (Epic)",
    ] {
        assert_says(&page, shown);
    }
    assert_eq!(tower.count("SELECT COUNT(*) FROM admin_log WHERE subject = 1").await, 7);
}

#[tokio::test]
async fn a_rename_obeys_the_rules_and_frees_the_old_name() {
    let tower = Tower::open().await;
    let (player, _, admin) =
        (tower.warrior("Aldric").await, tower.warrior("Brenna").await, Browser::admin(&tower).await);
    assert_page(&admin.post(ALDRIC, &[("order", "rename"), ("name", "BRENNA")]).await, 422, "taken");
    assert_page(&admin.post(ALDRIC, &[("order", "rename"), ("name", "<b>")]).await, 422, "letters A to Z");
    admin.submit(ALDRIC, &[("order", "rename"), ("name", "Corwin")]).await;
    assert_eq!(account(&player).await.hero.name.as_str(), "Corwin");
    tower.warrior("Aldric").await;
}

#[tokio::test]
async fn a_locked_account_can_look_and_a_banned_one_cannot() {
    let tower = Tower::open().await;
    let (mut player, mut other, admin) =
        (tower.warrior("Aldric").await, tower.warrior("Brenna").await, Browser::admin(&tower).await);
    admin.submit(ALDRIC, &[("order", "sanction"), ("sanction", "locked"), ("reason", MISCHIEF)]).await;
    player.send("look", json!({})).await.assert_refused(403, "account_locked", MISCHIEF);
    assert_page(
        &Browser::of(&player).post("/codex/creatures/DFMC-001/rating", &[("rating", "1")]).await,
        403,
        "locked",
    );
    player.assert_in_step().await;
    assert_only_text(&admin.get(ALDRIC).await);
    assert_no_formula(&admin.get("/admin/log.csv").await);

    admin.submit(ALDRIC, &[("order", "sanction"), ("sanction", "banned"), ("reason", "Botting.")]).await;
    tower.restart().await;
    for door in ["guest", "snapshot", "look"] {
        player.send(door, json!({})).await.assert_refused(403, "banned", "Botting.");
    }
    other.act(Look {}).await;

    admin.submit(ALDRIC, &[("order", "pardon")]).await;
    player.act(Look {}).await;
}

#[tokio::test]
async fn a_read_only_game_changes_nothing_on_any_server() {
    let tower = Tower::open().await;
    let (twin, mut player, admin) =
        (tower.twin().await, tower.warrior("Aldric").await, Browser::admin(&tower).await);
    admin.submit("/admin/mode", &[("mode", "read-only")]).await;
    service::jobs::run_once(&twin.game()).await;
    let mut elsewhere = player.clone();
    elsewhere.tower = twin;
    for player in [&player, &elsewhere] {
        player.send("look", json!({})).await.assert_refused(503, "read_only", "Nothing is lost");
        player.assert_in_step().await;
    }
    tower.request(post("guest"), "{}").await.assert_refused(503, "read_only", "read-only");

    admin.submit("/admin/mode", &[("mode", "closed")]).await;
    player.send_raw("snapshot", "{}").await.assert_refused(503, "closed", "closed");
    admin.submit("/admin/mode", &[("mode", "open")]).await;
    player.act(Look {}).await;
    assert_says(&admin.read("/admin/log").await, "set mode open → read-only");
}

#[tokio::test]
async fn a_wiped_account_can_be_restored_and_a_played_one_rolled_back() {
    let tower = Tower::open().await;
    let (mut player, admin) = (tower.warrior("Aldric").await, Browser::admin(&tower).await);
    player.win_a_battle().await;
    let early = account(&player).await;
    admin.submit(ALDRIC, &[("order", "copy"), ("reason", "Before the mischief")]).await;
    player.win_a_battle().await;
    tower.endow("Aldric", Provenance::Paid, 100).await;
    let late = account(&player).await;

    assert_page(&admin.post(ALDRIC, &[("order", "wipe")]).await, 422, "Type WIPE");
    admin.submit(ALDRIC, &[("order", "wipe"), ("confirm", "WIPE")]).await;
    assert_eq!(player.snapshot().await.account, None);
    admin.submit(ALDRIC, &[("order", "restore"), ("copy", "2")]).await;
    assert_eq!(account(&player).await, late);

    admin.submit(ALDRIC, &[("order", "restore"), ("copy", "1")]).await;
    let now = account(&player).await;
    assert_eq!((&now.hero, &now.things), (&early.hero, &early.things));
    assert_eq!((now.climb.battles, now.bags.last_uid), (late.climb.battles, late.bags.last_uid));
    assert_eq!(now.wraithgold(Provenance::Paid), 100);
    assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
    assert_says(&admin.read(ALDRIC).await, "Before a restore");
}

#[tokio::test]
async fn an_account_that_differs_from_its_ledger_is_flagged() {
    let tower = Tower::open().await;
    let (_, _, admin) =
        (tower.warrior("Aldric").await, tower.warrior("Brenna").await, Browser::admin(&tower).await);
    tower.tamper("DELETE FROM ledger WHERE account_id = 2").await;
    let page = admin.read("/admin/players?show=unbalanced").await;
    assert!(
        page.contains("Brenna") && page.contains("its ledger sums to 0") && !page.contains("Aldric"),
        "{page}"
    );
}

#[tokio::test]
async fn a_blocked_address_is_refused_until_the_block_is_lifted() {
    let tower = Tower::open().await;
    let (player, admin) = (tower.warrior("Aldric").await, Browser::admin(&tower).await);
    let pulse_from = async |address: &str| {
        let peer = ConnectInfo(SocketAddr::new(address.parse().unwrap(), 50_000));
        tower.request(player.post("pulse").extension(peer), "{}").await
    };
    assert_page(&admin.post("/admin/blocks", &[("address", "nowhere")]).await, 422, "Write one IP address");
    admin.submit("/admin/blocks", &[("address", "2001:db8::1")]).await;
    pulse_from("2001:db8::2").await.assert_refused(403, "address_blocked", "blocked");
    assert_eq!(pulse_from("2001:db8:1::1").await.status, 200);

    admin.submit("/admin/blocks", &[("address", "2001:db8::"), ("lift", "yes")]).await;
    assert_eq!(pulse_from("2001:db8::2").await.status, 200);
}
