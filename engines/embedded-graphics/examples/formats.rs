//! Draws the manual's picture: one sprite in each raw format, plain and dithered.
//!
//! `cargo run --example formats -- ../../docs/images/raw-formats.png`

use std::convert::Infallible;
use std::error::Error;

use embedded_graphics::image::Image;
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Alignment, Text};
use image::imageops::{FilterType, resize};
use image::{Rgb, RgbImage};
use spritebake::{Packer, RawPage, Texture};
use spritebake_embedded_graphics::FrameImage;

const SIDE: u32 = 48;
const COLUMNS: u32 = 4;
const CELL: Size = Size::new(2 * SIDE + 16, SIDE + 20);

struct Screen(RgbImage);

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        self.0.dimensions().into()
    }
}

impl DrawTarget for Screen {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb888>>,
    {
        for Pixel(Point { x, y }, colour) in pixels {
            self.0[(x as u32, y as u32)] = Rgb([colour.r(), colour.g(), colour.b()]);
        }
        Ok(())
    }
}

/// A shaded flask of potion, whose gradients show what each format loses.
fn flask(x: f32, y: f32) -> [u8; 4] {
    let to_bulb = (x - 24.0).hypot(y - 30.0) - 17.0;
    let to_neck = ((x - 24.0).abs() - 6.0).max((y - 11.0).abs() - 5.0);
    let to_glass = to_bulb.min(to_neck);
    let colour = if to_glass > 0.0 && ((x - 24.0).abs() > 4.0 || !(1.0..8.0).contains(&y)) {
        return [0; 4];
    } else if to_glass > 0.0 {
        [190.0, 130.0, 70.0]
    } else if to_glass > -1.3 {
        [235.0, 245.0, 255.0]
    } else if y < 22.0 + (x / 4.0).sin() {
        [60.0, 110.0, 150.0]
    } else {
        let depth = (y - 22.0) / 25.0;
        [
            255.0 - 130.0 * depth,
            190.0 - 190.0 * depth,
            20.0 + 130.0 * depth,
        ]
    };
    let shine = 230.0 * (-(x - 16.0).hypot(y - 24.0).powi(2) / 22.0).exp();
    let shade = if to_glass < -1.3 {
        1.25 - x / 64.0
    } else {
        1.0
    };
    let [red, green, blue] = colour.map(|channel: f32| (channel * shade + shine) as u8);
    [red, green, blue, 255]
}

fn draw(
    screen: &mut Screen,
    texture: Texture,
    dither: bool,
    at: Point,
) -> Result<(), Box<dyn Error>> {
    let rgba =
        (0..SIDE * SIDE).flat_map(|at| flask((at % SIDE) as f32 + 0.5, (at / SIDE) as f32 + 0.5));
    let sprite = spritebake::Image::from_rgba(spritebake::Size::new(SIDE, SIDE), rgba.collect());
    let packer = Packer::empty().sprite("flask", sprite.ok_or("the sprite's size is wrong")?);
    let packed = packer.name("art").texture(texture).dither(dither).pack()?;

    // A generated module has these as `raw_pages()`.
    let file = |name| packed.file(name).unwrap_or_default();
    let format = texture.raw_format().ok_or("the texture is not raw")?;
    let page = RawPage::new(format, SIDE, SIDE, file("art.raw"))
        .with_mask(file("art.mask"))
        .with_palette(file("art.palette"));
    let pages = [page];
    let image = FrameImage::new(packed.atlas().frames()[0], &pages);
    Ok(Image::new(&image, at).draw(screen)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args()
        .nth(1)
        .ok_or("name the PNG file to write")?;
    let mut textures = Texture::ALL.to_vec();
    textures.retain(|texture| texture.raw_format().is_some());
    let rows = (textures.len() as u32).div_ceil(COLUMNS);
    let (width, height) = (COLUMNS * CELL.width, rows * CELL.height);
    let mut screen = Screen(RgbImage::from_pixel(width, height, Rgb([30, 62, 58])));
    for (index, texture) in (0..).zip(textures) {
        let cell =
            Point::new(6, 4) + CELL.component_mul(Size::new(index % COLUMNS, index / COLUMNS));
        draw(&mut screen, texture, false, cell)?;
        draw(&mut screen, texture, true, cell + Size::new(SIDE + 2, 0))?;
        let style = MonoTextStyle::new(&FONT_6X10, Rgb888::WHITE);
        let below = cell + Size::new(SIDE, SIDE + 9);
        Text::with_alignment(texture.name(), below, style, Alignment::Center).draw(&mut screen)?;
    }
    Ok(resize(&screen.0, 2 * width, 2 * height, FilterType::Nearest).save(path)?)
}
