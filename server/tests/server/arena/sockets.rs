//! A live match over WebSockets, with each player on a server of their own.

use std::net::SocketAddr;
use std::time::Duration;

use axum::http::{HeaderName, StatusCode, header};
use doors::pvp::{ClientFrame, Lobby, MatchView, SOCKET_PATH, ServerFrame};
use engine::pvp::Command;
use futures::{SinkExt, StreamExt};
use serde_json::json;
use service::audit::audit;
use service::clock::{Clock, SystemClock};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use super::{orders, rounds, tower};
use crate::driver::Player;

const BEAT: Duration = Duration::from_millis(60);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

async fn dial(player: &Player, headers: &[(HeaderName, &str)]) -> Result<Socket, Error> {
    dial_at(player.tower.listen().await, headers).await
}

async fn dial_at(server: SocketAddr, headers: &[(HeaderName, &str)]) -> Result<Socket, Error> {
    let mut request = format!("ws://{server}{SOCKET_PATH}").into_client_request()?;
    request.headers_mut().extend(headers.iter().map(|(name, value)| (name.clone(), value.parse().unwrap())));
    Ok(connect_async(request).await?.0)
}

struct Line {
    socket: Socket,
    /// Every frame received.
    heard: Vec<String>,
}

impl Line {
    async fn open(player: &Player) -> Self {
        Self { socket: dial(player, &[(header::COOKIE, &player.cookie)]).await.unwrap(), heard: Vec::new() }
    }

    async fn call(&mut self, call: ClientFrame) {
        self.socket.send(Message::text(json!(call).to_string())).await.unwrap();
    }

    async fn next(&mut self) -> ServerFrame {
        let frame = self.socket.next().await.unwrap().unwrap().into_text().unwrap();
        self.heard.push(frame.to_string());
        serde_json::from_str(&frame).unwrap()
    }

    /// Beats, as a browser does, until the match is as wanted.
    async fn until(&mut self, is_wanted: impl Fn(&MatchView) -> bool) -> MatchView {
        for _ in 0..500 {
            let Ok(push) = timeout(BEAT, self.next()).await else {
                self.call(ClientFrame::Beat).await;
                continue;
            };
            match push {
                ServerFrame::Lobby(lobby) if lobby.current_match.as_ref().is_some_and(&is_wanted) => {
                    return lobby.current_match.unwrap();
                }
                ServerFrame::Refused(error) => panic!("{error}"),
                _ => {}
            }
        }
        panic!("the match never came to that")
    }
}

#[tokio::test]
async fn across_two_servers_a_side_hears_no_order_or_seed_before_its_round_is_resolved() {
    let tower = super::tower_with(&[("duel_hp_factor", "0.15")]).await;
    let [home, mut away] = tower.paired().await;
    away.tower = tower.twin().await;
    let (mut spy, mut other) = (Line::open(&home).await, Line::open(&away).await);
    let (joined, _) = tokio::join!(home.command(Command::Join {}), away.must(Command::Join {}));
    spy.heard.push(joined.text().to_owned());
    let (mut seen, mut theirs) = (spy.until(|_| true).await, other.until(|_| true).await);

    // Each thing that the home side was told, with how many rounds had been resolved by then.
    let mut record = Vec::new();
    while seen.ending.is_none() {
        let resolved = rounds(&seen);
        other.call(ClientFrame::Order(orders(&theirs))).await;
        spy.until(|current_match| current_match.clocks[1].locked).await;
        let doors = [
            ("pvp", json!({})),
            ("snapshot", json!({})),
            ("pvp_history", json!({})),
            ("share", json!({ "match": seen.id })),
            ("profile", json!({ "name": "Brenna" })),
        ];
        for (door, arguments) in doors {
            spy.heard.push(home.send_raw(door, arguments.to_string()).await.text().to_owned());
        }
        record.extend(spy.heard.drain(..).map(|text| (resolved, text)));
        tower.pass_seconds(5);
        spy.call(ClientFrame::Order(orders(&seen))).await;
        seen = spy.until(|current_match| rounds(current_match) > resolved).await;
        theirs = other.until(|current_match| rounds(current_match) > resolved).await;
    }

    assert_eq!((&seen.games, seen.ending), (&theirs.games, theirs.ending));
    let seeds: Vec<_> = seen.games.iter().flatten().map(|turn| turn.seed.to_string()).collect();
    assert!(seeds.len() >= 2 && seeds.iter().all(|seed| spy.heard.last().unwrap().contains(seed)));
    for (resolved, text) in record {
        assert!(text.matches("\"units\"").count() <= 2 * resolved, "unresolved orders in {text}");
        assert!(!seeds[resolved..].iter().any(|seed| text.contains(seed)), "an unresolved seed in {text}");
    }
    let ladders = [home.career().await.live.unwrap(), away.career().await.live.unwrap()];
    assert_eq!(ladders.map(|ladder| ladder.wins + ladder.losses), [1, 1]);
}

#[tokio::test]
async fn the_ready_check_is_pushed_unasked() {
    let tower = tower().await;
    let (first, second) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    first.must(Command::Queue {}).await;
    second.must(Command::Queue {}).await;
    let mut line = Line::open(&first).await;
    let is_found = |push| matches!(push, ServerFrame::Lobby(lobby) if matches!(*lobby, Lobby { queue: Some(queued), .. } if queued.join_millis.is_some()));
    assert!(!is_found(line.next().await));
    tower.after(0).await;
    // PostgreSQL may still be delivering word of the queueing itself.
    while !is_found(line.next().await) {}
}

#[tokio::test]
async fn a_socket_needs_a_session_and_our_origin_and_outlives_a_bad_frame() {
    let player = tower().await.duellist("Aldric").await;
    let status = |dialled: Result<Socket, Error>| match dialled {
        Err(Error::Http(response)) => response.status(),
        _ => StatusCode::SWITCHING_PROTOCOLS,
    };
    assert_eq!(status(dial(&player, &[]).await), StatusCode::UNAUTHORIZED);
    let foreign = [(header::COOKIE, player.cookie.as_str()), (header::ORIGIN, "https://elsewhere.test")];
    assert_eq!(status(dial(&player, &foreign).await), StatusCode::FORBIDDEN);

    let mut line = Line::open(&player).await;
    line.next().await;
    line.socket.send(Message::text("{\"order\":")).await.unwrap();
    assert!(
        matches!(line.next().await, ServerFrame::Refused(error) if error.to_string().contains("could not be read"))
    );
    line.call(ClientFrame::Beat).await;
    assert!(matches!(line.next().await, ServerFrame::Lobby(_)));
}

#[tokio::test]
async fn a_match_that_spans_two_servers_outlives_the_killing_of_one() {
    let tower = super::tower_with(&[("duel_hp_factor", "0.15")]).await;
    let doomed = tower.twin_process();
    tower.set_clock(SystemClock.now());
    let [home, away] = tower.matched().await;
    let socket = dial_at(doomed.address, &[(header::COOKIE, &away.cookie)]).await.unwrap();
    let (mut here, mut there) = (Line::open(&home).await, Line { socket, heard: Vec::new() });
    let (mut ours, mut theirs) = (here.until(|_| true).await, there.until(|_| true).await);

    let mut doomed = Some(doomed);
    while ours.ending.is_none() {
        let resolved = rounds(&ours);
        there.call(ClientFrame::Order(orders(&theirs))).await;
        here.until(|current_match| current_match.clocks[1].locked).await;
        if resolved == 1 {
            // The orders that it took are not yet played.
            drop(doomed.take());
            there = Line::open(&away).await;
        }
        here.call(ClientFrame::Order(orders(&ours))).await;
        ours = here.until(|current_match| rounds(current_match) > resolved).await;
        theirs = there.until(|current_match| rounds(current_match) > resolved).await;
    }

    assert!(doomed.is_none(), "the match ended before the server was killed");
    assert_eq!((&ours.games, ours.ending), (&theirs.games, theirs.ending));
    let ladders = [home.career().await.live.unwrap(), away.career().await.live.unwrap()];
    assert_eq!(ladders.map(|ladder| ladder.wins + ladder.losses), [1, 1]);
    assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
}
