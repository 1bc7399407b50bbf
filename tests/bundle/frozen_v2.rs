//! Files of format version 2, which must open for ever. Never write them anew.

use std::fs;

use spritebake::{Bundle, Compression, Point, Rect, Rotation, Size, Transform};

use crate::make::asset;

fn frozen() -> impl Iterator<Item = (Vec<u8>, Bundle)> {
    [Compression::Fast, Compression::Small, Compression::Smallest]
        .into_iter()
        .map(|compression| {
            let path = format!("test-assets/bundles/v2-{}.bin", compression.name());
            let bytes = fs::read(asset(&path)).unwrap();
            let bundle = Bundle::decode(&bytes).unwrap();
            assert_eq!((bytes[8], bundle.compression()), (2, compression));
            (bytes, bundle)
        })
}

#[test]
fn the_colours_and_each_map_keep_their_scale_and_pixels() {
    for (bytes, colours) in frozen() {
        let maps = Bundle::decode_maps(&bytes).unwrap().into_iter();
        let maps = maps.map(|map| (map.suffix, Bundle::decode(map.bytes).unwrap()));
        let sets = Vec::from_iter([("", colours)].into_iter().chain(maps));
        assert!(sets.iter().map(|set| set.0).eq(["", "_n", "_e"]));
        for (suffix, bundle) in sets {
            assert_eq!((bundle.scale(), bundle.pages().len()), (2.0, 2));
            for (index, page) in bundle.pages().iter().enumerate() {
                let name = bundle.atlas().pages()[index].file_name();
                assert_eq!(name, format!("v2@2x-{index}{suffix}.png"));
                let png = image::open(asset("test-assets/bundles").join(name)).unwrap();
                assert_eq!(page.size(), Size::new(png.width(), png.height()));
                assert!(page.rgba() == png.into_rgba8().as_raw(), "{name}");
            }
        }
    }
}

#[test]
fn frames_keep_their_pieces() {
    use Rotation::{Clockwise, None};
    let expected = [
        ("gem", (2, 2), 1, Rect::new(1, 1, 10, 10), None),
        ("ui/65", (0, 0), 0, Rect::new(37, 20, 4, 6), None),
        ("ui/380", (0, 0), 0, Rect::new(37, 28, 4, 8), Clockwise),
        ("walk_1", (0, 0), 0, Rect::new(1, 1, 40, 17), Clockwise),
        ("walk_1", (17, 31), 0, Rect::new(1, 20, 31, 9), None),
        ("walk_2", (0, 0), 0, Rect::new(11, 1, 30, 17), Clockwise),
        ("walk_2", (0, 30), 0, Rect::new(10, 1, 1, 16), Clockwise),
        ("walk_2", (16, 30), 0, Rect::new(34, 20, 1, 1), None),
        ("walk_2", (0, 31), 0, Rect::new(1, 1, 9, 15), Clockwise),
        ("walk_2", (15, 31), 0, Rect::new(1, 31, 33, 9), None),
    ];
    for (_, bundle) in frozen() {
        let mut pieces = Vec::new();
        for frame in bundle.frames() {
            pieces.extend(frame.stored_pieces().map(|piece| {
                let Point { x, y } = piece.offset();
                (
                    frame.name(),
                    (x, y),
                    piece.page(),
                    piece.rect(),
                    piece.rotation(),
                )
            }));
        }
        assert_eq!(pieces, expected);
    }
}

#[test]
fn a_frame_keeps_its_outline_and_hit_mask() {
    for (_, bundle) in frozen() {
        let gem = bundle.get("gem").unwrap();
        let outline = gem.outline().unwrap();
        assert_eq!(outline.vertices(), [[2, 2], [12, 2], [12, 12], [2, 12]]);
        assert_eq!(outline.triangles(), [[3, 0, 1], [3, 1, 2]]);
        let whole = Transform::filling(Rect::new(0, 0, 12, 12).to_f32());
        for (x, y) in (0..144).map(|at| (at % 12, at / 12)) {
            let is_hit = gem.hit(whole, [x as f32 + 0.5, y as f32 + 0.5]);
            assert_eq!(is_hit, x >= 2 && y >= 2 && x + y < 16, "{x},{y}");
        }
    }
}

#[test]
fn an_animation_keeps_its_cues_and_a_font_its_metrics() {
    for (_, bundle) in frozen() {
        let cues = bundle.animation("walk").unwrap().cues().iter();
        assert_eq!(
            Vec::from_iter(cues.map(|cue| (cue.index(), cue.name()))),
            [(0, "lift"), (1, "step"), (1, "dust")]
        );
        let font = bundle.atlas().font("ui").unwrap();
        assert_eq!((font.line_height(), font.baseline()), (10, 8));
        let glyphs = [' ', 'A', 'ż'].map(|character| {
            let glyph = font.glyph(character).unwrap();
            (
                glyph.frame.map(|frame| frame.name()),
                glyph.x,
                glyph.y,
                glyph.advance,
            )
        });
        assert_eq!(
            glyphs,
            [
                (None, 0, 0, 4),
                (Some("ui/65"), 0, 2, 6),
                (Some("ui/380"), -2, 4, 8)
            ]
        );
        assert_eq!((font.kerning('A', 'ż'), font.kerning('ż', 'A')), (-2, 0));
    }
}
