//! The arena, on a codex that opens it at the first floor.

mod admins;
mod attacks;
mod boards;
mod damage;
mod demos;
mod downtime;
mod leavers;
mod live;
mod queue;
mod replays;
mod sockets;
mod week;

use std::sync::atomic::{AtomicU32, Ordering};

use app::doors::arena::{Command, Duel, Lobby, Move};
use engine::account::{Account, Career};
use engine::battle::{Autoplay, Battle};
use engine::codex::Sources;
use engine::dice::Dice;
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
    codex.insert(file, text.as_bytes());
}

async fn tower_with(rules: &[(&str, &str)]) -> Tower {
    let mut codex = server::codex::embedded();
    set(&mut codex, "unlocks.csv", &[("auto_pvp", "1"), ("competitive_pvp", "1"), ("breeding", "1")]);
    set(&mut codex, "rules.csv", rules);
    Tower::with(Options { codex, ..Options::default() }).await
}

async fn tower() -> Tower {
    tower_with(&[]).await
}

impl Tower {
    async fn after(&self, seconds: i64) {
        self.pass_seconds(seconds);
        self.game().do_chores().await;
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

    async fn duel(&self) -> Duel {
        self.lobby().await.duel.unwrap()
    }

    async fn stored(&self) -> Account {
        self.snapshot().await.account.unwrap()
    }

    async fn career(&self) -> Career {
        self.stored().await.career
    }

    async fn give_orders(&self) -> Duel {
        self.must(Command::Order(orders(&self.duel().await))).await.duel.unwrap()
    }

    async fn concede(&self) -> Duel {
        self.must(Command::Concede { id: self.duel().await.id }).await.duel.unwrap()
    }

    /// Makes an attack and gives it up, which settles it at once.
    async fn attack_and_forfeit(&self) -> Duel {
        self.must(Command::Attack {}).await;
        self.concede().await
    }
}

fn battle(duel: &Duel) -> Battle {
    let mut battle = Battle::new(duel.lineup.clone());
    duel.games.last().unwrap().iter().for_each(|turn| turn.play(&mut battle, &mut ()).unwrap());
    battle
}

/// Autoplay's orders for the round at hand.
fn orders(duel: &Duel) -> Move {
    let battle = battle(duel);
    let orders = battle.autoplay(duel.side, &Autoplay::default(), &mut Dice::keyed([0; 32], 0));
    Move { id: duel.id, side: duel.side, game: duel.games.len() as u32, round: battle.round(), orders }
}

fn rounds(duel: &Duel) -> usize {
    duel.games.iter().map(Vec::len).sum()
}

fn rival(duel: &Duel) -> &str {
    &duel.lineup.fighter(duel.side.other().leader()).name
}
