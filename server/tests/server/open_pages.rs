//! What the socket of an open page hears.

use axum::http::{HeaderName, header};
use doors::game::{AccountFrame, Version};
use doors::{ACCOUNT_SOCKET_PATH, DoorError, WINDOW_HEADER};
use engine::account::Provenance;
use futures::StreamExt;
use serde_json::json;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use crate::driver::{Player, Tower};
use crate::site::Browser;

struct Page {
    tower: Tower,
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
}

impl Page {
    async fn dial(tower: &Tower, headers: &[(HeaderName, &str)]) -> Result<Self, Error> {
        let address = format!("ws://{}{ACCOUNT_SOCKET_PATH}?window=first", tower.listen().await);
        let mut request = address.into_client_request()?;
        request
            .headers_mut()
            .extend(headers.iter().map(|(name, value)| (name.clone(), value.parse().unwrap())));
        Ok(Self { tower: tower.clone(), socket: connect_async(request).await?.0 })
    }

    async fn open(player: &Player) -> Self {
        let mut page = Self::dial(&player.tower, &[(header::COOKIE, &player.cookie)]).await.unwrap();
        page.hears(AccountFrame::Version(player.send("version", json!({})).await.accepted())).await;
        page
    }

    /// The server does its jobs meanwhile, as a running one would.
    async fn hears(&mut self, expected: AccountFrame) {
        let jobs = async {
            for _ in 0..1000 {
                service::jobs::run_once(&self.tower.game()).await;
                tokio::time::sleep(std::time::Duration::from_millis(10)).await;
            }
        };
        let frames = async {
            while let Some(Ok(frame)) = self.socket.next().await {
                if serde_json::from_slice(&frame.into_data())
                    .is_ok_and(|frame: AccountFrame| frame == expected)
                {
                    return true;
                }
            }
            false
        };
        let was_heard = tokio::select! { () = jobs => false, was_heard = frames => was_heard };
        assert!(was_heard, "the page never heard {expected:?}");
    }

    async fn hears_revision(&mut self, revision: u64) {
        self.hears(AccountFrame::Version(Version { revision, defences: 0 })).await;
    }
}

#[tokio::test]
async fn it_hears_of_a_change_by_an_admin_another_server_or_a_program_that_announces_nothing() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    let mut page = Page::open(&player).await;

    let grant = [("order", "pay"), ("currency", "Ichor"), ("amount", "5")];
    Browser::admin(&tower).await.submit("/admin/players/1", &grant).await;
    page.hears_revision(2).await;

    player.tower = tower.twin().await;
    player.resynchronise().await;
    player.engage().await;
    page.hears_revision(3).await;

    tower.endow("Aldric", Provenance::Earned, 1).await;
    page.hears_revision(4).await;
}

#[tokio::test]
async fn it_hears_of_a_takeover_a_sign_out_and_a_ban() {
    let tower = Tower::open().await;
    let players =
        [tower.warrior("Aldric").await, tower.warrior("Brenna").await, tower.warrior("Corvin").await];
    let [first, second, third] = &players;
    let mut pages = [Page::open(first).await, Page::open(second).await, Page::open(third).await];

    tower.request(first.post("guest").header(WINDOW_HEADER, "second"), "{}").await;
    second.send("delete_account", json!({"confirm": "DELETE"})).await.accepted::<()>();
    let ban = [("order", "sanction"), ("sanction", "banned"), ("reason", "Botting")];
    Browser::admin(&tower).await.submit("/admin/players/3", &ban).await;

    let refusals =
        [DoorError::Superseded, DoorError::NoSession, DoorError::Banned { reason: "Botting".into() }];
    for (page, refusal) in pages.iter_mut().zip(refusals) {
        page.hears(AccountFrame::Refused(refusal)).await;
    }
}

#[tokio::test]
async fn it_needs_a_session_and_our_origin() {
    let player = Tower::open().await.warrior("Aldric").await;
    let status = async |headers| match Page::dial(&player.tower, headers).await {
        Err(Error::Http(response)) => response.status().as_u16(),
        _ => 101,
    };
    let foreign = [(header::COOKIE, player.cookie.as_str()), (header::ORIGIN, "https://elsewhere.test")];
    assert_eq!([status(&[]).await, status(&foreign).await, status(&foreign[..1]).await], [401, 403, 101]);
}
