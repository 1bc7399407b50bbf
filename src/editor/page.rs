//! The editor's page, which is the preview's with more panes and more script.

use crate::output::preview::{self, Additions};

/// As it loads, each file uses only the preview's and those above it.
const SCRIPT: &str = concat!(
    include_str!("page/server.js"),
    include_str!("page/rules.js"),
    include_str!("page/saving.js"),
    include_str!("page/form.js"),
    include_str!("page/scope.js"),
    include_str!("page/handles.js"),
    include_str!("page/shapes.js"),
    include_str!("page/board.js"),
    include_str!("page/timeline.js"),
    include_str!("page/inspector.js"),
    include_str!("page/suggestions.js"),
    include_str!("page/cut.js"),
    include_str!("page/cut_edits.js"),
    include_str!("page/slicer.js"),
    include_str!("page/cut_form.js"),
    include_str!("page/ticking.js"),
    include_str!("page/main.js"),
);

/// It holds no atlas, and asks for that once it has loaded.
pub(super) fn html() -> String {
    preview::page_with(&Additions {
        style: include_str!("page/style.css"),
        markup: include_str!("page/body.html"),
        script: SCRIPT,
    })
}
