//! A frame as a constant.

use super::code::{Code, Hex, Literal, Quoted, count, int, list};
use super::module::Module;
use super::tree::Constant;
use crate::atlas::{BoxData, FrameData, MarkList, PageData, PieceData, PointData};
use crate::runtime::{Frame, Pivot, Rotation, Size};

pub(super) fn write(code: &mut Code, module: &Module<'_>, constant: &Constant<'_>) {
    let (atlas, index) = (module.atlas.data(), constant.index);
    let (data, frame) = (&atlas.frames[index], &module.atlas.atlas().frames()[index]);
    write_comment(code, module.sources[index].label, data);
    if let Some(png) = module.thumbnails.get(index) {
        code.line("///");
        code.line(format_args!(
            "/// ![The sprite](data:image/png;base64,{png})"
        ));
    }
    let (identifier, name) = (&constant.identifier, constant.name);
    code.line(format_args!("pub const {identifier}: Frame<'static> ="));
    match (
        packed_geometry(data.whole(), data.source_size),
        packed_place(frame),
    ) {
        (Some(geometry), Some(place)) => {
            code.uses(&["packed_frame"]);
            code.line(format_args!(
                "    packed_frame({name:?}, {geometry}, {place})"
            ));
        }
        _ => write_unpacked(code, frame, &atlas.name),
    }
    write_meta(code, data);
    if data.has_shape() {
        code.uses(&["FrameShape"]);
        code.nest("    .with_shape(&FrameShape {", "    })", |code| {
            write_shape(code, data, &atlas.pages);
        });
    }
    code.end_with(';');
}

/// The comment has in plain figures what the constant has in packed ones.
fn write_comment(code: &mut Code, file: &str, frame: &FrameData) {
    let (file, source_size) = (Quoted(file), frame.source_size);
    let FrameData { page, rect, .. } = frame;
    let (size, x, y) = (rect.size(), rect.x, rect.y);
    match frame.pieces.len() {
        0 => code.line(format_args!(
            "/// {file}, {source_size} px. It covers {size} at {x}, {y} on page {page}{}.",
            if frame.rotation == Rotation::None {
                ""
            } else {
                ", turned"
            }
        )),
        1 => code.line(format_args!("/// {file}, {source_size} px. It is diced.")),
        pieces => code.line(format_args!(
            "/// {file}, {source_size} px. It is diced into {pieces} pieces."
        )),
    }
}

/// The first number of `packed_frame` or `FramePiece::packed`, if all its fields fit.
fn packed_geometry(PieceData { rect, offset, .. }: PieceData, size: Size) -> Option<Hex> {
    pack(&[
        (rect.x as usize, 16),
        (rect.y as usize, 16),
        (rect.width as usize, 16),
        (rect.height as usize, 16),
        (size.width as usize, 16),
        (size.height as usize, 16),
        (offset.x as usize, 16),
        (offset.y as usize, 16),
    ])
}

fn packed_place(frame: &Frame<'_>) -> Option<Hex> {
    let page_size = frame.page_size();
    pack(&[
        (frame.atlas_id().to_bits() as usize, 32),
        (frame.index(), 24),
        (frame.index_in_page(), 24),
        (page_size.width as usize, 16),
        (page_size.height as usize, 16),
        (frame.page(), 12),
        (frame.rotation() as usize, 4),
    ])
}

/// Joins numbers, each in so many bits, with the first highest.
fn pack(mut fields: &[(usize, u32)]) -> Option<Hex> {
    let mut packed = 0;
    while let [(number, bits), later @ ..] = fields {
        if *number as u128 >> *bits != 0 {
            return None;
        }
        (packed, fields) = (packed << *bits | *number as u128, later);
    }
    Some(Hex(packed))
}

/// The long way, for a frame with a number that is too large to pack.
fn write_unpacked(code: &mut Code, frame: &Frame<'_>, atlas: &str) {
    code.uses(&["AtlasId", "Point", "Rect", "Rotation", "Size"]);
    let (name, index, rect) = (frame.name(), count(frame.index()), Literal(frame.rect()));
    let (page, place) = (count(frame.page()), count(frame.index_in_page()));
    let (page_size, source_size) = (Literal(frame.page_size()), Literal(frame.source_size()));
    let (rotation, offset) = (frame.rotation(), Literal(frame.offset()));
    code.lines(&format!(
        "    Frame::new({name:?}, {index}, {rect})
    .with_atlas_id(AtlasId::from_name({atlas:?}))
    .with_page({page}, {page_size}, {place})
    .with_source(Rotation::{rotation:?}, {source_size}, {offset})"
    ));
}

fn write_meta(code: &mut Code, frame: &FrameData) {
    if frame.meta.pivot.is_some() && frame.pivot() != Pivot::centre_of(frame.source_size) {
        let (x, y) = (int(frame.pivot().x), int(frame.pivot().y));
        code.uses(&["Pivot"]);
        code.line(format_args!("    .with_pivot(Pivot {{ x: {x}, y: {y} }})"));
    }
    if let Some(nine_slice) = frame.meta.nine_slice {
        let padding = nine_slice.padding().map(Literal);
        let padding = padding.map_or(String::new(), |it| format!(".with_padding({it})"));
        let borders = Literal(nine_slice.borders());
        code.uses(&["Insets", "NineSlice"]);
        code.line(format_args!(
            "    .with_nine_slice(NineSlice::new({borders}){padding})"
        ));
    }
    if !frame.meta.marks.is_empty() {
        write_marks(code, &frame.meta.marks, None);
    }
}

/// The call that gives these boxes and points to a sprite, or to a `step` of the named animation.
pub(super) fn write_marks(code: &mut Code, marks: &MarkList, step: Option<(&str, usize)>) {
    let boxes = |code: &mut Code| {
        for BoxData { name, x, y, size } in &marks.boxes {
            let (x, y, size) = (int(*x), int(*y), Literal(*size));
            code.uses(&["NamedBox", "Size"]);
            code.line(format_args!(
                "    NamedBox::new({name:?}, {x}, {y}, {size}),"
            ));
        }
    };
    if marks.points.is_empty() && step.is_none() {
        return code.nest("    .with_boxes(&[", "    ])", boxes);
    }
    code.uses(&["FrameMarks"]);
    code.nest("    .with_marks(&FrameMarks {", "    })", |code| {
        match step {
            Some((name, step)) => {
                code.line(format_args!("    step: Some(({name:?}, {})),", count(step)))
            }
            None => code.line("    step: None,"),
        }
        code.nest("    boxes: &[", "    ],", boxes);
        code.nest("    points: &[", "    ],", |code| {
            for PointData { name, position } in &marks.points {
                let (x, y) = (int(position.x), int(position.y));
                code.uses(&["NamedPoint", "Pivot"]);
                code.line(format_args!(
                    "    NamedPoint::exact({name:?}, Pivot {{ x: {x}, y: {y} }}),"
                ));
            }
        });
    });
}

fn write_shape(code: &mut Code, frame: &FrameData, pages: &[PageData]) {
    match &frame.meta.hit_mask {
        Some(mask) => {
            let (area, bits) = (Literal(mask.area), Literal(mask.bits.as_slice()));
            code.uses(&["FrameMask", "Rect"]);
            code.line(format_args!(
                "    mask: Some(FrameMask::new({area}, {bits})),"
            ));
        }
        None => code.line("    mask: None,"),
    }
    match frame.pieces.as_slice() {
        [] => code.line("    pieces: &[],"),
        pieces => code.nest("    pieces: &[", "    ],", |code| {
            code.uses(&["FramePiece"]);
            for piece in pieces {
                write_piece(code, *piece, pages[piece.page].size);
            }
        }),
    }
    match &frame.outline {
        Some(outline) => {
            let vertex = |&[x, y]: &[u32; 2]| format!("[{}, {}]", int(x), int(y));
            let (vertices, triangles) = (
                list(outline.vertices.iter().map(vertex)),
                &outline.triangles,
            );
            code.uses(&["FrameOutline"]);
            code.line(format_args!(
                "    outline: Some(FrameOutline::new(&[{vertices}], &{triangles:?})),"
            ));
        }
        None => code.line("    outline: None,"),
    }
}

fn write_piece(code: &mut Code, piece: PieceData, page_size: Size) {
    let place = pack(&[(piece.page, 12), (piece.rotation as usize, 4)]);
    if let (Some(geometry), Some(Hex(place))) = (packed_geometry(piece, page_size), place) {
        return code.line(format_args!(
            "    FramePiece::packed({geometry}, {place:#06x}),"
        ));
    }
    let (offset, page, rect) = (
        Literal(piece.offset),
        count(piece.page),
        Literal(piece.rect),
    );
    let (page_size, rotation) = (Literal(page_size), piece.rotation);
    code.uses(&["Point", "Rect", "Rotation", "Size"]);
    code.line(format_args!(
        "    FramePiece::new({offset}, {page}, {page_size}, {rect}, Rotation::{rotation:?}),"
    ));
}
