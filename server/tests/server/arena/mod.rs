//! The arena and the Daily Trial, on a codex that opens them at the first floor.

mod admins;
mod attacks;
mod boards;
mod damage;
mod demos;
mod downtime;
mod drafts;
mod leavers;
mod live;
mod queue;
mod replays;
mod sockets;
mod trials;
mod week;

use std::sync::atomic::{AtomicU32, Ordering};

use doors::pvp::{Lobby, MatchView};
use engine::account::{Account, Career};
use engine::battle::{Autoplay, Battle};
use engine::codex::Sources;
use engine::dice::Dice;
use engine::pvp::{Command, MatchOrders};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::driver::{Options, Player, Reply, Tower};

const DAY: i64 = 24 * 60 * 60;

/// Sets the second cell of the rows that begin with these keys.
fn set(codex: &mut Sources, file: &str, cells: &[(&str, &str)]) {
    let edit = |line: &str| {
        let mut parts: Vec<_> = line.splitn(3, ',').collect();
        if let Some((_, value)) = cells.iter().find(|(key, _)| *key == parts[0]) {
            parts[1] = value;
        }
        parts.join(",") + "\n"
    };
    let text: String = codex.text(file).unwrap().lines().map(edit).collect();
    codex.insert(file, &text);
}

async fn tower_with(rules: &[(&str, &str)]) -> Tower {
    let mut codex = server::embedded::codex();
    set(&mut codex, "unlocks.csv", &[("auto_pvp", "1"), ("competitive_pvp", "1"), ("breeding", "1")]);
    set(&mut codex, "rules.csv", rules);
    let modes = codex.text("run_modes.csv").unwrap().replace(",drafted,3,", ",drafted,1,");
    codex.insert("run_modes.csv", &modes);
    Tower::with(Options { codex, ..Options::default() }).await
}

async fn tower() -> Tower {
    tower_with(&[]).await
}

impl Tower {
    async fn after(&self, seconds: i64) {
        self.pass_seconds(seconds);
        service::jobs::run_once(&self.game()).await;
    }

    /// A player who has looked into the arena, and so defends.
    async fn duellist(&self, name: &str) -> Player {
        let player = self.warrior(name).await;
        player.lobby().await;
        player
    }

    /// Two players at their ready check.
    async fn paired(&self) -> [Player; 2] {
        let players = [self.duellist("Aldric").await, self.duellist("Brenna").await];
        for player in &players {
            player.must(Command::Queue {}).await;
        }
        self.after(0).await;
        players
    }

    /// Two players in a live match, the home side first.
    async fn matched(&self) -> [Player; 2] {
        let players = self.paired().await;
        for player in &players {
            player.must(Command::Join {}).await;
        }
        players
    }
}

impl Player {
    async fn ask<T: DeserializeOwned>(&self, door: &str, arguments: Value) -> T {
        self.send_raw(door, arguments.to_string()).await.accepted()
    }

    async fn command(&self, command: Command) -> Reply {
        static SENT: AtomicU32 = AtomicU32::new(0);
        let mut arguments = json!(command);
        arguments["request_id"] = json!(format!("arena-{}", SENT.fetch_add(1, Ordering::Relaxed)));
        self.send(command.route(), arguments).await
    }

    async fn must(&self, command: Command) -> Lobby {
        self.command(command).await.accepted()
    }

    async fn lobby(&self) -> Lobby {
        self.ask("pvp", json!({})).await
    }

    async fn current_match(&self) -> MatchView {
        self.lobby().await.current_match.unwrap()
    }

    async fn stored(&self) -> Account {
        self.snapshot().await.account.unwrap()
    }

    async fn career(&self) -> Career {
        self.stored().await.career
    }

    async fn give_orders(&self) -> MatchView {
        self.must(Command::Order(orders(&self.current_match().await))).await.current_match.unwrap()
    }

    async fn concede(&self) -> MatchView {
        self.must(Command::Concede { id: self.current_match().await.id }).await.current_match.unwrap()
    }

    /// Makes an attack and gives it up, which settles it at once.
    async fn attack_and_forfeit(&self) -> MatchView {
        self.must(Command::Attack {}).await;
        self.concede().await
    }
}

fn battle(current_match: &MatchView) -> Battle {
    let mut battle = Battle::new(current_match.lineup.clone());
    current_match.games.last().unwrap().iter().for_each(|turn| turn.play(&mut battle, &mut ()).unwrap());
    battle
}

/// Autoplay's orders for the round at hand.
fn orders(current_match: &MatchView) -> MatchOrders {
    let battle = battle(current_match);
    let orders = battle.autoplay(current_match.side, &Autoplay::default(), &mut Dice::keyed([0; 32], 0));
    MatchOrders {
        id: current_match.id,
        side: current_match.side,
        game: current_match.games.len() as u32,
        round: battle.round(),
        orders,
    }
}

fn rounds(current_match: &MatchView) -> usize {
    current_match.games.iter().map(Vec::len).sum()
}

fn rival(current_match: &MatchView) -> &str {
    &current_match.lineup.fighter(current_match.side.other().leader()).name
}
