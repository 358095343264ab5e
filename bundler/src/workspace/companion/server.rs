//! Just enough HTTP for the extension: one POST a connection, on loopback only.

use super::payload::Payload;
use crate::system::terminal;
use anyhow::{Result, anyhow};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

const MAX_HEAD: u64 = 64 << 10;
const MAX_BODY: u64 = 16 << 20;
const STALL: Duration = Duration::from_secs(5);
/// The extension gives up after 500 ms, so a slow import is acknowledged before it is done.
const PATIENCE: Duration = Duration::from_millis(250);

/// A payload, and where to say whether it was saved.
type Delivery = (Payload, Sender<bool>);

/// A status line and its reason.
struct Refusal(&'static str, String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self("400 Bad Request", error.to_string())
    }
}

pub struct Server {
    listeners: Vec<TcpListener>,
    pub port: u16,
}

impl Server {
    /// Binds both loopback addresses, as a browser may take `localhost` for either.
    pub fn bind(port: u16) -> Result<Self> {
        let failed = |error: io::Error| match error.kind() {
            ErrorKind::AddrInUse => anyhow!(
                "port {port} is in use: stop the program that listens there, or choose another with --port"
            ),
            _ => anyhow!("cannot listen on port {port}: {error}"),
        };
        let mut listeners = vec![TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?];
        let bound = listeners[0].local_addr()?.port();
        match TcpListener::bind((Ipv6Addr::LOCALHOST, bound)) {
            Ok(listener) => listeners.push(listener),
            Err(error) if error.kind() == ErrorKind::AddrInUse && port == 0 => {
                return Self::bind(0);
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

    /// Hands the payloads to `save` one at a time, for ever.
    pub fn serve(self, mut save: impl FnMut(Payload) -> bool) {
        let (inbox, deliveries) = mpsc::channel::<Delivery>();
        for listener in self.listeners {
            let inbox = inbox.clone();
            std::thread::spawn(move || {
                for stream in listener.incoming().flatten() {
                    let inbox = inbox.clone();
                    let _ = std::thread::Builder::new().spawn(move || answer(&stream, &inbox));
                }
            });
        }
        for (payload, receipt) in deliveries {
            let _ = receipt.send(save(payload));
        }
    }
}

fn answer(mut stream: &TcpStream, inbox: &Sender<Delivery>) -> io::Result<()> {
    stream.set_read_timeout(Some(STALL))?;
    // Browsers open connections that they never use.
    if stream.peek(&mut [0])? == 0 {
        return Ok(());
    }
    let status = match receive(stream) {
        Ok(payload) => {
            let (receipt, saved) = mpsc::channel();
            let _ = inbox.send((payload, receipt));
            match saved.recv_timeout(PATIENCE) {
                Ok(true) => "200 OK",
                Ok(false) => "500 Internal Server Error",
                Err(_) => "202 Accepted",
            }
        }
        Err(Refusal(status, reason)) => {
            terminal::warning(format_args!("refused a request: {reason}"));
            status
        }
    };
    stream.write_all(
        format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    // Closing with unread data would reset the connection before the client has read the answer.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(16 * MAX_BODY), &mut io::sink()).map(drop)
}

fn receive(mut stream: &TcpStream) -> Result<Payload, Refusal> {
    let refuse = |status, reason: &str| Err(Refusal(status, reason.to_owned()));
    let mut reader = BufReader::new(stream);
    let mut head = Vec::new();
    let mut lines = reader.by_ref().take(MAX_HEAD);
    while lines.read_until(b'\n', &mut head)? > "\r\n".len() {}
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    if request.parse(&head)?.is_partial() {
        return refuse("400 Bad Request", "its headers are incomplete or too long");
    }
    let header = |name: &str| {
        let found = request
            .headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(String::from_utf8_lossy(found.value))
    };

    // A browser names the origin in every POST. Pages have `http(s)://…` or `null`.
    let is_extension = |origin: &str| {
        origin
            .split_once("://")
            .is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    if let Some(origin) = header("Origin").filter(|origin| !is_extension(origin)) {
        return refuse(
            "403 Forbidden",
            &format!("it comes from a web page ({origin:?})"),
        );
    }
    if request.method != Some("POST") {
        return refuse("405 Method Not Allowed", "it is not a POST");
    }
    let Some(length) = header("Content-Length") else {
        return refuse("411 Length Required", "it has no Content-Length");
    };
    let length: u64 = length.trim().parse()?;
    if length > MAX_BODY {
        return refuse(
            "413 Content Too Large",
            &format!("its body is over {} MiB", MAX_BODY >> 20),
        );
    }
    if header("Expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = Vec::new();
    reader.take(length).read_to_end(&mut body)?;
    // The extension puts this line first on port 4243.
    let json = body.strip_prefix(b"json\n").unwrap_or(&body);
    serde_json::from_slice(json).or_else(|error| {
        refuse(
            "400 Bad Request",
            &format!("it is not a Competitive Companion problem: {error}"),
        )
    })
}
