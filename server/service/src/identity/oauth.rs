//! Google and Discord: the OAuth 2.0 authorisation code grant, with state and PKCE.

use anyhow::Result;
use oauth2::basic::BasicClient;
use oauth2::{
    AuthType, AuthUrl, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointNotSet, EndpointSet,
    PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, RequestTokenError, Scope, TokenResponse, TokenUrl,
};
use reqwest::{Client, Url};
use serde_json::Value;

use super::{AuthError, Return};

type CodeClient = BasicClient<EndpointSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointSet>;

#[derive(Clone)]
pub struct OAuth {
    pub authorisation: Url,
    pub token: Url,
    /// Tells whose token it is.
    pub user: Url,
    issuer: &'static str,
    /// The least that the provider allows.
    scope: &'static str,
    /// The field of `user`'s answer that never changes.
    id_field: &'static str,
    client_id: ClientId,
    client_secret: ClientSecret,
}

impl OAuth {
    pub fn google(client_id: &str, client_secret: &str) -> Result<Self> {
        Ok(Self {
            authorisation: "https://accounts.google.com/o/oauth2/v2/auth".parse()?,
            token: "https://oauth2.googleapis.com/token".parse()?,
            user: "https://openidconnect.googleapis.com/v1/userinfo".parse()?,
            issuer: "https://accounts.google.com",
            scope: "openid profile",
            id_field: "sub",
            client_id: ClientId::new(client_id.into()),
            client_secret: ClientSecret::new(client_secret.into()),
        })
    }

    pub fn discord(client_id: &str, client_secret: &str) -> Result<Self> {
        Ok(Self {
            authorisation: "https://discord.com/oauth2/authorize".parse()?,
            token: "https://discord.com/api/oauth2/token".parse()?,
            user: "https://discord.com/api/v10/users/@me".parse()?,
            issuer: "https://discord.com",
            scope: "identify",
            id_field: "id",
            client_id: ClientId::new(client_id.into()),
            client_secret: ClientSecret::new(client_secret.into()),
        })
    }

    fn client(&self, return_to: &Url) -> CodeClient {
        BasicClient::new(self.client_id.clone())
            .set_client_secret(self.client_secret.clone())
            .set_auth_type(AuthType::RequestBody)
            .set_auth_uri(AuthUrl::from_url(self.authorisation.clone()))
            .set_token_uri(TokenUrl::from_url(self.token.clone()))
            .set_redirect_uri(RedirectUrl::from_url(return_to.clone()))
    }

    pub(super) fn authorize_url(&self, return_to: &Url, state: &str, verifier: &str) -> Url {
        let challenge = PkceCodeChallenge::from_code_verifier_sha256(&PkceCodeVerifier::new(verifier.into()));
        let client = self.client(return_to);
        let request = client.authorize_url(|| CsrfToken::new(state.into()));
        request.add_scope(Scope::new(self.scope.into())).set_pkce_challenge(challenge).url().0
    }

    /// The token is used once, to ask whose it is, and is not kept.
    pub(super) async fn verify(
        &self,
        http: &Client,
        return_to: &Url,
        query: &Return,
        verifier: &str,
    ) -> Result<String, AuthError> {
        let code = AuthorizationCode::new(self.granted_code(query)?.into());
        let client = self.client(return_to);
        let exchange = client.exchange_code(code).set_pkce_verifier(PkceCodeVerifier::new(verifier.into()));
        let token = exchange.request_async(http).await.map_err(|error| match error {
            RequestTokenError::ServerResponse(refusal) => AuthError::Refused(refusal.to_string()),
            error => AuthError::Unreached(error.to_string()),
        })?;

        let asked = http.get(self.user.clone()).bearer_auth(token.access_token().secret());
        let user: Value = asked.send().await?.error_for_status()?.json().await?;
        let id = user[self.id_field].as_str().map(str::to_owned);
        id.ok_or_else(|| AuthError::Refused(format!("the user has no {}", self.id_field)))
    }

    fn granted_code<'a>(&self, query: &'a Return) -> Result<&'a str, AuthError> {
        if let Some(issuer) = query.get("iss").filter(|&issuer| issuer != self.issuer) {
            return Err(AuthError::Refused(format!("the answer came from {issuer:?}")));
        }
        match (query.get("error"), query.get("code")) {
            (None, Some(code)) => Ok(code),
            (Some("access_denied"), _) => Err(AuthError::Declined),
            (Some(error @ ("server_error" | "temporarily_unavailable")), _) => {
                Err(AuthError::Unreached(error.into()))
            }
            (error, _) => Err(AuthError::Refused(format!("{:?}", error.unwrap_or("no code")))),
        }
    }
}
