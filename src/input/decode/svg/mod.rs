//! SVG files, drawn by resvg.
//!
//! resvg is built without fonts and image decoders, and would leave text and images out without a
//! word. It reads little of CSS, and it trusts the sizes in a file. So a file passes several stages
//! before it is drawn: `structure` bounds what parsing costs, `plain` writes the styles that `css`
//! works out into attributes, `content` finds what would be missing from the picture, and `workload`
//! bounds what drawing costs.

mod budget;
mod content;
mod css;
mod plain;
mod stroke;
mod structure;
mod symbols;
mod workload;
mod xml;

use std::collections::HashMap;

use quick_xml::events::Event;
use resvg::tiny_skia::{Paint, Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, Tree, roxmltree};

use self::symbols::Symbols;
use self::workload::Workload;
use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Cel, Document, ImageFile};
use super::still::catch_panic;
use crate::atlas::name;
use crate::host::{Limits, Warning};
use crate::options::rules::FileRules;
use crate::pixels::Image;
use crate::runtime::Size;

/// What `1em` is in a browser.
const FONT_SIZE: f32 = 16.0;

pub(super) struct Svg {
    tree: Tree,
    /// The whole file, or else each of its symbols.
    pictures: Vec<Picture>,
    background: Option<svgtypes::Color>,
    warnings: Vec<Warning>,
}

/// What becomes one sprite.
struct Picture {
    symbol: Option<ShownSymbol>,
    canvas: Size,
    /// From the file's units to the pixels of the canvas.
    transform: Transform,
}

struct ShownSymbol {
    name: String,
    /// The id of the group in the tree that shows it.
    group: String,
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
        let original = xml::parse(&text)?;
        let symbols = Symbols::of(&original);
        let plain = plain::write(&original, symbols.as_ref(), rules.current_colour, limits)?;
        let plain_xml = xml::parse(&plain.text)?;
        structure::check_links(&plain_xml, limits)?;
        let warnings = content::check(&plain_xml, &plain)?;
        let tree = catch_panic(|| parse(&plain_xml))?;

        let picture = |drawing, symbol| {
            let (size, transform) = fit(drawing, rules.svg_size);
            Picture {
                symbol,
                canvas: whole_pixels(size.width as f32 * scale, size.height as f32 * scale),
                transform: transform.post_scale(scale, scale),
            }
        };
        let pictures = match symbols {
            None => vec![picture(tree.size(), None)],
            Some(symbols) => (symbols.list.iter().zip(plain.symbol_groups))
                .map(|(symbol, group)| {
                    let name = sprite_name(symbol.id)?;
                    Ok(picture(symbol.size, Some(ShownSymbol { name, group })))
                })
                .collect::<Result<_, Cause>>()?,
        };
        Ok(Self {
            tree,
            pictures,
            background: plain.background,
            warnings,
        })
    }
}

fn sprite_name(id: &str) -> Result<String, Cause> {
    let name = name::normalise(id);
    match name::fault(&name) {
        None => Ok(name),
        Some(fault) => Err(Cause::Unsupported(format!(
            "the symbol {id:?} cannot name a sprite, since {fault}"
        ))),
    }
}

impl ImageFile for Svg {
    fn dimensions(&self) -> Dimensions {
        let larger = |a: Size, b: Size| Size::new(a.width.max(b.width), a.height.max(b.height));
        let canvases = self.pictures.iter().map(|picture| picture.canvas);
        Dimensions {
            size: canvases.fold(Size::default(), larger),
            frames: self.pictures.len(),
        }
    }

    fn decode(&self, limits: Limits) -> Result<Document, Cause> {
        let (groups, mut workload) = (self.outer_groups(), Workload::new(limits));
        // resvg drops the group of an empty symbol.
        let node_of = |symbol: &ShownSymbol| groups.get(symbol.group.as_str()).copied();
        for picture in &self.pictures {
            let root = match picture.symbol.as_ref().map(node_of) {
                None => self.tree.root(),
                Some(Some(usvg::Node::Group(group))) => group,
                Some(_) => continue,
            };
            workload.picture(root, picture.transform, picture.canvas)?;
        }
        let draw = |picture: &Picture| {
            let mut pixmap = Pixmap::new(picture.canvas.width, picture.canvas.height)?;
            match picture.symbol.as_ref().map(node_of) {
                None => self.draw_whole(picture.transform, &mut pixmap),
                Some(Some(node)) => drop(draw_node(node, picture.transform, &mut pixmap)),
                Some(None) => {}
            }
            Some(Cel {
                name: picture.symbol.as_ref().map(|symbol| symbol.name.clone()),
                ..Image::from_rgba(picture.canvas, pixmap.take_demultiplied())?.into()
            })
        };
        let cels = catch_panic(|| Ok(self.pictures.iter().map(draw).collect::<Option<_>>()))?;
        Ok(Document {
            cels: cels.ok_or_else(Cause::invalid_data)?,
            animations: Vec::new(),
            timelines: Vec::new(),
            font: None,
            warnings: self.warnings.clone(),
        })
    }
}

impl Svg {
    fn draw_whole(&self, transform: Transform, pixmap: &mut Pixmap) {
        if let Some(colour) = self.background {
            let mut paint = Paint::default();
            paint.set_color_rgba8(colour.red, colour.green, colour.blue, colour.alpha);
            let whole = self.tree.size().to_non_zero_rect(0.0, 0.0).to_rect();
            pixmap.fill_rect(whole, &paint, transform, None);
        }
        resvg::render(&self.tree, transform, &mut pixmap.as_mut());
    }

    /// The groups with an id that lie in no other such group.
    fn outer_groups(&self) -> HashMap<&str, &usvg::Node> {
        let (mut found, mut waiting) = (HashMap::new(), vec![self.tree.root()]);
        while let Some(parent) = waiting.pop() {
            for node in parent.children() {
                match node {
                    usvg::Node::Group(group) if group.id().is_empty() => waiting.push(group),
                    _ => found.extend([(node.id(), node)]),
                }
            }
        }
        found
    }
}

/// `None` if it has nothing to draw.
fn draw_node(node: &usvg::Node, transform: Transform, pixmap: &mut Pixmap) -> Option<()> {
    // resvg moves the node's box to the corner, which this undoes.
    let bounds = node.abs_layer_bounding_box()?;
    let transform = transform.pre_translate(bounds.x(), bounds.y());
    resvg::render_node(node, transform, &mut pixmap.as_mut())
}

/// The sizes of its sprites at scale 1. Every run asks this of every file, even if nothing has
/// changed, so only the outermost tag is parsed if that gives the size.
pub(super) fn measure(bytes: &[u8], rules: &FileRules, limits: Limits) -> Option<Vec<Size>> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.contains("<symbol") {
        structure::check_text(&text, limits).ok()?;
        if let Some(Symbols { list, .. }) = Symbols::of(&xml::parse(&text).ok()?) {
            return Some(Vec::from_iter(
                list.iter().map(|symbol| fit(symbol.size, rules.svg_size).0),
            ));
        }
    }
    let open = |bytes: &[u8]| Svg::open(bytes, rules, 1.0, limits).ok();
    let blank = blank_of_same_size(&text).and_then(|blank| open(blank.as_bytes()));
    Some(vec![blank.or_else(|| open(bytes))?.dimensions().size])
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

fn parse(xml: &roxmltree::Document<'_>) -> Result<Tree, Cause> {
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
    Tree::from_xmltree(xml, &options).map_err(|error| match error {
        usvg::Error::InvalidSize => Cause::damaged("its width or height is not above zero"),
        _ => Cause::Unsupported("it has too many elements, or they nest too deeply".into()),
    })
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
        let image = &svg.unwrap().decode(Limits::default()).unwrap().cels[0].image;
        let alphas = Vec::from_iter(image.rgba().chunks(4).map(|pixel| pixel[3]));
        assert_eq!(alphas, [255, 255, 0, 0, 255, 255, 0, 0]);
    }
}
