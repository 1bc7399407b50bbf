//! The values that need a hand-made atlas. `tests/packer/templates.rs` has the rest.

use super::{Template, render};
use crate::atlas::{
    AtlasData, FontData, FrameData, GlyphData, MaskData, OutlineData, OwnedAtlas, PageData,
    PieceData,
};
use crate::host::Limits;
use crate::output::texture::Texture;
use crate::runtime::{KerningPair, Point, Rect, Rotation, Size};

/// The frame `a` has an outline and a hit mask and is a glyph. `b` is diced, if it is there.
fn atlas(is_diced: bool) -> OwnedAtlas {
    let source_size = Size::new(2, 2);
    let mut plain = FrameData {
        name: "a".into(),
        rect: Rect::new(0, 0, 2, 2),
        source_size,
        ..FrameData::default()
    };
    plain.outline = Some(OutlineData {
        vertices: vec![[0, 0], [2, 0], [0, 2]],
        triangles: vec![[0, 1, 2]],
    });
    plain.meta.hit_mask = Some(MaskData {
        area: Rect::new(0, 0, 2, 2),
        bits: vec![192, 128],
    });
    let piece = |x, y| PieceData {
        page: 0,
        rect: Rect::new(x, 2, 1, 2),
        rotation: Rotation::Clockwise,
        offset: Point::new(0, y),
    };
    let pieces = vec![piece(0, 0), piece(3, 1)];
    let diced = FrameData {
        name: "b".into(),
        source_size,
        pieces,
        ..FrameData::default()
    };
    let font = FontData {
        name: "UI".into(),
        line_height: 5,
        baseline: 4,
        glyphs: vec![GlyphData {
            character: 'A',
            frame: Some(0),
            x: -1,
            y: 2,
            advance: 3,
        }],
        kerning: vec![KerningPair::new('A', 'A', -2)],
    };
    let data = AtlasData {
        pages: vec![PageData {
            file_name: "p.raw".into(),
            size: Size::new(4, 4),
        }],
        frames: [plain]
            .into_iter()
            .chain(is_diced.then_some(diced))
            .collect(),
        fonts: vec![font],
        ..AtlasData::default()
    };
    OwnedAtlas::new(data).unwrap()
}

fn built_in(name: &str) -> Template {
    Template::load(name.as_ref(), "".as_ref(), &Limits::default()).unwrap()
}

#[test]
fn pieces_outlines_masks_fonts_and_raw_pages_are_seen() {
    let mono = Texture::ALL
        .iter()
        .find(|texture| texture.name() == "raw-mono")
        .unwrap();
    for (text, expected) in [
        (
            "{% for p in frames[1].pieces %}{{ p.x }},{{ p.offset_y }},{{ p.u1 }},{{ p.rotation }};{% endfor %}",
            "0,0,0.25,clockwise;3,1,1,clockwise;",
        ),
        (
            "{{ frames[0].pieces|length }} {{ frames[0].diced }} {{ frames[1].diced }}",
            "1 false true",
        ),
        (
            "{{ frames[0].outline.vertices[1].x }} {{ frames[0].outline.triangles }}",
            "2 [[0, 1, 2]]",
        ),
        (
            "{{ frames[0].hit_mask.width }} {{ frames[0].hit_mask.bytes|join(',') }}",
            "2 192,128",
        ),
        (
            "{% set g = fonts[0].glyphs[0] %}{{ fonts[0].id }} {{ g.character }} {{ g.code }} {{ g.frame.name }} {{ g.x }}",
            "ui A 65 a -1",
        ),
        (
            "{{ fonts[0].kerning[0].amount }} {{ fonts[0].baseline }}",
            "-2 4",
        ),
        (
            "{{ pages[0].raw.stride }} {{ pages[0].raw.mask }} {{ pages[0].raw.palette is none }}",
            "1 p.mask true",
        ),
    ] {
        let template = Template {
            text: text.into(),
            ..built_in("c")
        };
        let written = render(&template, &atlas(true), "p", &[], *mono).unwrap();
        assert_eq!(String::from_utf8_lossy(&written.files[0].bytes), expected);
    }
}

#[test]
fn the_built_in_templates_refuse_pieces_and_warn_of_what_they_leave_out() {
    for name in ["c", "godot", "love"] {
        let run = |is_diced| render(&built_in(name), &atlas(is_diced), "p", &[], Texture::Png);
        assert!(
            run(true)
                .unwrap_err()
                .to_string()
                .contains("diced frame \"b\"")
        );
        assert_eq!(run(false).unwrap().warnings.len(), 3);
    }
}
