//! Real consumer crates, built by Cargo.

#![cfg(feature = "build")]

#[path = "../support/mod.rs"]
mod support;

mod consumer;
mod corpus;
mod manners;
mod module;
mod raw_pages;
mod readme;
