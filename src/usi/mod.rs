//! The Universal Shogi Interface: its messages, and both ends of the conversation.

pub(crate) mod client;
pub(crate) mod engine;
pub(crate) mod protocol;
