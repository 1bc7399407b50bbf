//! A file that holds only `<symbol>` elements, as sets of icons for web pages do.

use std::collections::HashSet;

use resvg::usvg::Size;
use resvg::usvg::roxmltree::{Document, Node};

use super::css::pixels;
use super::xml;

pub(super) struct Symbols<'a> {
    /// Never empty.
    pub list: Vec<Symbol<'a>>,
    /// The size of the file itself, which a symbol without one of its own takes.
    pub viewport: Size,
}

pub(super) struct Symbol<'a> {
    pub id: &'a str,
    pub size: Size,
}

impl<'a> Symbols<'a> {
    /// `None` if the file has a picture of its own, or no symbols.
    pub(super) fn of(xml: &'a Document<'_>) -> Option<Self> {
        let root = xml.root_element();
        if has_picture(root) {
            return None;
        }
        // A browser gives this size to a picture that has none.
        let viewport = size_of(root).or(Size::from_wh(300.0, 150.0))?;
        let mut ids = HashSet::new();
        let symbol = |element: Node<'a, '_>| {
            let id = element.attribute("id").filter(|id| ids.insert(*id))?;
            let size = size_of(element).unwrap_or(viewport);
            Some(Symbol { id, size })
        };
        let elements = xml.descendants().filter(|node| node.has_tag_name("symbol"));
        let list = Vec::from_iter(elements.filter(xml::is_svg_element).filter_map(symbol));
        (!list.is_empty()).then_some(Self { list, viewport })
    }
}

/// Whether there is anything to draw in `element`, outside its definitions.
pub(super) fn has_picture(element: Node<'_, '_>) -> bool {
    let mut children = element.children().filter(xml::is_svg_element);
    children.any(|child| match child.tag_name().name() {
        "a" | "g" | "svg" | "switch" => has_picture(child),
        "flowRoot" | "foreignObject" | "image" | "text" | "use" => true,
        tag => xml::is_shape(tag),
    })
}

fn size_of(element: Node<'_, '_>) -> Option<Size> {
    let side = |name| pixels(element.attribute(name)?).filter(|&length| length > 0.0);
    let view_box = element
        .attribute("viewBox")
        .and_then(|text| text.parse::<svgtypes::ViewBox>().ok());
    let (width, height) = match (side("width"), side("height"), view_box) {
        (Some(width), Some(height), _) => (width, height),
        (Some(width), None, Some(view)) => (width, width * view.h / view.w),
        (None, Some(height), Some(view)) => (height * view.w / view.h, height),
        (None, None, Some(view)) => (view.w, view.h),
        _ => return None,
    };
    Size::from_wh(width as f32, height as f32)
}
