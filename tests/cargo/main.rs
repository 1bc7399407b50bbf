//! Real consumer crates, built by Cargo.

#![cfg(feature = "build")]

#[path = "../support/mod.rs"]
mod support;

#[path = "../bundle/by_hand.rs"]
mod by_hand;
mod consumer;
mod corpus;
mod embedded_art;
#[cfg(feature = "live")]
mod facings;
#[path = "../bundle/forge.rs"]
#[expect(dead_code, reason = "only the bundle's own tests take a file apart")]
mod forge;
#[path = "../support/jpeg.rs"]
mod jpeg;
mod levels;
mod live;
mod manners;
mod module;
mod page_sets;
mod raw_pages;
mod readme;
mod recipes;
mod released;
