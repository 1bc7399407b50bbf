//! The least firmware that draws, for measuring flash. It has no board support, so it links but
//! does not run.

#![no_std]
#![no_main]

use core::convert::Infallible;
use core::hint::black_box;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

mod sprites {
    include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
}

/// Stands in for a panel's driver. `black_box` is its bus.
struct Panel;

impl OriginDimensions for Panel {
    fn size(&self) -> Size {
        Size::new(320, 240)
    }
}

impl DrawTarget for Panel {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb565>>,
    {
        pixels.into_iter().for_each(|pixel| _ = black_box(pixel));
        Ok(())
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colours: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Rgb565>,
    {
        black_box(area);
        colours.into_iter().for_each(|colour| _ = black_box(colour));
        Ok(())
    }
}

#[cfg(any(feature = "sprite", feature = "animation"))]
fn draw(frame: sprites::Frame<'static>) {
    let image = spritebake_embedded_graphics::FrameImage::new(frame, sprites::raw_pages());
    let (position, faces_left) = black_box((Point::zero(), false));
    let Ok(()) =
        embedded_graphics::image::Image::new(&image.flip_x(faces_left), position).draw(&mut Panel);
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    loop {
        let Ok(()) = Panel.fill_contiguous(&black_box(Rectangle::zero()), [Rgb565::BLACK]);
        #[cfg(feature = "sprite")]
        draw(sprites::hero::IDLE);
        #[cfg(feature = "animation")]
        draw(sprites::hero::WALK_ANIM.frame_at(black_box(core::time::Duration::ZERO)));
    }
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
