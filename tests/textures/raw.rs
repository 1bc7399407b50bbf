//! Raw pages. `engines/embedded-graphics` also compares them with that library's own reader.

use spritebake::{Format, Image, Packed, Packer, RawFormat, RawPage, Rect, Size, Texture};

use crate::art::{Pixel, ball, balls, packer, paint, solid};
use crate::support::*;

fn raw_textures() -> impl Iterator<Item = Texture> {
    let all = Texture::ALL.iter().copied();
    all.filter(|texture| texture.raw_format().is_some())
}

/// The pages as their files give them back.
fn stored(packed: &Packed, texture: Texture) -> Vec<Image> {
    let decode = |page: &spritebake::Page<'_>| {
        let file = |extension| {
            let name = page.file_name().replace("raw", extension);
            packed.file(&name).unwrap_or_default()
        };
        let Size { width, height } = page.size();
        let raw = RawPage::new(texture.raw_format().unwrap(), width, height, file("raw"))
            .with_mask(file("mask"))
            .with_palette(file("palette"));
        assert_eq!(raw.bytes().len(), raw.stride() * height as usize);
        paint(width, height, |x, y| raw.pixel(x, y))
    };
    packed.atlas().pages().iter().map(decode).collect()
}

fn stored_sprite(packer: Packer, texture: Texture, name: &str) -> Image {
    let packed = packer.texture(texture).pack().unwrap();
    without_hidden_colour(&restore(&stored(&packed, texture), &frame(&packed, name)))
}

#[test]
fn each_format_has_the_bytes_that_the_manual_gives() {
    const ORANGE: Pixel = [255, 128, 16, 255];
    let pixels = [ORANGE, CLEAR, [255; 4], BLUE, [255; 4], CLEAR];
    let sprite = paint(3, 2, |x, y| pixels[(y * 3 + x) as usize]);
    let cases: [(Texture, &[u8]); 10] = [
        (Texture::RawRgba8, pixels.as_flattened()),
        (
            Texture::RawRgba4444,
            b"\xf8\x1f\0\0\xff\xff\0\xff\xff\xff\0\0",
        ),
        (
            Texture::RawRgb565Be,
            b"\xfc\x02\0\0\xff\xff\0\x1f\xff\xff\0\0",
        ),
        (
            Texture::RawRgb565Le,
            b"\x02\xfc\0\0\xff\xff\x1f\0\xff\xff\0\0",
        ),
        (Texture::RawGray8, &[154, 0, 255, 29, 255, 0]),
        (Texture::RawGray4, &[0x90, 0xf0, 0x2f, 0x00]),
        (Texture::RawGray2, &[0b1000_1100, 0b0011_0000]),
        (Texture::RawMono, &[0b1010_0000, 0b0100_0000]),
        (Texture::RawIndexed4, &[0x10, 0x30, 0x23, 0x00]),
        (Texture::RawIndexed2, &[0b0100_1100, 0b1011_0000]),
    ];
    for (texture, bytes) in cases {
        let packed = packer(texture, [sprite.clone()])
            .bleed(false)
            .pack()
            .unwrap();
        let format = texture.raw_format().unwrap();
        assert_eq!(packed.file("sheet.raw"), Some(bytes), "{texture}");
        let mask = (!format.has_alpha()).then_some(&[0b1010_0000, 0b1100_0000][..]);
        assert_eq!(packed.file("sheet.mask"), mask, "{texture}");
        let palette = [CLEAR, ORANGE, BLUE, [255; 4]];
        let palette = format.is_indexed().then_some(palette.as_flattened());
        assert_eq!(packed.file("sheet.palette"), palette, "{texture}");
    }
}

#[test]
fn every_rgb565_value_reads_as_the_nearest_colour() {
    for value in 0..=u16::MAX {
        let widen =
            |bits: u16, most: u16| (f32::from(bits) * 255.0 / f32::from(most)).round() as u8;
        let expected = [
            widen(value >> 11, 31),
            widen(value >> 5 & 63, 63),
            widen(value & 31, 31),
            255,
        ];
        let bytes = value.to_be_bytes();
        assert_eq!(
            RawPage::new(RawFormat::Rgb565Be, 1, 1, &bytes).pixel(0, 0),
            expected
        );
    }
}

#[test]
fn a_page_with_too_few_bytes_reads_as_transparent() {
    for format in raw_textures().filter_map(Texture::raw_format) {
        let page = RawPage::new(format, u32::MAX, u32::MAX, &[255; 3]);
        for (x, y) in [(24, 0), (0, 1), (u32::MAX - 1, u32::MAX - 1), (u32::MAX, 0)] {
            assert_eq!((page.pixel(x, y), page.is_drawn(x, y)), (CLEAR, false));
        }
    }
}

#[test]
fn padding_and_extrusion_default_to_nothing_but_can_be_set() {
    let tiles = || packer(Texture::RawRgba8, [solid(4, 4, RED), solid(4, 4, BLUE)]);
    let area = |packer: Packer| packer.pack().unwrap().pages()[0].size().area();
    assert_eq!((area(tiles()), area(tiles().padding(2))), (32, 40));
    let has_gap = |packer: Packer| {
        let packed = packer.padding(2).pack().unwrap();
        packed.pages()[0].rgba().as_chunks().0.contains(&CLEAR)
    };
    assert!(has_gap(tiles()) && !has_gap(tiles().extrude(1)));
}

#[test]
fn the_gaps_between_opaque_sprites_need_no_mask_and_no_palette_entry() {
    let tiles = || [solid(4, 4, RED), solid(3, 2, BLUE)];
    let packed = packer(Texture::RawMono, tiles()).padding(1).pack().unwrap();
    assert_eq!(packed.file("sheet.mask"), Some(&[][..]));
    let packed = packer(Texture::RawIndexed1, tiles())
        .padding(1)
        .pack()
        .unwrap();
    assert_eq!(
        packed.file("sheet.palette"),
        Some([RED, BLUE].as_flattened())
    );
}

#[test]
fn colours_that_fit_the_palette_are_exact_on_every_page() {
    let mut rng = fastrand::Rng::with_seed(4);
    for texture in raw_textures().filter(|texture| texture.name().contains("indexed")) {
        let count = 1 << texture.raw_format().unwrap().bits();
        // Faint colours are nearly the same once they are drawn, and must still be told apart.
        let colour = |index: u32| match (index % count) as u8 {
            0 => CLEAR,
            index => [index, 9, 200, [1, 255, 255][usize::from(index) % 3]],
        };
        let sprites: Vec<_> = (0..3)
            .map(|_| {
                let shift = rng.u32(..256);
                paint(17, 16, |x, y| colour(shift + x + y * 17))
            })
            .collect();
        let packer = packer(texture, sprites.clone())
            .dedupe(false)
            .max_size(20, 20);
        let packed = packer.dither(true).pack().unwrap();
        assert!(packed.warnings().is_empty() && packed.pages().len() == 3);
        for (frame, sprite) in packed.atlas().frames().iter().zip(&sprites) {
            assert_shows(&stored(&packed, texture), frame, sprite);
        }
    }
}

#[test]
fn too_many_colours_are_counted_and_need_the_palette_feature() {
    let shades = paint(40, 1, |x, _| {
        [x as u8 * 6, 0, 0, if x == 0 { 0 } else { 255 }]
    });
    for (texture, most) in [(Texture::RawIndexed4, 16), (Texture::RawIndexed1, 2)] {
        let result = packer(texture, [shades.clone()]).pack();
        let counts = ["40 colours", &format!("{texture} holds {most}")];
        if !cfg!(feature = "palette") {
            assert_mentions(result.unwrap_err(), &[counts[0], counts[1], "\"palette\""]);
            continue;
        }
        let packed = result.unwrap();
        assert_mentions(packed.warnings().concat(), &counts);
        let page = &stored(&packed, texture)[0];
        assert_eq!(pixel(page, 0, 0), CLEAR);
        for x in 1..40 {
            let [red, .., alpha] = pixel(page, x, 0);
            assert!(
                alpha == 255 && u32::from(red).abs_diff(x * 6) <= 240 / most,
                "{texture} at {x}"
            );
        }
    }
}

#[cfg(not(feature = "palette"))]
#[test]
fn png8_names_the_feature_that_it_needs() {
    assert_fails(balls(Texture::Png8), &["png8", "`palette`"]);
}

#[test]
fn dithering_keeps_the_mean_of_a_colour_between_two_levels() {
    for (texture, level) in [
        (Texture::RawMono, 64),
        (Texture::RawGray2, 110),
        (Texture::RawRgb565Le, 103),
        (Texture::RawRgba4444, 110),
    ] {
        let error = |dither| {
            let grey = packer(texture, [solid(32, 32, [level, level, level, 255])]);
            let stored = stored_sprite(grey.dither(dither), texture, "0");
            let reds = stored.rgba().iter().step_by(4);
            (reds.map(|&red| f64::from(red)).sum::<f64>() / 1024.0 - f64::from(level)).abs()
        };
        assert!(
            error(true) < error(false) / 8.0,
            "{texture}: {}",
            error(true)
        );
    }
}

#[test]
fn the_layout_never_changes_a_dithered_sprite() {
    let is_available =
        |texture: &Texture| cfg!(feature = "palette") || !texture.name().contains("indexed");
    for texture in raw_textures().filter(is_available) {
        let wide = paint(30, 7, |x, y| [x as u8 * 8, y as u8 * 30, 99, 255]);
        let art = || {
            packer(
                texture,
                [wide.clone(), ball(9, [250, 60, 20]), ball(12, [9, 99, 250])],
            )
        };
        let turned = || {
            art()
                .dither(true)
                .rotate(true)
                .max_size(14, 40)
                .border(1)
                .padding(3)
                .extrude(1)
        };
        assert!(frame(&turned().pack().unwrap(), "0").is_rotated());
        for name in ["0", "1", "2"] {
            let dithered = stored_sprite(art().dither(true), texture, name);
            assert!(
                dithered == stored_sprite(turned(), texture, name),
                "{texture}"
            );
        }
        let plain = stored_sprite(art(), texture, "0");
        // The one visible colour of raw-indexed1 leaves nothing to dither with.
        let is_coarse = texture.raw_format().unwrap().bits() < 8 && texture != Texture::RawIndexed1;
        assert!(!is_coarse || plain != stored_sprite(turned(), texture, "0"));
    }
}

#[test]
fn what_a_raw_page_cannot_hold_is_refused() {
    let mono = || balls(Texture::RawMono);
    assert_fails(mono().mip_levels(2), &["a raw page cannot hold mip levels"]);
    assert_fails(mono().texture_array(true), &["a texture array"]);
    assert_fails(mono().premultiply(true), &["raw-mono", "`premultiply`"]);
    let unused = balls(Texture::Png).dither(true).pack().unwrap();
    assert_mentions(unused.warnings().concat(), &["`dither` does nothing"]);
}

#[test]
fn a_sheet_converts_with_its_layout() {
    let scratch = Scratch::new();
    let sprites = [unique(3, 5, 1), block(4, 4, Rect::new(1, 1, 2, 2))];
    let sheet = packer(Texture::Png, sprites.clone()).formats([Format::Json]);
    sheet.pack_to(scratch.path("")).unwrap();
    let converted = Packer::from_sheet(scratch.path("sheet.json")).texture(Texture::RawIndexed8);
    let packed = converted.pack().unwrap();
    for (frame, sprite) in packed.atlas().frames().iter().zip(&sprites) {
        assert_shows(&stored(&packed, Texture::RawIndexed8), frame, sprite);
    }
}

#[test]
fn the_preview_shows_the_pages_as_they_are_stored() {
    let embedded_page = |texture, colour| {
        let packer = packer(texture, [solid(4, 4, colour)]).formats([Format::Preview]);
        let html = packer.pack().unwrap().files()[0].bytes.clone();
        let html = String::from_utf8(html).unwrap();
        let (_, image) = html.split_once("data:image/png;base64,").unwrap();
        image.split('"').next().unwrap().to_owned()
    };
    assert_eq!(
        embedded_page(Texture::RawGray2, [160, 170, 180, 200]),
        embedded_page(Texture::Png, [170, 170, 170, 255])
    );
}

#[test]
fn a_mask_goes_when_its_page_does() {
    let scratch = Scratch::with(&["art/a.png"]);
    let written = |texture| {
        let packer = scratch.packer().texture(texture).formats([Format::Json]);
        packer
            .cache(scratch.path("cache"))
            .pack_to(scratch.path("out"))
            .unwrap();
        file_names(scratch.path("out"))
    };
    assert_eq!(
        written(Texture::RawMono),
        ["art.json", "art.mask", "art.raw"]
    );
    assert_eq!(
        written(Texture::RawIndexed4),
        ["art.json", "art.palette", "art.raw"]
    );
    assert_eq!(written(Texture::Png), ["art.json", "art.png"]);
}
