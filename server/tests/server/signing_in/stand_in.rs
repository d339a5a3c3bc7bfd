//! A local stand-in for all three providers, which holds the game to each one's documented rules.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Form, Json, Router};
use doors::Provider;
use oauth2::{PkceCodeChallenge, PkceCodeVerifier};
use serde_json::json;
use service::identity::{AuthProvider, OAuth, Protocol, SignInConfig, Steam, Url};
use tokio::net::TcpListener;

use crate::driver::HOST;

pub type Fields = BTreeMap<String, String>;

const CLIENT: (&str, &str) = ("the-client", "the-secret");
const OPENID: &str = "http://specs.openid.net/auth/2.0";

#[derive(Default)]
struct Books {
    /// Steam's assertions, each of which it confirms once.
    assertions: Vec<Fields>,
    /// By code: the request that it was granted to, and the user's record.
    grants: HashMap<String, (Fields, serde_json::Value)>,
    users: HashMap<String, serde_json::Value>,
    issued: u32,
    /// What it answers instead, while it is down.
    outage: Option<StatusCode>,
}

#[derive(Clone)]
pub struct StandIn {
    base: Url,
    books: Arc<Mutex<Books>>,
}

impl StandIn {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let base = format!("http://{}", listener.local_addr().unwrap()).parse().unwrap();
        let stand_in = Self { base, books: Arc::default() };
        let routes = Router::new()
            .route("/openid", post(check))
            .route("/token", post(token))
            .route("/user", get(user));
        tokio::spawn(axum::serve(listener, routes.with_state(stand_in.clone())).into_future());
        stand_in
    }

    fn url(&self, path: &str) -> Url {
        self.base.join(path).unwrap()
    }

    /// Every provider, with each of its addresses pointed here.
    pub fn admission(&self) -> SignInConfig {
        let oauth = |real: anyhow::Result<OAuth>| {
            let mut oauth = real.unwrap();
            (oauth.authorisation, oauth.token, oauth.user) =
                (self.url("authorize"), self.url("token"), self.url("user"));
            Protocol::OAuth(oauth.into())
        };
        let protocols = [
            Protocol::Steam(Steam { endpoint: self.url("openid") }),
            oauth(OAuth::google(CLIENT.0, CLIENT.1)),
            oauth(OAuth::discord(CLIENT.0, CLIENT.1)),
        ];
        let game = format!("http://{HOST}").parse().unwrap();
        let auth_provider = |(provider, protocol)| AuthProvider::new(provider, protocol, &game).unwrap();
        SignInConfig {
            asks_age: false,
            providers: Provider::ALL.into_iter().zip(protocols).map(auth_provider).collect(),
        }
    }

    pub fn go_down(&self, status: StatusCode) {
        self.books.lock().unwrap().outage = Some(status);
    }

    /// The query that the provider sends the browser back with, once `person` has agreed.
    pub fn approve(&self, provider: Provider, authorize_url: &Url, person: u64) -> Fields {
        let asked: Fields = authorize_url.query_pairs().into_owned().collect();
        let (mut books, return_to) =
            (self.books.lock().unwrap(), format!("http://{HOST}/auth/{}", provider.word()));
        books.issued += 1;
        let serial = books.issued.to_string();
        if provider == Provider::Steam {
            let (address, state) = asked["openid.return_to"].split_once("?state=").unwrap();
            assert_eq!([address, &asked["openid.realm"]], [&return_to, &format!("http://{HOST}")]);
            assert_eq!([&asked["openid.ns"], &asked["openid.mode"]], [OPENID, "checkid_setup"]);
            assert_eq!(asked["openid.claimed_id"], format!("{OPENID}/identifier_select"));
            let id = format!("https://steamcommunity.com/openid/id/{person}");
            let mut assertion = fields([
                ("openid.ns", OPENID),
                ("openid.mode", "id_res"),
                ("openid.op_endpoint", self.url("openid").as_str()),
                ("openid.claimed_id", &id),
                ("openid.identity", &id),
                ("openid.return_to", &asked["openid.return_to"]),
                ("openid.response_nonce", &serial),
                ("openid.assoc_handle", "1234567890"),
                (
                    "openid.signed",
                    "signed,op_endpoint,claimed_id,identity,return_to,response_nonce,assoc_handle",
                ),
                ("openid.sig", "c2ln+/="),
            ]);
            books.assertions.push(assertion.clone());
            assertion.insert("state".into(), state.into());
            return assertion;
        }
        let (scope, issuer, user) = match provider {
            Provider::Google => {
                ("openid profile", "https://accounts.google.com", json!({"sub": person.to_string()}))
            }
            _ => {
                ("identify", "https://discord.com", json!({"id": person.to_string(), "username": "someone"}))
            }
        };
        let request = ["response_type", "client_id", "redirect_uri", "scope", "code_challenge_method"];
        assert_eq!(request.map(|name| &asked[name]), ["code", CLIENT.0, &return_to, scope, "S256"]);
        let answer = fields([("code", &serial), ("state", &asked["state"]), ("iss", issuer)]);
        books.grants.insert(serial, (asked, user));
        answer
    }

    /// Has Steam stand behind an assertion that the game ought to refuse all the same.
    pub fn sign(&self, assertion: &Fields) {
        let signed = assertion.clone().into_iter().filter(|(name, _)| name.starts_with("openid."));
        self.books.lock().unwrap().assertions.push(signed.collect());
    }
}

pub fn fields<const N: usize>(pairs: [(&str, &str); N]) -> Fields {
    pairs.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

async fn check(State(stand_in): State<StandIn>, Form(mut asked): Form<Fields>) -> Response {
    let mut books = stand_in.books.lock().unwrap();
    if let Some(status) = books.outage {
        return status.into_response();
    }
    let mode = asked.insert("openid.mode".into(), "id_res".into());
    let is_valid = mode.as_deref() == Some("check_authentication") && books.assertions.contains(&asked);
    books.assertions.retain(|assertion| *assertion != asked);
    format!("ns:{OPENID}\nis_valid:{is_valid}\n").into_response()
}

async fn token(State(stand_in): State<StandIn>, Form(asked): Form<Fields>) -> Response {
    let mut books = stand_in.books.lock().unwrap();
    if let Some(status) = books.outage {
        return status.into_response();
    }
    let challenge =
        PkceCodeChallenge::from_code_verifier_sha256(&PkceCodeVerifier::new(asked["code_verifier"].clone()));
    let granted = books.grants.remove(&asked["code"]).filter(|(request, _)| {
        let given = ["grant_type", "client_id", "client_secret", "redirect_uri"].map(|name| &asked[name]);
        given == ["authorization_code", CLIENT.0, CLIENT.1, &request["redirect_uri"]]
            && challenge.as_str() == request["code_challenge"]
    });
    let Some((_, user)) = granted else {
        return (StatusCode::BAD_REQUEST, Json(json!({"error": "invalid_grant"}))).into_response();
    };
    let access = format!("access-{}", asked["code"]);
    books.users.insert(format!("Bearer {access}"), user);
    Json(json!({"access_token": access, "token_type": "Bearer", "expires_in": 3600})).into_response()
}

async fn user(State(stand_in): State<StandIn>, headers: HeaderMap) -> Response {
    let user = stand_in.books.lock().unwrap().users.remove(headers[header::AUTHORIZATION].to_str().unwrap());
    user.map(Json).ok_or(StatusCode::UNAUTHORIZED).into_response()
}
