//! A recorded game, which each program plays to make screenshots that can be compared.

use std::path::PathBuf;
use std::time::Duration;

use crate::game::Input;

pub const TICK: Duration = Duration::from_millis(20);
const TICKS: u32 = 240;
const TICKS_BETWEEN_SCREENSHOTS: u32 = 15;

pub struct Replay {
    folder: PathBuf,
    ticks: u32,
}

impl Replay {
    /// There is one if `SCREENSHOTS` names a folder.
    pub fn from_environment() -> Option<Self> {
        let folder = std::env::var_os("SCREENSHOTS")?.into();
        Some(Self { folder, ticks: 0 })
    }

    /// Moves on by one tick and gives its keys, or `None` at the end.
    pub fn tick(&mut self) -> Option<Input> {
        self.ticks += 1;
        (self.ticks <= TICKS).then_some(Input {
            left: matches!(self.ticks, 185..=240),
            right: matches!(self.ticks, 16..=160),
            jump: matches!(self.ticks, 20 | 56 | 108),
            next_skin: self.ticks == 170,
        })
    }

    /// Where to save a picture of this tick, if one is wanted.
    pub fn screenshot(&self) -> Option<PathBuf> {
        let is_wanted = self.ticks.is_multiple_of(TICKS_BETWEEN_SCREENSHOTS);
        is_wanted.then(|| self.folder.join(format!("{:03}.png", self.ticks)))
    }
}
