mod api;
mod assets;
mod guard;
mod reply;
mod workers;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};

use self::reply::Reply;
use self::workers::Workers;
use crate::refusal::Refusal;

/// How long the server waits for the head of a request, and again for its body.
const PATIENCE: Duration = Duration::from_secs(10);
/// The pause after a connection that could not be taken, as when too many files are open.
const PAUSE: Duration = Duration::from_millis(100);

/// The page's server, which listens on 127.0.0.1.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    patience: Duration,
}

impl Server {
    /// Listens on `port`, or on a free port if that is 0. Connections wait for [`run`](Self::run).
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener, patience: PATIENCE })
    }

    /// The address to open in a browser, such as `http://127.0.0.1:8339/`.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Serves until the process ends. This blocks, so an async caller gives it a thread.
    pub fn run(self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(workers::STACK_BYTES)
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let (workers, patience) = (Workers::new(), self.patience);
            let service = service_fn(move |request| serve(request, workers.clone(), patience));
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(patience);
            loop {
                let Ok((stream, _)) = listener.accept().await else {
                    tokio::time::sleep(PAUSE).await;
                    continue;
                };
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service.clone()));
            }
        })
    }
}

async fn serve(
    request: Request<Incoming>,
    workers: Workers,
    patience: Duration,
) -> Result<Reply, Infallible> {
    let path = request.uri().path();
    let file = if path == "/" { Some("index.html") } else { path.strip_prefix("/page/") };
    let route = (guard::check(request.headers()), file, path.strip_prefix("/api/"));
    let mut reply = match (route, request.method()) {
        ((Err(reason), ..), _) => reply::refused(Refusal::new(StatusCode::FORBIDDEN, reason)),
        ((_, Some(name), _), &Method::GET | &Method::HEAD) => assets::file(name),
        ((_, Some(_), _), _) => reply::only("GET,HEAD"),
        ((.., Some(method)), &Method::POST) => {
            let answer = api::call(method.to_owned(), request, workers, patience).await;
            answer.unwrap_or_else(reply::refused)
        }
        ((.., Some(_)), _) => reply::only("POST"),
        _ => reply::empty(StatusCode::NOT_FOUND),
    };
    guard::protect(reply.headers_mut());
    Ok(reply)
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::{Shutdown, TcpStream};

    use super::*;

    const POST: &str = "POST /api/solve HTTP/1.1\r\nHost: localhost\r\n\
        Content-Type: application/json\r\nContent-Length: 20\r\n\r\n{";

    fn send(text: &str, patience: Duration) -> TcpStream {
        let server = Server { patience, ..Server::bind(0).unwrap() };
        let mut stream = TcpStream::connect(server.address).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        std::thread::spawn(|| server.run());
        stream
    }

    /// All that the server says before it closes the connection.
    fn reply(mut stream: TcpStream) -> String {
        let mut reply = String::new();
        stream.set_read_timeout(Some(6 * PATIENCE)).and(stream.read_to_string(&mut reply)).unwrap();
        reply
    }

    #[test]
    fn a_silent_client_is_dropped_wherever_it_pauses() {
        let after = |text| reply(send(text, Duration::from_millis(200)));
        assert_eq!(after(""), "");
        assert_eq!(after("GET / HTTP/1.1\r\nHost: loc"), "");
        assert!(after("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").starts_with("HTTP/1.1 200"));
        assert!(after(POST).starts_with("HTTP/1.1 408"));
    }

    #[test]
    fn a_truncated_body_is_called_so() {
        let stream = send(POST, PATIENCE);
        stream.shutdown(Shutdown::Write).unwrap();
        let reply = reply(stream);
        assert!(reply.starts_with("HTTP/1.1 400") && reply.contains("cut short"), "{reply}");
    }
}
