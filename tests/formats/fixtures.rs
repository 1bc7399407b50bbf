//! The atlas in `test-assets/descriptors`, and shorthands that the other modules share.

use std::path::Path;

use spritebake::format::{
    Descriptor, FileNames, Format, FormatError, FrameEntry, PageEntry, Region, Written,
};
use spritebake::{Image, Rotation, Size};

pub const FIXTURES: &[(&str, Format)] = &[
    ("array.json", Format::JsonArray),
    ("aseprite.json", Format::Aseprite),
    ("current.atlas", Format::LibGdx),
    ("format-0.plist", Format::Plist),
    ("format-1.plist", Format::Plist),
    ("format-2.plist", Format::Plist),
    ("format-3.plist", Format::Plist),
    ("hash.json", Format::Json),
    ("legacy.atlas", Format::LibGdx),
    ("monogame.txt", Format::MonoGame),
    ("multiatlas.json", Format::Multiatlas),
    ("sparrow.xml", Format::Sparrow),
];

/// The formats that `Descriptor` both writes and reads.
pub const TWO_WAY: &[Format] = &[
    Format::Json,
    Format::JsonArray,
    Format::Multiatlas,
    Format::Sparrow,
    Format::MonoGame,
    Format::LibGdx,
    Format::Plist,
    Format::Spr,
    Format::Ssa,
    Format::ByteSprite,
];

pub fn fixture_text(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("test-assets/descriptors");
    std::fs::read_to_string(folder.join(name))
        .unwrap()
        .replace("\r\n", "\n")
}

pub fn fixture(name: &str) -> Descriptor {
    read(fixture_text(name))
}

/// A fixture's text with the first `old` changed to `new`.
#[track_caller]
pub fn edited(name: &str, old: &str, new: &str) -> String {
    let text = fixture_text(name);
    assert!(text.contains(old), "{name} has no {old:?}");
    text.replacen(old, new, 1)
}

#[track_caller]
pub fn read(bytes: impl AsRef<[u8]>) -> Descriptor {
    Descriptor::read(bytes.as_ref()).unwrap()
}

#[track_caller]
pub fn read_error(bytes: impl AsRef<[u8]>) -> String {
    Descriptor::read(bytes.as_ref()).unwrap_err().to_string()
}

pub fn write(descriptor: &Descriptor, format: Format) -> Result<Written, FormatError> {
    descriptor.write(format, &FileNames::new("ui"))
}

#[track_caller]
pub fn written_text(descriptor: &Descriptor, format: Format) -> String {
    String::from_utf8(write(descriptor, format).unwrap().files.remove(0).bytes).unwrap()
}

/// Reads the files of every page into one descriptor.
#[track_caller]
pub fn read_back(written: &Written) -> Descriptor {
    let mut descriptor = read(&written.files[0].bytes);
    for file in &written.files[1..] {
        descriptor.append(read(&file.bytes));
    }
    descriptor
}

pub fn blank_page(side: u32) -> PageEntry {
    let mut page = PageEntry::default();
    let size = Size::new(side, side);
    page.size = Some(size);
    page.pixels = Image::from_rgba(size, vec![0; size.area() as usize * 4]);
    page
}

/// One page with a plain frame for each of `names`.
pub fn plain(names: &[&str]) -> Descriptor {
    let mut descriptor = Descriptor::default();
    descriptor.pages.push(blank_page(16));
    let frame = |name: &&str| FrameEntry::new(*name, Region::new(1.0, 2.0, 4.0, 3.0));
    descriptor.frames = names.iter().map(frame).collect();
    descriptor
}

/// `descriptor` with its rotated frames made upright, over other pixels.
pub fn upright(mut descriptor: Descriptor) -> Descriptor {
    for frame in &mut descriptor.frames {
        (frame.rect.width, frame.rect.height) = (frame.size().width, frame.size().height);
        frame.rotation = Rotation::None;
    }
    descriptor
}

pub fn names(descriptor: &Descriptor) -> Vec<&str> {
    descriptor.frames.iter().map(|frame| &*frame.name).collect()
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
