//! Descriptors as bytes: each reader and writer against fixtures, real files and real engines.

#![cfg(feature = "formats")]

mod aseprite;
mod binary;
#[cfg(feature = "build")]
mod engines;
mod fixtures;
mod limits;
mod malformed;
mod messy;
mod monogame;
mod reading;
mod round_trip;
mod samples;
mod writing;
