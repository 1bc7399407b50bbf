//! Sprites with a page of their own, and the files that are such pages as they are.

use spritebake::{
    Bundle, Compression, Format, Image, Packed, Packer, Rect, Rule, Sheet, Size, Strategy,
};

use crate::jpeg::{self, holds, photo};
use crate::support::*;

fn alone(packer: Packer, pattern: &str) -> Packer {
    packer.rule(Rule::new(pattern).standalone(true))
}

/// A small sprite, and a standalone one from `file`.
fn with_file(name: &str, file: &[u8]) -> (Scratch, Packer) {
    let scratch = Scratch::new();
    scratch.draw("sprites/hero.png", &unique(5, 7, 1));
    scratch.write(format!("sprites/{name}"), file);
    let packer = alone(Packer::new(scratch.path("sprites")), "sky*");
    (scratch, packer)
}

fn page_of<'a>(packed: &'a Packed, sprite: &str) -> (&'a str, &'a [u8]) {
    let name = packed.atlas().pages()[frame(packed, sprite).page()].file_name();
    (name, packed.file(name).unwrap())
}

fn pixels_of(file: &[u8]) -> Image {
    let image = image::load_from_memory(file).unwrap().into_rgba8();
    Image::from_rgba(Size::new(image.width(), image.height()), image.into_raw()).unwrap()
}

/// `jpeg` with an EXIF segment of one entry: the orientation, which is byte 31 of the file.
fn upside_down(jpeg: &[u8]) -> Vec<u8> {
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x03\0\0\0\0\0\0";
    [&jpeg[..2], exif, &jpeg[2..]].concat()
}

#[test]
fn its_page_is_exactly_its_size_whatever_the_options() {
    let mut rng = fastrand::Rng::with_seed(30);
    for round in 0..60 {
        let names = ["a_1", "a_2", "a_3", "b_1", "b_2", "c"];
        let mut sprites = names.map(|name| (name, random_sprite(&mut rng)));
        sprites[5].1 = sprites[0].1.clone();
        let is_alone = names.map(|_| round == 0 || rng.u8(..3) == 0);
        let mut packer = packer_of(sprites.clone())
            .trim(rng.bool())
            .rotate(rng.bool())
            .border(rng.u32(..3))
            .power_of_two(rng.bool())
            .equal_pages(rng.bool())
            .outline(8 * rng.u32(..2))
            .compression(Compression::Small);
        packer = match round % 3 {
            0 => packer.strategy(Strategy::Grid),
            1 => packer.dice(true).dice_price(1),
            _ => packer.max_size(64, 64),
        };
        for (name, _) in names.iter().zip(is_alone).filter(|it| it.1) {
            packer = alone(packer, name);
        }
        let packed = packer.pack().unwrap();
        let pages = packed.atlas().pages();
        assert!(
            pages.iter().all(|page| !page.frames().is_empty()),
            "round {round}"
        );
        for ((name, sprite), is_alone) in sprites.iter().zip(is_alone) {
            let frame = frame(&packed, name);
            assert_shows(packed.pages(), &frame, sprite);
            if is_alone {
                let (page, Size { width, height }) = (pages[frame.page()], sprite.size());
                assert_eq!(page.size(), sprite.size(), "round {round}");
                assert_eq!(frame.rect(), Rect::new(0, 0, width, height));
                assert!(
                    !frame.is_rotated() && page.frames().iter().all(|it| it.rect() == frame.rect())
                );
            }
        }
        let bundle = Bundle::decode(packed.file("sprites.bin").unwrap()).unwrap();
        assert!(bundle.pages() == packed.pages(), "round {round}");
    }
}

#[test]
fn a_jpeg_stays_a_jpeg_as_a_page_and_in_every_codec() {
    let grey = jpeg::encode(
        &Vec::from_iter(0..=254),
        17,
        15,
        image::ExtendedColorType::L8,
    );
    for sky in [photo(37, 21, 1), grey] {
        let (scratch, packer) = with_file("sky.JPEG", &sky);
        for compression in [Compression::Fast, Compression::Small, Compression::Smallest] {
            let packer = packer
                .clone()
                .compression(compression)
                .trim(true)
                .dice(true);
            let packed = packer.pack().unwrap();
            assert_eq!(page_of(&packed, "sky"), ("sprites-1.jpg", &sky[..]));
            assert!(packed.pages()[1] == pixels_of(&sky));
            let bundle = packed.file("sprites.bin").unwrap();
            assert!(holds(bundle, &sky) && bundle.len() < sky.len() + 600);
            assert!(Bundle::decode(bundle).unwrap().pages() == packed.pages());
            assert!(Bundle::decode_page(bundle, 1).unwrap() == packed.pages()[1]);

            packed.write_to(scratch.path("out")).unwrap();
            for file in ["out/sprites-0.json", "out/sprites.bin"] {
                assert!(Sheet::open(scratch.path(file)).unwrap().pages() == packed.pages());
            }
        }
    }
}

#[test]
fn a_png_is_its_page_unless_its_pixels_must_change() {
    let opaque = png(&unique(9, 4, 3));
    let (_scratch, packer) = with_file("sky.png", &opaque);
    assert_eq!(
        page_of(&packer.pack().unwrap(), "sky"),
        ("sprites-1.png", &opaque[..])
    );

    let unbled = png(&block(9, 9, Rect::new(3, 3, 2, 2)));
    let (_scratch, packer) = with_file("sky.png", &unbled);
    let packed = packer.clone().pack().unwrap();
    assert!(pixels_of(page_of(&packed, "sky").1) == packed.pages()[1]);
    assert!(packed.pages()[1] != pixels_of(&unbled));
    assert!(page_of(&packer.bleed(false).pack().unwrap(), "sky").1 == unbled);
}

#[test]
fn a_jpeg_that_is_turned_keyed_scaled_or_cut_becomes_a_png() {
    let sky = photo(16, 16, 2);
    let turned = upside_down(&sky);
    let [red, green, blue, _] = pixel(&pixels_of(&sky), 0, 0);
    let rule = || Rule::new("sky.jpg");
    for (file, rule) in [
        (&turned, rule().quiet(true)),
        (&sky, rule().colour_key([red, green, blue])),
        (&sky, rule().scale(0.5)),
        (&sky, rule().grid(spritebake::Grid::cell_size(8, 16))),
    ] {
        let (_scratch, packer) = with_file("sky.jpg", file);
        let packed = packer.rule(rule).pack().unwrap();
        assert!(packed.pages().len() > 1);
        for (page, pixels) in packed.atlas().pages().iter().zip(packed.pages()) {
            assert!(decode_png(packed.file(page.file_name()).unwrap()) == *pixels);
        }
    }
}

#[test]
fn each_scale_and_map_keeps_the_file_that_was_drawn_for_it() {
    let (small, large, glow) = (photo(8, 8, 1), photo(16, 16, 2), photo(16, 16, 3));
    let (scratch, packer) = with_file("sky.jpg", &small);
    scratch.write("sprites/sky@2x.jpg", &large);
    scratch.write("sprites/sky_n@2x.jpg", &glow);
    let packed = packer
        .scales([1.0, 2.0, 0.5])
        .normal_map("_n")
        .pack()
        .unwrap();
    for (name, file) in [
        ("sprites-1.jpg", &small),
        ("sprites@2x-1.jpg", &large),
        ("sprites@2x-1_n.jpg", &glow),
    ] {
        assert!(packed.file(name) == Some(file), "{name}");
    }
    assert_eq!(
        decode_png(packed.file("sprites@0.5x-1.png").unwrap()).size(),
        Size::new(4, 4)
    );
    assert!(holds(packed.file("sprites@2x.bin").unwrap(), &glow));
    assert!(holds(
        packed.file("sprites@2x-1.json").unwrap(),
        b"sprites@2x-1_n.jpg"
    ));
}

#[test]
fn a_new_jpeg_replaces_the_old_one_in_a_warm_folder() {
    let (scratch, packer) = with_file("sky.jpg", &photo(8, 8, 1));
    let packer = packer.cache(scratch.path("cache"));
    packer.pack_to(scratch.path("out")).unwrap();
    scratch.write("sprites/sky.jpg", photo(8, 8, 2));
    packer.pack_to(scratch.path("out")).unwrap();
    assert!(scratch.read("out/sprites-1.jpg") == photo(8, 8, 2));
    assert!(holds(&scratch.read("out/sprites.bin"), &photo(8, 8, 2)));
}

#[test]
fn limits_that_cannot_give_way_are_errors() {
    let packer = || {
        alone(
            packer_of([("sky", unique(30, 10, 1)), ("hero", unique(2, 2, 2))]),
            "sky",
        )
    };
    assert_fails(packer().max_size(16, 16), &["sky", "`max_size`"]);
    assert_fails(packer().max_pages(1), &["`standalone`", "`max_pages`"]);
    #[cfg(feature = "gpu")]
    {
        use spritebake::Texture;

        assert_fails(
            packer().texture(Texture::DdsBc3),
            &["\"sky\"", "30x10", "multiples of 4"],
        );
        let array = packer().texture(Texture::Ktx2Rgba8).texture_array(true);
        assert_fails(array, &["\"sky\"", "`texture_array`"]);
    }
}

#[test]
#[cfg(all(feature = "gpu", feature = "palette"))]
fn a_jpeg_outlives_png8_but_not_a_gpu_texture() {
    use spritebake::Texture;

    let (_scratch, packer) = with_file("sky.jpg", &photo(8, 8, 1));
    let pack = |texture| packer.clone().texture(texture).pack().unwrap();
    assert_eq!(
        page_of(&pack(Texture::Png8), "sky"),
        ("sprites-1.jpg", &photo(8, 8, 1)[..])
    );
    assert!(
        page_of(&pack(Texture::DdsBc1), "sky")
            .1
            .starts_with(b"DDS ")
    );
}

#[test]
fn costly_jpegs_get_one_warning_whose_rule_ends_it() {
    let scratch = Scratch::new();
    for (name, side) in [("sea", 200), ("sky", 200), ("icon", 32)] {
        scratch.write(
            format!("sprites/{name}.jpg"),
            photo(side, side, name.as_bytes()[1]),
        );
    }
    let packer = Packer::new(scratch.path("sprites")).formats([Format::Json]);
    let packed = packer.pack().unwrap();
    let [warning] = packed.warnings() else {
        panic!("{:?}", packed.warnings());
    };
    assert_mentions(
        warning,
        &[
            r#"{ "match": "sea.jpg", "standalone": true }"#,
            "1 more",
            "sky.jpg",
        ],
    );
    for on in [true, false] {
        let packer = packer.clone().rule(Rule::new("s*.jpg").standalone(on));
        assert_eq!(packer.pack().unwrap().warnings(), [""; 0]);
    }
}

#[test]
fn a_size_that_a_scale_would_pad_is_an_error() {
    let packer = |side| alone(packer_of([("tile", unique(side, 12, 1))]), "tile");
    assert_fails(
        packer(15).scales([1.0, 0.5]),
        &["\"tile\"", "15x12", "multiples of 2"],
    );
    assert_fails(packer(16).art_scale(3.0), &["16x12", "multiples of 3"]);
    let packed = packer(15).art_scale(3.0).scales([1.0, 2.0]).pack().unwrap();
    assert_eq!(packed.pages()[0].size(), Size::new(5, 4));
}

#[test]
fn a_standalone_jpeg_that_grows_much_says_why() {
    let (_scratch, packer) = with_file("sky.jpg", &upside_down(&photo(200, 200, 1)));
    assert_mentions(
        packer.pack().unwrap().warnings().concat(),
        &["sky.jpg", "kB", "EXIF"],
    );
    let (scratch, packer) = with_file("sky.jpg", &photo(200, 200, 1));
    let packer = packer.scales([1.0, 2.0]).formats([Format::Json]);
    assert_mentions(
        packer.pack().unwrap().warnings().concat(),
        &["400x400", "sky@2x.jpg"],
    );
    scratch.write("sprites/sky@2x.jpg", photo(400, 400, 1));
    assert_eq!(packer.pack().unwrap().warnings(), [""; 0]);
}

#[test]
fn converting_unpacking_and_repacking_keep_a_jpeg() {
    let sky = photo(200, 200, 1);
    let (scratch, packer) = with_file("sky.jpg", &sky);
    scratch.draw("sprites/coin.png", &unique(3, 3, 3));
    let first = packer.pack().unwrap();
    first.write_to(scratch.path("out")).unwrap();
    for file in ["sprites.bin", "sprites-0.json"] {
        let path = scratch.path("out").join(file);
        let converted = Packer::from_sheet(&path).pack().unwrap();
        assert!(
            page_of(&converted, "sky") == ("sprites-1.jpg", &sky),
            "{file}"
        );

        let loose = scratch.path(format!("loose/{file}/sprites"));
        Sheet::open(&path).unwrap().unpack(&loose).unwrap();
        let again = Packer::new(loose).pack().unwrap();
        assert!(
            again.file("sprites.bin") == first.file("sprites.bin"),
            "{file}"
        );

        let repacker = Packer::empty().repack_sheet(&path);
        assert_mentions(
            repacker.pack().unwrap().warnings().concat(),
            &[r#""match": "sky""#],
        );
        assert!(page_of(&alone(repacker, "sky").pack().unwrap(), "sky").1 == sky);
    }
}

#[test]
fn a_jpeg_is_measured_upright_against_the_largest_page() {
    let mut on_its_side = upside_down(&photo(16, 40, 1));
    on_its_side[31] = 6;
    let (_scratch, packer) = with_file("sky.jpg", &on_its_side);
    let packed = packer.max_size(40, 16).pack().unwrap();
    assert_eq!(frame(&packed, "sky").size(), Size::new(40, 16));
}

#[test]
fn unpacking_gives_no_rule_to_a_sprite_that_only_happens_to_fill_a_page() {
    let scratch = Scratch::new();
    let packer = packer_of([("a", unique(8, 8, 1)), ("b", unique(8, 8, 2))]);
    packer
        .name("two")
        .max_size(8, 8)
        .pack_to(scratch.path("out"))
        .unwrap();
    let sheet = Sheet::open(scratch.path("out/two.bin")).unwrap();
    sheet.unpack(scratch.path("art")).unwrap();
    assert_eq!(scratch.packer().pack().unwrap().pages().len(), 1);
}

#[test]
fn the_advice_for_a_jpeg_is_about_the_file_at_fault() {
    let (scratch, packer) = with_file("sky.jpg", &photo(200, 200, 1));
    let warnings = |packer: &Packer| packer.pack().unwrap().warnings().concat();
    let packer = packer.scales([1.0, 2.0]).formats([Format::Json]);
    assert_mentions(
        warnings(&packer.clone().rule(Rule::new("sky.jpg").name("other"))),
        &["\"sky@2x.jpg\""],
    );
    scratch.write("sprites/sky@2x.jpg", upside_down(&photo(400, 400, 1)));
    assert_mentions(warnings(&packer), &["sky@2x.jpg: is a JPEG", "EXIF"]);

    let sea = photo(200, 200, 2);
    let (_scratch, packer) = with_file("sea.jpg", &sea);
    let [red, green, blue, _] = pixel(&pixels_of(&sea), 0, 0);
    let keyed = packer.rule(Rule::new("sea.jpg").colour_key([red, green, blue]));
    assert!(!warnings(&keyed).contains("JPEG"));
}
