//! Purchases and trades whose answers are lost.

use engine::account::Provenance;
use engine::trader::Week;
use engine::units::Currency;
use serde_json::json;

use crate::driver::{Options, Tower};

#[tokio::test]
async fn a_retried_purchase_or_trade_charges_once() {
    let mut options = Options::default();
    let ladder = options.codex.text("unlocks.csv").unwrap().replace("\ntrader,40,", "\ntrader,1,");
    options.codex.insert("unlocks.csv", &ladder);
    let tower = Tower::with(options).await;
    let mut player = tower.warrior("Aldric").await;
    while player.account().wallet.balance(Currency::Ichor) < 60 {
        player.win_a_battle().await;
    }
    while Week::at(player.snapshot().await.now).payout() != Currency::Scrap {
        tower.pass_days(7).await;
    }
    tower.endow("Aldric", Provenance::Earned, 25).await;

    let requests = [
        ("buy_boon", json!({"request_id": "boon", "boon": "bait"}), Currency::Wraithgold),
        (
            "trade",
            json!({"request_id": "trade", "payout": "Scrap", "offers": {"Ichor": 60}}),
            Currency::Ichor,
        ),
    ];
    for (door, arguments, currency) in requests {
        let before = player.snapshot().await.account.unwrap();
        let (first, twin) =
            tokio::join!(player.send(door, arguments.clone()), player.send(door, arguments.clone()));
        assert_eq!((first.status.as_u16(), first.text()), (200, twin.text()), "{}", first.text());
        let after = player.snapshot().await.account.unwrap();
        assert!(after.wallet.balance(currency) < before.wallet.balance(currency));

        tower.pass_seconds(60);
        assert_eq!(player.send(door, arguments).await.text(), first.text());
        assert_eq!(player.snapshot().await.account.unwrap(), after);
    }
    assert_eq!(player.snapshot().await.account.unwrap().wraithgold(Provenance::Earned), 15);
}
