//! Decides which requests come from the editor's own page.
//!
//! Any program on the machine can reach a port on loopback, and so can any web page in the user's
//! browser. Neither knows the token. A page that has pointed its own domain at this machine gives
//! itself away by `Host`, and one that sends requests across sites by `Origin`.

use std::hint::black_box;

use oxhttp::model::header::{HOST, ORIGIN};
use oxhttp::model::{Method, Request};

use crate::host::{Error, ErrorKind, Result};

pub(super) struct Gate {
    token: String,
    port: u16,
}

/// 128 random bits, in hexadecimal.
pub(super) fn random_name() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::new(ErrorKind::Io, format!("cannot get random bytes: {cause}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

impl Gate {
    pub(super) fn new(port: u16) -> Result<Self> {
        let token = random_name()?;
        Ok(Self { token, port })
    }

    /// The token is the first part of the path, so the page's relative addresses have it too.
    pub(super) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// The path that follows the token, or else why the request is turned away.
    pub(super) fn admit<'r, T>(&self, request: &'r Request<T>) -> Result<&'r str, &'static str> {
        let header = |name| Some(request.headers().get(name)?.to_str().unwrap_or_default());
        let host = header(HOST).filter(|host| self.is_own_host(host));
        let host = host.ok_or("The editor answers only as 127.0.0.1 or localhost.")?;
        // A browser names the origin of every request that can change something.
        let is_own_origin = match header(ORIGIN) {
            Some(origin) => origin.strip_prefix("http://") == Some(host),
            None => request.method() == Method::GET,
        };
        if !is_own_origin {
            return Err("The editor answers only its own page.");
        }
        let path = request.uri().path().strip_prefix('/').unwrap_or_default();
        match path.split_once('/') {
            Some((token, rest)) if self.is_token(token) => Ok(rest),
            _ => Err("Open the whole address that `spritebake edit` has printed."),
        }
    }

    fn is_own_host(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
    }

    /// It looks at every byte, so that its time does not tell how many were right.
    fn is_token(&self, text: &str) -> bool {
        let pairs = text.bytes().zip(self.token.bytes());
        let difference = pairs.fold(0, |all, (given, own)| black_box(all | (given ^ own)));
        text.len() == self.token.len() && difference == 0
    }
}
