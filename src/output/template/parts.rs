//! The smaller values that a template sees: placements, pieces, outlines, hit masks and fonts.

use minijinja::{Value, context};

use crate::atlas::{FontData, MaskData, OutlineData};
use crate::runtime::{Frame, Rotation, Size};

/// Where a frame or a piece lies on its page, and in its sprite.
pub(super) fn placement(frame: &Frame<'_>) -> Vec<(&'static str, Value)> {
    let (rect, page) = (frame.rect(), frame.page_size());
    let fraction = |edge: u32, side: u32| number(f64::from(edge) / f64::from(side.max(1)));
    let rotation = match frame.rotation() {
        Rotation::None => "none",
        Rotation::Clockwise => "clockwise",
        Rotation::CounterClockwise => "counter-clockwise",
    };
    vec![
        ("page", frame.page().into()),
        ("x", rect.x.into()),
        ("y", rect.y.into()),
        ("width", rect.width.into()),
        ("height", rect.height.into()),
        ("u0", fraction(rect.x, page.width)),
        ("v0", fraction(rect.y, page.height)),
        ("u1", fraction(rect.right(), page.width)),
        ("v1", fraction(rect.bottom(), page.height)),
        ("rotated", frame.is_rotated().into()),
        ("rotation", rotation.into()),
        ("offset_x", frame.offset().x.into()),
        ("offset_y", frame.offset().y.into()),
    ]
}

/// A whole number is an integer, so that it prints without `.0`.
pub(super) fn number(number: f64) -> Value {
    match number.fract() == 0.0 {
        true => Value::from(number as i64),
        false => Value::from(number),
    }
}

/// The frame's own rectangle, unless it is diced.
pub(super) fn pieces(frame: &Frame<'_>) -> Value {
    let pieces = frame.stored_pieces();
    Value::from_iter(pieces.map(|piece| Value::from_pairs(placement(&piece))))
}

pub(super) fn outline(
    OutlineData {
        vertices,
        triangles,
    }: &OutlineData,
) -> Value {
    context! {
        vertices => Value::from_iter(vertices.iter().map(|&[x, y]| context! { x, y })),
        triangles => Value::from_iter(triangles.iter().copied()),
    }
}

pub(super) fn hit_mask(MaskData { area, bits }: &MaskData) -> Value {
    context! {
        x => area.x,
        y => area.y,
        width => area.width,
        height => area.height,
        // A list would take many times the room, and most templates never read it.
        bytes => Value::make_object_iterable(bits.clone(), |bits| {
            Box::new(bits.iter().map(|&byte| Value::from(byte)))
        }),
    }
}

/// `frames` are the values of all the atlas's frames.
pub(super) fn font(font: &FontData, id: String, frames: &[Value]) -> Value {
    let glyphs = font.glyphs.iter().map(|glyph| {
        context! {
            code => u32::from(glyph.character),
            character => glyph.character,
            frame => glyph.frame.map(|frame| frames[frame].clone()),
            x => glyph.x,
            y => glyph.y,
            advance => glyph.advance,
        }
    });
    let kerning = font.kerning.iter().map(|pair| {
        context! {
            first => u32::from(pair.first),
            second => u32::from(pair.second),
            amount => pair.amount,
        }
    });
    context! {
        name => &font.name,
        id,
        line_height => font.line_height,
        baseline => font.baseline,
        glyphs => Value::from_iter(glyphs),
        kerning => Value::from_iter(kerning),
    }
}

pub(super) fn boxes(frame: &Frame<'_>) -> Value {
    let boxes = frame.boxes().iter().map(|named| {
        let (name, Size { width, height }) = (named.name(), named.size());
        context! { name, x => named.x(), y => named.y(), width, height }
    });
    boxes.collect()
}

pub(super) fn points(frame: &Frame<'_>) -> Value {
    let points = frame.points().iter().map(|named| {
        let [x, y] = named.exact_position().to_exact_pixels().map(number);
        context! { name => named.name(), x, y }
    });
    points.collect()
}
