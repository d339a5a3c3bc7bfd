//! One damaged account, among sound ones.

use doors::pvp::Rankings;
use serde_json::json;

use super::{DAY, tower};
use crate::driver::Tower;

impl Tower {
    pub(super) async fn damage(&self, id: i64) {
        self.rewrite_hero(id, "'!' || body").await;
    }

    pub(super) async fn repair(&self, id: i64) {
        self.rewrite_hero(id, "SUBSTR(body, 2)").await;
    }

    async fn rewrite_hero(&self, id: i64, body: &str) {
        self.tamper(&format!(
            "UPDATE records SET body = {body} WHERE account_id = {id} AND record_key = 'hero'"
        ))
        .await;
    }
}

#[tokio::test]
async fn its_rival_is_settled_at_once_and_it_is_settled_after_the_repair() {
    let tower = tower().await;
    let [home, away] = tower.matched().await;
    tower.damage(2).await;
    assert_eq!(home.concede().await.ratings, Some([1000, 984]));
    assert_eq!(home.career().await.engaged, None);

    tower.repair(2).await;
    for _ in 0..2 {
        assert_eq!(away.current_match().await.ratings, Some([1000, 1016]));
    }
    assert_eq!(away.career().await.engaged, None);
}

#[tokio::test]
async fn it_leaves_a_gap_in_the_boards_and_its_profile_says_why() {
    let tower = tower().await;
    let [home, _] = tower.matched().await;
    home.concede().await;
    tower.after(DAY).await;
    tower.damage(2).await;
    let board: Rankings = home.ask("rankings", json!({"board": "competitive"})).await;
    assert_eq!(
        board.rows.iter().map(|row| (row.rank, row.name.as_str())).collect::<Vec<_>>(),
        [(2, "Aldric")]
    );
    home.send_raw("profile", r#"{"name": "Brenna"}"#).await.assert_refused(422, "foul", "cannot be read");
}
