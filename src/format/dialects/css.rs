//! A style sheet with one class for each frame. Padding puts back what was trimmed.

use std::borrow::Cow;

use crate::atlas::CollectVec;
use crate::format::checked::{CheckedDescriptor, CheckedPage};
use crate::format::syntax::text::put;

/// A `class` attribute is split at spaces, so no class can hold one.
pub(crate) fn class_name(name: &str) -> Cow<'_, str> {
    if name.contains(' ') {
        name.replace(' ', "-").into()
    } else {
        name.into()
    }
}

pub(crate) fn write(checked: &CheckedDescriptor<'_>) -> Vec<u8> {
    let mut text = String::from("@charset \"UTF-8\";\n");
    let out = &mut text;
    for page in &checked.pages {
        let url = percent_encoded(&page.image);
        let scale = page
            .entry
            .scaled_images
            .first()
            .map_or(1.0, |first| first.scale);
        let px = |pixels: u32| f64::from(pixels) / scale;
        let scales = scales(page, scale);
        for frame in &page.frames {
            let rounded = frame.rounded;
            let (rect, near, far) = (rounded.rect, rounded.offset, rounded.far_offset());
            push_selector(
                out,
                &(class_name(&checked.descriptor.css_prefix) + frame.name),
            );
            let (width, height) = (px(rect.width), px(rect.height));
            put!(
                out,
                " {{ display: inline-block; width: {width}px; height: {height}px; "
            );
            let mut clip = "";
            if rounded.is_trimmed() {
                let [top, right, bottom, left] = [near.y, far.x, far.y, near.x].map(px);
                put!(
                    out,
                    "box-sizing: content-box; padding: {top}px {right}px {bottom}px {left}px; "
                );
                clip = " content-box";
            }
            // Subtracting from zero gives 0 where a minus sign would give -0.
            let (x, y) = (0.0 - px(rect.x), 0.0 - px(rect.y));
            put!(
                out,
                "background: url(\"{url}\") {x}px {y}px no-repeat{clip};{scales} }}\n"
            );
        }
    }
    text.into_bytes()
}

/// The properties with which a browser picks the image for its screen, and shows it at the
/// logical size. One that lacks `image-set` keeps the first image.
fn scales(page: &CheckedPage<'_>, first_scale: f64) -> String {
    let images = &page.entry.scaled_images;
    if images.len() <= 1 && first_scale == 1.0 {
        return String::new();
    }
    let choices = images
        .iter()
        .map(|each| format!("url(\"{}\") {}x", percent_encoded(&each.image), each.scale));
    let [width, height] =
        [page.size.width, page.size.height].map(|side| f64::from(side) / first_scale);
    format!(
        " background-image: image-set({}); background-size: {width}px {height}px;",
        choices.collect_vec().join(", ")
    )
}

fn push_selector(out: &mut String, class: &str) {
    out.push('.');
    for (index, character) in class.char_indices() {
        match character {
            '0'..='9' if index == 0 => put!(out, "\\{:x} ", u32::from(character)),
            '-' if index == 0 => out.push_str("\\-"),
            // Not `\<`, so that a name cannot close a `<style>` element around this text.
            '<' => out.push_str("\\3c "),
            'a'..='z' | 'A'..='Z' | '0'..='9' | '-' | '_' => out.push(character),
            // A backslash cannot escape a line break, so control characters go by their numbers.
            _ if character.is_ascii_graphic() => put!(out, "\\{character}"),
            _ if character.is_alphanumeric() => out.push(character),
            _ => put!(out, "\\{:x} ", u32::from(character)),
        }
    }
}

fn percent_encoded(path: &str) -> String {
    let mut url = String::new();
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~/@".contains(&byte) {
            url.push(char::from(byte));
        } else {
            put!(&mut url, "%{byte:02X}");
        }
    }
    url
}
