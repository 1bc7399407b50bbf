//! The properties that change how shapes are drawn.

/// The kind of value that a property takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Paint,
    Colour,
    Opacity,
    MiterLimit,
    Length,
    /// A length that cannot be negative.
    Width,
    Dashes,
    FontSize,
    Keyword(&'static [&'static str]),
    Display,
    PaintOrder,
    Link,
    Filter,
    Transform,
    /// `translate`, `rotate` or `scale`, which holds the arguments of that function.
    TransformPart,
    TransformOrigin,
    /// A position or size of a rectangle, circle or ellipse.
    Geometry,
    PathData,
    /// resvg lacks it, so it must have this value, with which it does nothing.
    Missing(&'static str),
}

pub(in crate::input::decode::svg) struct Property {
    pub(super) name: &'static str,
    pub(super) kind: Kind,
    /// The value that it starts from, if it is inherited.
    pub(super) initial: Option<&'static str>,
    /// Whether an attribute of its name sets it too.
    pub(super) is_attribute: bool,
}

const fn inherited(name: &'static str, kind: Kind, initial: &'static str) -> Property {
    Property {
        initial: Some(initial),
        ..own(name, kind)
    }
}

const fn own(name: &'static str, kind: Kind) -> Property {
    Property {
        name,
        kind,
        initial: None,
        is_attribute: true,
    }
}

const fn css_only(name: &'static str, kind: Kind) -> Property {
    Property {
        is_attribute: false,
        ..own(name, kind)
    }
}

const RULES: Kind = Kind::Keyword(&["nonzero", "evenodd"]);
const CAPS: Kind = Kind::Keyword(&["butt", "round", "square"]);
const JOINS: Kind = Kind::Keyword(&["miter", "round", "bevel"]);
const VISIBILITIES: Kind = Kind::Keyword(&["visible", "hidden", "collapse"]);
const EDGES: Kind = Kind::Keyword(&["auto", "optimizeSpeed", "crispEdges", "geometricPrecision"]);
const SPACES: Kind = Kind::Keyword(&["auto", "sRGB", "linearRGB"]);
const OVERFLOWS: Kind = Kind::Keyword(&["visible", "hidden", "scroll", "auto"]);
const BOXES: Kind = Kind::Keyword(&[
    "view-box",
    "fill-box",
    "stroke-box",
    "content-box",
    "border-box",
]);
#[rustfmt::skip]
const BLENDS: Kind = Kind::Keyword(&[
    "normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
    "hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color",
    "luminosity", "plus-lighter",
]);

static PROPERTIES: &[Property] = &[
    inherited("fill", Kind::Paint, "black"),
    inherited("stroke", Kind::Paint, "none"),
    inherited("color", Kind::Colour, "black"),
    inherited("fill-opacity", Kind::Opacity, "1"),
    inherited("fill-rule", RULES, "nonzero"),
    inherited("clip-rule", RULES, "nonzero"),
    inherited("stroke-opacity", Kind::Opacity, "1"),
    inherited("stroke-width", Kind::Width, "1"),
    inherited("stroke-linecap", CAPS, "butt"),
    inherited("stroke-linejoin", JOINS, "miter"),
    inherited("stroke-miterlimit", Kind::MiterLimit, "4"),
    inherited("stroke-dasharray", Kind::Dashes, "none"),
    inherited("stroke-dashoffset", Kind::Length, "0"),
    inherited("marker-start", Kind::Link, "none"),
    inherited("marker-mid", Kind::Link, "none"),
    inherited("marker-end", Kind::Link, "none"),
    inherited("paint-order", Kind::PaintOrder, "normal"),
    inherited("visibility", VISIBILITIES, "visible"),
    inherited("shape-rendering", EDGES, "auto"),
    inherited("color-interpolation-filters", SPACES, "linearRGB"),
    inherited("font-size", Kind::FontSize, "16"),
    own("display", Kind::Display),
    own("opacity", Kind::Opacity),
    own("transform", Kind::Transform),
    own("transform-origin", Kind::TransformOrigin),
    own("clip-path", Kind::Link),
    own("mask", Kind::Link),
    own("mask-type", Kind::Keyword(&["luminance", "alpha"])),
    own("filter", Kind::Filter),
    own("overflow", OVERFLOWS),
    own("stop-color", Kind::Colour),
    own("stop-opacity", Kind::Opacity),
    own("flood-color", Kind::Colour),
    own("flood-opacity", Kind::Opacity),
    own("lighting-color", Kind::Colour),
    own("color-interpolation", SPACES),
    own(
        "vector-effect",
        Kind::Keyword(&["none", "non-scaling-stroke"]),
    ),
    own("x", Kind::Geometry),
    own("y", Kind::Geometry),
    own("width", Kind::Geometry),
    own("height", Kind::Geometry),
    own("cx", Kind::Geometry),
    own("cy", Kind::Geometry),
    own("r", Kind::Geometry),
    own("rx", Kind::Geometry),
    own("ry", Kind::Geometry),
    css_only("d", Kind::PathData),
    css_only("mix-blend-mode", BLENDS),
    css_only("isolation", Kind::Keyword(&["auto", "isolate"])),
    css_only("background-color", Kind::Colour),
    css_only("translate", Kind::TransformPart),
    css_only("rotate", Kind::TransformPart),
    css_only("scale", Kind::TransformPart),
    css_only("transform-box", BOXES),
    css_only("background-image", Kind::Missing("none")),
    css_only("border-radius", Kind::Missing("0")),
    css_only("mask-mode", Kind::Missing("match-source")),
    css_only("offset-path", Kind::Missing("none")),
];

impl Property {
    pub(in crate::input::decode::svg) fn named(name: &str) -> Option<&'static Self> {
        PROPERTIES.iter().find(|property| property.name == name)
    }

    pub(in crate::input::decode::svg) fn is_inherited(&self) -> bool {
        self.initial.is_some()
    }

    /// Whether it means anything on an element with this tag.
    pub(super) fn applies_to(&self, tag: &str, is_root: bool) -> bool {
        match (self.kind, self.name) {
            (Kind::Geometry, _) => matches!(tag, "rect" | "circle" | "ellipse"),
            (Kind::PathData, _) => tag == "path",
            (_, "background-color" | "background-image" | "border-radius") => is_root,
            _ => true,
        }
    }
}
