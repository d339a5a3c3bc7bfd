//! The bot's account, and the link that signs in to it.

use axum::http::{Request, StatusCode, header};
use doors::game::Snapshot;
use engine::dice::Seed;
use engine::units::Floor;
use service::audit::audit;
use service::demo::Demo;

use crate::driver::{HOST, Reply, Tower, post};

async fn demo(tower: &Tower, floor: i64) -> Demo {
    let (class, floor) = ("mage".parse().unwrap(), Floor::new(floor).unwrap());
    tower.game().demos.make(class, Seed(1), floor, |_| ()).await.unwrap()
}

async fn snapshot_after(tower: &Tower, signed_in: &Reply) -> Snapshot {
    assert_eq!((signed_in.status, signed_in.header("location")), (StatusCode::SEE_OTHER, "/"));
    let cookie = signed_in.header("set-cookie").split(';').next().unwrap();
    tower.request(post("snapshot").header(header::COOKIE, cookie), "{}").await.accepted()
}

#[tokio::test]
async fn the_link_signs_in_once_to_an_account_that_passes_the_audit() {
    let tower = Tower::open().await;
    let Demo { name, battles, link } = demo(&tower, 13).await;
    let snapshot = snapshot_after(&tower, &tower.get(&link).await).await;
    let account = snapshot.account.unwrap();
    assert_eq!((account.hero.name.as_str(), account.climb.number()), (name.as_str(), 13));
    assert_eq!(account.climb.battles, battles as u64);
    assert!(account.lessons.contains_key("autoplay") && !account.lessons.contains_key("breeding"));
    assert!(account.pools.values().all(|pool| pool.since <= snapshot.now), "the bot played in the future");
    assert!(audit(tower.game().store()).await.unwrap().differences.is_empty());

    let again = tower.get(&link).await;
    assert_eq!((again.status, again.header("set-cookie")), (StatusCode::GONE, ""));
}

#[tokio::test]
async fn a_link_expires_and_is_stored_only_as_a_hash() {
    let tower = Tower::in_a_file().await;
    let link = demo(&tower, 1).await.link;
    tower.pass_seconds(Demo::LINK_HOURS.cast_signed() * 3600);
    assert_eq!(tower.get(&link).await.status, StatusCode::GONE);
    assert_eq!(tower.get("/sign-in/nonsense").await.status, StatusCode::GONE);

    tower.game().close().await;
    let stored = std::fs::read(tower.database_file()).unwrap();
    assert_eq!(tower.count("SELECT COUNT(*) FROM sign_in_links").await, 1);
    assert!(!String::from_utf8_lossy(&stored).contains(link.rsplit('/').next().unwrap()));
}

#[tokio::test]
async fn a_browser_that_holds_a_character_is_asked_first() {
    let tower = Tower::open().await;
    let (player, Demo { name, link, .. }) = (tower.warrior("Aldric").await, demo(&tower, 2).await);
    let form = |site: &str| Request::post(&link).header(header::ORIGIN, format!("http://{site}"));
    for unconfirmed in [Request::get(&link), form("elsewhere.test")] {
        let asked = tower.request(unconfirmed.header(header::COOKIE, &player.cookie), "").await;
        assert!(asked.text().contains("<form") && asked.header("set-cookie").is_empty());
    }
    let confirmed = tower.request(form(HOST).header(header::COOKIE, &player.cookie), "").await;
    assert_eq!(snapshot_after(&tower, &confirmed).await.account.unwrap().hero.name.as_str(), name);
}
