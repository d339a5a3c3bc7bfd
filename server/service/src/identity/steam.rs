//! Steam: OpenID 2.0, with each assertion verified directly with the provider (section 11.4.2).

use anyhow::Result;
use reqwest::{Client, StatusCode, Url};

use super::{AuthError, Return};

const NAMESPACE: &str = "http://specs.openid.net/auth/2.0";
const WHOEVER_SIGNS_IN: &str = "http://specs.openid.net/auth/2.0/identifier_select";
/// Steam has written its claimed ids both ways.
const ID_PREFIXES: [&str; 2] =
    ["https://steamcommunity.com/openid/id/", "http://steamcommunity.com/openid/id/"];
/// All that an assertion is made of. Anything else in its query is the caller's own.
const FIELDS: [&str; 10] = [
    "openid.ns",
    "openid.mode",
    "openid.op_endpoint",
    "openid.claimed_id",
    "openid.identity",
    "openid.return_to",
    "openid.response_nonce",
    "openid.assoc_handle",
    "openid.signed",
    "openid.sig",
];
/// Steam's word covers only the fields that it signed.
const MUST_BE_SIGNED: [&str; 6] =
    ["op_endpoint", "claimed_id", "identity", "return_to", "response_nonce", "assoc_handle"];

#[derive(Clone)]
pub struct Steam {
    pub endpoint: Url,
}

impl Steam {
    pub fn community() -> Result<Self> {
        Ok(Self { endpoint: "https://steamcommunity.com/openid/login".parse()? })
    }

    pub(super) fn authorize_url(&self, return_to: &Url, state: &str) -> Url {
        let mut url = self.endpoint.clone();
        url.query_pairs_mut().extend_pairs([
            ("openid.ns", NAMESPACE),
            ("openid.mode", "checkid_setup"),
            ("openid.claimed_id", WHOEVER_SIGNS_IN),
            ("openid.identity", WHOEVER_SIGNS_IN),
            ("openid.return_to", stated(return_to, state).as_str()),
            ("openid.realm", &return_to.origin().ascii_serialization()),
        ]);
        url
    }

    /// Answers the SteamID64.
    pub(super) async fn verify(
        &self,
        http: &Client,
        return_to: &Url,
        query: &Return,
        state: &str,
    ) -> Result<String, AuthError> {
        let id = self.asserted_id(query, &stated(return_to, state))?;
        let mut fields = Vec::new();
        for name in FIELDS {
            let value =
                query.get(name).ok_or_else(|| AuthError::Refused(format!("{name} is not given once")))?;
            fields.push((name, if name == "openid.mode" { "check_authentication" } else { value }));
        }
        let answer = http.post(self.endpoint.clone()).form(&fields).send().await?;
        // Steam gives its verdict in the body, and answers 403 to a server that asks too often.
        if answer.status() == StatusCode::FORBIDDEN {
            return Err(AuthError::Unreached("Steam is turning this server away".into()));
        }
        let verdict = answer.error_for_status()?.text().await?;
        if verdict.lines().any(|line| line == "is_valid:true") {
            Ok(id.to_string())
        } else {
            Err(AuthError::Refused("Steam disowns the assertion".into()))
        }
    }

    fn asserted_id(&self, query: &Return, return_to: &Url) -> Result<u64, AuthError> {
        let field = |name: &str| query.get(&format!("openid.{name}")).unwrap_or_default();
        let amiss = |name: &str| AuthError::Refused(format!("openid.{name} is {:?}", field(name)));
        match field("mode") {
            "cancel" => return Err(AuthError::Declined),
            "error" => return Err(amiss("error")),
            _ => {}
        }
        let expected = [
            ("mode", "id_res"),
            ("ns", NAMESPACE),
            ("op_endpoint", self.endpoint.as_str()),
            ("return_to", return_to.as_str()),
            ("identity", field("claimed_id")),
        ];
        if let Some((name, _)) = expected.iter().find(|(name, value)| field(name) != *value) {
            return Err(amiss(name));
        }
        // One could shift the fields of the signed text.
        if query.0.iter().flat_map(|(name, value)| [name, value]).any(|text| text.contains(char::is_control))
        {
            return Err(AuthError::Refused("the query holds a control character".into()));
        }
        if !MUST_BE_SIGNED.iter().all(|name| field("signed").split(',').any(|signed| signed == *name)) {
            return Err(amiss("signed"));
        }
        let id = ID_PREFIXES.iter().find_map(|prefix| field("claimed_id").strip_prefix(prefix));
        id.and_then(|id| id.parse().ok()).ok_or_else(|| amiss("claimed_id"))
    }
}

/// OpenID has no state of its own. In the signed return address, ours also makes an assertion good once.
fn stated(return_to: &Url, state: &str) -> Url {
    let mut url = return_to.clone();
    url.query_pairs_mut().append_pair("state", state);
    url
}
