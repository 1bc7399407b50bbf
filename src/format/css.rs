//! A style sheet with one class for each frame. Padding puts back what was trimmed.

use std::borrow::Cow;

use super::checked::CheckedDescriptor;
use super::text::put;

/// A `class` attribute is split at spaces, so no class can hold one.
pub(super) fn class_name(name: &str) -> Cow<'_, str> {
    if name.contains(' ') {
        name.replace(' ', "-").into()
    } else {
        name.into()
    }
}

pub(super) fn write(checked: &CheckedDescriptor<'_>) -> Vec<u8> {
    let mut text = String::from("@charset \"UTF-8\";\n");
    let out = &mut text;
    for page in &checked.pages {
        let url = percent_encoded(&page.image);
        for frame in &page.frames {
            let rounded = frame.rounded;
            let (rect, near, far) = (rounded.rect, rounded.offset, rounded.far_offset());
            push_selector(out, frame.name);
            put!(
                out,
                " {{ display: inline-block; width: {}px; height: {}px; ",
                rect.width,
                rect.height
            );
            let mut clip = "";
            if rounded.is_trimmed() {
                out.push_str("box-sizing: content-box; ");
                put!(
                    out,
                    "padding: {}px {}px {}px {}px; ",
                    near.y,
                    far.x,
                    far.y,
                    near.x
                );
                clip = " content-box";
            }
            let (x, y) = (-i64::from(rect.x), -i64::from(rect.y));
            put!(
                out,
                "background: url(\"{url}\") {x}px {y}px no-repeat{clip}; }}\n"
            );
        }
    }
    text.into_bytes()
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
            _ if character.is_ascii() => put!(out, "\\{character}"),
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
