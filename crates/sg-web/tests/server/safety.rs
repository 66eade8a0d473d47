use std::fs;

use serde_json::json;

use crate::{JSON, Reply, Site};

const QUERY: &str = r#"{"request": "nim 1"}"#;

#[test]
fn the_server_is_on_loopback() {
    assert!(Site::start().0.starts_with("127.0.0.1:"));
}

#[test]
fn only_loopback_names_are_answered() {
    let site = Site::start();
    let status = |headers: &[&str]| Reply::read(site.send("GET /", headers, "")).status;
    for host in ["127.0.0.1:8339", "localhost:9000", "LOCALHOST", "[::1]:8339"] {
        assert_eq!(status(&[&format!("Host: {host}")]), 200, "{host}");
    }
    for host in ["other.invalid", "localhost.other.invalid", "127.0.0.1:80@other.invalid", ""] {
        assert_eq!(status(&[&format!("Host: {host}")]), 403, "{host}");
    }
    assert_eq!(status(&[]), 403);
    assert_eq!(status(&[&site.host(), "Host: other.invalid"]), 403);
}

#[test]
fn only_the_pages_own_origin_is_answered() {
    let site = Site::start();
    let status = |origin: &str| {
        let headers = [&site.host(), JSON, &format!("Origin: {origin}")];
        Reply::read(site.send("POST /api/solve", &headers, QUERY)).status
    };
    assert_eq!(status(&format!("http://{}", site.0)), 200);
    for origin in ["http://other.invalid", "http://127.0.0.1:1", "null"] {
        assert_eq!(status(origin), 403, "{origin}");
    }
}

#[test]
fn what_a_form_can_send_is_refused() {
    let site = Site::start();
    let headers = [&site.host(), "Content-Type: text/plain"];
    assert_eq!(Reply::read(site.send("POST /api/solve", &headers, QUERY)).status, 415);
    assert_eq!(site.get("/api/solve").status, 405);
}

#[test]
fn every_reply_has_the_policy() {
    let site = Site::start();
    let refused = Reply::read(site.send("GET /", &["Host: other.invalid"], ""));
    for reply in [site.get("/"), site.get("/missing"), site.ask("solve", json!({})), refused] {
        let policy = "content-security-policy: default-src 'none'; script-src 'self';";
        assert!(reply.head.contains(policy), "{}", reply.head);
        assert!(!reply.head.contains("unsafe-") && !reply.head.contains("access-control"));
    }
}

#[test]
fn a_path_reaches_only_the_embedded_files() {
    let site = Site::start();
    for path in ["/Cargo.toml", "/page/../Cargo.toml", "/page/%2e%2e%2fCargo.toml"] {
        assert_eq!(site.get(path).status, 404, "{path}");
    }
}

#[test]
fn each_route_takes_only_its_own_methods() {
    let site = Site::start();
    let ask = |start| Reply::read(site.send(start, &[&site.host()], ""));
    let head = ask("HEAD /?view=nim");
    assert_eq!((head.status, &head.body[..]), (200, ""));
    for (start, allowed) in [("POST /", "allow: GET,HEAD"), ("GET /api/solve", "allow: POST")] {
        let reply = ask(start);
        assert!(reply.status == 405 && reply.head.contains(allowed), "{}", reply.head);
    }
}

#[test]
fn a_file_that_a_request_names_is_never_opened() {
    let (site, folder) = (Site::start(), tempfile::tempdir().unwrap());
    let files = [
        ("graph:", "edges.txt", "0 1\n"),
        ("hackenbush:", "edges.txt", "0 1\n"),
        ("", "game.py", "def moves(n): return range(n)\n"),
    ];
    for (prefix, name, contents) in files {
        let path = folder.path().join(name);
        let game = format!("{prefix}{}", path.display());
        let replies = || {
            let whole = format!("{game} 0");
            let asked =
                [("solve", &whole), ("position", &whole), ("table", &game), ("period", &game)];
            asked
                .map(|(method, request)| site.ask(method, json!({ "request": request, "to": "3" })))
        };
        let without = replies();
        fs::write(&path, contents).unwrap();
        // A reply does not even tell whether the file exists.
        for (with, without) in replies().iter().zip(&without) {
            assert_eq!((with.status, &with.body), (400, &without.body));
        }
        fs::remove_file(path).unwrap();
    }
}
