//! Writes the three layouts as text. JSON is a default output, and building a tree of values first
//! would be slow in an unoptimised build script.

use super::values::{direction_name, separator};
use super::{fonts, hit_mask, marks};
use crate::atlas::{AnimationEntry, CollectVec, CueData, MarkList};
use crate::format::checked::{CheckedDescriptor, CheckedFrame, CheckedPage};
use crate::format::geometry::Position;
use crate::format::kind::Format;
use crate::format::losses::warn_of_animations;
use crate::format::mesh::{MeshKeys, push_number};
use crate::format::syntax::json_tree::{push_quoted, quote};
use crate::format::syntax::text::put;
use crate::runtime::{AlphaMode, Insets, NineSlice, Repeat, Size};

/// With more pages than this, only the first lists all the others, and they list only the first.
/// The lists would otherwise grow with the square of the pages.
const MOST_PAGES_ALL_LINKED: usize = 64;

/// Each page as a hash or an array.
pub(crate) fn write_pages(
    checked: &CheckedDescriptor<'_>,
    warnings: &mut Vec<String>,
) -> Vec<Vec<u8>> {
    let spanning = (checked.animations.iter()).filter(|each| checked.spans_pages(each));
    let what = "PixiJS shows blanks in animations that span pages, so raise `max_size` or repack";
    warn_of_animations(
        warnings,
        what,
        spanning.filter(|_| checked.format == Format::Json),
    );
    let pages = checked.pages.iter().zip(checked.animations_by_page());
    pages
        .map(|(page, animations)| write_page(checked, page, &animations))
        .collect_vec()
}

fn write_page(
    checked: &CheckedDescriptor<'_>,
    page: &CheckedPage<'_>,
    animations: &[&AnimationEntry],
) -> Vec<u8> {
    let mut text = String::from("{\n");
    let out = &mut text;
    push_frames(out, page, checked.format, "  ");
    push_animations(out, checked, animations);
    out.push_str(",\n  \"meta\": {\n    \"app\": \"spritebake\",\n    \"version\": \"1.0\",\n");
    push_image(out, page, "    ");
    put!(out, "    \"scale\": \"{}\"", scale(page));
    if checked.pages.len() > 1 {
        let lists_all = page.index == 0 || checked.pages.len() <= MOST_PAGES_ALL_LINKED;
        let listed = if lists_all {
            checked.file_names
        } else {
            &checked.file_names[..1]
        };
        let others = (listed.iter().enumerate())
            .filter(|&(index, _)| index != page.index)
            .map(|(_, name)| quote(name));
        put!(out, ",\n    \"related_multi_packs\": [{}]", joined(others));
    }
    if page.index == 0 {
        fonts::push(out, &checked.descriptor.fonts);
    }
    finish_meta(out, checked, animations);
    text.into_bytes()
}

pub(crate) fn write_multiatlas(checked: &CheckedDescriptor<'_>) -> Vec<u8> {
    let animations = checked.animations.iter().collect_vec();
    let mut text = String::from("{\n  \"textures\": [");
    let out = &mut text;
    for page in &checked.pages {
        put!(out, "{}\n    {{\n", separator(page.index));
        push_image(out, page, "      ");
        put!(out, "      \"scale\": {},\n", scale(page));
        push_frames(out, page, checked.format, "      ");
        out.push_str("\n    }");
    }
    out.push_str("\n  ]");
    push_animations(out, checked, &animations);
    out.push_str(",\n  \"meta\": {\n    \"app\": \"spritebake\",\n    \"version\": \"3.0\"");
    fonts::push(out, &checked.descriptor.fonts);
    finish_meta(out, checked, &animations);
    text.into_bytes()
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect_vec().join(", ")
}

fn scale(page: &CheckedPage<'_>) -> f64 {
    (page.entry.scale)
        .filter(|scale| scale.is_finite())
        .unwrap_or(1.0)
}

fn push_image(out: &mut String, page: &CheckedPage<'_>, indent: &str) {
    let Size { width, height } = page.size;
    put!(out, "{indent}\"image\": {},\n", quote(&page.image));
    if let Some(normals) = &page.entry.normal_map {
        put!(out, "{indent}\"normalMap\": {},\n", quote(normals));
    }
    put!(out, "{indent}\"format\": \"RGBA8888\",\n");
    put!(out, "{indent}\"size\": {{\"w\":{width},\"h\":{height}}},\n");
}

fn push_frames(out: &mut String, page: &CheckedPage<'_>, format: Format, indent: &str) {
    let (open, before_name, after_name, close) = match format {
        Format::Json => ('{', "", ": {", '}'),
        _ => ('[', "{\"filename\":", ",", ']'),
    };
    put!(out, "{indent}\"frames\": {open}");
    for (index, frame) in page.frames.iter().enumerate() {
        put!(out, "{}\n{indent}  {before_name}", separator(index));
        push_quoted(out, frame.name);
        out.push_str(after_name);
        push_frame(out, frame, page);
        // A diced frame that several pages list has its mask on its own page alone.
        if let Some(mask) = &frame.entry.hit_mask
            && frame.entry.page == page.index
        {
            hit_mask::push(out, mask);
        }
        if let Some(mesh) = MeshKeys::of(frame) {
            push_mesh(out, &mesh);
        }
        out.push('}');
    }
    put!(out, "\n{indent}{close}");
}

fn push_frame(out: &mut String, frame: &CheckedFrame<'_>, page: &CheckedPage<'_>) {
    let rounded = &frame.rounded;
    let (Size { width, height }, source) = (rounded.size, rounded.source_size);
    put!(
        out,
        "\"frame\":{{\"x\":{},\"y\":{},\"w\":{width},\"h\":{height}}},\"rotated\":{},\"trimmed\":{},\
         \"spriteSourceSize\":{{\"x\":{},\"y\":{},\"w\":{width},\"h\":{height}}},\
         \"sourceSize\":{{\"w\":{},\"h\":{}}}",
        rounded.rect.x,
        rounded.rect.y,
        frame.is_rotated(),
        rounded.is_trimmed(),
        rounded.offset.x,
        rounded.offset.y,
        source.width,
        source.height,
    );
    if let Some(Position { x, y }) = frame.anchor() {
        // PixiJS knows only the first key, and most other readers only the second.
        put!(
            out,
            r#","anchor":{{"x":{x},"y":{y}}},"pivot":{{"x":{x},"y":{y}}}"#
        );
    }
    if let Some(nine_slice) = frame.entry.nine_slice {
        let pixels_per_unit = if page.entry.has_logical_borders {
            scale(page)
        } else {
            1.0
        };
        push_nine_slice(out, nine_slice, source, pixels_per_unit);
    }
    let (boxes, points) = (&frame.entry.boxes, &frame.entry.points);
    if !boxes.is_empty() || !points.is_empty() {
        put!(out, ",{}", marks::keys(boxes, points));
    }
}

fn push_mesh(out: &mut String, mesh: &MeshKeys) {
    for (key, numbers, per_item) in mesh.lists() {
        put!(out, ",\"{key}\":[[");
        for (index, &number) in numbers.iter().enumerate() {
            match index {
                0 => {}
                _ if index % per_item == 0 => out.push_str("],["),
                _ => out.push(','),
            }
            push_number(out, number);
        }
        out.push_str("]]");
    }
}

/// PixiJS reads `borders`, and Phaser `scale9Borders`.
fn push_nine_slice(out: &mut String, nine_slice: NineSlice, source: Size, pixels_per_unit: f64) {
    let mut push_insets = |key: &str, sides: Insets, divisor: f64| {
        let sides = [sides.left, sides.top, sides.right, sides.bottom];
        // Rounding takes away the noise of a scale such as 0.333.
        let [left, top, right, bottom] =
            sides.map(|side| (f64::from(side) / divisor * 10.0).round() / 10.0);
        put!(
            out,
            r#","{key}":{{"left":{left},"top":{top},"right":{right},"bottom":{bottom}}}"#
        );
    };
    push_insets("borders", nine_slice.borders(), pixels_per_unit);
    if let Some(padding) = nine_slice.padding() {
        push_insets("contentPadding", padding, 1.0);
    }
    let Insets {
        left,
        top,
        right,
        bottom,
    } = nine_slice.borders();
    let width = source.width.saturating_sub(left).saturating_sub(right);
    let height = source.height.saturating_sub(top).saturating_sub(bottom);
    put!(
        out,
        r#","scale9Borders":{{"x":{left},"y":{top},"w":{width},"h":{height}}}"#
    );
}

fn push_animations(
    out: &mut String,
    checked: &CheckedDescriptor<'_>,
    animations: &[&AnimationEntry],
) {
    if animations.is_empty() {
        return;
    }
    out.push_str(",\n  \"animations\": {");
    for (index, animation) in animations.iter().enumerate() {
        put!(
            out,
            "{}\n    {}: [",
            separator(index),
            quote(&animation.name)
        );
        for (step, &frame) in animation.frames.iter().enumerate() {
            out.push_str(separator(step));
            push_quoted(out, &checked.names[frame]);
        }
        out.push(']');
    }
    out.push_str("\n  }");
}

/// Adds what the format has no key for, which engines ignore, and ends the file.
fn finish_meta(out: &mut String, checked: &CheckedDescriptor<'_>, animations: &[&AnimationEntry]) {
    let alpha_mode = checked.descriptor.alpha_mode;
    if alpha_mode != AlphaMode::Straight {
        out.push_str(",\n    \"premultipliedAlpha\": true");
    }
    if alpha_mode == AlphaMode::PremultipliedLinear {
        out.push_str(",\n    \"premultipliedInLinearLight\": true");
    }
    let timed = (animations.iter())
        .filter(|it| !(it.has_default_playback() && it.cues.is_empty() && it.marks.is_empty()))
        .collect_vec();
    if !timed.is_empty() {
        out.push_str(",\n    \"playback\": {");
        for (index, animation) in timed.into_iter().enumerate() {
            put!(
                out,
                "{}\n      {}: ",
                separator(index),
                quote(&animation.name)
            );
            push_playback(out, animation);
        }
        out.push_str("\n    }");
    }
    out.push_str("\n  }\n}\n");
}

fn push_playback(out: &mut String, animation: &AnimationEntry) {
    put!(
        out,
        r#"{{"direction":"{}","#,
        direction_name(animation.direction)
    );
    if let Repeat::Times(times) = animation.repeat {
        put!(out, r#""repeat":{},"#, times.max(1));
    }
    let milliseconds =
        (animation.durations.iter()).map(|duration| (duration.as_nanos() as f64 / 1e6).to_string());
    put!(out, r#""durations":[{}]"#, joined(milliseconds));
    if !animation.cues.is_empty() {
        let cue =
            |cue: &CueData| format!(r#"{{"index":{},"name":{}}}"#, cue.index, quote(&cue.name));
        put!(
            out,
            r#","cues":[{}]"#,
            joined(animation.cues.iter().map(cue))
        );
    }
    if !animation.marks.is_empty() {
        let step = |it: &MarkList| {
            format!(
                "{{{}}}",
                marks::keys(&it.box_entries(), &it.point_entries())
            )
        };
        put!(
            out,
            r#","steps":[{}]"#,
            joined(animation.marks.iter().map(step))
        );
    }
    out.push('}');
}
