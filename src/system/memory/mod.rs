//! Large tables in memory of their own.

#[cfg(target_family = "wasm")]
mod boxed;
#[cfg(windows)]
mod large_pages;
#[cfg(not(target_family = "wasm"))]
mod mapped;

#[cfg(target_family = "wasm")]
pub(crate) use boxed::Pages;
#[cfg(not(target_family = "wasm"))]
pub(crate) use mapped::Pages;
