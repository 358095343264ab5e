//! Hands a bundle to the cph-submit browser extension, which asks for one every few seconds.

use super::address::Address;
use super::loopback::{Connection, Loopback, Refusal};
use crate::toolchain::crate_graph::Edition;
use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

const PORT: u16 = 27121;
const PORT_VARIABLE: &str = "LADDER_CPH_SUBMIT_PORT";
/// The extension asks every three seconds.
const PATIENCE: Duration = Duration::from_secs(10);
const DOMAINS: [&str; 2] = ["codeforces.com", "cses.fi"];

/// For any other page, the extension would fill in Codeforces' form.
pub fn ensure_served(url: &str) -> Result<()> {
    ensure!(
        DOMAINS.iter().any(|domain| Address::new(url).is_at(domain)),
        "cph-submit serves only {}, and this problem is at {url}",
        DOMAINS.join(" and ")
    );
    Ok(())
}

/// Returns once the extension has taken the source. No verdict comes back.
pub fn hand_over(url: &str, source: &str, edition: Edition) -> Result<()> {
    let words = Address::new(url).words();
    let job = json!({
        "empty": false,
        "url": url,
        // Codeforces' form takes the contest and the letter as one word.
        "problemName": words[words.len().saturating_sub(2)..].concat(),
        "sourceCode": source,
        "languageId": if edition == Edition::E2024 { 98 } else { 75 },
    });
    let port = std::env::var(PORT_VARIABLE).map_or(Ok(PORT), |text| text.parse());
    let port = port.with_context(|| format!("{PORT_VARIABLE} is not a port"))?;
    let advice = "cph-submit asks only there, so stop CPH, competitest.nvim or `listen`, if it has that port";
    let server = Loopback::bind(port, advice)?;
    log::info!(target: "Waiting", "on localhost:{} for cph-submit", server.port);

    let job = Arc::new(Mutex::new(Some(job.to_string())));
    let take_job = move || job.lock().ok()?.take();
    let (take_back, (sender, deliveries)) = (take_job.clone(), mpsc::channel());
    server.answer_with(move |connection| {
        admit(connection)?;
        match take_job() {
            Some(job) => drop(sender.send(connection.reply("200 OK", &job))),
            None => connection.reply("200 OK", r#"{"empty":true}"#)?,
        }
        Ok(())
    });
    let delivered = match deliveries.recv_timeout(PATIENCE) {
        Err(_) if take_back().is_some() => bail!(
            "cph-submit did not ask within {} s, so nothing was submitted: is the browser open, with the extension on?",
            PATIENCE.as_secs()
        ),
        Err(_) => deliveries
            .recv_timeout(PATIENCE)
            .context("cph-submit has stopped reading")?,
        Ok(delivered) => delivered,
    };
    delivered.context("cph-submit hung up: see in the browser whether it has submitted")
}

/// A page cannot send the extension's header to another origin. One whose own name leads to this
/// machine can, but then the request has that name as its host.
fn admit(connection: &mut Connection) -> Result<(), Refusal> {
    let head = connection.head()?;
    let is_local = |host: &str| {
        let name = host
            .trim_end_matches(|it: char| it.is_ascii_digit())
            .strip_suffix(':');
        ["localhost", "127.0.0.1", "[::1]"].contains(&name.unwrap_or(host))
    };
    let is_extensions = (&*head.method, &*head.path) == ("GET", "/getSubmit")
        && head.header("cph-submit") == Some("true")
        && head.header("host").is_some_and(is_local);
    let refusal = || Refusal("403 Forbidden", "it is not cph-submit's".to_owned());
    is_extensions.then_some(()).ok_or_else(refusal)
}
