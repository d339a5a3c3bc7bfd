//! The server side of the protocol.

use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use axum::{Extension, Json};
use engine::refusal::Refusal;
use futures::future::BoxFuture;
use leptos::prelude::use_context;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{AccountError, DoorError};

/// The most bytes that a request's body may have.
pub const BODY_LIMIT: usize = 64 * 1024;

pub type ApiFuture<'a, T> = BoxFuture<'a, Result<T, DoorError>>;

/// Flattening reads every member of the object, where a plain struct would skip an unknown one however
/// broken it is, and would take a list.
#[derive(Deserialize)]
#[serde(expecting = "a map")]
struct Object<Arguments> {
    #[serde(flatten)]
    arguments: Arguments,
}

pub(crate) fn caller<Api: ?Sized + 'static>() -> Result<Arc<Api>, DoorError> {
    use_context().ok_or(DoorError::Internal)
}

pub(super) async fn answer<Arguments: DeserializeOwned, Answer: Serialize, Answering>(
    request: Request,
    door: impl Fn(Arguments) -> Answering,
) -> Response
where
    Answering: Future<Output = Result<Answer, DoorError>>,
{
    let answered = async move {
        let body = to_bytes(request.into_body(), BODY_LIMIT).await.map_err(DoorError::malformed)?;
        let Object { arguments } = serde_json::from_slice(&body).map_err(DoorError::malformed)?;
        let answering = door(arguments);
        answering.await
    };
    answered.await.map(Json).into_response()
}

/// The error itself is attached as an extension, for the layers that the response passes.
impl IntoResponse for DoorError {
    fn into_response(self) -> Response {
        #[derive(Serialize)]
        struct Explained<'a> {
            #[serde(flatten)]
            error: &'a DoorError,
            message: String,
        }
        let wait =
            self.retry_after().map(|wait| (header::RETRY_AFTER, wait.as_secs_f64().ceil().to_string()));
        let body = Json(Explained { error: &self, message: self.to_string() });
        (status(&self), AppendHeaders(wait), Extension(self.clone()), body).into_response()
    }
}

fn status(error: &DoorError) -> StatusCode {
    match error {
        DoorError::Malformed { .. } => StatusCode::BAD_REQUEST,
        DoorError::NoSession | DoorError::NoCookies => StatusCode::UNAUTHORIZED,
        DoorError::ForeignOrigin | DoorError::Refused(Refusal::Locked { .. }) => StatusCode::FORBIDDEN,
        DoorError::Banned { .. } | DoorError::AccountLocked { .. } | DoorError::AddressBlocked => {
            StatusCode::FORBIDDEN
        }
        DoorError::Busy { .. } | DoorError::ReadOnly { .. } | DoorError::Closed => {
            StatusCode::SERVICE_UNAVAILABLE
        }
        DoorError::TooManyReports => StatusCode::TOO_MANY_REQUESTS,
        DoorError::UnknownDoor => StatusCode::NOT_FOUND,
        DoorError::NotPost => StatusCode::METHOD_NOT_ALLOWED,
        DoorError::ReusedRequestId
        | DoorError::Superseded
        | DoorError::Repriced
        | DoorError::AccountDamaged { .. } => StatusCode::CONFLICT,
        DoorError::TooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
        DoorError::NotJson => StatusCode::UNSUPPORTED_MEDIA_TYPE,
        DoorError::RateLimited { .. } | DoorError::Refused(Refusal::TooSoon { .. }) => {
            StatusCode::TOO_MANY_REQUESTS
        }
        DoorError::Denied(AccountError::TooManyGuesses { .. }) => StatusCode::TOO_MANY_REQUESTS,
        DoorError::Denied(
            AccountError::AgeUnanswered | AccountError::TooYoung | AccountError::Leaving { .. },
        ) => StatusCode::FORBIDDEN,
        DoorError::BadReport { .. } | DoorError::Denied(_) | DoorError::Refused(_) => {
            StatusCode::UNPROCESSABLE_ENTITY
        }
        DoorError::Internal | DoorError::Outdated | DoorError::Unreachable => {
            StatusCode::INTERNAL_SERVER_ERROR
        }
    }
}
