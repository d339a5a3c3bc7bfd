//! The pages that the server renders: the codex, the admin's, and telemetry's report.

mod access;
mod codex;
mod drafts;
mod exports;
mod forms;
mod hypotheses;
mod leavers;
mod mending;
mod players;
mod ratings;
mod reports;
mod review;
mod tables;
mod telemetry;

use axum::http::{Request, header};
use engine::codex::Sources;

use crate::driver::{Player, Reply, Tower};

/// Text that would be markup in a page and a formula in a spreadsheet.
const MISCHIEF: &str = "=1+1</textarea><script>alert(\"x\")</script>";

/// Someone with a cookie, who reads pages and sends forms.
pub struct Browser {
    tower: Tower,
    cookie: String,
}

impl Browser {
    fn of(player: &Player) -> Self {
        Self { tower: player.tower.clone(), cookie: player.cookie.clone() }
    }

    pub async fn admin(tower: &Tower) -> Self {
        let link = tower.game().admin_sessions.make_link(&"Keeper".parse().unwrap()).await.unwrap();
        let cookie = tower.get(&link).await.header("set-cookie").split(';').next().unwrap().to_owned();
        Self { tower: tower.clone(), cookie }
    }

    async fn get(&self, path: &str) -> Reply {
        self.tower.request(Request::get(path).header(header::COOKIE, &self.cookie), "").await
    }

    /// The words of a page that must be there.
    pub async fn read(&self, path: &str) -> String {
        let reply = self.get(path).await;
        assert_eq!(reply.status, 200, "{path}: {}", words(&reply));
        words(&reply)
    }

    async fn send(&self, path: &str, content_type: &str, body: Vec<u8>) -> Reply {
        let request = Request::post(path)
            .header(header::COOKIE, &self.cookie)
            .header(header::CONTENT_TYPE, content_type);
        self.tower.request(request, body).await
    }

    async fn post(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.send(path, "application/x-www-form-urlencoded", body.into()).await
    }

    /// Sends a form that must be taken, and answers where it leads.
    pub async fn submit(&self, path: &str, fields: &[(&str, &str)]) -> String {
        leads_to(&self.post(path, fields).await)
    }
}

#[track_caller]
fn leads_to(reply: &Reply) -> String {
    assert_eq!(reply.status, 303, "{}", words(reply));
    reply.header("location").to_owned()
}

/// A page as its reader sees it, with one space between words.
fn words(reply: &Reply) -> String {
    let text: Vec<_> = reply
        .text()
        .split('<')
        .flat_map(|part| part.split_once('>').map_or(part, |(_, text)| text).split_whitespace())
        .collect();
    text.join(" ").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

#[track_caller]
fn assert_says(page: &str, expected: &str) {
    assert!(page.contains(expected), "no \"{expected}\" in: {}", page.chars().take(4000).collect::<String>());
}

#[track_caller]
fn assert_page(reply: &Reply, status: u16, expected: &str) {
    assert_says(&words(reply), expected);
    assert_eq!(reply.status, status);
}

#[track_caller]
fn assert_only_text(reply: &Reply) {
    assert_says(&words(reply), MISCHIEF);
    assert!(!reply.text().contains("<script>"), "typed text became markup");
}

#[track_caller]
fn assert_no_formula(download: &Reply) {
    let rows = csv::Reader::from_reader(&download.body[..]).into_records().map(Result::unwrap);
    let cells: Vec<_> = rows.flat_map(|row| row.iter().map(str::to_owned).collect::<Vec<_>>()).collect();
    assert!(cells.iter().any(|cell| cell.contains(MISCHIEF)), "{cells:?}");
    assert!(!cells.iter().any(|cell| cell.starts_with('=')), "{cells:?}");
}

/// A table with some cells set in the row whose first cell is `key`.
fn edited(sources: &Sources, file: &str, key: &str, cells: &[(&str, &str)]) -> String {
    let mut reader = csv::Reader::from_reader(sources.text(file).unwrap().as_bytes());
    let (headings, mut writer) = (reader.headers().unwrap().clone(), csv::Writer::from_writer(Vec::new()));
    writer.write_record(&headings).unwrap();
    for row in reader.records().map(Result::unwrap) {
        let set = |column| {
            cells.iter().find(|(name, _)| *name == column && &row[0] == key).map(|(_, value)| *value)
        };
        writer
            .write_record(headings.iter().zip(&row).map(|(column, cell)| set(column).unwrap_or(cell)))
            .unwrap();
    }
    let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
    assert_ne!(Some(text.as_str()), sources.text(file), "nothing was edited");
    text
}

fn edit(sources: &mut Sources, file: &str, key: &str, cells: &[(&str, &str)]) {
    sources.insert(file, &edited(sources, file, key, cells));
}
