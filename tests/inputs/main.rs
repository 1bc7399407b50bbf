//! Art files of every format, from their bytes to the pixels on a page.

#![cfg(feature = "build")]

mod animated;
#[cfg(feature = "aseprite")]
mod aseprite;
mod bad_files;
mod limits;
mod make;
mod nine_patch;
mod packed;
mod palettes;
mod png;
mod profiles;
mod references;
mod retiming;
mod stills;
#[cfg(feature = "svg")]
mod svg;
