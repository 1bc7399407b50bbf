//! Art that reloads as the game runs, for engines that have no crate of ours.
//!
//! A [`Repacker`] packs again whenever a sprite or a rule is saved, and a
//! [`LiveAtlas`](crate::LiveAtlas) says what each constant stands for in the result.
//! `docs/engines.md` shows them in a game's loop.

#[cfg(not(target_family = "wasm"))]
mod poll;
mod repacker;
#[cfg(not(target_family = "wasm"))]
mod thread;
#[cfg(not(target_family = "wasm"))]
mod watch;

pub use repacker::Repacker;
#[cfg(not(target_family = "wasm"))]
pub use watch::watch;
