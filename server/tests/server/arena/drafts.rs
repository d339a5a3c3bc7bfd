//! Draft duels.

use engine::pvp::{Cause, Command, DraftView};

use super::{orders, rival, tower};
use crate::driver::{Player, Tower};

impl Tower {
    async fn drafting(&self) -> [Player; 2] {
        let (host, guest) = (self.warrior("Aldric").await, self.warrior("Brenna").await);
        guest.must(Command::DraftDuel { code: Some(host.draft_code().await) }).await;
        [host, guest]
    }
}

impl Player {
    async fn draft_code(&self) -> String {
        self.must(Command::DraftCode {}).await.code.unwrap().code
    }

    async fn draft(&self) -> DraftView {
        self.current_match().await.draft.unwrap()
    }

    async fn draft_all(&self, option: u8) -> Vec<String> {
        let mut names = Vec::new();
        for pick in 0..3 {
            names.push(self.draft().await.offer[usize::from(option)].name.clone());
            self.must(Command::DraftPick { id: self.current_match().await.id, pick, option }).await;
        }
        names
    }
}

#[tokio::test]
async fn two_players_draft_in_secret_from_the_same_offers_and_fight_one_unrated_game() {
    let tower = tower().await;
    let [host, guest] = tower.drafting().await;
    assert_eq!(host.draft().await.offer, guest.draft().await.offer);
    let picked = host.draft_all(1).await;
    let told = guest.send_raw("pvp", "{}").await;
    assert!(picked[1..].iter().all(|name| !told.text().contains(&format!("\"name\":\"{name}\""))));
    assert_eq!(guest.draft().await.rival_picks, 3);
    let early = Command::Order(orders(&host.current_match().await));
    host.command(early).await.assert_refused(422, "foul", "draft is not over");

    tower.restart().await;
    guest.draft_all(2).await;
    let begun = guest.current_match().await;
    assert_eq!(
        (rival(&begun), &begun.lineup.teams[1][2].name, begun.draft.is_none()),
        ("Aldric", &picked[2], true)
    );
    while guest.current_match().await.ending.is_none() {
        host.give_orders().await;
        guest.give_orders().await;
    }
    let (ended, account) = (host.current_match().await, host.stored().await);
    assert_eq!((ended.games.len(), ended.ending.unwrap().cause, ended.ratings), (1, Cause::Fought, None));
    assert_eq!((account.career, account.feats.draft_duels), (Default::default(), 1));
    assert_eq!(account.wallet, host.account().wallet);
}

#[tokio::test]
async fn a_pick_that_is_not_made_in_thirty_seconds_is_the_first_option() {
    let tower = tower().await;
    let [host, _] = tower.drafting().await;
    let (id, first) = (host.current_match().await.id, host.draft().await.offer.remove(0));
    for _ in 0..29 {
        tower.after(1).await;
    }
    assert_eq!(host.draft().await.party, []);
    tower.after(1).await;
    assert_eq!(host.draft().await.party, [first]);
    host.command(Command::DraftPick { id, pick: 0, option: 1 }).await.assert_refused(
        422,
        "foul",
        "not the one being made",
    );
    host.command(Command::DraftPick { id, pick: 1, option: 3 }).await.assert_refused(
        422,
        "run",
        "no such option",
    );
}

#[tokio::test]
async fn the_planner_drafts_at_once_and_answers_every_round() {
    let tower = tower().await;
    let player = tower.warrior("Aldric").await;
    player.must(Command::DraftDuel { code: None }).await;
    assert_eq!(player.draft().await.rival_picks, 3);
    player.draft_all(0).await;
    while player.give_orders().await.ending.is_none() {}
    assert_eq!(player.current_match().await.ending.unwrap().cause, Cause::Fought);
    assert_eq!(player.career().await, Default::default());
}

#[tokio::test]
async fn the_planner_cannot_be_kept_drafting() {
    let tower = tower().await;
    let player = tower.warrior("Aldric").await;
    let mut statuses = Vec::new();
    for _ in 0..21 {
        statuses.push(player.command(Command::DraftDuel { code: None }).await.status.as_u16());
    }
    assert_eq!([statuses[0], statuses[19], statuses[20]], [200, 422, 429]);
}

#[tokio::test]
async fn a_code_leads_only_to_its_own_kind_of_match_and_only_while_its_owner_waits() {
    let tower = tower().await;
    let (host, guest) = (tower.warrior("Aldric").await, tower.warrior("Brenna").await);
    let code = host.draft_code().await;
    let join = |code: &str| Command::DraftDuel { code: Some(code.into()) };
    host.command(join(&code)).await.assert_refused(422, "foul", "your own code");
    guest.command(Command::Challenge { code: code.clone(), mode: None }).await.assert_refused(
        422,
        "foul",
        "for a draft duel",
    );
    host.must(Command::Leave {}).await;
    guest.command(join(&code)).await.assert_refused(422, "foul", "not waiting");
    tower.pass_seconds(1);
    let rated = host.must(Command::Code { wait: true }).await.code.unwrap().code;
    guest.command(join(&rated)).await.assert_refused(422, "foul", "not for a draft duel");
    assert_eq!(guest.career().await.engaged, None);
}

#[tokio::test]
async fn conceding_in_the_draft_frees_both() {
    let tower = tower().await;
    let [host, guest] = tower.drafting().await;
    host.concede().await;
    let ended = guest.current_match().await;
    assert_eq!((ended.ending.unwrap().winner, ended.draft), (Some(ended.side), None));
    assert_eq!((host.career().await.engaged, guest.stored().await.feats.draft_duels), (None, 0));
}
