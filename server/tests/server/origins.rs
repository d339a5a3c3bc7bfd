//! Which `Origin` a `Host` takes for its own.

use tempfile::TempDir;

use crate::cli::Serving;

#[tokio::test]
async fn the_usual_port_is_no_mismatch_and_a_real_one_is_logged_once() {
    let folder = TempDir::new().unwrap();
    let (server, line) = Serving::start(folder.path(), "");
    let door = format!("{}/api/guest", line.rsplit(' ').next().unwrap());
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    for (origin, host, status) in [
        ("https://tower.example", "tower.example:443", 200),
        ("https://tower.example:443", "TOWER.example", 200),
        ("http://tower.example", "tower.example:80", 200),
        ("http://tower.example", "tower.example:443", 403),
        ("https://tower.example", "backend:4870", 403),
        ("https://tower.example", "backend:4870", 403),
    ] {
        let request =
            client.post(&door).header("origin", origin).header("host", host).json(&serde_json::json!({}));
        assert_eq!(request.send().await.unwrap().status(), status, "{origin} at {host}");
    }
    let log = server.log();
    assert_eq!(log.matches("Origin").count(), 2, "{log}");
    assert!(log.contains(r#"Origin "https://tower.example" to Host "backend:4870""#), "{log}");
}
