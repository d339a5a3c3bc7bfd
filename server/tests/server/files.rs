//! The page, the static files and the codex download.

use std::fs;

use axum::http::{Request, header};
use engine::codex::{Codex, Sources};
use flate2::read::GzDecoder;

use crate::driver::Tower;

fn put(tower: &Tower, path: &str, content: &str) {
    let path = tower.folder().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// Its page is only the assets' prefix.
async fn furnished() -> Tower {
    let tower = Tower::in_a_file().await;
    put(&tower, "site/index.html", "{{assets}}");
    put(&tower, "public/art/ui/slate.webp", "ours");
    tower
}

#[tokio::test]
async fn the_page_is_checked_each_time_and_what_it_names_is_kept_for_good() {
    let tower = furnished().await;
    let page = tower.get("/").await;
    assert_eq!(page.header("cache-control"), "no-cache");
    assert!(page.header("content-security-policy").contains("script-src 'self' 'wasm-unsafe-eval';"));

    let picture = tower.get(&format!("{}/art/ui/slate.webp", page.text())).await;
    assert_eq!((picture.text(), picture.header("content-type")), ("ours", "image/webp"));
    assert!(picture.header("cache-control").contains("immutable"));
    assert_eq!(tower.get("/art/ui/slate.webp").await.header("cache-control"), "no-cache");
}

#[tokio::test]
async fn the_operators_picture_replaces_ours_under_a_new_address() {
    let tower = furnished().await;
    let before = tower.get("/").await;
    assert_eq!(tower.get("/").await.text(), before.text());

    put(&tower, "art/ui/slate.webp", "theirs");
    let after = tower.get("/").await;
    assert_ne!(after.text(), before.text());
    assert_eq!(tower.get(&format!("{}/art/ui/slate.webp", after.text())).await.text(), "theirs");
}

#[tokio::test]
async fn the_operators_figure_moves_only_with_parts_of_its_own() {
    let tower = furnished().await;
    let rig = async |figure| tower.get(&format!("/art/creatures/{figure}.rig.json")).await.text().to_owned();
    put(&tower, "public/art/rigs.json", r#"{"creatures/A": "ours"}"#);
    assert_eq!([rig("A").await, rig("A-mutant").await, rig("B").await], ["\"ours\"", "\"ours\"", "null"]);

    put(&tower, "art/creatures/A.webp", "repainted");
    assert_eq!([rig("A").await, rig("A-mutant").await], ["null", "\"ours\""]);
    put(&tower, "art/creatures/A-parts.webp", "repainted");
    put(&tower, "art/rigs.json", r#"{"creatures/A": "theirs"}"#);
    assert_eq!(rig("A").await, "\"theirs\"");
}

#[tokio::test]
async fn a_precompressed_copy_goes_to_a_browser_that_takes_it() {
    let tower = furnished().await;
    for name in ["game.wasm", "game.wasm.br", "game.wasm.gz"] {
        put(&tower, &format!("site/{name}"), name);
    }
    for (accepted, name, encoding) in [
        ("gzip, deflate, br", "game.wasm.br", "br"),
        ("br;q=0, gzip;q=0.5", "game.wasm.gz", "gzip"),
        ("identity", "game.wasm", ""),
    ] {
        let reply =
            tower.request(Request::get("/game.wasm").header(header::ACCEPT_ENCODING, accepted), "").await;
        assert_eq!((reply.text(), reply.header("content-encoding")), (name, encoding));
        assert_eq!(reply.header("content-type"), "application/wasm");
    }
}

#[tokio::test]
async fn nothing_outside_the_served_folders_is_served() {
    let tower = furnished().await;
    put(&tower, "art/readme.txt", "");
    let absolute = format!("/art/{}", tower.database_file().display());
    for path in [
        "/herumon.db",
        "/../herumon.db",
        "/art/../herumon.db",
        "/a/x/art/%2e%2e/herumon.db",
        &absolute,
        "/art/ui",
    ] {
        assert_eq!(tower.get(path).await.status, 404, "{path}");
    }
}

#[tokio::test]
async fn without_a_built_page_the_server_says_how_to_get_one() {
    let reply = Tower::open().await.get("/").await;
    assert_eq!(reply.status, 503);
    assert!(reply.text().contains("./play"));
}

#[tokio::test]
async fn the_browser_downloads_the_servers_own_codex_once() {
    let tower = Tower::open().await;
    let download =
        tower.request(Request::get("/codex.json").header(header::ACCEPT_ENCODING, "gzip"), "").await;
    let json = std::io::read_to_string(GzDecoder::new(&download.body[..])).unwrap();
    let sources: Sources = serde_json::from_str(&json).unwrap();
    assert_eq!(Codex::load(&sources).unwrap().digest(), tower.game().codex().digest());
    assert_eq!(tower.get("/codex.json").await.text(), json);

    let again = Request::get("/codex.json").header(header::ACCEPT_ENCODING, "gzip");
    let again = again.header(header::IF_NONE_MATCH, download.header("etag"));
    assert_eq!(tower.request(again, "").await.status, 304);
}
