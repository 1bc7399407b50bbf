//! Dicing and outlines, through the public API.

#![cfg(feature = "build")]

#[path = "../support/mod.rs"]
mod support;

mod art;
mod corpus;
mod exact;
mod meshes;
mod options;
mod outlines;
mod property;
mod sampler;
