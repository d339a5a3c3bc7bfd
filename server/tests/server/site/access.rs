//! Who gets into /admin.

use axum::http::{Method, Request, header};
use service::Admin;
use web::admin::paths;

use super::{Browser, assert_page, assert_says};
use crate::driver::Tower;

/// Each route, aimed at something that exists.
fn targets() -> Vec<String> {
    let fillings = [
        ("{subject}", "DFMC-001"),
        ("{file}", "rules.csv"),
        ("{number}", "0"),
        ("{id}", "1"),
        ("{*unknown}", "a/b"),
    ];
    let fill = |path: &str| {
        fillings.iter().fold(path.to_owned(), |path, (blank, filling)| path.replace(blank, filling))
    };
    paths()
        .into_iter()
        .map(fill)
        .inspect(|path| assert!(!path.contains('{'), "{path} needs a filling"))
        .collect()
}

/// The fields of every admin form at once.
const FORM: &str = "mode=closed&days=0&verdict=approved&order=pay&currency=Scrap&amount=5&who=everyone";

#[tokio::test]
async fn every_admin_route_refuses_a_stranger_a_guest_and_a_player() {
    let tower = Tower::open().await;
    let (player, guest, admin) =
        (tower.warrior("Aldric").await, tower.guest().await, Browser::admin(&tower).await);
    let admin_cookie = admin.cookie.split_once('=').unwrap().0;
    let unspent = tower.game().admin_sessions.make_link(&"Other".parse().unwrap()).await.unwrap();
    let cookies = [
        String::new(),
        guest.cookie,
        player.cookie.clone(),
        format!("{admin_cookie}={}", player.cookie.split_once('=').unwrap().1),
        format!("{admin_cookie}={}", unspent.rsplit('/').next().unwrap()),
    ];

    let before = tower.keep.contents().await;
    assert!(targets().len() > 20);
    for path in targets() {
        for (method, cookie) in [Method::GET, Method::POST, Method::DELETE]
            .iter()
            .flat_map(|method| cookies.iter().map(move |cookie| (method, cookie)))
        {
            let request = Request::builder().method(method).uri(&path).header(header::COOKIE, cookie);
            let reply = tower
                .request(request.header(header::CONTENT_TYPE, "application/x-www-form-urlencoded"), FORM)
                .await;
            assert_eq!(reply.status, 403, "{method} {path}");
            assert_page(&reply, 403, "herumon admin-link");
        }
    }
    assert_eq!(tower.keep.contents().await, before);
    assert_says(&admin.read("/admin").await, "The log names you Keeper");
}

#[tokio::test]
async fn another_sites_form_does_nothing_in_an_admins_browser() {
    let tower = Tower::open().await;
    let admin = Browser::admin(&tower).await;
    let before = tower.keep.contents().await;
    for path in targets() {
        let request = Request::post(&path)
            .header(header::COOKIE, &admin.cookie)
            .header(header::ORIGIN, "https://other.test");
        let reply = tower
            .request(request.header(header::CONTENT_TYPE, "application/x-www-form-urlencoded"), FORM)
            .await;
        assert_page(&reply, 403, "another site");
    }
    assert_eq!(tower.keep.contents().await, before);
}

#[tokio::test]
async fn a_link_works_once_and_not_for_long() {
    let tower = Tower::open().await;
    let (game, name) = (tower.game(), "Keeper".parse().unwrap());
    let (used, stale) = (
        game.admin_sessions.make_link(&name).await.unwrap(),
        game.admin_sessions.make_link(&name).await.unwrap(),
    );
    assert_eq!(tower.request(Request::head(&used), "").await.header("set-cookie"), "");
    assert_eq!(tower.get(&used).await.status, 303);
    assert_page(&tower.get(&used).await, 410, "has been used");

    tower.pass_seconds(60 * Admin::LINK_MINUTES.cast_signed());
    assert_page(&tower.get(&stale).await, 410, "has expired");
}

#[tokio::test]
async fn a_session_ends_with_time_or_a_sign_out() {
    let tower = Tower::open().await;
    let [first, second, third] =
        [Browser::admin(&tower).await, Browser::admin(&tower).await, Browser::admin(&tower).await];
    first.submit("/admin/sign-out", &[]).await;
    assert_eq!([first.get("/admin").await.status, second.get("/admin").await.status], [403, 200]);
    second.submit("/admin/sign-out", &[("who", "everyone")]).await;
    assert_eq!(third.get("/admin").await.status, 403);

    let last = Browser::admin(&tower).await;
    tower.pass_seconds(3600 * Admin::SESSION_HOURS.cast_signed());
    assert_eq!(last.get("/admin").await.status, 403);
}
