//! Receives problems from the Competitive Companion browser extension.

mod import;
mod payload;
mod server;

pub use payload::Payload;
pub use server::Server;
