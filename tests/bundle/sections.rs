//! Version 2, written from the format's description, and single pages.

use std::time::Duration;

use fastrand::Rng;
use spritebake::bundle::{Limit, Limits};
use spritebake::{
    AtlasId, Bundle, BundleError, Compression, Format, Grid, Packer, PlayEvent, Playhead, Point,
    Rect, Rotation, Rule, Size, Transform,
};

use crate::by_hand::{numbers, section, with_every_section, with_sections};
use crate::crafted::{assert_corrupt, limit_passed};
use crate::make::{art, exact_bundle, random_sprites};

#[test]
fn each_section_is_read_as_described() {
    let bundle = Bundle::decode(&with_every_section()).unwrap();
    let [a, b, c] = ["a", "b", "c"].map(|name| bundle.get(name).unwrap());
    let mut head = Playhead::new(bundle.animation("a").unwrap());
    assert_eq!(head.advance(Duration::from_millis(999)).count(), 0);
    assert!(
        head.advance(Duration::from_millis(1))
            .eq([PlayEvent::Cue("step")])
    );

    let whole = Transform::filling(Rect::new(0, 0, 10, 2).to_f32());
    let hits = (0..20).filter(|at| b.hit(whole, [(at % 10) as f32 + 0.5, (at / 10) as f32 + 0.5]));
    assert_eq!(Vec::from_iter(hits), [12, 19]);

    let pieces = c
        .stored_pieces()
        .map(|it| (it.offset(), it.rect(), it.rotation()));
    assert!(pieces.eq([
        (Point::new(0, 0), Rect::new(1, 2, 4, 2), Rotation::None),
        (Point::new(4, 0), Rect::new(3, 8, 1, 6), Rotation::Clockwise),
    ]));

    let outline = a.outline().unwrap();
    assert_eq!(outline.vertices(), [[0, 0], [0, 1], [0, 2]]);
    assert_eq!(outline.triangles(), [[0, 2, 1]]);

    let font = bundle.atlas().font("ui").unwrap();
    assert_eq!(
        (font.measure("AA "), font.baseline()),
        (Size::new(11, 9), 7)
    );
    let glyph = font.glyph('A').unwrap();
    assert_eq!((glyph.frame, glyph.x, glyph.y), (Some(b), -1, 2));
}

#[test]
fn every_section_is_written_again_by_each_codec() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ui.bin");
    std::fs::write(&path, with_every_section()).unwrap();
    let original = Bundle::decode(&with_every_section()).unwrap();
    for &compression in Compression::ALL {
        let packer = Packer::from_sheet(&path).formats([Format::Bundle]);
        let packed = packer.compression(compression).pack().unwrap();
        let bytes = packed.file("ui.bin").unwrap();
        assert_eq!(bytes[8], 2);
        assert_eq!(Bundle::decode(bytes).unwrap().atlas(), original.atlas());
    }
}

#[test]
fn an_unknown_section_is_skipped_or_refused_by_its_first_letter() {
    let plain = Bundle::decode(&with_sections(&[])).unwrap();
    let skipped = Bundle::decode(&with_sections(&[section(b"news", &[b"?"])])).unwrap();
    assert_eq!(skipped.atlas(), plain.atlas());
    let error = Bundle::decode(&with_sections(&[section(b"News", &[])])).unwrap_err();
    assert_eq!(error, BundleError::UnknownSection { tag: *b"News" });
    assert!(error.to_string().contains("\"News\""));
}

#[test]
fn sections_that_make_no_sense_are_refused() {
    let empty = section(b"cues", &[b""]);
    assert_corrupt(&with_sections(&[empty.clone(), empty]), "twice");
    let one_piece = |edges: &[u8], places: &[u8], lenders: &[u8]| {
        section(
            b"Dice",
            &[&[0, 1], edges, &[], &[], places, lenders, &[0, 0], &[0, 0]],
        )
    };
    for (broken, reason) in [
        (section(b"cues", &[b"\x01\0"]), "does not exist"),
        (section(b"cues", &[b"\0\x01\x02\0"]), "does not exist"),
        (section(b"cues", &[b"", b""]), "left over"),
        (section(b"mask", &[&[0, 0, 0, 9, 1], &[0]]), "ends early"),
        (section(b"outl", &[&[0, 0, 1, 0, 0, 0]]), "does not exist"),
        (
            section(b"font", &[b"\0\0\0\x01A\x04\0\0\0\0"]),
            "does not exist",
        ),
        (one_piece(&[1, 1, 2, 2], &[0, 1], &[]), "outside"),
        (one_piece(&[1, 1, 3, 2], &[0, 0], &[]), "an edge or a place"),
        (one_piece(&[2, 1, 2, 2], &[0, 0], &[]), "an edge or a place"),
        (one_piece(&[1, 1, 2, 2], &[3], &[0]), "an edge or a place"),
    ] {
        assert_corrupt(&with_sections(&[broken]), reason);
    }
    let many = section(b"outl", &[&numbers(&[0, 1 << 40])]);
    assert_eq!(
        limit_passed(&with_sections(&[many]), Limits::default()).0,
        Limit::Entries
    );
    let vast = section(b"mask", &[&numbers(&[0, 0, 0, 1 << 31, 1 << 31]), b""]);
    assert_eq!(
        limit_passed(&with_sections(&[vast]), Limits::default()).0,
        Limit::TableBytes
    );
}

#[test]
fn a_grid_keeps_its_cells() {
    let packer = Packer::empty().sprite("ground", art(&mut Rng::with_seed(1), 12, 8));
    let cut = packer.rule(Rule::new("ground").grid(Grid::cell_size(4, 4)));
    let bytes = exact_bundle(cut, Compression::Small);
    let bundle = Bundle::decode(&bytes).unwrap();
    assert_eq!(
        bundle
            .atlas()
            .grid("ground")
            .unwrap()
            .cell(5)
            .unwrap()
            .name(),
        "ground/5"
    );
}

#[test]
fn each_page_decodes_by_itself_within_a_limit_that_fits_only_one() {
    for &compression in Compression::ALL {
        let packer = random_sprites(&mut Rng::with_seed(5), 20, 14).max_size(20, 20);
        let bytes = exact_bundle(packer, compression);
        let (whole, limits) = (
            Bundle::decode(&bytes).unwrap(),
            Limits::default().max_pixels(400),
        );
        assert_eq!(limit_passed(&bytes, limits).0, Limit::Pixels);
        for (page, pixels) in whole.pages().iter().enumerate() {
            assert!(Bundle::decode_page_with_limits(&bytes, page, &limits).unwrap() == *pixels);
        }
        let (page, pages) = (usize::MAX, whole.pages().len());
        let error = Bundle::decode_page(&bytes, page).unwrap_err();
        assert_eq!(error, BundleError::NoSuchPage { page, pages });
    }
}

#[test]
fn an_atlas_keeps_its_id_whatever_its_pages() {
    let id_of = |name: &str, side| {
        let packer = random_sprites(&mut Rng::with_seed(5), 9, 14).max_size(side, side);
        let packed = packer.name(name).formats([Format::Bundle]).pack().unwrap();
        let atlas = Bundle::decode_atlas(packed.file(&format!("{name}.bin")).unwrap()).unwrap();
        assert_eq!(atlas.name(), name);
        atlas.atlas().frames()[8].atlas_id()
    };
    for name in ["level-1", "level-0", "v1.2"] {
        assert_eq!(
            [id_of(name, 16), id_of(name, 99)],
            [AtlasId::from_name(name); 2]
        );
    }
    assert_ne!(id_of("level-1", 99), id_of("level-2", 99));
}
