//! Real files from other tools, against the loose sprites that they were made from.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use image::{RgbaImage, imageops};
use spritebake::format::{Descriptor, Format, image_candidates};
use spritebake::{Frame, Image, Rotation, Size, Vec2};

use crate::fixtures::{TWO_WAY, read, read_back, write, written_text};
use crate::monogame::{assert_origins_agree, directxtk_origins};

fn atlases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/atlases")
}

fn all_descriptors() -> Vec<PathBuf> {
    let below = |folder: PathBuf| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let folders = below(atlases())
        .filter(|path| path.is_dir())
        .flat_map(below);
    let mut files: Vec<_> = folders.flat_map(below).collect();
    files.retain(|path| {
        let extension = path.extension().unwrap_or_default();
        extension != "png" && extension != "DDS" && path.is_file() && !path.ends_with("LICENSE.txt")
    });
    files.sort();
    assert!(files.len() >= 40, "found only {}", files.len());
    files
}

struct Sample {
    descriptor: Descriptor,
    images: Vec<PathBuf>,
}

impl Sample {
    fn open(path: impl AsRef<Path>) -> Self {
        let path = atlases().join(path);
        let read = |path: &Path| {
            Descriptor::read(&fs::read(path).unwrap())
                .unwrap_or_else(|error| panic!("{path:?}: {error}"))
        };
        let mut descriptor = read(&path);
        for related in descriptor.related.clone() {
            descriptor.append(read(&path.with_file_name(related)));
        }
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let mut images = Vec::new();
        for page in &mut descriptor.pages {
            let candidates = image_candidates(page.image.as_deref(), stem).into_iter();
            let image = candidates
                .map(|name| path.with_file_name(name))
                .find(|image| image.is_file());
            let image = image.unwrap_or_else(|| panic!("{path:?} has no image"));
            let (width, height) = image::image_dimensions(&image).unwrap();
            page.size = Some(Size::new(width, height));
            images.push(image);
        }
        Self { descriptor, images }
    }

    /// Each sprite at its source size, by name.
    fn unpack(&self) -> BTreeMap<String, RgbaImage> {
        let pages: Vec<_> = self.images.iter().map(|path| load(path)).collect();
        let owned = self.descriptor.to_atlas().unwrap();
        let sprite = |frame: &Frame<'_>| {
            (
                frame.name().to_owned(),
                restore(&pages[frame.page()], frame),
            )
        };
        owned.atlas().frames().iter().map(sprite).collect()
    }
}

fn load(path: &Path) -> RgbaImage {
    image::open(path)
        .unwrap_or_else(|error| panic!("{path:?}: {error}"))
        .into_rgba8()
}

fn restore(page: &RgbaImage, frame: &Frame<'_>) -> RgbaImage {
    let (rect, source, offset) = (frame.rect(), frame.source_size(), frame.offset());
    let stored = imageops::crop_imm(page, rect.x, rect.y, rect.width, rect.height).to_image();
    let upright = match frame.rotation() {
        Rotation::None => stored,
        Rotation::Clockwise => imageops::rotate270(&stored),
        Rotation::CounterClockwise => imageops::rotate90(&stored),
    };
    let mut sprite = RgbaImage::new(source.width, source.height);
    imageops::replace(&mut sprite, &upright, offset.x.into(), offset.y.into());
    sprite
}

fn looks_the_same(a: &RgbaImage, b: &RgbaImage) -> bool {
    let mut pairs = a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0);
    a.dimensions() == b.dimensions() && pairs.all(|(a, b)| (a[3] == 0 && b[3] == 0) || a == b)
}

/// The loose file for `name`, without its markers if it is a nine-patch.
fn source(folder: &Path, name: &str) -> RgbaImage {
    let plain = [format!("{name}.png"), name.to_owned()].map(|file| folder.join(file));
    if let Some(path) = plain.iter().find(|path| path.is_file()) {
        return load(path);
    }
    let marked = load(&folder.join(format!("{name}.9.png")));
    imageops::crop_imm(&marked, 1, 1, marked.width() - 2, marked.height() - 2).to_image()
}

#[test]
#[ignore = "needs ../shared"]
fn every_sample_loads_and_converts_without_moving_a_frame() {
    let layout = |descriptor: &Descriptor| {
        let owned = descriptor.to_atlas().unwrap();
        let frames = owned.atlas().frames().iter();
        let mut layout: Vec<_> = frames
            .map(|frame| {
                format!(
                    "{:?}",
                    (
                        frame.page(),
                        frame.rect(),
                        frame.rotation(),
                        frame.offset(),
                        frame.source_size()
                    )
                )
            })
            .collect();
        layout.sort();
        layout
    };
    for path in all_descriptors() {
        let descriptor = Sample::open(&path).descriptor;
        assert!(!descriptor.frames.is_empty(), "{path:?}");
        // Only this sheet pads its frames beyond their sprites.
        let is_odd = path.ends_with("atlas@1.00x.json");
        assert_eq!(
            descriptor.warnings.len(),
            usize::from(is_odd),
            "{path:?}: {:?}",
            descriptor.warnings
        );
        let original = layout(&descriptor);
        let mut conversions = 0;
        for &format in TWO_WAY
            .iter()
            .filter(|&&format| format != Format::ByteSprite)
        {
            match write(&descriptor, format).map_err(|error| error.to_string()) {
                Ok(written) => assert_eq!(
                    layout(&read_back(&written)),
                    original,
                    "{path:?} as {format}"
                ),
                Err(error) => {
                    assert!(
                        error.contains("repack") || error.contains("spell"),
                        "{error}"
                    );
                    continue;
                }
            }
            conversions += 1;
        }
        assert!(conversions > 0, "every format refused {path:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn samples_unpack_to_their_sources() {
    for (file, count) in [
        ("sparrow/feathers-minimal-tp/minimal_mobile.xml", 69),
        ("json-hash/twemoji/emoji.json", 24),
        ("json-array/stagexl-atlas/atlas.json", 17),
        ("libgdx-legacy/kenney-pixel-skin/skin.atlas", 30),
        ("libgdx-legacy/commodore64-skin/uiskin.atlas", 33),
        ("plist/interface-f2/Interface.plist", 8),
        ("spr/willmotil-ssa/NewAnimSpriteSheet.ssa", 4),
    ] {
        let sprites = Sample::open(file).unpack();
        assert_eq!(sprites.len(), count, "{file}");
        let sources = atlases().join(file).with_file_name("sources");
        for (name, sprite) in sprites {
            assert!(
                looks_the_same(&sprite, &source(&sources, &name)),
                "{file}: {name}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn two_exports_of_the_same_sprites_unpack_alike() {
    let untrimmed = "libgdx-current/flame-untrimmed-multipage/MultiplePageAtlasMap.atlas";
    for (first, second, count) in [
        (
            "sparrow/korge/atlas-test.xml",
            "json-hash/korge/atlas-test.json",
            7,
        ),
        (
            "plist/texturepacker-f3/Sprite.plist",
            "plist/texturepacker-f3/Sprite.json",
            4,
        ),
        (
            "libgdx-legacy/flame-multipage/MultipleTrimmedPageAtlasMap.atlas",
            untrimmed,
            12,
        ),
        (
            "libgdx-current/flame-trimmed/SingleTrimmedPageAtlasMap.atlas",
            untrimmed,
            12,
        ),
    ] {
        let [ours, theirs] = [first, second].map(|file| {
            let mut sample = Sample::open(file);
            for frame in &mut sample.descriptor.frames {
                frame.name = frame.name.replace(".png", "");
            }
            sample.unpack()
        });
        assert_eq!((ours.len(), theirs.len()), (count, count), "{first}");
        for (name, sprite) in ours {
            assert!(looks_the_same(&sprite, &theirs[&name]), "{first}: {name}");
        }
    }
}

#[cfg(feature = "aseprite")]
#[test]
#[ignore = "needs ../shared"]
fn aseprite_exports_unpack_to_their_documents() {
    let mut compared = 0;
    for (file, document) in [
        ("flixel-player/player.json", "player.ase"),
        ("peachy/man.json", "man.aseprite"),
        ("peachy/faces.json", "faces.aseprite"),
        ("peachy/countAndColours.json", "countAndColours.aseprite"),
        ("excalibur-beetle/beetle.json", "beetle.aseprite"),
    ] {
        let path = atlases().join("aseprite-json").join(file);
        let bytes = fs::read(path.with_file_name("sources").join(document)).unwrap();
        let packer = spritebake::Packer::empty()
            .name("render")
            .formats([Format::Json]);
        let packed = packer
            .file_bytes("document.aseprite", bytes)
            .pack()
            .unwrap();
        let page = packed.pages()[0].clone();
        let page =
            RgbaImage::from_raw(page.size().width, page.size().height, page.into_rgba()).unwrap();
        let sample = Sample::open(path);
        let sprites = sample.unpack();
        assert_eq!(sample.descriptor.format, Some(Format::Aseprite));
        for (frame, rendered) in sample.descriptor.frames.iter().zip(packed.atlas().frames()) {
            let render = restore(&page, rendered);
            assert!(
                looks_the_same(&sprites[&frame.name], &render),
                "{file}: {}",
                frame.name
            );
            compared += 1;
        }
    }
    assert_eq!(compared, 24 + 32 + 3);
}

#[test]
#[ignore = "needs ../shared"]
fn monogame_samples_give_directxtks_origins_and_are_written_back_alike() {
    let cat = Sample::open("monogame/directxtk/SpriteSheetSample.txt").descriptor;
    assert_eq!(cat.frames[0].offset().x, 16.0);
    assert_eq!(
        directxtk_origins(&written_text(&cat, Format::MonoGame))[0].1,
        Vec2::new(34.0, 50.0)
    );

    let records = |text: &str| -> Vec<String> {
        text.lines()
            .filter(|line| line.contains(';'))
            .map(str::to_owned)
            .collect()
    };
    for file in [
        "directxtk/SpriteSheetSample",
        "match3/bombBonus",
        "match3/Explosion",
        "match3/glowingBall",
    ] {
        let text = fs::read_to_string(atlases().join(format!("monogame/{file}.txt")))
            .unwrap()
            .replace('\r', "");
        let descriptor = read(&text);
        assert_origins_agree(&text, &descriptor);
        let exact = Descriptor::from_atlas(descriptor.to_atlas().unwrap().atlas());
        let [mut ours, mut theirs] = [
            records(&written_text(&exact, Format::MonoGame)),
            records(&text),
        ];
        ours.sort();
        theirs.sort();
        assert_eq!(ours, theirs, "{file}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn unrotated_sparrow_samples_round_trip_through_bytesprite() {
    for file in [
        "feathers-animate/minimal_mobile.xml",
        "feathers-animate/spinner.xml",
        "kenney-ufo/spritesheet_spaceships.xml",
        "sparrow-scaffold/atlas.xml",
    ] {
        let Sample {
            mut descriptor,
            images,
        } = Sample::open(format!("sparrow/{file}"));
        let page = &mut descriptor.pages[0];
        page.pixels = Image::from_rgba(page.size.unwrap(), load(&images[0]).into_raw());
        let returned = read_back(&write(&descriptor, Format::ByteSprite).unwrap());
        assert!(
            returned.pages[0].pixels == descriptor.pages[0].pixels,
            "{file}"
        );
        for frame in &mut descriptor.frames {
            (frame.pivot, frame.line) = (None, None);
        }
        assert_eq!(returned.frames, descriptor.frames, "{file}");
    }
}
