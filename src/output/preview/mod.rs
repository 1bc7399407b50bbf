//! An atlas as one HTML file.
//!
//! The markup, style and script in `page/` are fixed. Names reach the page only as JSON,
//! and the script only ever sets them as text.

mod data;
mod tile_map;

use base64::prelude::{BASE64_STANDARD, Engine};

pub(crate) use self::data::{FacingsGroup, PageFile, PageSet, Preview};
use crate::format::syntax::xml;
use crate::host::Error;
use crate::host::cache::Digest;

/// The one thing that the page may load is itself, in a frame; see `reload.js`.
const HEAD: &str = concat!(
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n",
    "<meta name=\"viewport\" content=\"width=device-width\">\n",
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; ",
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-src 'self' file:\">\n",
);

/// What follows the head. A note of a failed run goes between the two, where the probe can read it.
const VERSION_TAG: &str = "<meta name=\"version\"";

const IMAGE_TAG: &str = "<img alt=\"\" src=\"data:image/png;base64,";
const ATLAS_TAG: &str = "<script id=\"atlas\" type=\"application/json\">";

/// It follows the version, which it reads.
const PROBE: &str = concat!("<script>\n", include_str!("page/probe.js"), "</script>\n");

const MARKUP: &str = concat!(
    "<title>Atlas</title>\n<style>\n",
    include_str!("page/style.css"),
    "</style>\n",
    include_str!("page/body.html"),
);

/// Each file uses only those above it.
const SCRIPT: &str = concat!(
    include_str!("page/text.js"),
    include_str!("page/atlas.js"),
    include_str!("page/area.js"),
    include_str!("page/timing.js"),
    include_str!("page/search.js"),
    include_str!("page/canvas.js"),
    include_str!("page/upright.js"),
    include_str!("page/viewport.js"),
    include_str!("page/sheet.js"),
    include_str!("page/list.js"),
    include_str!("page/ranking.js"),
    include_str!("page/player.js"),
    include_str!("page/mask.js"),
    include_str!("page/labels.js"),
    include_str!("page/stage.js"),
    include_str!("page/details.js"),
    include_str!("page/pen.js"),
    include_str!("page/fonts.js"),
    include_str!("page/map_tiles.js"),
    include_str!("page/maps.js"),
    include_str!("page/totals.js"),
    include_str!("page/tabs.js"),
    include_str!("page/actions.js"),
    include_str!("page/keys.js"),
    include_str!("page/address.js"),
    include_str!("page/start.js"),
);

/// The rest of the script, for a page that is a file.
const MAIN: &str = concat!(include_str!("page/reload.js"), include_str!("page/main.js"));

/// A page that needs no other file.
pub(crate) fn html(input: &Preview<'_>) -> String {
    // A checkout on Windows may have given the included files other line endings.
    let markup = [PROBE, MARKUP].concat().replace('\r', "");
    let script = format!("<script type=\"module\">\n{SCRIPT}{MAIN}</script>\n").replace('\r', "");
    let json = data::json(input);
    let files = input.page_sets.iter().flat_map(|set| &set.files);
    let pngs = files.map(|file| file.png.as_ref());
    let texts = [&markup, &script, &json].map(String::as_bytes);
    let Digest(version) = (pngs.clone().chain(texts)).fold(Digest::of("preview"), Digest::bytes);

    let mut html = format!("{HEAD}{VERSION_TAG} content=\"{version:032x}\">\n{markup}");
    html += "<div id=\"images\" hidden>\n";
    for png in pngs {
        html += IMAGE_TAG;
        BASE64_STANDARD.encode_string(png, &mut html);
        html += "\">\n";
    }
    html += "</div>\n";
    html += ATLAS_TAG;
    html += &json;
    html + "</script>\n" + &script
}

/// What the editor adds to the page.
#[cfg(feature = "cli")]
pub(crate) struct Additions {
    pub style: &'static str,
    pub markup: &'static str,
    /// It follows the preview's script, and must load an atlas and start the page.
    pub script: &'static str,
}

/// A page without an atlas, which may ask its own server for things.
#[cfg(feature = "cli")]
pub(crate) fn page_with(additions: &Additions) -> String {
    let Additions {
        style,
        markup,
        script,
    } = additions;
    let head = HEAD.replace("frame-src 'self' file:", "connect-src 'self'");
    let head = head.replace("img-src data:", "img-src 'self' data:");
    format!(
        "{head}{MARKUP}<style>\n{style}</style>\n{markup}\
         <script type=\"module\">\n{SCRIPT}{script}</script>\n"
    )
}

/// The atlas's JSON in the page `html`, and the base64 of each of its PNG files.
#[cfg(feature = "cli")]
pub(crate) fn contents(html: &str) -> (&str, impl Iterator<Item = &str>) {
    let (images, rest) = html.split_once(ATLAS_TAG).unwrap_or_default();
    let pngs = images.split(IMAGE_TAG).skip(1);
    let json = rest.split('<').next().unwrap_or_default();
    (json, pngs.filter_map(|rest| rest.split('"').next()))
}

/// The page `html` with a note of the first problem in `error`, in place of any earlier note.
/// There is none if `html` is no preview.
pub(crate) fn with_failure(html: &str, error: &Error) -> Option<String> {
    let after_head = html.strip_prefix(HEAD)?;
    let rest = &after_head[after_head.find(VERSION_TAG)?..];
    let problem = xml::escape(error.to_string().lines().next()?);
    Some(format!(
        "{HEAD}<meta name=\"failure\" content=\"{problem}\">\n{rest}"
    ))
}
