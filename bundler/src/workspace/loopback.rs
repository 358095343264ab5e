//! Just enough HTTP for browser extensions: one request a connection, on loopback only.

use anyhow::{Result, anyhow};
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

const MAX_HEAD: u64 = 64 << 10;
/// What is read of a refused request.
const MAX_UNWANTED: u64 = 256 << 20;
const STALL: Duration = Duration::from_secs(5);

/// A status line and its reason.
pub struct Refusal(pub &'static str, pub String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self("400 Bad Request", error.to_string())
    }
}

pub struct Loopback {
    listeners: Vec<TcpListener>,
    pub port: u16,
}

impl Loopback {
    /// Binds both loopback addresses, as a browser may take `localhost` for either.
    /// `advice` is for a port that is in use.
    pub fn bind(port: u16, advice: &str) -> Result<Self> {
        let failed = |error: io::Error| match error.kind() {
            ErrorKind::AddrInUse => anyhow!("port {port} is in use: {advice}"),
            _ => anyhow!("cannot listen on port {port}: {error}"),
        };
        let mut listeners = vec![TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?];
        let bound = listeners[0].local_addr()?.port();
        match TcpListener::bind((Ipv6Addr::LOCALHOST, bound)) {
            Ok(listener) => listeners.push(listener),
            Err(error) if error.kind() == ErrorKind::AddrInUse && port == 0 => {
                return Self::bind(0, advice);
            }
            Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(failed(error)),
            // This machine has no IPv6.
            Err(_) => {}
        }
        Ok(Self {
            listeners,
            port: bound,
        })
    }

    /// Returns at once. Until the process ends, each connection gets a thread.
    pub fn answer_with(
        self,
        answer: impl Fn(&mut Connection) -> Result<(), Refusal> + Send + Sync + 'static,
    ) {
        let answer = Arc::new(answer);
        for listener in self.listeners {
            let answer = answer.clone();
            std::thread::spawn(move || {
                for stream in listener.incoming().flatten() {
                    let answer = answer.clone();
                    let _ = std::thread::Builder::new().spawn(move || serve(stream, &*answer));
                }
            });
        }
    }
}

fn serve(
    stream: TcpStream,
    answer: impl Fn(&mut Connection) -> Result<(), Refusal>,
) -> io::Result<()> {
    stream.set_read_timeout(Some(STALL))?;
    // Browsers open connections that they never use.
    if stream.peek(&mut [0])? == 0 {
        return Ok(());
    }
    let mut connection = Connection(BufReader::new(stream));
    if let Err(Refusal(status, reason)) = answer(&mut connection) {
        log::warn!("refused a request: {reason}");
        connection.reply(status, "")?;
    }
    // Closing with unread data would reset the connection before the client has read the answer.
    io::copy(&mut connection.0.take(MAX_UNWANTED), &mut io::sink()).map(drop)
}

pub struct Head {
    pub method: String,
    pub path: String,
    headers: HashMap<String, String>,
}

impl Head {
    /// `name` is in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.trim())
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    /// Refuses a request that names a web page as its origin.
    pub fn head(&mut self) -> Result<Head, Refusal> {
        let mut bytes = Vec::new();
        let mut lines = self.0.by_ref().take(MAX_HEAD);
        while lines.read_until(b'\n', &mut bytes)? > "\r\n".len() {}
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        if request.parse(&bytes)?.is_partial() {
            let reason = "its headers are incomplete or too long";
            return Err(Refusal("400 Bad Request", reason.to_owned()));
        }
        let named = |it: &httparse::Header| {
            (
                it.name.to_lowercase(),
                String::from_utf8_lossy(it.value).into(),
            )
        };
        let head = Head {
            method: request.method.unwrap_or_default().to_owned(),
            path: request.path.unwrap_or_default().to_owned(),
            headers: request.headers.iter().map(named).collect(),
        };
        // Pages have `http(s)://…` or `null`.
        let is_page = |origin: &&str| {
            let scheme = origin.split_once("://");
            !scheme.is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
        };
        match head.header("origin").filter(is_page) {
            Some(origin) => Err(Refusal(
                "403 Forbidden",
                format!("it comes from a web page ({origin:?})"),
            )),
            None => Ok(head),
        }
    }

    pub fn body(&mut self, head: &Head) -> io::Result<impl Read> {
        if head.header("expect").is_some() {
            self.0
                .get_mut()
                .write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        Ok(&mut self.0)
    }

    pub fn reply(&mut self, status: &str, json: &str) -> io::Result<()> {
        let reply = format!(
            "HTTP/1.1 {status}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\
             Cache-Control: no-store\r\nConnection: close\r\n\r\n{json}",
            json.len()
        );
        self.0.get_mut().write_all(reply.as_bytes())?;
        self.0.get_ref().shutdown(Shutdown::Write)
    }
}
