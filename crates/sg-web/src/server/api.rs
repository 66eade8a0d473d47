//! `POST /api/METHOD`: a JSON query in, the engines' JSON out.

use std::time::Duration;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::{HeaderMap, Request, StatusCode, header};

use super::reply::{self, JSON, Reply};
use super::workers::Workers;
use crate::methods::{self, MAX_BODY_BYTES, too_long};
use crate::refusal::{Refusal, Result};

pub(super) async fn call(
    method: String,
    request: Request<Incoming>,
    workers: Workers,
    patience: Duration,
) -> Result<Reply> {
    let (head, body) = request.into_parts();
    let body = receive(body, patience).await?;
    methods::check(&method)?;
    check_type(&head.headers)?;
    let request = methods::read(&body)?;
    let json = workers.run(move |cancel| methods::answer(&method, request, cancel)).await?;
    Ok(reply::content(JSON, json))
}

/// A whole body, which may take `patience` to come.
async fn receive(body: Incoming, patience: Duration) -> Result<Bytes> {
    match tokio::time::timeout(patience, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_long()),
        Ok(Err(_)) => Err(Refusal::bad_input("the request's body is cut short or damaged")),
        Err(_) => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request came too slowly")),
    }
}

fn check_type(headers: &HeaderMap) -> Result<()> {
    // No other site can send this type without asking first, and we never say yes.
    let kind = headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    let kind = kind.and_then(|kind| kind.split(';').next()).unwrap_or_default();
    if !kind.trim().eq_ignore_ascii_case(JSON) {
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send application/json"));
    }
    Ok(())
}
