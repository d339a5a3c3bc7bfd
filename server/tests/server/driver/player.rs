//! A player, who keeps a copy of the account the way the browser does.

use axum::body::Body;
use axum::http::header;
use axum::http::request::Builder;
use doors::game::{Answer, Snapshot};
use engine::account::{Account, Pool, Spot};
use engine::battle::{Autoplay, Battle, Side};
use engine::conclusion::Conclusion;
use engine::dice::Dice;
use engine::door::{Create, Engage, Intent, Look, Report, Round, Travel};
use engine::tower::current_battle;
use serde_json::{Value, json};
use service::clock::Clock;

use super::{Reply, Tower, post};

#[derive(Clone)]
pub struct Player {
    pub tower: Tower,
    pub cookie: String,
    pub revision: u64,
    account: Option<Account>,
}

pub fn floor(number: i64) -> Spot {
    number.try_into().unwrap()
}

impl Tower {
    pub async fn guest(&self) -> Player {
        let reply = self.request(post("guest"), "{}").await;
        let cookie = reply.header("set-cookie").split(';').next().unwrap().to_owned();
        Player { tower: self.clone(), cookie, revision: 0, account: None }
    }

    /// The player whose cookie this is.
    pub async fn player_with(&self, cookie: String) -> Player {
        let mut player = Player { tower: self.clone(), cookie, revision: 0, account: None };
        player.resynchronise().await;
        player
    }

    pub async fn warrior(&self, name: &str) -> Player {
        let mut player = self.guest().await;
        player.act(Create { class: "warrior".parse().unwrap(), name: name.into() }).await;
        player
    }
}

impl Player {
    pub fn account(&self) -> &Account {
        self.account.as_ref().unwrap()
    }

    pub fn battle(&self) -> Battle {
        current_battle(self.account()).unwrap()
    }

    pub fn pool(&self) -> &Pool {
        &self.account().pools[&self.account().climb.spot.floor(&self.tower.game().codex())]
    }

    /// A well-formed request from this player.
    pub fn post(&self, door: &str) -> Builder {
        post(door).header(header::COOKIE, &self.cookie)
    }

    pub async fn send_raw(&self, door: &str, body: impl Into<Body>) -> Reply {
        self.tower.request(self.post(door), body).await
    }

    /// Sends arguments under a fresh id, unless they hold one. The player's copy is left alone.
    pub async fn send(&self, door: &str, mut arguments: Value) -> Reply {
        let fresh = json!(format!("after-{}", self.revision));
        arguments.as_object_mut().unwrap().entry("request_id").or_insert(fresh);
        self.send_raw(door, arguments.to_string()).await
    }

    pub async fn snapshot(&self) -> Snapshot {
        self.send_raw("snapshot", "{}").await.accepted()
    }

    /// Takes up what the server has changed unasked.
    pub async fn resynchronise(&mut self) {
        Snapshot { revision: self.revision, account: self.account, .. } = self.snapshot().await;
    }

    /// Asserts that the server holds exactly what this player's answers add up to.
    pub async fn assert_in_step(&self) {
        let Snapshot { revision, account, .. } = self.snapshot().await;
        assert_eq!((revision, &account), (self.revision, &self.account));
    }

    /// Goes through a door that must let the player through.
    pub async fn act(&mut self, intent: impl Into<Intent>) -> Report {
        let intent = intent.into();
        let answer: Answer = self.send(intent.route(), json!(intent)).await.accepted();
        assert_eq!(answer.revision, self.revision + 1);
        self.revision = answer.revision;
        Account::apply_all(&mut self.account, answer.changes);
        answer.report
    }

    pub async fn travel(&mut self, to: Spot) {
        if self.account().climb.spot != to {
            self.act(Travel { floor: to }).await;
        }
    }

    /// Waits until the pace allows another battle.
    pub fn catch_breath(&self) {
        let millis =
            self.account().climb.pace.wait_millis(&self.tower.game().codex(), self.tower.clock.now());
        self.tower.pass_seconds(millis.div_ceil(1000).cast_signed());
    }

    /// Attacks the weakest creature on the floor, after waiting for one if need be.
    pub async fn engage(&mut self) {
        self.catch_breath();
        if self.pool().spawns.is_empty() {
            self.tower.pass_seconds(600);
            self.act(Look {}).await;
        }
        let weakest = self.pool().spawns.iter().min_by_key(|spawn| (spawn.level, spawn.grade)).unwrap();
        self.act(Engage { spawn: weakest.id }).await;
    }

    /// Autoplay's orders for the round at hand.
    pub fn next_round(&self) -> Round {
        let battle = self.battle();
        let mut dice = Dice::keyed([0; 32], battle.round().into());
        Round { round: battle.round(), orders: battle.autoplay(Side::Home, &Autoplay::default(), &mut dice) }
    }

    /// Answers the conclusion if this round ended the battle.
    pub async fn play_round(&mut self) -> Option<Conclusion> {
        match self.act(self.next_round()).await {
            Report::Round { conclusion, .. } => conclusion,
            other => panic!("a round reported {other:?}"),
        }
    }

    pub async fn fight_to_the_end(&mut self) -> Conclusion {
        loop {
            if let Some(conclusion) = self.play_round().await {
                return conclusion;
            }
        }
    }

    pub async fn hunt(&mut self) -> Conclusion {
        self.engage().await;
        self.fight_to_the_end().await
    }

    pub async fn win_a_battle(&mut self) {
        for _ in 0..20 {
            if let Conclusion::Victory(_) = self.hunt().await {
                return;
            }
        }
        panic!("twenty defeats in a row");
    }
}
