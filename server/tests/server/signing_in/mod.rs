//! Steam, Google and Discord, against a local stand-in. No real provider is reached.

mod refusals;
mod stand_in;

use axum::http::{Request, StatusCode, header};
use doors::Provider;
use doors::account::AccountAccess;
use engine::account::Provenance;
use serde_json::json;
use service::audit::audit;
use service::identity::Url;
use stand_in::{Fields, StandIn};

use crate::driver::{HOST, Options, Player, Reply, Tower};
use crate::site::Browser;

const PERSON: u64 = 76_561_190_000_000_001;

async fn open() -> (Tower, StandIn) {
    let stand_in = StandIn::start().await;
    (Tower::with(Options { admission: stand_in.admission(), ..Options::default() }).await, stand_in)
}

impl Player {
    async fn depart(&self, provider: Provider) -> Url {
        self.send("sign_in", json!({"provider": provider})).await.accepted::<String>().parse().unwrap()
    }

    async fn come_back(&mut self, provider: Provider, query: &Fields) -> Reply {
        let url = Url::parse_with_params(&format!("http://{HOST}/auth/{}", provider.word()), query).unwrap();
        let reply = self.visit(&format!("{}?{}", url.path(), url.query().unwrap())).await;
        self.take_cookie(&reply);
        reply
    }

    async fn sign_in(&mut self, stand_in: &StandIn, provider: Provider) -> Reply {
        let approval = stand_in.approve(provider, &self.depart(provider).await, PERSON);
        self.come_back(provider, &approval).await
    }

    async fn choose(&mut self, page: &Reply, keep: &str, site: &str) -> Reply {
        let is_ticket = |word: &&str| word.len() == 64 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        let ticket = page.text().split('"').find(is_ticket).unwrap();
        let form = Request::post("/auth/steam")
            .header(header::COOKIE, &self.cookie)
            .header(header::ORIGIN, format!("http://{site}"))
            .header(header::CONTENT_TYPE, "application/x-www-form-urlencoded");
        let reply = self.tower.request(form, format!("ticket={ticket}&keep={keep}")).await;
        self.take_cookie(&reply);
        reply
    }

    async fn linked(&self) -> Vec<Provider> {
        self.send("membership", json!({})).await.accepted::<AccountAccess>().linked
    }
}

#[tokio::test]
async fn a_provider_is_offered_only_when_it_is_set_up() {
    let guest = Tower::open().await.guest().await;
    assert_eq!(
        guest.send("membership", json!({})).await.accepted::<AccountAccess>(),
        AccountAccess::default()
    );
    guest.send("sign_in", json!({"provider": "steam"})).await.assert_refused(422, "not_offered", "Steam");
    let guest = open().await.0.guest().await;
    assert_eq!(guest.send("membership", json!({})).await.accepted::<AccountAccess>().offered, Provider::ALL);
}

#[tokio::test]
async fn each_provider_links_to_a_guests_climb_and_opens_it_elsewhere_for_ninety_days() {
    let (tower, stand_in) = open().await;
    for provider in Provider::ALL {
        let mut player = tower.warrior(&format!("{provider} fan")).await;
        assert!(player.sign_in(&stand_in, provider).await.text().contains("is linked"));
        player.assert_in_step().await;
        assert_eq!(player.linked().await, [provider]);

        // It may come back to another server than the one that it left.
        let mut elsewhere = tower.guest().await;
        let approval = stand_in.approve(provider, &elsewhere.depart(provider).await, PERSON);
        elsewhere.tower = tower.twin().await;
        assert_eq!(elsewhere.come_back(provider, &approval).await.header("location"), "/");
        tower.pass_days(89).await;
        assert_eq!(elsewhere.snapshot().await.account.as_ref(), Some(player.account()));
        tower.pass_days(1).await;
        elsewhere.send("snapshot", json!({})).await.assert_refused(401, "no_session", "not signed in");
    }
}

#[tokio::test]
async fn several_logins_open_one_account_and_the_last_stays() {
    let (tower, stand_in) = open().await;
    let mut player = tower.warrior("Aldric").await;
    player.sign_in(&stand_in, Provider::Steam).await;
    player.sign_in(&stand_in, Provider::Discord).await;
    player.send("unlink", json!({"provider": "google"})).await.assert_refused(422, "not_linked", "Google");
    player.send("unlink", json!({"provider": "steam"})).await.accepted::<()>();
    player.send("unlink", json!({"provider": "discord"})).await.assert_refused(422, "last_login", "last");
    assert_eq!(player.linked().await, [Provider::Discord]);

    let mut stranger = tower.guest().await;
    stranger.sign_in(&stand_in, Provider::Steam).await;
    assert_eq!(stranger.snapshot().await.account, None);
}

#[tokio::test]
async fn a_login_that_never_made_a_character_is_linked_without_a_question() {
    let (tower, stand_in) = open().await;
    tower.guest().await.sign_in(&stand_in, Provider::Google).await;
    let mut player = tower.warrior("Aldric").await;
    assert!(player.sign_in(&stand_in, Provider::Google).await.text().contains("is linked"));
    player.assert_in_step().await;
}

/// A guest with 3 Wraithgold, facing the choice against a login's climb with 4.
async fn two_climbs(of_the_login: Provenance) -> (Player, Reply) {
    let (tower, stand_in) = open().await;
    let (mut old, mut new) = (tower.warrior("Elder").await, tower.warrior("Younger").await);
    tower.endow("Elder", of_the_login, 4).await;
    tower.endow("Younger", Provenance::Earned, 3).await;
    old.sign_in(&stand_in, Provider::Steam).await;
    let page = new.sign_in(&stand_in, Provider::Steam).await;
    assert!(["Elder", "Younger"].iter().all(|name| page.text().contains(name)), "{}", page.text());
    (new, page)
}

#[tokio::test]
async fn of_two_climbs_the_chosen_one_survives_with_all_the_wraithgold() {
    for (keep, survivor) in [("here", "Younger"), ("there", "Elder")] {
        let (mut player, page) = two_climbs(Provenance::Earned).await;
        assert_eq!(player.choose(&page, keep, "elsewhere.test").await.status, StatusCode::FORBIDDEN);
        assert_eq!(player.choose(&page, keep, HOST).await.status, StatusCode::SEE_OTHER);
        assert_eq!(player.choose(&page, keep, HOST).await.status, StatusCode::BAD_REQUEST);

        let account = player.snapshot().await.account.unwrap();
        assert_eq!((account.hero.name.as_str(), account.wraithgold(Provenance::Earned)), (survivor, 7));
        assert_eq!(player.linked().await, [Provider::Steam]);
        let audit = audit(player.tower.game().store()).await.unwrap();
        assert_eq!((audit.accounts, audit.differences), (1, vec![]));
    }
}

#[tokio::test]
async fn a_climb_that_holds_paid_wraithgold_cannot_be_dropped() {
    let (mut player, page) = two_climbs(Provenance::Paid).await;
    assert_eq!(page.text().matches("<form").count(), 1);
    assert_eq!(player.choose(&page, "here", HOST).await.status, StatusCode::CONFLICT);
    player.choose(&page, "there", HOST).await;
    let account = player.snapshot().await.account.unwrap();
    assert_eq!(Provenance::ALL.map(|provenance| account.wraithgold(provenance)), [3, 4]);
}

#[tokio::test]
async fn a_locked_account_cannot_be_merged_away() {
    let (mut player, page) = two_climbs(Provenance::Earned).await;
    let order = [("order", "sanction"), ("sanction", "locked"), ("reason", "Under review.")];
    Browser::admin(&player.tower).await.submit("/admin/players/1", &order).await;
    let refused = player.choose(&page, "here", HOST).await;
    assert!(refused.status == StatusCode::FORBIDDEN && refused.text().contains("Under review."));
    assert_eq!(player.tower.count("SELECT COUNT(*) FROM accounts").await, 2);
}

#[tokio::test]
async fn the_system_browser_hands_a_sign_in_to_the_shell_that_began_it() {
    let (tower, stand_in) = open().await;
    for provider in Provider::ALL {
        let (mut shell, mut browser) = (tower.guest().await, tower.guest().await);
        let begun = shell.send("sign_in", json!({"provider": provider, "loopback_port": 4321})).await;
        let approval = stand_in.approve(provider, &begun.accepted::<String>().parse().unwrap(), PERSON);

        let handed = browser.come_back(provider, &approval).await;
        let relay: Url = handed.headers[header::LOCATION].to_str().unwrap().parse().unwrap();
        assert_eq!(relay.origin().ascii_serialization(), "http://127.0.0.1:4321");
        let path = format!("{}?{}&relayed", relay.path(), relay.query().unwrap());
        assert_eq!(browser.visit(&path).await.status, StatusCode::BAD_REQUEST);

        let reply = shell.visit(&path).await;
        shell.take_cookie(&reply);
        assert_eq!((shell.linked().await, browser.linked().await), (vec![provider], vec![]));
    }
}
