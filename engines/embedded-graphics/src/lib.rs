//! Draws spritebake's frames and text with [embedded-graphics](https://docs.rs/embedded-graphics), straight
//! from flash. It needs no allocator, no floats and no RAM for pixels.
//!
//! ```no_run
//! // In build.rs:
//! use spritebake::{Packer, Texture};
//!
//! Packer::new("assets/sprites").texture(Texture::RawRgb565Be).shared_types(true).build();
//! ```
//!
//! ```
//! use embedded_graphics::{image::Image, pixelcolor::Rgb565, prelude::*};
//! use spritebake_embedded_graphics::FrameImage;
//! # mod sprites {
//! #     use spritebake::*;
//! #     pub const HERO: Frame<'static> = Frame::new("hero", 0, Rect::new(0, 0, 1, 1));
//! #     pub const fn raw_pages() -> &'static [RawPage<'static>] {
//! #         const { &[RawPage::new(RawFormat::Rgb565Be, 1, 1, &[0xf8, 0])] }
//! #     }
//! # }
//! # let mut display = embedded_graphics::mock_display::MockDisplay::<Rgb565>::new();
//!
//! let hero = FrameImage::new(sprites::HERO, sprites::raw_pages()).flip_x(true);
//! Image::new(&hero, Point::new(10, 20)).draw(&mut display)?;
//! # assert_eq!(display.get_pixel(Point::new(10, 20)), Some(Rgb565::RED));
//! # Ok::<(), core::convert::Infallible>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod image;
mod piece;
mod text;

pub use image::FrameImage;
pub use spritebake::{self, include_atlas};
pub use text::BakedText;
