//! An atlas as one HTML file.
//!
//! The markup, style and script in `page/` are fixed. Names reach the page only as JSON,
//! and the script only ever sets them as text.

mod base64;
mod data;

pub(crate) use base64::base64;

use crate::runtime::Atlas;

/// What the page shows.
pub(crate) struct Preview<'a> {
    pub name: &'a str,
    pub atlas: Atlas<'a>,
    /// Each page as a PNG, to embed.
    pub page_pngs: &'a [&'a [u8]],
    /// The size of each page's real texture file.
    pub page_bytes: &'a [usize],
    /// Rust paths such as `hero::IDLE`, in atlas order. Empty if there are none.
    pub frame_constants: &'a [String],
    /// Likewise for the animations.
    pub animation_constants: &'a [String],
}

/// A page that needs no other file.
pub(crate) fn html(input: &Preview<'_>) -> String {
    let mut html = String::from("<!doctype html>\n<meta charset=\"utf-8\">\n");
    for png in input.page_pngs {
        html += "<img alt=\"\" src=\"data:image/png;base64,";
        html += &base64(png);
        html += "\">\n";
    }
    html += "<script id=\"atlas\" type=\"application/json\">";
    html += &data::json(input);
    html + "</script>\n"
}
