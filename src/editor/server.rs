//! The web server, and the bounds on what it accepts.

use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use oxhttp::Server;
use oxhttp::model::{Body, HeaderValue, Method, Request, Response, StatusCode};

use super::gate::Gate;
use crate::host::{Error, ErrorKind, Result};

/// oxhttp itself limits a request's head to 8 KiB.
const LONGEST_BODY: usize = 1 << 20;
const MOST_CONNECTIONS: usize = 64;
/// Longer than browsers keep an idle connection, which they might otherwise reuse as it closes.
const LONGEST_SILENCE: Duration = Duration::from_secs(150);

const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

/// A request that the gate has let in. Its path is what follows the token.
pub(super) enum Call<'a> {
    Get(&'a str),
    Post(&'a str, &'a [u8]),
}

pub(super) enum Answer {
    Html(String),
    Json(String),
    Png(Vec<u8>),
    /// It was understood, and this is why it was not done.
    Refused(String),
    NotFound,
}

/// Answers calls on loopback, from threads of its own. Gives the page's address.
pub(super) fn listen(
    port: u16,
    answer: impl Fn(Call<'_>) -> Answer + Send + Sync + 'static,
) -> Result<String> {
    let failure = |cause| {
        let message = format!("cannot listen on port {port}: {cause}; choose another port");
        Error::new(ErrorKind::Io, message)
    };
    // oxhttp does not tell which port it was given, so a free one is found first.
    let trial = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let socket = trial.and_then(|it| it.local_addr()).map_err(failure)?;
    let gate = Gate::new(socket.port())?;
    let address = gate.address();
    let server = Server::new(move |request| respond(request, &gate, &answer))
        .bind(socket)
        .with_global_timeout(LONGEST_SILENCE)
        .with_max_concurrent_connections(MOST_CONNECTIONS);
    server.spawn().map_err(failure)?;
    Ok(address)
}

fn respond(
    request: &mut Request<Body>,
    gate: &Gate,
    answer: &dyn Fn(Call<'_>) -> Answer,
) -> Response<Body> {
    let plain = |status, text: &str| response(status, "text/plain; charset=utf-8", text.to_owned());
    let path = match gate.admit(request) {
        Ok(path) => path.to_owned(),
        Err(reason) => return plain(StatusCode::FORBIDDEN, reason),
    };
    let mut body = Vec::new();
    let mut bounded = request.body_mut().take(LONGEST_BODY as u64 + 1);
    if bounded.read_to_end(&mut body).is_err() {
        return plain(StatusCode::BAD_REQUEST, "The request was cut short.");
    }
    if body.len() > LONGEST_BODY {
        return plain(StatusCode::PAYLOAD_TOO_LARGE, "The request is above 1 MiB.");
    }
    let answer = match *request.method() {
        Method::GET => answer(Call::Get(&path)),
        Method::POST => answer(Call::Post(&path, &body)),
        _ => Answer::NotFound,
    };
    match answer {
        Answer::Html(html) => response(StatusCode::OK, "text/html; charset=utf-8", html),
        Answer::Json(json) => response(StatusCode::OK, "application/json", json),
        Answer::Png(png) => response(StatusCode::OK, "image/png", png),
        Answer::Refused(reason) => plain(StatusCode::UNPROCESSABLE_ENTITY, &reason),
        Answer::NotFound => plain(StatusCode::NOT_FOUND, "The editor has no such page."),
    }
}

fn response(
    status: StatusCode,
    content_type: &'static str,
    body: impl Into<Body>,
) -> Response<Body> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([("content-type", content_type)]) {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    response
}
