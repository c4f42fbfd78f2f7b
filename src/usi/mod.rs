//! The Universal Shogi Interface: its messages, and both ends of the conversation.

pub(crate) mod client;
pub(crate) mod protocol;
pub(crate) mod session;
