//! SVG files.

mod drawing;
mod refusals;
mod styles;
mod symbols;

use spritebake::Packer;

use crate::packed::packer;

/// A file whose outermost tag has these `attributes`.
fn svg(attributes: &str, body: &str) -> String {
    let namespaces =
        r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
    format!("<svg {namespaces} {attributes}>\n{body}</svg>")
}

/// A file of one pixel.
fn dot(body: &str) -> String {
    svg(r#"width="1" height="1""#, body)
}

fn reading(file: impl AsRef<[u8]>) -> Packer {
    packer("art.svg", file.as_ref()).svg(true)
}
