//! TexturePacker's meshes, which JSON and plist hold under the same three keys.
//!
//! A frame with a rectangle and a mesh has an outline. A diced frame has an empty rectangle, so
//! that readers which ignore meshes show nothing, and four vertices and two triangles for each piece.

use super::checked::CheckedFrame;
use super::error::FormatError;
use super::geometry::{Extent, Position, Region};
use super::model::{FrameEntry, Mesh};
use super::syntax::text::put;
use super::syntax::tree::Node;
use crate::atlas::{CollectVec, OutlineData, PieceData};
use crate::runtime::{Frame, Point, Rect, Rotation, Size};

/// How far, in pixels, a polygon may pass its frame's rectangle before it counts as something else.
const STRAY: f64 = 1.0;

/// A mesh as a file has it.
#[derive(Default)]
pub(super) struct MeshKeys {
    /// In the untrimmed, upright sprite.
    vertices: Vec<Position>,
    /// The same points in pixels of the page.
    uvs: Vec<Position>,
    triangles: Vec<[usize; 3]>,
}

/// Where a point of an upright picture lies when that is stored in `rect` under `rotation`.
fn on_page(Position { x, y }: Position, rect: Region, rotation: Rotation) -> Position {
    match rotation {
        Rotation::None => Position::new(rect.x + x, rect.y + y),
        Rotation::Clockwise => Position::new(rect.x + rect.width - y, rect.y + x),
        Rotation::CounterClockwise => Position::new(rect.x + y, rect.y + rect.height - x),
    }
}

/// The reverse of [`on_page`].
fn upright(uv: Position, rect: Region, rotation: Rotation) -> Position {
    let (x, y) = (uv.x - rect.x, uv.y - rect.y);
    match rotation {
        Rotation::None => Position::new(x, y),
        Rotation::Clockwise => Position::new(y, rect.width - x),
        Rotation::CounterClockwise => Position::new(rect.height - y, x),
    }
}

/// Gives `frame`, whose other fields are known, the mesh under `node`. `numbers` reads one key, in
/// which so many numbers make an item. Returns false if there is a mesh that cannot be used.
pub(super) fn read(
    node: Node<'_>,
    frame: &mut FrameEntry,
    numbers: fn(Node<'_>, usize) -> Result<Vec<f64>, FormatError>,
) -> Result<bool, FormatError> {
    let Some(vertices) = node.get("vertices") else {
        return Ok(true);
    };
    let (Some(uvs), Some(triangles)) = (node.get("verticesUV"), node.get("triangles")) else {
        return Ok(false);
    };
    let points = |node| {
        let numbers = numbers(node, 2)?;
        let pairs = numbers.as_chunks().0.iter();
        Ok::<Vec<_>, FormatError>(pairs.map(|&[x, y]| Position::new(x, y)).collect_vec())
    };
    let (vertices, uvs, corners) = (points(vertices)?, points(uvs)?, numbers(triangles, 3)?);
    if vertices.len() != uvs.len() {
        return Err(frame.error("must have as many \"verticesUV\" as \"vertices\""));
    }
    let exists = |&corner: &f64| (0.0..uvs.len() as f64).contains(&corner) && corner.fract() == 0.0;
    if !corners.iter().all(exists) {
        return Err(frame.error("has \"triangles\" with a vertex that does not exist"));
    }
    let triangles = corners
        .as_chunks()
        .0
        .iter()
        .map(|corners| corners.map(|corner| corner as usize))
        .collect_vec();
    MeshKeys {
        vertices,
        uvs,
        triangles,
    }
    .apply_to(frame)
}

/// Meshes hold thousands of numbers, and whole ones are much quicker to write as integers.
pub(super) fn push_number(out: &mut String, number: f64) {
    match number as u32 {
        whole if f64::from(whole) == number => put!(out, "{whole}"),
        _ => put!(out, "{number}"),
    }
}

impl MeshKeys {
    /// Each key, its numbers, and how many of those make one item.
    pub(super) fn lists(&self) -> [(&'static str, Vec<f64>, usize); 3] {
        let flat = |points: &[Position]| {
            points
                .iter()
                .flat_map(|point| [point.x, point.y])
                .collect_vec()
        };
        let corners = self
            .triangles
            .as_flattened()
            .iter()
            .map(|&corner| corner as f64);
        [
            ("vertices", flat(&self.vertices), 2),
            ("verticesUV", flat(&self.uvs), 2),
            ("triangles", corners.collect_vec(), 3),
        ]
    }

    /// What `frame` draws from the page that lists it, if it has a mesh.
    pub(super) fn of(frame: &CheckedFrame<'_>) -> Option<Self> {
        let (entry, mut keys) = (frame.entry, Self::default());
        match entry.mesh.as_ref()? {
            Mesh::Polygon {
                vertices,
                triangles,
            } => {
                keys.add(vertices, entry.offset(), entry.rect, entry.rotation);
                keys.triangles = triangles
                    .iter()
                    .map(|corners| corners.map(usize::from))
                    .collect_vec();
            }
            Mesh::Pieces(_) => frame.pieces.iter().for_each(|piece| keys.add_piece(piece)),
        }
        (!keys.triangles.is_empty()).then_some(keys)
    }

    fn add(&mut self, points: &[Position], offset: Position, rect: Region, rotation: Rotation) {
        for &point in points {
            self.vertices
                .push(Position::new(offset.x + point.x, offset.y + point.y));
            self.uvs.push(on_page(point, rect, rotation));
        }
    }

    fn add_piece(&mut self, piece: &PieceData) {
        let (first, Extent { width, height }) = (self.vertices.len(), piece.area().size().into());
        let corners = [
            Position::new(0.0, 0.0),
            Position::new(width, 0.0),
            Position::new(width, height),
            Position::new(0.0, height),
        ];
        self.add(
            &corners,
            piece.offset.into(),
            piece.rect.into(),
            piece.rotation,
        );
        self.triangles.push([first, first + 1, first + 2]);
        self.triangles.push([first, first + 2, first + 3]);
    }

    fn apply_to(self, frame: &mut FrameEntry) -> Result<bool, FormatError> {
        if self.triangles.is_empty() {
            return Ok(true);
        }
        if frame.size() == Extent::default() {
            let pieces = self.pieces(frame.page).ok_or_else(|| {
                frame.error(
                    "has no rectangle, so its mesh must be upright rectangles of whole pixels",
                )
            })?;
            frame.mesh = Some(Mesh::Pieces(pieces));
            return Ok(true);
        }
        // Tools disagree on where `vertices` are measured from, but not on the page's pixels.
        let vertices = (self.uvs.iter())
            .map(|&uv| upright(uv, frame.rect, frame.rotation))
            .collect_vec();
        let Extent { width, height } = frame.size();
        let is_inside = |point: &Position| {
            (-STRAY..=width + STRAY).contains(&point.x)
                && (-STRAY..=height + STRAY).contains(&point.y)
        };
        if vertices.len() > 1 << u16::BITS || !vertices.iter().all(is_inside) {
            return Ok(false);
        }
        let triangles = self
            .triangles
            .iter()
            .map(|corners| corners.map(|corner| corner as u16));
        frame.mesh = Some(Mesh::Polygon {
            vertices,
            triangles: triangles.collect_vec(),
        });
        Ok(true)
    }

    /// The pieces that would be written as this very mesh.
    fn pieces(&self, page: usize) -> Option<Vec<PieceData>> {
        let point = |point: Position| Point::new(point.x as u32, point.y as u32);
        let quads = self
            .vertices
            .as_chunks::<4>()
            .0
            .iter()
            .zip(self.uvs.as_chunks::<4>().0);
        let piece =
            |(vertices, &[first, second, third, _]): (&[Position; 4], &[Position; 4])| PieceData {
                page,
                rect: Rect::at(
                    point(Position::new(first.x.min(third.x), first.y.min(third.y))),
                    Size::new(
                        (first.x - third.x).abs() as u32,
                        (first.y - third.y).abs() as u32,
                    ),
                ),
                rotation: match second.y - first.y {
                    0.0 => Rotation::None,
                    0.0.. => Rotation::Clockwise,
                    _ => Rotation::CounterClockwise,
                },
                offset: point(vertices[0]),
            };
        let (pieces, mut written): (Vec<_>, _) = (quads.map(piece).collect_vec(), Self::default());
        pieces.iter().for_each(|piece| written.add_piece(piece));
        (written.vertices == self.vertices
            && written.uvs == self.uvs
            && written.triangles == self.triangles)
            .then_some(pieces)
    }
}

impl Mesh {
    pub(super) fn of(frame: &Frame<'_>) -> Option<Self> {
        if frame.is_diced() {
            let pieces = frame.stored_pieces();
            return Some(Self::Pieces(
                (pieces.map(|piece| PieceData {
                    page: piece.page(),
                    rect: piece.rect(),
                    rotation: piece.rotation(),
                    offset: piece.offset(),
                }))
                .collect_vec(),
            ));
        }
        let (outline, offset) = (frame.outline()?, Position::from(frame.offset()));
        let vertex =
            |&[x, y]: &[u32; 2]| Position::new(f64::from(x) - offset.x, f64::from(y) - offset.y);
        Some(Self::Polygon {
            vertices: outline.vertices().iter().map(vertex).collect_vec(),
            triangles: outline.triangles().to_vec(),
        })
    }
}

impl FrameEntry {
    /// None, unless it is diced.
    pub(super) fn pieces(&self) -> &[PieceData] {
        match &self.mesh {
            Some(Mesh::Pieces(pieces)) => pieces,
            _ => &[],
        }
    }

    /// What its mesh counts towards the limit on entries.
    pub(super) fn mesh_entries(&self) -> usize {
        match &self.mesh {
            None => 0,
            Some(Mesh::Pieces(pieces)) => pieces.len(),
            // A vertex or a triangle takes far less memory than a frame.
            Some(Mesh::Polygon {
                vertices,
                triangles,
            }) => (vertices.len() + triangles.len()) / 16,
        }
    }

    /// Its polygon in whole pixels of the untrimmed sprite, in which it covers `kept`.
    pub(super) fn outline(&self, kept: Rect) -> Option<OutlineData> {
        let Some(Mesh::Polygon {
            vertices,
            triangles,
        }) = &self.mesh
        else {
            return None;
        };
        let vertex = |point: &Position| {
            [
                kept.x + (point.x.round() as u32).min(kept.width),
                kept.y + (point.y.round() as u32).min(kept.height),
            ]
        };
        Some(OutlineData {
            vertices: vertices.iter().map(vertex).collect_vec(),
            triangles: triangles.clone(),
        })
    }
}
