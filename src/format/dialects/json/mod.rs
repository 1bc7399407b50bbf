//! TexturePacker's JSON (the hash, the array and the multiatlas), and what other tools add to it.

mod aseprite;
mod fonts;
mod hit_mask;
mod marks;
mod read;
mod spritemap;
mod values;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::write::{write_multiatlas, write_pages};
