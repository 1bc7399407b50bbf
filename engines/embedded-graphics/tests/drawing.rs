//! Packed frames, drawn and compared with the loose sprites and with `ImageRaw`.

use std::convert::Infallible;
use std::fmt::Debug;

use embedded_graphics::image::{GetPixel, Image, ImageRaw, ImageRawBE, ImageRawLE};
use embedded_graphics::mock_display::{ColorMapping, MockDisplay};
use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Gray4, Gray8, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use fastrand::Rng;
use spritebake::{Anchor, Format, Packed, Packer, RawPage, Rule, Texture};
use spritebake_embedded_graphics::FrameImage;

trait Colour: PixelColor + From<Rgb888> + ColorMapping + Debug {}
impl<C: PixelColor + From<Rgb888> + ColorMapping + Debug> Colour for C {}

fn paint(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> spritebake::Image {
    let rgba = (0..width * height).flat_map(|at| pixel(at % width, at / width));
    spritebake::Image::from_rgba(spritebake::Size::new(width, height), rgba.collect()).unwrap()
}

/// Sprites with margins and holes, in `colours` colours.
fn sprites(colours: usize) -> Vec<spritebake::Image> {
    let mut rng = Rng::with_seed(1);
    let palette: Vec<_> = (0..colours)
        .map(|_| [rng.u8(..), rng.u8(..), rng.u8(..), 255])
        .collect();
    let mut sprite = || {
        let (width, height) = (rng.u32(4..30), rng.u32(4..17));
        let (left, bottom, holes) = (rng.u32(..3), height - rng.u32(..3), rng.u8(..40));
        paint(width, height, |x, y| {
            let is_clear = x < left || y >= bottom || rng.u8(..) < holes;
            if is_clear {
                [0; 4]
            } else {
                palette[rng.usize(..colours)]
            }
        })
    };
    (0..14).map(|_| sprite()).collect()
}

fn packer(texture: Texture, sprites: &[spritebake::Image]) -> Packer {
    let empty = Packer::empty().name("art").texture(texture).formats([]);
    let add = |packer: Packer, (name, sprite): (usize, &spritebake::Image)| {
        packer.sprite(name.to_string(), sprite.clone())
    };
    sprites.iter().enumerate().fold(empty, add)
}

fn raw_pages(packed: &Packed, texture: Texture) -> Vec<RawPage<'_>> {
    let page = |page: &spritebake::Page<'_>| {
        let file = |extension| {
            let name = page.file_name().replace("raw", extension);
            packed.file(&name).unwrap_or_default()
        };
        let (format, size) = (texture.raw_format().unwrap(), page.size());
        RawPage::new(format, size.width, size.height, file("raw"))
            .with_mask(file("mask"))
            .with_palette(file("palette"))
    };
    packed.atlas().pages().iter().map(page).collect()
}

/// `MockDisplay` panics on a pixel that is drawn twice or out of bounds.
fn drawn<C: Colour>(image: &impl ImageDrawable<Color = C>, at: Point) -> MockDisplay<C> {
    let mut display = MockDisplay::new();
    Image::new(image, at).draw(&mut display).unwrap();
    display
}

/// The loose sprite, converted by embedded-graphics itself.
fn expected<C: Colour>(
    sprite: &spritebake::Image,
    flips: (bool, bool),
    at: Point,
) -> MockDisplay<C> {
    let (width, height) = (sprite.size().width as i32, sprite.size().height as i32);
    let mut display = MockDisplay::new();
    display.set_allow_out_of_bounds_drawing(true);
    for (index, &[red, green, blue, alpha]) in (0..).zip(sprite.rgba().as_chunks().0) {
        let (x, y) = (index % width, index / width);
        let x = if flips.0 { width - 1 - x } else { x };
        let y = if flips.1 { height - 1 - y } else { y };
        if alpha >= 128 {
            display.draw_pixel(at + Point::new(x, y), Rgb888::new(red, green, blue).into());
        }
    }
    display
}

fn assert_draws_the_loose_sprites<C: Colour>(texture: Texture, colours: usize) {
    let sprites = sprites(colours);
    // The pages are too narrow for some sprites to stay upright. libGDX turns frames the other way.
    for format in [Format::Json, Format::LibGdx] {
        let packer = packer(texture, &sprites).formats([format]).max_size(20, 50);
        let packed = packer.trim(true).rotate(true).pack().unwrap();
        let (pages, frames) = (raw_pages(&packed, texture), packed.atlas().frames());
        assert!(pages.len() > 1 && frames.iter().any(|it| it.is_rotated() && it.is_trimmed()));
        for (&frame, sprite) in frames.iter().zip(&sprites) {
            for flips in [(false, false), (true, false), (false, true), (true, true)] {
                let image = FrameImage::<C>::new(frame, &pages)
                    .flip_x(flips.0)
                    .flip_y(flips.1);
                for at in [Point::new(3, 5), Point::new(-2, 55)] {
                    drawn(&image, at).assert_eq(&expected(sprite, flips, at));
                }
            }
        }
    }
}

#[test]
fn every_format_draws_what_the_loose_sprite_would() {
    assert_draws_the_loose_sprites::<Rgb888>(Texture::RawRgba8, 500);
    assert_draws_the_loose_sprites::<Rgb565>(Texture::RawRgb565Be, 500);
    assert_draws_the_loose_sprites::<Rgb565>(Texture::RawRgb565Le, 500);
    assert_draws_the_loose_sprites::<Gray8>(Texture::RawGray8, 500);
    assert_draws_the_loose_sprites::<Gray4>(Texture::RawGray4, 500);
    assert_draws_the_loose_sprites::<Gray2>(Texture::RawGray2, 500);
    assert_draws_the_loose_sprites::<BinaryColor>(Texture::RawMono, 500);
    assert_draws_the_loose_sprites::<Rgb888>(Texture::RawIndexed8, 255);
    assert_draws_the_loose_sprites::<Rgb565>(Texture::RawIndexed4, 15);
    assert_draws_the_loose_sprites::<Rgb888>(Texture::RawIndexed2, 3);
    assert_draws_the_loose_sprites::<Rgb888>(Texture::RawIndexed1, 1);
}

#[test]
fn image_raw_reads_the_same_bytes_alike() {
    macro_rules! compare {
        ($($texture:ident as $raw:ty),*) => {$({
            let mut rng = Rng::with_seed(2);
            let sprites = [(7, 5), (3, 9), (11, 2)]
                .map(|(w, h)| paint(w, h, |_, _| [rng.u8(..), rng.u8(..), rng.u8(..), 255]));
            let packed = packer(Texture::$texture, &sprites).pack().unwrap();
            let pages = raw_pages(&packed, Texture::$texture);
            let raw = <$raw>::new(pages[0].bytes(), pages[0].width());
            assert_eq!(raw.size(), Size::new(pages[0].width(), pages[0].height()));
            for &frame in packed.atlas().frames() {
                let rect = frame.rect();
                let corner = Point::new(rect.x as i32, rect.y as i32);
                let area = Rectangle::new(corner, Size::new(rect.width, rect.height));
                drawn(&FrameImage::new(frame, &pages), Point::zero())
                    .assert_eq(&drawn(&raw.sub_image(&area), Point::zero()));
            }
        })*};
    }
    compare!(
        RawRgb565Be as ImageRawBE<Rgb565>,
        RawRgb565Le as ImageRawLE<Rgb565>,
        RawGray8 as ImageRaw<Gray8>,
        RawGray4 as ImageRaw<Gray4>,
        RawGray2 as ImageRaw<Gray2>,
        RawMono as ImageRaw<BinaryColor>
    );
}

#[test]
fn sub_images_and_single_pixels_agree_with_the_whole() {
    let (sprites, mut rng) = (sprites(100), Rng::with_seed(3));
    let packer = packer(Texture::RawRgba4444, &sprites)
        .trim(true)
        .rotate(true);
    let packed = packer.pack().unwrap();
    let pages = raw_pages(&packed, Texture::RawRgba4444);
    for &frame in packed.atlas().frames() {
        let image = FrameImage::<Rgb565>::new(frame, &pages).flip_x(rng.bool());
        let whole = drawn(&image, Point::zero());
        assert!(!whole.affected_area().is_zero_sized());
        let corner = Point::new(rng.i32(0..4), rng.i32(0..4));
        let area = Rectangle::new(corner, Size::new(rng.u32(..30), rng.u32(..30)));
        let part = drawn(&image.sub_image(&area), corner);
        for point in Rectangle::new(Point::zero(), Size::new(30, 30)).points() {
            let colour = whole.get_pixel(point);
            assert_eq!(image.pixel(point), colour);
            assert_eq!(
                part.get_pixel(point),
                colour.filter(|_| area.contains(point))
            );
        }
    }
}

/// Records the rectangles that it is sent, as x, y, width and height.
#[derive(Default)]
struct Panel(Vec<[i32; 4]>);

impl OriginDimensions for Panel {
    fn size(&self) -> Size {
        Size::new(64, 64)
    }
}

impl DrawTarget for Panel {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, _: I) -> Result<(), Infallible> {
        panic!("single pixels were sent");
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colours: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Rgb565>,
    {
        let (Point { x, y }, Size { width, height }) = (area.top_left, area.size);
        assert_eq!(colours.into_iter().count() as u32, width * height);
        self.0.push([x, y, width as i32, height as i32]);
        Ok(())
    }
}

#[test]
fn runs_and_whole_rows_are_sent_as_rectangles() {
    let rows = [b"######", b"######", b"##..#.", b"......", b"######"];
    let sprite = paint(6, 5, |x, y| {
        let is_set = rows[y as usize][x as usize] == b'#';
        [200, 0, 0, if is_set { 128 } else { 127 }]
    });
    for texture in [
        Texture::RawRgb565Be,
        Texture::RawIndexed1,
        Texture::RawRgba8,
    ] {
        let packed = packer(texture, std::slice::from_ref(&sprite))
            .pack()
            .unwrap();
        let (pages, mut panel) = (raw_pages(&packed, texture), Panel::default());
        let image = FrameImage::new(packed.atlas().frames()[0], &pages);
        image.draw(&mut panel).unwrap();
        assert_eq!(
            panel.0,
            [[0, 0, 6, 2], [0, 2, 2, 1], [4, 2, 1, 1], [0, 4, 6, 1]]
        );
    }
}

#[test]
fn a_diced_frame_is_put_together_from_several_pages() {
    use spritebake::{Frame, FramePiece, FrameShape, RawFormat, Rect, Rotation};

    let pages = [
        RawPage::new(RawFormat::Gray4, 2, 2, &[0x12, 0x34]),
        RawPage::new(RawFormat::Gray4, 1, 2, &[0x50, 0x60]),
    ];
    let piece = |x, y, page: u32, rotation| {
        let size = spritebake::Size::new(pages[page as usize].width(), 2);
        let rect = Rect::at(Default::default(), size);
        FramePiece::new(spritebake::Point::new(x, y), page, size, rect, rotation)
    };
    let shape = FrameShape {
        pieces: &[
            piece(0, 0, 0, Rotation::None),
            piece(2, 1, 1, Rotation::Clockwise),
        ],
        ..FrameShape::default()
    };
    let frame = Frame::new("diced", 0, Rect::default())
        .with_source(
            Rotation::None,
            spritebake::Size::new(4, 2),
            Default::default(),
        )
        .with_shape(&shape);
    let image = |frame| FrameImage::<Gray4>::new(frame, &pages);
    drawn(&image(frame), Point::zero()).assert_pattern(&["12  ", "3456"]);
    drawn(&image(frame).flip_x(true), Point::zero()).assert_pattern(&["  21", "6543"]);
    let part = frame.sub(Rect::new(1, 1, 2, 1));
    drawn(&image(part), Point::zero()).assert_pattern(&["45"]);
    assert_eq!(image(frame).pixel(Point::new(3, 1)), Some(Gray4::new(6)));
}

#[test]
fn the_pivot_follows_the_flip() {
    let feet = Rule::new("0").pivot(Anchor::Pixels { x: 2.0, y: 8.0 });
    let packer = packer(Texture::RawMono, &[paint(10, 8, |_, _| [255; 4])]);
    let packed = packer.rule(feet).pack().unwrap();
    let image = FrameImage::<BinaryColor>::new(packed.atlas().frames()[0], &[]);
    assert_eq!(image.pivot(), Point::new(2, 8));
    assert_eq!(image.flip_x(true).flip_y(true).pivot(), Point::new(8, 0));
}

#[test]
fn a_frame_draws_nothing_from_pages_of_another_size() {
    let [small, large] = [4, 9].map(|side| {
        let sprite = paint(side, side, |_, _| [255; 4]);
        packer(Texture::RawMono, &[sprite]).pack().unwrap()
    });
    for pages in [raw_pages(&large, Texture::RawMono), Vec::new()] {
        let image = FrameImage::<BinaryColor>::new(small.atlas().frames()[0], &pages);
        drawn(&image, Point::zero()).assert_eq(&MockDisplay::new());
    }
}

#[test]
fn a_frame_past_the_coordinates_of_any_screen_draws_nothing() {
    let sprite = paint(4, 4, |_, _| [255; 4]);
    let packed = packer(Texture::RawMono, &[sprite]).pack().unwrap();
    let (frame, pages) = (
        packed.atlas().frames()[0],
        raw_pages(&packed, Texture::RawMono),
    );
    let far = spritebake::Point::new(u32::MAX, 0);
    let frame = frame.with_source(spritebake::Rotation::None, frame.size(), far);
    let image = FrameImage::<BinaryColor>::new(frame, &pages).flip_x(true);
    drawn(&image, Point::zero()).assert_eq(&MockDisplay::new());
}
