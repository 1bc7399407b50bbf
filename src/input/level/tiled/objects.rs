//! The shapes of Tiled's objects.

use super::attributes::Parsed;
use super::geometry::{projected, union};
use super::properties::properties_of;
use crate::atlas::CollectVec;
use crate::format::syntax::text;
use crate::format::syntax::xml::Element;
use crate::input::level::baking::{Object, ShapeKind};
use crate::runtime::map_lattice::Lattice;
use crate::runtime::{MapOrientation, RectF, Vec2};

/// The corners of the polygon that stands for an ellipse in an isometric map.
const ELLIPSE_CORNERS: u8 = 16;

/// An object with its `template`, whose values count unless the object has its own.
#[derive(Clone, Copy)]
pub(super) struct Instance<'a> {
    pub own: &'a Element,
    pub template: Option<&'a Element>,
}

impl<'a> Instance<'a> {
    /// The element that gives `key`.
    pub(super) fn with(self, key: &str) -> &'a Element {
        self.template
            .filter(|_| self.own.attribute(key).is_none())
            .unwrap_or(self.own)
    }

    pub(super) fn child(self, name: &'a str) -> Option<&'a Element> {
        self.own.child(name).or_else(|| self.template?.child(name))
    }

    pub(super) fn size(self) -> Parsed<Vec2> {
        Ok(Vec2::new(self.number("width")?, self.number("height")?))
    }

    fn number(self, key: &str) -> Parsed<f32> {
        self.with(key).float_or(key, 0.0)
    }
}

/// All of an object but what its tile gives. Its coordinates start at the origin of `lattice`.
pub(super) fn shape_of(
    own: &Element,
    template: Option<&Element>,
    lattice: &Lattice,
) -> Parsed<Object> {
    let instance = Instance { own, template };
    let (x, y, size) = (
        own.float_or("x", 0.0)?,
        own.float_or("y", 0.0)?,
        instance.size()?,
    );
    let kinds = [
        ("polygon", ShapeKind::Polygon),
        ("polyline", ShapeKind::Polyline),
        ("ellipse", ShapeKind::Ellipse),
        ("point", ShapeKind::Point),
    ];
    let found = kinds
        .into_iter()
        .find_map(|(name, kind)| Some((instance.child(name)?, kind)));
    let mut shape = found.map_or(ShapeKind::Rect, |(_, kind)| kind);
    let is_slanted = lattice.orientation == MapOrientation::Isometric;
    let share = |across: f32, down: f32| Vec2::new(across * size.x, down * size.y);
    let corners = match (found, shape) {
        (Some((element, _)), ShapeKind::Polygon | ShapeKind::Polyline) => points_of(element)?,
        (_, ShapeKind::Point) => vec![Vec2::default()],
        (_, ShapeKind::Ellipse) if is_slanted => (0..ELLIPSE_CORNERS)
            .map(|corner| {
                (f32::from(corner) / f32::from(ELLIPSE_CORNERS) * std::f32::consts::TAU).sin_cos()
            })
            .map(|(sin, cos)| share(0.5 + cos / 2.0, 0.5 + sin / 2.0))
            .collect_vec(),
        _ => vec![
            share(0.0, 0.0),
            share(1.0, 0.0),
            share(1.0, 1.0),
            share(0.0, 1.0),
        ],
    };
    if is_slanted && matches!(shape, ShapeKind::Rect | ShapeKind::Ellipse) {
        shape = ShapeKind::Polygon;
    }
    let mut points = corners
        .iter()
        .map(|it| projected(Vec2::new(x + it.x, y + it.y), lattice))
        .collect_vec();
    let area = points
        .iter()
        .map(|it| RectF::new(it.x, it.y, 0.0, 0.0))
        .reduce(union);
    points.retain(|_| matches!(shape, ShapeKind::Polygon | ShapeKind::Polyline));
    let class = [Some(own), template]
        .into_iter()
        .flatten()
        .map(Element::class)
        .find(|it| !it.is_empty());
    Ok(Object {
        id: own.text_of("id").to_owned(),
        name: instance.with("name").text_of("name").to_owned(),
        class: class.unwrap_or_default().to_owned(),
        properties: properties_of(
            own,
            &template.map_or(Vec::new(), |it| properties_of(it, &[])),
        ),
        tile: None,
        shape,
        is_hidden: text::flag(instance.with("visible").text_of("visible")) == Some(false),
        points,
        position: projected(Vec2::new(x, y), lattice),
        radians: instance.number("rotation")?.to_radians(),
        area: area.unwrap_or_default(),
    })
}

fn points_of(shape: &Element) -> Parsed<Vec<Vec2>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vec2::new(text::number(x)? as f32, text::number(y)? as f32))
    };
    let points = shape.text_of("points").split_whitespace().map(point);
    points
        .collect::<Option<_>>()
        .ok_or_else(|| shape.error("has `points` that are not pairs of numbers"))
}
