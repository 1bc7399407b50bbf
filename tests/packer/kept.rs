//! Sheets that go through a conversion and must come out meaning the same.

use spritebake::format::{AnimationEntry, FileNames};
use spritebake::{AlphaMode, ErrorKind, Format, Limits, Packer, Sheet};

use crate::support::*;

fn written(packer: Packer, format: Format) -> Scratch {
    let scratch = Scratch::new();
    packer.formats([format]).pack_to(scratch.path("")).unwrap();
    scratch
}

fn two_pages() -> Scratch {
    let sprites = [("a_1", unique(8, 8, 1)), ("a_2", unique(8, 8, 2))];
    written(packer_of(sprites).max_size(8, 8), Format::Json)
}

fn replace(scratch: &Scratch, file: &str, old: &str, new: &str) {
    let text = String::from_utf8(scratch.read(file)).unwrap();
    assert!(text.contains(old), "{text}");
    scratch.write(file, text.replace(old, new));
}

#[test]
fn the_png_says_that_it_is_premultiplied_where_the_descriptor_cannot() {
    let white = solid(1, 1, [255, 255, 255, 128]);
    for srgb in [false, true] {
        let packer = packer_of([("a", white.clone())])
            .premultiply(true)
            .srgb(srgb);
        let first = packer.pack().unwrap();
        let scratch = written(packer, Format::Sparrow);
        let kept = Packer::from_sheet(scratch.path("sprites.xml")).premultiply(true);

        let again = kept.clone().srgb(srgb).pack().unwrap();
        assert_eq!(again.pages(), first.pages());
        assert_ne!(again.atlas().alpha_mode(), AlphaMode::Straight);
        assert_fails(
            kept.srgb(!srgb),
            &["sprites.xml: ", "linear light", "`srgb`"],
        );

        let sheet = Sheet::open(scratch.path("sprites.xml")).unwrap();
        sheet.unpack(scratch.path("out")).unwrap();
        assert_eq!(decode_png(&scratch.read("out/a.png")), white);
    }
}

#[test]
fn animations_of_one_name_are_both_written() {
    let mut descriptor = Sheet::open(two_pages().path("sprites-0.json"))
        .unwrap()
        .descriptor();
    descriptor.animations = [vec![0, 1], vec![1]]
        .map(|frames| AnimationEntry::new("idle", frames))
        .into();
    let files = descriptor
        .write(Format::Multiatlas, &FileNames::new("x"))
        .unwrap();
    assert_mentions(files.warnings.concat(), &["idle~2"]);
    let read = spritebake::format::Descriptor::read(&files.files[0].bytes).unwrap();
    let found: Vec<_> = read
        .animations
        .iter()
        .map(|each| (&*each.name, each.frames.len()))
        .collect();
    assert_eq!(found, [("idle", 2), ("idle~2", 1)]);
}

#[test]
fn a_turned_libgdx_sheet_gets_its_constants() {
    let packer = packer_of([("a", unique(9, 2, 1))])
        .rotate(true)
        .max_size(2, 9);
    let scratch = written(packer, Format::LibGdx);
    let kept = Packer::from_sheet(scratch.path("sprites.atlas"));
    let packed = kept.pack().unwrap();
    assert!(frame(&packed, "a").is_rotated() && packed.file("sprites.rs").is_some());
    assert_fails(kept.format(Format::Json), &["counter-clockwise"]);
}

#[test]
fn a_page_number_is_no_part_of_the_name() {
    let scratch = two_pages();
    let packed = Packer::from_sheet(scratch.path("sprites-0.json"))
        .pack()
        .unwrap();
    assert!(packed.file("sprites.rs").is_some() && packed.file("sprites-1.png").is_some());
}

#[test]
fn faults_across_related_files_are_reported() {
    let scratch = two_pages();
    replace(&scratch, "sprites-1.json", "\"a_2\": {", "\"b\": {");
    let sheet = Sheet::open(scratch.path("sprites-0.json")).unwrap();
    assert_mentions(sheet.warnings().concat(), &["missing frame", "\"a\""]);

    replace(
        &scratch,
        "sprites-1.json",
        "\"frame\":{\"x\":0",
        "\"frame\":{\"x\":5",
    );
    let error = Sheet::open(scratch.path("sprites-0.json")).unwrap_err();
    assert_mentions(error, &["sprites-1.json: line 3"]);
}

#[test]
fn a_sheet_past_a_limit_names_the_option() {
    for (format, file) in [
        (Format::Bundle, "sprites.bin"),
        (Format::ByteSprite, "sprites.ms"),
    ] {
        let scratch = written(packer_of([("a", unique(8, 8, 1))]), format);
        let limits = Limits::default().max_total_pixels(63);
        let error = Sheet::open_with_limits(scratch.path(file), &limits).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert_mentions(error, &[file, "63", "`max_total_pixels`"]);
    }
}

#[test]
fn a_pattern_or_an_image_in_place_of_a_folder_gets_the_way_out() {
    let scratch = Scratch::with(&["a.gif"]);
    assert_fails(
        Packer::new(scratch.path("*.png")),
        &["*.png: ", "`include`"],
    );
    assert_fails(
        Packer::empty().repack_sheet(scratch.path("a.gif")),
        &["a.gif: ", "the folder"],
    );
}

#[cfg(feature = "gpu")]
#[test]
fn a_kept_layout_makes_no_promise_for_mip_levels() {
    use spritebake::{Device, Texture};

    let packer = packer_of([("a", unique(8, 12, 1)), ("b", unique(8, 12, 2))]).padding(0);
    let scratch = written(packer, Format::Json);
    let mipped = Packer::from_sheet(scratch.path("sprites.json"))
        .texture(Texture::DdsRgba8)
        .mip_levels(3);
    assert_mentions(
        mipped.pack().unwrap().warnings().concat(),
        &["may mix", "repack"],
    );
    assert_fails(
        mipped.clone().device(Device::D3d9_1),
        &["powers of two", "repack"],
    );

    mipped.pack_to(scratch.path("dds")).unwrap();
    let report = Sheet::inspect(scratch.path("dds/sprites.json")).unwrap();
    assert_eq!(report.warnings(), [""; 0]);
    assert_mentions(report, &["a: 8x12", "sprites.dds"]);
}
