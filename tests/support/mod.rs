//! Small sprites and scratch folders, for the test programs that drive the packer.

// Each test program uses its own part.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use spritebake::{Frame, Image, Packed, Packer, Rect, Rotation, Size};

pub type Rgba = [u8; 4];

pub const RED: Rgba = [255, 0, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];
pub const CLEAR: Rgba = [0; 4];

pub fn drawn(width: u32, height: u32, mut paint: impl FnMut(u32, u32) -> Rgba) -> Image {
    let rgba = (0..width * height)
        .flat_map(|at| paint(at % width, at / width))
        .collect();
    Image::from_rgba(Size::new(width, height), rgba).unwrap()
}

pub fn solid(width: u32, height: u32, colour: Rgba) -> Image {
    drawn(width, height, |_, _| colour)
}

/// Opaque, with no two pixels alike, and unlike that of any other `seed`.
pub fn unique(width: u32, height: u32, seed: u8) -> Image {
    drawn(width, height, |x, y| [x as u8, y as u8, seed, 255])
}

/// A red `block` on a transparent canvas.
pub fn block(width: u32, height: u32, block: Rect) -> Image {
    let inside =
        |x, y| (block.x..block.right()).contains(&x) && (block.y..block.bottom()).contains(&y);
    drawn(width, height, |x, y| if inside(x, y) { RED } else { CLEAR })
}

/// Noise with a random margin, holes and hidden colour; sometimes wholly transparent.
pub fn random_sprite(rng: &mut fastrand::Rng) -> Image {
    let (width, height) = (rng.u32(1..20), rng.u32(1..20));
    let (left, top) = (rng.u32(0..=width / 2), rng.u32(0..=height / 2));
    let (right, bottom) = (rng.u32(left..=width), rng.u32(top + 1..=height));
    drawn(width, height, |x, y| {
        let inside = (left..right).contains(&x) && (top..bottom).contains(&y);
        let alpha = if inside {
            [0, 1, 128, 255, 255][rng.usize(..5)]
        } else {
            0
        };
        [rng.u8(..), rng.u8(..4), 9, alpha]
    })
}

pub fn pixel(image: &Image, x: u32, y: u32) -> Rgba {
    assert!(x < image.size().width, "column {x} is outside {image:?}");
    image.rgba().as_chunks().0[(y * image.size().width + x) as usize]
}

pub fn without_hidden_colour(image: &Image) -> Image {
    let Size { width, height } = image.size();
    drawn(width, height, |x, y| {
        Some(pixel(image, x, y))
            .filter(|rgba| rgba[3] > 0)
            .unwrap_or(CLEAR)
    })
}

/// The sprite that `frame` shows, with turn and trim undone by code that the library does not share.
pub fn restore(pages: &[Image], frame: &Frame<'_>) -> Image {
    let source = frame.source_size();
    let pixel_of = |piece: Frame<'_>, x: u32, y: u32| {
        let (rect, size, offset) = (piece.rect(), piece.size(), piece.offset());
        let (u, v) = (x.wrapping_sub(offset.x), y.wrapping_sub(offset.y));
        let (across, down) = match piece.rotation() {
            _ if u >= size.width || v >= size.height => return None,
            Rotation::None => (u, v),
            Rotation::Clockwise => (size.height - 1 - v, u),
            Rotation::CounterClockwise => (v, size.width - 1 - u),
        };
        Some(pixel(&pages[piece.page()], rect.x + across, rect.y + down))
    };
    let pieces = Vec::from_iter(frame.stored_pieces());
    drawn(source.width, source.height, |x, y| {
        pieces
            .iter()
            .find_map(|&piece| pixel_of(piece, x, y))
            .unwrap_or(CLEAR)
    })
}

#[track_caller]
pub fn assert_shows(pages: &[Image], frame: &Frame<'_>, sprite: &Image) {
    let shown = without_hidden_colour(&restore(pages, frame));
    assert!(
        shown == without_hidden_colour(sprite),
        "{frame:?} does not show its sprite"
    );
}

pub fn packer_of<'a>(sprites: impl IntoIterator<Item = (&'a str, Image)>) -> Packer {
    sprites
        .into_iter()
        .fold(Packer::empty(), |packer, (name, image)| {
            packer.sprite(name, image)
        })
}

#[track_caller]
pub fn frame<'a>(packed: &'a Packed, name: &str) -> Frame<'a> {
    packed
        .atlas()
        .get(name)
        .unwrap_or_else(|| panic!("no {name} among {:?}", names(packed)))
}

pub fn names(packed: &Packed) -> Vec<&str> {
    packed.atlas().frames().iter().map(Frame::name).collect()
}

#[track_caller]
pub fn assert_mentions(message: impl ToString, parts: &[&str]) {
    let message = message.to_string().replace('\\', "/");
    for part in parts {
        assert!(
            message.contains(&part.replace('\\', "/")),
            "{part:?} is not in: {message}"
        );
    }
}

#[track_caller]
pub fn assert_fails(packer: Packer, parts: &[&str]) {
    assert_mentions(packer.pack().unwrap_err(), parts);
}

pub fn png(image: &Image) -> Vec<u8> {
    let Size { width, height } = image.size();
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::write_buffer_with_format(
        &mut bytes,
        image.rgba(),
        width,
        height,
        image::ColorType::Rgba8,
        image::ImageFormat::Png,
    )
    .unwrap();
    bytes.into_inner()
}

pub fn decode_png(bytes: &[u8]) -> Image {
    let decoded = image::load_from_memory(bytes).unwrap().into_rgba8();
    Image::from_rgba(
        Size::new(decoded.width(), decoded.height()),
        decoded.into_raw(),
    )
    .unwrap()
}

pub fn repository() -> &'static Path {
    env!("CARGO_MANIFEST_DIR").as_ref()
}

pub fn shared(path: &str) -> PathBuf {
    repository()
        .join("../shared")
        .join(path)
        .canonicalize()
        .expect("the shared data beside the repository")
}

/// The files directly in `folder`, by name.
pub fn contents(folder: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    files
        .map(|path| {
            (
                path.file_name().unwrap().to_string_lossy().into_owned(),
                fs::read(path).unwrap(),
            )
        })
        .collect()
}

pub fn file_names(folder: impl AsRef<Path>) -> Vec<String> {
    contents(folder).into_keys().collect()
}

/// A folder that is removed when the test ends.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("sprite bake ")
                .tempdir()
                .unwrap(),
        )
    }

    /// With a distinct 4x4 sprite at each of `paths`.
    pub fn with(paths: &[&str]) -> Self {
        let scratch = Self::new();
        for (seed, path) in (0..).zip(paths) {
            scratch.draw(path, &unique(4, 4, seed));
        }
        scratch
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn draw(&self, relative: impl AsRef<Path>, image: &Image) {
        self.write(relative, png(image));
    }

    pub fn read(&self, relative: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(relative)).unwrap()
    }

    /// A packer for the subfolder `art`.
    pub fn packer(&self) -> Packer {
        Packer::new(self.path("art"))
    }
}

/// The names of the frames of an animation.
pub fn steps_of<'a>(packed: &'a Packed, animation: &str) -> Vec<&'a str> {
    let found = packed.atlas().animation(animation);
    let found = found.unwrap_or_else(|| panic!("no animation {animation}"));
    found.frames().iter().map(|frame| frame.name()).collect()
}

/// What `image` shows in `rect`.
pub fn part_of(image: &Image, rect: Rect) -> Image {
    drawn(rect.width, rect.height, |x, y| {
        pixel(image, rect.x + x, rect.y + y)
    })
}
