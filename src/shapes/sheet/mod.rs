//! Guesses whether an image is a sheet, and where its sprites are.
//!
//! A **line** is a column or a row of pixels, a **lane** is a column or a row of cells, and the
//! **pitch** is the distance from one lane to the next. **Ink** is what is not background.
//!
//! [`likely_grids`] and [`separate_objects`] are thorough, and run when the user asks.
//! [`sure_grid`] is cheap enough for every build. Loops over pixels are plain index loops, since a
//! build script runs unoptimised, where a call costs more than the work in it.

mod clues;
mod division;
mod grid_guess;
mod ink;
mod likely;
mod name_hints;
mod objects;
mod profile;
mod sure;

pub(crate) use grid_guess::GridGuess;
pub(crate) use likely::{Odds, likely_grids};
pub(crate) use objects::separate_objects;
pub(crate) use sure::sure_grid;
