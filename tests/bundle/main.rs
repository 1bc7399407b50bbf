//! The bundle: exact round trips, damaged files, limits, frozen files and sizes on real art.

#![cfg(feature = "build")]

mod by_hand;
mod caching;
mod corpus;
mod crafted;
mod damage;
mod forge;
mod frozen;
mod frozen_v2;
#[path = "../support/jpeg.rs"]
mod jpeg;
mod jpeg_pages;
mod make;
mod round_trip;
mod sections;
mod sheets;
#[cfg(feature = "engine")]
mod supply;
#[path = "../support/mod.rs"]
mod support;
