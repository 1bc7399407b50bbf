//! Two things about strokes that resvg ignores: `vector-effect` and `pathLength`.

use svgtypes::{Transform, ViewBox};

use super::css::{Style, pixels};
use super::xml::is_shape;

/// Scales that differ by less than this are taken for equal.
const TOLERANCE: f64 = 1e-3;

/// The stroke that an element inherits.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    is_painted: bool,
    is_dashed: bool,
    /// `None` if it is relative to something.
    width: Option<f64>,
    /// The pixels in one unit, if that is known and the same in every direction.
    zoom: Option<f64>,
}

impl Default for Stroke {
    fn default() -> Self {
        Self {
            is_painted: false,
            is_dashed: false,
            width: Some(1.0),
            zoom: Some(1.0),
        }
    }
}

impl Stroke {
    /// Takes in what an element itself says.
    pub(super) fn follow(&mut self, style: &Style<'_>, tag: &str, is_root: bool) {
        let is_set = |name, inherited| style.get(name).map_or(inherited, |value| value != "none");
        self.is_painted = is_set("stroke", self.is_painted);
        self.is_dashed = is_set("stroke-dasharray", self.is_dashed);
        self.width = style.get("stroke-width").map_or(self.width, pixels);
        let of_viewport = match style.get("viewBox") {
            _ if matches!(tag, "marker" | "pattern") => None,
            Some(view_box) if is_root => zoom_of_root(style, view_box),
            Some(_) => None,
            None => Some(1.0),
        };
        let of_transform = style.get("transform").map_or(Some(1.0), zoom_of_transform);
        self.zoom = [self.zoom, of_viewport, of_transform].into_iter().product();
    }

    /// Gives a shape the stroke that a browser would, or marks it as one that cannot be drawn.
    pub(super) fn adjust(&self, style: &mut Style<'_>, tag: &str) {
        if !is_shape(tag) || !self.is_painted || self.width == Some(0.0) {
            return;
        }
        if let Some(length) = style.take("pathLength").filter(|_| self.is_dashed) {
            style.refuse("pathLength", &length);
        }
        if style.get("vector-effect") == Some("non-scaling-stroke") {
            match (self.zoom, self.width) {
                (Some(zoom), _) if (zoom - 1.0).abs() < TOLERANCE => {}
                (Some(zoom), Some(width)) if !self.is_dashed => {
                    style.set("stroke-width", (width / zoom).to_string())
                }
                _ => style.refuse("vector-effect", "non-scaling-stroke"),
            }
        }
    }
}

fn zoom_of_root(style: &Style<'_>, view_box: &str) -> Option<f64> {
    let view_box: ViewBox = view_box.parse().ok()?;
    let zoom = |side, units: f64| Some(pixels(style.get(side)?)? / units);
    match (zoom("width", view_box.w), zoom("height", view_box.h)) {
        (Some(across), Some(down))
            if style
                .get("preserveAspectRatio")
                .is_none_or(|fit| !fit.contains("none") && !fit.contains("slice")) =>
        {
            Some(across.min(down))
        }
        (Some(across), Some(down)) => ((across / down - 1.0).abs() < TOLERANCE).then_some(across),
        (across, down) => across.or(down).or(Some(1.0)),
    }
}

fn zoom_of_transform(text: &str) -> Option<f64> {
    let Transform { a, b, c, d, .. } = text.parse().ok()?;
    let (across, down) = (a.hypot(b), c.hypot(d));
    let skew = (a * c + b * d) / (across * down);
    ((across / down - 1.0).abs() < TOLERANCE && skew.abs() < TOLERANCE).then_some(across)
}
