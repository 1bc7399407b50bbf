//! Bounds the pixels that drawing touches.
//!
//! The size of the sprite says little about that. Groups, masks and filters are drawn on layers of
//! their own, and a pattern's tile is drawn whole, however little of it shows.

use resvg::tiny_skia::{PathSegment, Point, Rect, Transform};
use resvg::usvg::filter::{Kind, Primitive};
use resvg::usvg::{Group, Node, Paint, Path};

use crate::host::Limits;
use crate::input::decode::cause::Cause;
use crate::runtime::Size;

/// resvg cuts a layer off at this many times the width and the height of the canvas.
const LAYER_REACH: f32 = 5.0;

/// The least that a shape or group counts for, in pixels, so that the count itself ends soon.
const NODE_PIXELS: f32 = 1024.0;

/// A step of a filter takes about as long as painting its area this many times.
const FILTER_WEIGHT: f32 = 16.0;

/// What a dash counts for. Each is outlined by itself, and those that overlap are slow to fill.
const DASH_PIXELS: f32 = 32_768.0;

/// tiny-skia draws nothing of a stroke with more dashes.
const MAX_DASHES: f32 = 1e6;

/// The work on all the pictures of one file.
pub(super) struct Workload {
    pixels: u64,
    limit: u64,
    /// The greatest width and height of a layer.
    max_layer: [f32; 2],
}

/// In each method, `surface` is the area of the canvas, layer or tile that is being painted.
impl Workload {
    pub(super) fn new(limits: Limits) -> Self {
        Self {
            pixels: 0,
            limit: limits.max_total_pixels,
            max_layer: [0.0; 2],
        }
    }

    pub(super) fn picture(
        &mut self,
        root: &Group,
        transform: Transform,
        canvas: Size,
    ) -> Result<(), Cause> {
        self.max_layer = [canvas.width, canvas.height].map(|side| side as f32 * LAYER_REACH);
        self.group(root, transform, canvas.area() as f32)
    }

    fn add(&mut self, pixels: f32) -> Result<(), Cause> {
        self.pixels = self.pixels.saturating_add(pixels.max(NODE_PIXELS) as u64);
        if self.pixels > self.limit {
            return Err(Cause::SvgTooCostly { limit: self.limit });
        }
        Ok(())
    }

    fn group(
        &mut self,
        group: &Group,
        transform: Transform,
        mut surface: f32,
    ) -> Result<(), Cause> {
        let transform = transform.pre_concat(group.transform());
        if group.should_isolate() {
            let bounds = group.layer_bounding_box().map(|bounds| bounds.to_rect());
            let [width, height] = sides(bounds, transform);
            surface = width.min(self.max_layer[0]) * height.min(self.max_layer[1]);
            self.effects(group, transform, surface)?;
        }
        for node in group.children() {
            match node {
                Node::Group(group) => self.group(group, transform, surface)?,
                Node::Path(path) => self.path(path, transform, surface)?,
                Node::Image(_) | Node::Text(_) => {}
            }
        }
        Ok(())
    }

    /// The layer of `group`, and the clips, masks and filters that are applied to it.
    fn effects(&mut self, group: &Group, transform: Transform, surface: f32) -> Result<(), Cause> {
        self.add(surface)?;
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            self.add(surface)?;
            self.group(clip.root(), transform.pre_concat(clip.transform()), surface)?;
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            self.add(surface)?;
            self.group(mask.root(), transform, surface)?;
        }
        for primitive in group
            .filters()
            .iter()
            .flat_map(|filter| filter.primitives())
        {
            self.add(surface * FILTER_WEIGHT.max(samples(primitive, transform)))?;
            if let Kind::Image(image) = primitive.kind() {
                self.group(image.root(), transform, surface)?;
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &Path, transform: Transform, surface: f32) -> Result<(), Cause> {
        let [width, height] = sides(path.stroke_bounding_box(), transform);
        self.add(surface.min(width * height))?;
        if let Some(pattern) = path.stroke().and_then(|stroke| stroke.dasharray()) {
            let dashes = dashes(path, pattern);
            self.add(dashes * DASH_PIXELS)?;
            if dashes > MAX_DASHES {
                return Err(Cause::Unsupported(
                    "a stroke has over a million dashes".into(),
                ));
            }
        }
        let paints = [
            path.fill().map(|fill| fill.paint()),
            path.stroke().map(|stroke| stroke.paint()),
        ];
        for paint in paints.into_iter().flatten() {
            if let Paint::Pattern(pattern) = paint {
                let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
                let tile = pattern.rect().width() * across * pattern.rect().height() * down;
                self.add(tile)?;
                self.group(pattern.root(), Transform::from_scale(across, down), tile)?;
            }
        }
        Ok(())
    }
}

/// The most dashes that the stroke of `path` can have. All are made, also those off the canvas.
fn dashes(path: &Path, pattern: &[f32]) -> f32 {
    let (mut start, mut pen) = (Point::zero(), Point::zero());
    // No curve is longer than the lines between its control points.
    let mut length = 0.0;
    for segment in path.data().segments() {
        let points: &[Point] = match segment {
            PathSegment::MoveTo(to) => {
                (start, pen) = (to, to);
                continue;
            }
            PathSegment::LineTo(to) => &[to],
            PathSegment::QuadTo(control, to) => &[control, to],
            PathSegment::CubicTo(first, second, to) => &[first, second, to],
            PathSegment::Close => &[start],
        };
        for &point in points {
            length += f64::from(pen.distance(point));
            pen = point;
        }
    }
    // The pattern starts afresh on each part of the path, and may begin with many empty dashes.
    let parts = path
        .data()
        .segments()
        .filter(|segment| matches!(segment, PathSegment::MoveTo(_)));
    let repeats = length as f32 / pattern.iter().sum::<f32>() + parts.count() as f32;
    repeats * (pattern.len() / 2) as f32
}

/// How many samples a step of a filter takes for each pixel.
fn samples(primitive: &Primitive, transform: Transform) -> f32 {
    match primitive.kind() {
        Kind::ConvolveMatrix(convolution) => convolution.matrix().data().len() as f32,
        Kind::Morphology(morphology) => {
            let (across, down) = transform.get_scale();
            4.0 * morphology.radius_x().get() * across * morphology.radius_y().get() * down
        }
        Kind::Turbulence(noise) => noise.num_octaves() as f32 * FILTER_WEIGHT,
        _ => 1.0,
    }
}

/// The width and height of `bounds` in pixels.
fn sides(bounds: Option<Rect>, transform: Transform) -> [f32; 2] {
    let bounds = bounds.and_then(|bounds| bounds.transform(transform));
    bounds.map_or([0.0; 2], |bounds| [bounds.width(), bounds.height()])
}
