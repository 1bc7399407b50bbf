//! An atlas as one HTML file.
//!
//! The markup, style and script in `page/` are fixed. Names reach the page only as JSON,
//! and the script only ever sets them as text.

mod data;

use base64::prelude::{BASE64_STANDARD, Engine};

pub(crate) use self::data::Preview;

const HEAD: &str = concat!(
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n",
    "<meta name=\"viewport\" content=\"width=device-width\">\n",
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; ",
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n",
    "<title>Atlas</title>\n<style>\n",
    include_str!("page/style.css"),
    "</style>\n",
    include_str!("page/body.html"),
);

/// Each file uses only those above it.
const SCRIPT: &str = concat!(
    "<script type=\"module\">\n",
    include_str!("page/atlas.js"),
    include_str!("page/canvas.js"),
    include_str!("page/sheet.js"),
    include_str!("page/list.js"),
    include_str!("page/details.js"),
    include_str!("page/main.js"),
    "</script>\n",
);

/// A page that needs no other file.
pub(crate) fn html(input: &Preview<'_>) -> String {
    // A checkout on Windows may have given the included files other line endings.
    let mut html = HEAD.replace('\r', "");
    html += "<div id=\"images\" hidden>\n";
    for png in input.page_pngs {
        html += "<img alt=\"\" src=\"data:image/png;base64,";
        BASE64_STANDARD.encode_string(png, &mut html);
        html += "\">\n";
    }
    html += "</div>\n<script id=\"atlas\" type=\"application/json\">";
    html += &data::json(input);
    html += "</script>\n";
    html + &SCRIPT.replace('\r', "")
}
