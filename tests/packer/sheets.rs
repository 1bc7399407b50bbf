//! Existing atlases: unpacked, converted, kept and repacked.

use spritebake::{
    AlphaMode, Anchor, ErrorKind, Format, Image, Limits, Packer, Rect, Rule, Sheet, Vec2,
};

use crate::support::*;

fn sprites() -> [(&'static str, Image); 3] {
    [
        ("ui/a_1", block(9, 12, Rect::new(1, 2, 3, 9))),
        ("ui/a_2", unique(11, 3, 1)),
        ("b", solid(2, 2, [200, 100, 50, 128])),
    ]
}

/// A Sparrow sheet over a 4x4 image.
pub fn sparrow(frames: &str) -> Scratch {
    let scratch = Scratch::with(&["in/sheet.png"]);
    scratch.write(
        "in/sheet.xml",
        format!("<TextureAtlas imagePath='old\\stale.png'>{frames}</TextureAtlas>"),
    );
    scratch
}

pub fn named(names: &[&str]) -> Scratch {
    let frame = |(x, name): (usize, _)| {
        format!(
            "<SubTexture name='{name}' x='{}' y='{}' width='1' height='1'/>",
            x % 4,
            x / 4 % 4
        )
    };
    sparrow(&names.iter().enumerate().map(frame).collect::<String>())
}

#[test]
fn every_format_unpacks_to_the_sprites_that_went_in() {
    for &format in Format::WRITABLE
        .iter()
        .filter(|format| ![Format::Rust, Format::Css, Format::Preview].contains(format))
    {
        let (scratch, can) = (Scratch::new(), format.capabilities());
        let packer = packer_of(sprites())
            .formats([format])
            .trim(can.trim)
            .rotate(can.clockwise || can.counter_clockwise);
        let summary = packer.pack_to(scratch.path("out")).unwrap();
        let sheet = Sheet::open(scratch.path("out").join(summary.files.last().unwrap())).unwrap();
        assert_eq!(
            (sheet.format(), sheet.unpack(scratch.path("loose")).unwrap()),
            (format, vec![])
        );
        for (name, sprite) in sprites() {
            assert!(
                without_hidden_colour(&decode_png(&scratch.read(format!("loose/{name}.png"))))
                    == sprite,
                "{format} {name}"
            );
        }
    }
}

#[test]
fn related_pages_are_read_together() {
    let scratch = Scratch::new();
    packer_of(sprites())
        .max_size(12, 12)
        .pack_to(scratch.path(""))
        .unwrap();
    let sheet = Sheet::open(scratch.path("sprites-1.json")).unwrap();
    assert!(sheet.pages().len() > 1);
    for (name, sprite) in sprites() {
        assert_shows(sheet.pages(), &sheet.atlas().get(name).unwrap(), &sprite);
    }
}

#[test]
fn bad_sheets_name_the_file_and_the_cause() {
    let outside = sparrow("\n<SubTexture name='a' x='3' y='0' width='2' height='1'/>");
    assert_mentions(
        Sheet::open(outside.path("in/sheet.xml")).unwrap_err(),
        &["sheet.xml: ", "line 2", "4x4"],
    );

    let vast = sparrow(
        "<SubTexture name='a' x='0' y='0' width='1' height='1' frameX='0' frameY='0' frameWidth='30000' frameHeight='30000'/>",
    );
    let unpacked =
        Sheet::open(vast.path("in/sheet.xml")).and_then(|sheet| sheet.unpack(vast.path("out")));
    assert_mentions(unpacked.unwrap_err(), &["sheet.xml: ", "30000"]);

    let lone = named(&["a"]);
    std::fs::remove_file(lone.path("in/sheet.png")).unwrap();
    assert_mentions(
        Sheet::open(lone.path("in/sheet.xml")).unwrap_err(),
        &["sheet.xml: its image is missing", "stale.png"],
    );
    let report = Sheet::inspect(lone.path("in/sheet.xml")).unwrap();
    assert_mentions(
        format!("{report}{:?}", report.warnings()),
        &["format: sparrow", "a: 1x1 at 0,0", "missing"],
    );
}

#[test]
fn converting_keeps_the_layout_and_the_image_and_earlier_conversions() {
    let scratch = Scratch::new();
    let packer = packer_of(sprites())
        .trim(true)
        .rotate(true)
        .max_size(10, 30)
        .rule(Rule::new("b").pivot(Anchor::Top));
    packer
        .formats([Format::Json])
        .pack_to(scratch.path(""))
        .unwrap();
    let (source, before) = (scratch.path("sprites.json"), contents(scratch.path("")));
    for (format, file) in [
        (Format::Sparrow, "sprites.xml"),
        (Format::Bundle, "sprites.bin"),
        (Format::Plist, "sprites.plist"),
    ] {
        Packer::from_sheet(&source)
            .formats([format])
            .pack_to(scratch.path(""))
            .unwrap();
        assert_eq!(
            Sheet::open(scratch.path(file)).unwrap().atlas().frames(),
            Sheet::open(&source).unwrap().atlas().frames()
        );
    }
    assert!(
        before
            .iter()
            .all(|(name, bytes)| scratch.read(name) == *bytes)
    );
    assert_eq!(file_names(scratch.path("")).len(), 5);
    assert_fails(
        Packer::from_sheet(&source).formats([Format::LibGdx]),
        &["sprites.json: ", "repack"],
    );
}

#[test]
fn a_kept_sheet_gets_constants_without_extensions() {
    let scratch = named(&["hero/idle.png", "hero/idle.png"]);
    let packer = Packer::from_sheet(scratch.path("in/sheet.xml"));
    let packed = packer.pack().unwrap();
    assert_eq!(names(&packed), ["hero/idle", "hero/idle.png"]);
    assert_mentions(
        &packed.warnings()[0],
        &["\"hero/idle.png\" keeps its extension"],
    );
    assert_mentions(
        String::from_utf8_lossy(packed.file("sheet.rs").unwrap()),
        &["pub const IDLE:", "`sheet.xml`"],
    );
    assert_eq!(
        packed.file("sheet.png").unwrap(),
        scratch.read("in/sheet.png")
    );
    assert_fails(packer.exclude("x"), &["repack_sheet"]);
}

#[test]
fn a_repacked_sheet_keeps_pivots_and_animations_beside_loose_sprites() {
    let scratch = Scratch::with(&["art/loose.png"]);
    let first = packer_of(sprites())
        .trim(true)
        .rule(Rule::new("b").pivot(Anchor::Top));
    first
        .rule(Rule::new("show").frames(["b", "ui/a_1"]).fps(2.0))
        .pack_to(scratch.path("old"))
        .unwrap();
    let packed = scratch
        .packer()
        .repack_sheet(scratch.path("old/sprites.bin"))
        .pack()
        .unwrap();
    assert_eq!(
        (names(&packed), frame(&packed, "b").pivot()),
        (vec!["b", "loose", "ui/a_1", "ui/a_2"], Vec2::new(1.0, 0.0))
    );
    assert_eq!(
        packed.atlas().animation("show").unwrap().durations()[1].as_millis(),
        500
    );
    for (name, sprite) in sprites() {
        assert_shows(packed.pages(), &frame(&packed, name), &sprite);
    }
}

#[test]
fn alpha_is_multiplied_exactly_once() {
    let scratch = Scratch::new();
    let packed = packer_of([("a", solid(1, 1, [200, 100, 50, 128]))])
        .premultiply(true)
        .pack()
        .unwrap();
    packed.write_to(scratch.path("")).unwrap();
    assert_eq!(packed.pages()[0].rgba(), [100, 50, 25, 128]);
    let bundle = scratch.path("sprites.bin");
    for packer in [
        Packer::from_sheet(&bundle),
        Packer::empty().repack_sheet(&bundle),
    ] {
        let again = packer.premultiply(true).pack().unwrap();
        assert_eq!(
            (again.pages(), again.atlas().alpha_mode()),
            (packed.pages(), AlphaMode::Premultiplied)
        );
    }
}

#[test]
fn a_kept_sheets_numbered_frames_become_an_animation() {
    let scratch = named(&["walk0002.png", "walk0001.png"]);
    let packed = Packer::from_sheet(scratch.path("in/sheet.xml"))
        .pack()
        .unwrap();
    let walk = packed.atlas().animation("walk").unwrap();
    assert_eq!(
        walk.frames()
            .iter()
            .map(|frame| frame.rect().x)
            .collect::<Vec<_>>(),
        [1, 0]
    );
}

#[test]
fn an_error_lists_every_image_that_was_looked_for() {
    let scratch = named(&["a"]);
    let assert_involves = |files: &[&str]| {
        let error = Sheet::open(scratch.path("in/sheet.xml")).unwrap_err();
        let mut paths: Vec<_> = error.paths().collect();
        paths.sort();
        assert_eq!(
            paths,
            Vec::from_iter(files.iter().map(|file| scratch.path("in").join(file)))
        );
    };
    let all = ["old/stale.png", "sheet.png", "sheet.xml", "stale.png"];
    scratch.write("in/sheet.png", "damaged");
    assert_involves(&all);
    std::fs::remove_file(scratch.path("in/sheet.png")).unwrap();
    assert_involves(&all);
    // An image that is too small is reported as the descriptor's fault.
    scratch.write(
        "in/sheet.xml",
        "<TextureAtlas><SubTexture name='a' width='2' height='2'/></TextureAtlas>",
    );
    scratch.draw("in/sheet.png", &unique(1, 1, 0));
    assert_involves(&["sheet.png", "sheet.xml"]);
}

#[test]
fn pages_past_the_limit_are_refused_before_any_is_decoded() {
    let scratch = Scratch::new();
    // The header is sound but the pixels are not, so decoding would give another error.
    let mut image = png(&unique(10, 10, 0));
    let pixels = image.windows(4).position(|kind| kind == b"IDAT").unwrap() + 4;
    image[pixels..pixels + 8].fill(0xff);
    scratch.write("p.png", image);
    scratch.write("d.atlas", "\np.png\nsize: 10,10\n".repeat(3));
    let open = |pixels| {
        let limits = Limits::default().max_total_pixels(pixels);
        Sheet::open_with_limits(scratch.path("d.atlas"), &limits).unwrap_err()
    };
    assert_eq!(
        (open(300).kind(), open(299).kind()),
        (ErrorKind::BadInput, ErrorKind::Limit)
    );
    assert_mentions(open(299), &["d.atlas: ", "299 pixels", "max_total_pixels"]);
}

#[test]
fn a_report_is_in_plain_words() {
    let scratch = Scratch::new();
    let rule = Rule::new("a")
        .fps(12.0)
        .direction(spritebake::Direction::PingPong);
    let packer =
        packer_of([("a_1", unique(2, 2, 0))]).rule(rule.repeat(spritebake::Repeat::Times(1)));
    packer.pack_to(scratch.path("")).unwrap();
    assert_mentions(
        Sheet::inspect(scratch.path("sprites.json")).unwrap(),
        &[
            "2x2, 1 frame, ",
            "a: 1 frame in 83.333 ms, ping-pong, once\n",
        ],
    );
}
