//! Keeps other sites away from the server, and foreign content out of the page.

use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// Trusted types make the browser refuse to parse any string as markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// Adds the headers that every reply has.
pub(super) fn protect(headers: &mut HeaderMap) {
    for (name, value) in HEADERS {
        headers.insert(name, HeaderValue::from_static(value));
    }
}

/// A site that points its own name at 127.0.0.1 is betrayed by Host, and one that calls
/// 127.0.0.1 directly, by Origin.
pub(super) fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let mut hosts = headers.get_all(header::HOST).iter();
    let host = hosts.next().and_then(|host| host.to_str().ok());
    let host = host.filter(|host| is_loopback(host) && hosts.next().is_none());
    let host = host.ok_or("this server answers only to 127.0.0.1 and localhost")?;
    let own = format!("http://{host}");
    let is_own = |origin: &HeaderValue| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes());
    if !headers.get_all(header::ORIGIN).iter().all(is_own) {
        return Err("this server answers only its own page");
    }
    Ok(())
}

/// Any port will do, so that the page works through a forwarded one.
fn is_loopback(host: &str) -> bool {
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(host, |(name, _)| name);
    LOOPBACK_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}
