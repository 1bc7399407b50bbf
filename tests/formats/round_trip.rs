//! Random atlases come back from every format with all that it claims to hold.

use std::time::Duration;

use fastrand::Rng;
use spritebake::format::{
    AnimationEntry, BoxEntry, Descriptor, Extent, Format, FrameEntry, PageEntry, Position, Region,
    Trim,
};
use spritebake::{AlphaMode, Direction, Image, Insets, NineSlice, Repeat, Rotation, Size};

use crate::fixtures::{TWO_WAY, read_back, write};
use crate::monogame::assert_origins_agree;

const NAME_PARTS: &[&str] = &[
    "hero", "ui/", "&", "&amp;", "\"", "'", " ", "<b>", "]]>", "é", "勇者", "🙂", ";", ":", ",",
    "#", "# ", "{", "}", "\t", "\n", "\r", "\u{1}", "//", "/*", ".png", "0", "_7", "../", "size",
    "%20",
];

const SIDE: u32 = 24;

fn pixels(random: &mut Rng, range: std::ops::RangeInclusive<i32>) -> f64 {
    random.i32(range).into()
}

/// A name that `format` can spell, ending in `serial` so that it is the only one.
fn name(random: &mut Rng, format: Format, serial: usize) -> String {
    loop {
        let parts = (0..random.usize(..4)).map(|_| *random.choice(NAME_PARTS).unwrap());
        let name = parts.collect::<String>() + &format!("n{serial}x");
        if format.check_name(&name).is_ok() {
            return name;
        }
    }
}

fn page(random: &mut Rng, format: Format) -> PageEntry {
    let mut page = PageEntry::default();
    let size = Size::new(SIDE, SIDE + random.u32(..4));
    page.size = Some(size);
    if format == Format::ByteSprite {
        page.pixels = Image::from_rgba(size, (0..size.area() * 4).map(|_| random.u8(..)).collect());
    }
    page
}

fn frame(random: &mut Rng, format: Format, name: String, page: usize) -> FrameEntry {
    let holds = format.capabilities();
    let [x, y, width, height] = [0..=12, 0..=12, 1..=12, 1..=12].map(|range| pixels(random, range));
    let mut frame = FrameEntry::new(name, Region::new(x, y, width, height));
    frame.page = page;
    frame.rotation = match random.bool() {
        true if holds.clockwise => Rotation::Clockwise,
        true if holds.counter_clockwise => Rotation::CounterClockwise,
        _ => Rotation::None,
    };
    if holds.trim && random.bool() {
        let [left, top, right, bottom] = [(); 4].map(|()| pixels(random, 0..=30));
        let size = frame.size();
        frame.trim = Some(Trim {
            offset: Position::new(left, top),
            source_size: Extent::new(left + size.width + right, top + size.height + bottom),
        });
    }
    if holds.nine_slices && random.u8(..4) == 0 {
        let Extent { width, height } = frame.source_size();
        let (left, top) = (random.u32(..=width as u32), random.u32(..=height as u32));
        let slice = NineSlice::new(Insets::new(
            left,
            top,
            (width as u32 - left) / 2,
            height as u32 - top,
        ));
        frame.nine_slice = Some(if random.bool() {
            slice
        } else {
            slice.with_padding(Insets::new(1, 0, 3, 2))
        });
    }
    if holds.boxes && random.u8(..4) == 0 {
        let rect = Region::new(pixels(random, -9..=9), -2.0, pixels(random, 0..=9), 5.0);
        frame
            .boxes
            .push(BoxEntry::new(self::name(random, format, 0), rect));
    }
    frame
}

fn animation(random: &mut Rng, format: Format, name: String, frames: Vec<usize>) -> AnimationEntry {
    let mut animation = AnimationEntry::new(name, frames);
    if format == Format::Ssa {
        animation
            .durations
            .fill(Duration::from_millis(random.u64(1..2000)));
    } else if format != Format::LibGdx && random.bool() {
        animation
            .durations
            .fill_with(|| Duration::from_nanos(random.u64(..3_000_000_000)));
        let directions = [
            Direction::Forward,
            Direction::Reverse,
            Direction::PingPong,
            Direction::PingPongReverse,
        ];
        animation.direction = random.choice(directions).unwrap();
        animation.repeat = random.choice([Repeat::Forever, Repeat::Times(3)]).unwrap();
    }
    animation
}

/// An atlas that uses everything `format` can hold, and nothing else.
fn atlas(random: &mut Rng, format: Format) -> Descriptor {
    let holds = format.capabilities();
    let mut descriptor = Descriptor::default();
    descriptor.pages = (0..random.usize(1..=3))
        .map(|_| page(random, format))
        .collect();
    let page_count = descriptor.pages.len();
    for serial in 0..random.usize(..8) {
        let (name, mut page) = (name(random, format, serial), random.usize(..page_count));
        if !holds.animations || random.bool() {
            descriptor.frames.push(frame(random, format, name, page));
            continue;
        }
        let first = descriptor.frames.len();
        for step in 0..random.usize(1..4) {
            descriptor
                .frames
                .push(frame(random, format, format!("{name}_{}", step * 5), page));
            if format != Format::Ssa {
                page = random.usize(..page_count);
            }
        }
        let frames = (first..descriptor.frames.len()).collect();
        descriptor
            .animations
            .push(animation(random, format, name, frames));
    }
    if holds.pivots && random.bool() {
        for frame in &mut descriptor.frames {
            let [x, y] = [(); 2].map(|()| pixels(random, -50_000..=500_000) / 10_000.0);
            frame.pivot = random.bool().then_some(Position::new(x, y));
        }
    }
    if holds.premultiplied && random.bool() {
        descriptor.alpha_mode = match format {
            Format::Json | Format::Multiatlas if random.bool() => AlphaMode::PremultipliedLinear,
            _ => AlphaMode::Premultiplied,
        };
    }
    // As the packer hands it over: through the runtime's model.
    let mut exact = Descriptor::from_atlas(descriptor.to_atlas().unwrap().atlas());
    exact.pages = descriptor.pages;
    exact
}

#[test]
fn random_atlases_round_trip_through_every_format() {
    for &format in TWO_WAY {
        for seed in 0..100 {
            let original = atlas(&mut Rng::with_seed(seed), format);
            let context = format!("{format}, seed {seed}");
            let written = write(&original, format).expect(&context);
            if format != Format::ByteSprite {
                // The frames of an animation lie on any pages.
                let mut warnings = written.warnings.iter();
                let other = warnings.find(|each| !each.starts_with("PixiJS shows blanks"));
                assert_eq!(other, None, "{context}");
            }

            let mut returned = read_back(&written);
            assert_eq!(returned.format, Some(format), "{context}");
            // The frames lie at random.
            returned
                .warnings
                .retain(|each| !each.contains("regions overlap"));
            assert_eq!(returned.warnings, [""; 0], "{context}");
            returned.pages.iter_mut().for_each(|page| page.image = None);
            assert_eq!(returned.pages, original.pages, "{context}");
            let (ours, theirs) = (original.to_atlas().unwrap(), returned.to_atlas().unwrap());
            assert_eq!(theirs.atlas(), ours.atlas(), "{context}");

            for file in &written.files {
                match format {
                    Format::MonoGame => {
                        assert_origins_agree(str::from_utf8(&file.bytes).unwrap(), &original)
                    }
                    Format::Json | Format::JsonArray | Format::Multiatlas => {
                        serde_json::from_slice::<serde_json::Value>(&file.bytes).expect(&context);
                    }
                    _ => {}
                }
            }
        }
    }
}
