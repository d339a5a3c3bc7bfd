//! The Daily Trial's board.

use axum::http::Request;
use doors::pvp::Shared;
use doors::runs::TrialBoard;
use engine::door::{Create, Forfeit, PickInRun, QuitRun, StartRun};
use engine::replay::{Proof, Replay};
use serde_json::{Value, json};
use service::audit::audit;

use super::{DAY, tower};
use crate::driver::{HOST, Player, Reply};

impl Player {
    async fn begin_trial(&mut self, practice: bool) {
        self.act(StartRun { mode: "trial".into(), practice }).await;
    }

    /// Takes the first choice of each offer until a fight has begun.
    async fn reach_a_fight(&mut self) {
        while self.account().fight.is_none() {
            self.catch_breath();
            let run = self.account().runs.under_way().unwrap();
            self.act(PickInRun { step: run.step, choice: run.choices()[0] }).await;
        }
    }

    async fn win_in_the_trial(&mut self, fights: usize) {
        if self.account().runs.under_way().is_none() {
            self.begin_trial(false).await;
        }
        for _ in 0..fights {
            self.reach_a_fight().await;
            assert!(self.fight_to_the_end().await.is_won());
        }
    }

    async fn board(&self, yesterday: bool) -> TrialBoard {
        self.ask("trial_board", json!({ "yesterday": yesterday })).await
    }

    async fn watch(&self, day: u64, name: &str, fight: u8) -> Reply {
        self.send_raw("trial_replay", json!({"day": day, "name": name, "fight": fight}).to_string()).await
    }
}

fn standings(board: &TrialBoard) -> Vec<(u32, &str, u32)> {
    board.rows.iter().map(|row| (row.rank, row.name.as_str(), row.score.wins)).collect()
}

#[tokio::test]
async fn the_board_ranks_first_attempts_and_shows_how_only_to_those_who_have_played() {
    let tower = tower().await;
    let (mut aldric, mut brenna) = (tower.warrior("Aldric").await, tower.warrior("Brenna").await);
    aldric.win_in_the_trial(1).await;
    aldric.reach_a_fight().await;
    aldric.act(Forfeit {}).await;
    aldric.begin_trial(true).await;
    aldric.win_in_the_trial(3).await;

    let TrialBoard { day, rows, own } = brenna.board(false).await;
    assert_eq!((rows[0].score.wins, &rows[0].details, own), (1, &None, None));
    brenna.win_in_the_trial(2).await;
    tower.restart().await;
    let board = brenna.board(false).await;
    assert_eq!(standings(&board), [(1, "Brenna", 2), (2, "Aldric", 1)]);
    assert_eq!((board.own.as_ref(), &board.rows[1].details), (board.rows.first(), &None));
    brenna.watch(day, "Aldric", 1).await.assert_refused(422, "run", "your own attempt");

    brenna.act(QuitRun {}).await;
    let details = brenna.board(false).await.rows.remove(1).details.unwrap();
    assert!(details.fights == 2 && details.picks[0].starts_with("Drafted"), "{details:?}");
    let Shared { path } = brenna.watch(day, "aldric", 1).await.accepted();
    let replay: Replay = tower.get(&format!("{path}/data")).await.accepted();
    assert_eq!((replay.prove(), replay.recording.ending.as_str()), (Proof::Verified, "Victory"));
    brenna.watch(day, "Aldric", 3).await.assert_refused(422, "foul", "no longer kept");
    assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
}

#[tokio::test]
async fn equal_wins_are_ranked_by_rounds_and_then_by_hp() {
    let tower = tower().await;
    let mut viewer = tower.warrior("Aldric").await;
    viewer.win_in_the_trial(1).await;
    for name in ["Brenna", "Corin"] {
        tower.warrior(name).await.win_in_the_trial(1).await;
    }
    tower.tamper("UPDATE trial_results SET rounds = CASE account_id WHEN 1 THEN 4 ELSE 3 END, hp_left = CASE account_id WHEN 2 THEN 5 ELSE 9 END").await;
    assert_eq!(standings(&viewer.board(false).await), [(1, "Corin", 1), (2, "Brenna", 1), (3, "Aldric", 1)]);
}

#[tokio::test]
async fn a_run_that_crosses_midnight_is_on_one_board_which_is_kept_for_a_day() {
    let tower = tower().await;
    let mut player = tower.warrior("Aldric").await;
    player.win_in_the_trial(1).await;
    tower.after(DAY).await;
    player.win_in_the_trial(1).await;
    assert_eq!(standings(&player.board(true).await), [(1, "Aldric", 2)]);
    assert_eq!(player.board(false).await.rows, []);
    tower.after(DAY).await;
    for table in ["trial_results", "trial_fights"] {
        assert_eq!(tower.count(&format!("SELECT COUNT(*) FROM {table}")).await, 0);
    }
}

#[tokio::test]
async fn a_result_is_exported_and_a_reset_takes_it_but_gives_no_second_attempt() {
    let tower = tower().await;
    let mut player = tower.warrior("Aldric").await;
    player.win_in_the_trial(1).await;
    let request = Request::get("/account/data.json").header("host", HOST).header("cookie", &player.cookie);
    let export: Value = tower.request(request, "").await.accepted();
    assert_eq!(
        (&export["held"]["trial_results"][0]["wins"], &export["save"]["runs"]["latest"]["mode"]),
        (&json!(1), &json!("trial"))
    );

    player.send("reset", json!({"confirm": "RESET"})).await.accepted::<()>();
    player.resynchronise().await;
    player.act(Create { class: "mage".parse().unwrap(), name: "Brenna".into() }).await;
    player.send("start_run", json!({"mode": "trial"})).await.assert_refused(422, "run", "already");
    assert_eq!(player.board(false).await.rows, []);
}

#[tokio::test]
async fn an_erased_players_result_and_replays_go() {
    let tower = tower().await;
    let mut player = tower.warrior("Aldric").await;
    player.win_in_the_trial(1).await;
    let Shared { path } = player.watch(player.board(false).await.day, "Aldric", 1).await.accepted();
    player.send("delete_account", json!({"confirm": "DELETE"})).await.accepted::<()>();
    assert_eq!(tower.warrior("Brenna").await.board(false).await.rows, []);
    tower.after(40 * DAY).await;
    assert_eq!(tower.get(&format!("{path}/data")).await.status, 404);
}

#[tokio::test]
async fn a_fight_of_a_run_is_recorded_apart_from_the_towers() {
    let tower = tower().await;
    tower.warrior("Aldric").await.win_in_the_trial(2).await;
    tower.game().analytics.export(tower.folder()).await.unwrap();
    let kinds = tower.folder().join("ndjson");
    let day = std::fs::read_dir(kinds.join("run_fight")).unwrap().next().unwrap().unwrap();
    let second: Value =
        serde_json::from_str(std::fs::read_to_string(day.path()).unwrap().lines().nth(1).unwrap()).unwrap();
    assert_eq!(
        json!([second["run"], second["fight"], second["result"], second["paid"]]),
        json!(["trial", 2, "win", true])
    );
    assert_eq!((second["relics"].as_array().unwrap().len(), kinds.join("battle").exists()), (1, false));
}
