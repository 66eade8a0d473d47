//! The page's files, embedded when the crate is built. A request never
//! reaches the disk.

use hyper::StatusCode;
use include_dir::{Dir, include_dir};

use super::reply::{self, Reply};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

pub(super) fn file(name: &str) -> Reply {
    match media_type(name).zip(FILES.get_file(name)) {
        Some((kind, file)) => reply::content(kind, file.contents()),
        None => reply::empty(StatusCode::NOT_FOUND),
    }
}

/// The other files of the folder serve only the type checker.
fn media_type(name: &str) -> Option<&'static str> {
    match name.rsplit('.').next()? {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "js" => Some("text/javascript; charset=utf-8"),
        _ => None,
    }
}
