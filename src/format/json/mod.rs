//! TexturePacker's JSON: the hash, the array and the multiatlas.

mod read;
mod write;

pub(super) use self::read::{direction, duration, read, region, repeat};
pub(super) use self::write::{write_multiatlas, write_page};

use crate::runtime::Direction;

/// Aseprite's words, which our own `playback` uses too.
const fn direction_name(direction: Direction) -> &'static str {
    match direction {
        Direction::Forward => "forward",
        Direction::Reverse => "reverse",
        Direction::PingPong => "pingpong",
        Direction::PingPongReverse => "pingpong_reverse",
    }
}
