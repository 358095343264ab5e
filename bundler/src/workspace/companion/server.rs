//! Takes the extension's requests: one POST a connection.

use super::payload::Payload;
use crate::workspace::loopback::{Connection, Head, Loopback, Refusal};
use anyhow::Result;
use std::io::Read;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

const MAX_BODY: u64 = 16 << 20;
/// The extension gives up after 500 ms, so a slow import is acknowledged before it is done.
const PATIENCE: Duration = Duration::from_millis(250);

/// A payload, and where to say whether it was saved.
type Delivery = (Payload, Sender<bool>);

pub struct Server(Loopback);

impl Server {
    pub fn bind(port: u16) -> Result<Self> {
        let advice = "stop the program that listens there, or choose another with --port";
        Loopback::bind(port, advice).map(Self)
    }

    pub fn port(&self) -> u16 {
        self.0.port
    }

    /// Hands the payloads to `save` one at a time, for ever.
    pub fn serve(self, mut save: impl FnMut(Payload) -> bool) {
        let (inbox, deliveries) = mpsc::channel::<Delivery>();
        self.0
            .answer_with(move |connection| answer(connection, &inbox));
        for (payload, receipt) in deliveries {
            let _ = receipt.send(save(payload));
        }
    }
}

fn answer(connection: &mut Connection, inbox: &Sender<Delivery>) -> Result<(), Refusal> {
    let head = connection.head()?;
    let (receipt, saved) = mpsc::channel();
    let _ = inbox.send((receive(&head, connection)?, receipt));
    let status = match saved.recv_timeout(PATIENCE) {
        Ok(true) => "200 OK",
        Ok(false) => "500 Internal Server Error",
        Err(_) => "202 Accepted",
    };
    Ok(connection.reply(status, "")?)
}

fn receive(head: &Head, connection: &mut Connection) -> Result<Payload, Refusal> {
    let refuse = |status, reason: &str| Err(Refusal(status, reason.to_owned()));
    if head.method != "POST" {
        return refuse("405 Method Not Allowed", "it is not a POST");
    }
    let Some(length) = head.header("content-length") else {
        return refuse("411 Length Required", "it has no Content-Length");
    };
    let length: u64 = length.parse()?;
    if length > MAX_BODY {
        return refuse(
            "413 Content Too Large",
            &format!("its body is over {} MiB", MAX_BODY >> 20),
        );
    }
    let mut body = Vec::new();
    connection.body(head)?.take(length).read_to_end(&mut body)?;
    // The extension puts this line first on port 4243.
    let json = body.strip_prefix(b"json\n").unwrap_or(&body);
    serde_json::from_slice(json).or_else(|error| {
        refuse(
            "400 Bad Request",
            &format!("it is not a Competitive Companion problem: {error}"),
        )
    })
}
