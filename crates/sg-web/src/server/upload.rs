//! Receives a request's body, within limits of size and time.

use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;
use http_body_util::{BodyExt, LengthLimitError, Limited};

use crate::methods::{MAX_BODY_BYTES, too_long};
use crate::refusal::{Refusal, Result};

/// Passes a request on once its whole body has come, which may take `patience`.
pub(super) async fn receive(
    State(patience): State<Duration>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let (head, body) = request.into_parts();
    let body = Limited::new(body, MAX_BODY_BYTES).collect();
    match tokio::time::timeout(patience, body).await {
        Ok(Ok(body)) => Ok(next.run(Request::from_parts(head, Body::from(body.to_bytes()))).await),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_long()),
        Ok(Err(_)) => Err(Refusal::bad_input("the request's body is cut short or damaged")),
        Err(_) => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request came too slowly")),
    }
}
