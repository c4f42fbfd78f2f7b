//! The search as a library caller sees it.
