//! Admins' forms: sent twice, refused, or about to destroy.

use engine::account::GearSlot;
use engine::units::Currency;

use super::{Browser, assert_page, assert_says};
use crate::driver::Tower;

const ALDRIC: &str = "/admin/players/1";

#[tokio::test]
async fn a_form_that_is_sent_three_times_is_carried_out_once() {
    let tower = Tower::open().await;
    let (mut player, admin) = (tower.warrior("Aldric").await, Browser::admin(&tower).await);
    let action = async || {
        let page = admin.get(ALDRIC).await;
        page.text().split("action=\"").nth(1).unwrap().split('"').next().unwrap().to_owned()
    };
    let (path, pay) = (action().await, [("order", "pay"), ("currency", "Scrap"), ("amount", "50")]);
    let (one, other) = tokio::join!(admin.post(&path, &pay), admin.post(&path, &pay));
    assert_page(if one.status == 303 { &other } else { &one }, 409, "carried out once");
    assert_page(&admin.post(&path, &pay).await, 409, "carried out once");

    admin.submit(&action().await, &pay).await;
    player.resynchronise().await;
    assert_eq!(player.account().wallet.balance(Currency::Scrap), 100);
}

#[tokio::test]
async fn a_revoke_asks_first_and_keeps_a_copy_that_pushes_no_other_out() {
    let tower = Tower::open().await;
    let (player, admin) = (tower.warrior("Aldric").await, Browser::admin(&tower).await);
    let sword = player.account().worn(GearSlot::MainHand).unwrap().0.to_string();
    let revoke = [("order", "take"), ("uid", &sword), ("confirmed", "yes")];
    assert_page(&admin.post(ALDRIC, &revoke[..2]).await, 200, "Aldric loses 1 × Arming Sword");
    player.assert_in_step().await;

    admin.submit(ALDRIC, &revoke).await;
    admin.submit(ALDRIC, &[("order", "restore"), ("copy", "1")]).await;
    assert_eq!(player.snapshot().await.account.unwrap().things, player.account().things);

    let pay = |amount| [("order", "pay"), ("currency", "Scrap"), ("amount", amount)];
    admin.submit(ALDRIC, &pay("20")).await;
    for _ in 0..12 {
        admin.submit(ALDRIC, &pay("-1")).await;
    }
    let page = admin.read(ALDRIC).await;
    assert_eq!(["Before a revoke", "Before a restore"].map(|why| page.matches(why).count()), [10, 1]);
}

#[tokio::test]
async fn a_wiped_account_is_found_by_its_old_name_and_told_who_has_it_now() {
    let tower = Tower::open().await;
    let (_, admin) = (tower.warrior("Aldric").await, Browser::admin(&tower).await);
    admin.submit(ALDRIC, &[("order", "wipe"), ("confirm", "WIPE")]).await;
    assert_says(&admin.read("/admin/players?q=ALDR").await, "#1 – – – – 2027-01-15 Was Aldric");
    assert_says(&admin.read("/admin/players?q=warrior").await, "nothing to list");

    tower.warrior("aldric").await;
    let refused = admin.post(ALDRIC, &[("order", "restore"), ("copy", "1")]).await;
    assert_page(&refused, 422, "Copy 1 is of Aldric, and account #2 has that name now");
    assert_page(&refused, 422, "Before a wipe Restore");
}
