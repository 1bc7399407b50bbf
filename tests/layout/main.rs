//! The rectangle packer, through its public API.

#![cfg(feature = "build")]

mod canvas;
mod constraints;
mod corpus;
mod density;
mod errors;
mod oracle;
mod pages;
mod sets;
mod strategies;
