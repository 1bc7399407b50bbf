//! Art that reloads as the game runs, for engines that have no crate of ours.
//!
//! A [`Repacker`] has the game's build script pack again whenever a sprite or a rule is saved, and a
//! [`LiveAtlas`](crate::LiveAtlas) says what each constant stands for in the result.
//! `docs/engines.md` shows them in a game's loop.

#[cfg_attr(target_family = "wasm", allow(dead_code))]
mod reloaded;
mod repacker;
#[cfg(not(target_family = "wasm"))]
mod script;
#[cfg(not(target_family = "wasm"))]
mod snapshot;
#[cfg(not(target_family = "wasm"))]
mod thread;
#[cfg(not(target_family = "wasm"))]
mod watch;

pub use reloaded::Reloaded;
pub use repacker::Repacker;
#[cfg(not(target_family = "wasm"))]
pub use watch::watch;
