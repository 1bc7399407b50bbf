//! SVG files, drawn by resvg.
//!
//! resvg is built without fonts and image decoders, and would leave text and images out without a
//! word. It also trusts the sizes in a file. So a file passes three checks before it is drawn:
//! `structure` bounds what parsing costs, `content` finds what would be missing from the picture,
//! and `workload` bounds what drawing costs.

mod content;
mod structure;
mod styles;
mod workload;

use quick_xml::events::Event;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, Tree, roxmltree};

use self::styles::Styles;
use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Document, ImageFile};
use super::still::catch_panic;
use crate::limits::Limits;
use crate::pixels::Image;
use crate::rules::{Colour, FileRules};
use crate::runtime::Size;

/// What `1em` is in a browser.
const FONT_SIZE: f32 = 16.0;

pub(super) struct Svg {
    tree: Tree,
    canvas: Size,
    /// From the file's units to the pixels of the canvas.
    transform: Transform,
    warnings: Vec<String>,
}

impl Svg {
    /// `scale` multiplies the size of the sprite, which a rule may have set.
    pub(super) fn open(
        bytes: &[u8],
        rules: &FileRules,
        scale: f32,
        limits: Limits,
    ) -> Result<Self, Cause> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        structure::check_text(&text, limits)?;
        let with_entities = roxmltree::ParsingOptions {
            allow_dtd: true,
            ..roxmltree::ParsingOptions::default()
        };
        let xml = roxmltree::Document::parse_with_options(&text, with_entities)
            .map_err(|error| Cause::damaged(format!("its XML is not valid: {error}")))?;
        let sheet = styles::style_sheet(&xml);
        structure::check_rules(&xml, sheet.rules.len(), limits)?;
        let styles = Styles::new(&xml, sheet);
        structure::check_links(&xml, &styles, limits)?;
        content::check(&xml, &styles)?;
        let tree = catch_panic(|| parse(&xml, rules.current_colour))?;

        let (size, transform) = fit(tree.size(), rules.svg_size);
        Ok(Self {
            tree,
            canvas: whole_pixels(size.width as f32 * scale, size.height as f32 * scale),
            transform: transform.post_scale(scale, scale),
            warnings: content::warnings(&xml),
        })
    }
}

impl ImageFile for Svg {
    fn dimensions(&self) -> Dimensions {
        Dimensions::still(self.canvas)
    }

    fn decode(&self, limits: Limits) -> Result<Document, Cause> {
        workload::check(&self.tree, self.transform, self.canvas, limits)?;
        let image = catch_panic(|| self.draw().ok_or_else(Cause::invalid_data))?;
        Ok(Document {
            warnings: self.warnings.clone(),
            ..Document::still(image)
        })
    }
}

impl Svg {
    fn draw(&self) -> Option<Image> {
        let mut pixmap = Pixmap::new(self.canvas.width, self.canvas.height)?;
        resvg::render(&self.tree, self.transform, &mut pixmap.as_mut());
        Image::from_rgba(self.canvas, pixmap.take_demultiplied())
    }
}

/// The size of the sprite at scale 1. Every run asks this of every file, even if nothing has
/// changed, so only the outermost tag is parsed if that gives the size.
pub(super) fn measure(bytes: &[u8], rules: &FileRules, limits: Limits) -> Option<Size> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let open = |bytes: &[u8]| Svg::open(bytes, rules, 1.0, limits).ok();
    let blank = blank_of_same_size(&text).and_then(|blank| open(blank.as_bytes()));
    Some(blank.or_else(|| open(bytes))?.canvas)
}

/// A file with nothing but the size of this one. `None` if the size depends on what is drawn.
fn blank_of_same_size(text: &str) -> Option<String> {
    let mut reader = quick_xml::Reader::from_str(text);
    let root = loop {
        match reader.read_event().ok()? {
            Event::Start(root) | Event::Empty(root) => break root,
            Event::Eof => return None,
            _ => {}
        }
    };
    let attribute = |name: &str| {
        let value = root.try_get_attribute(name).ok()??.value;
        Some(format!(" {name}=\"{value}\""))
    };
    let [width, height, view_box] = ["width", "height", "viewBox"].map(attribute);
    let is_absolute = |side: &Option<String>| side.as_ref().is_some_and(|side| !side.contains('%'));
    let has_size = view_box.is_some() || (is_absolute(&width) && is_absolute(&height));
    let attributes: String = [width, height, view_box].into_iter().flatten().collect();
    has_size.then(|| format!("<svg{attributes}/>"))
}

fn parse(xml: &roxmltree::Document<'_>, current_colour: Option<Colour>) -> Result<Tree, Cause> {
    let options = usvg::Options {
        font_size: FONT_SIZE,
        max_depth: 2 * structure::MAX_DEPTH as u32,
        // The default would read the files that an image names.
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|_, _| None),
        },
        ..usvg::Options::default()
    };
    let tree = match current_colour.and_then(|colour| with_inherited_colour(xml, colour)) {
        Some(text) => Tree::from_str(&text, &options),
        None => Tree::from_xmltree(xml, &options),
    };
    tree.map_err(|error| match error {
        usvg::Error::InvalidSize => Cause::damaged("its width or height is not above zero"),
        usvg::Error::ParsingFailed(roxmltree::Error::NoRootNode) => {
            Cause::damaged("its outermost element is not <svg>")
        }
        _ => Cause::Unsupported("it has too many elements, or they nest too deeply".into()),
    })
}

/// The file with a `color` on its outermost element, or `None` if it has one of its own. As on a
/// web page, any style in the file overrides it, which a style sheet of ours could not promise.
fn with_inherited_colour(xml: &roxmltree::Document<'_>, colour: Colour) -> Option<String> {
    let (root, mut text) = (xml.root_element(), xml.input_text().to_owned());
    let place = match root.attribute_node("color") {
        Some(own) if matches!(own.value(), "inherit" | "currentColor") => own.range(),
        Some(_) => return None,
        None => {
            let start = root.range().start;
            let end_of_name = start + text[start..].find([' ', '\t', '\r', '\n', '/', '>'])?;
            end_of_name..end_of_name
        }
    };
    let Colour([red, green, blue]) = colour;
    text.replace_range(place, &format!(" color=\"rgb({red}, {green}, {blue})\""));
    Some(text)
}

/// The size of the sprite at scale 1, and the transform that puts the drawing on it.
fn fit(drawing: usvg::Size, wanted: Option<Size>) -> (Size, Transform) {
    let (width, height) = (drawing.width(), drawing.height());
    let size = wanted.unwrap_or_else(|| whole_pixels(width, height));
    let (across, down) = (size.width as f32, size.height as f32);
    if wanted.is_none() {
        // The drawing is stretched by the part of a pixel that rounding adds, so that a tile stays
        // opaque up to its edges.
        return (size, Transform::from_scale(across / width, down / height));
    }
    let zoom = (across / width).min(down / height);
    let (left, top) = ((across - width * zoom) / 2.0, (down - height * zoom) / 2.0);
    (size, Transform::from_row(zoom, 0.0, 0.0, zoom, left, top))
}

fn whole_pixels(width: f32, height: f32) -> Size {
    let rounded = |length: f32| (length.round() as u32).max(1);
    Size::new(rounded(width), rounded(height))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_draws_afresh_with_sharp_edges() {
        let file = br#"<svg width="2" height="1"><rect width="1" height="1"/></svg>"#;
        let svg = Svg::open(file, &FileRules::default(), 2.0, Limits::default());
        let image = svg.unwrap().draw().unwrap();
        let alphas = Vec::from_iter(image.rgba().chunks(4).map(|pixel| pixel[3]));
        assert_eq!(alphas, [255, 255, 0, 0, 255, 255, 0, 0]);
    }
}
