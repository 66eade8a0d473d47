//! What the server sends.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use hyper::{Response, StatusCode};

use crate::refusal::Refusal;

pub(super) const JSON: &str = "application/json";

pub(super) type Reply = Response<Full<Bytes>>;

pub(super) fn content(kind: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Reply::new(Full::new(body.into()));
    reply.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    reply
}

pub(super) fn empty(status: StatusCode) -> Reply {
    let mut reply = Reply::default();
    *reply.status_mut() = status;
    reply
}

pub(super) fn only(methods: &'static str) -> Reply {
    let mut reply = empty(StatusCode::METHOD_NOT_ALLOWED);
    reply.headers_mut().insert(header::ALLOW, HeaderValue::from_static(methods));
    reply
}

pub(super) fn refused(refusal: Refusal) -> Reply {
    let mut reply = content(JSON, refusal.to_json());
    *reply.status_mut() = StatusCode::from_u16(refusal.status).unwrap_or_default();
    reply
}
