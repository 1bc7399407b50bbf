//! The XML property list of cocos2d. Formats 0 to 3 are read, and 3 is written.
//!
//! A trim is the distance from the sprite's centre to the trimmed part's centre, with y up.

use std::collections::{BTreeMap, HashSet};

use crate::atlas::CollectVec;
use crate::format::checked::{CheckedDescriptor, CheckedFrame, CheckedPage};
use crate::format::error::{FormatError, shown, warn_once};
use crate::format::geometry::{Extent, Position, ROUNDING_NOISE, Region};
use crate::format::kind::Format;
use crate::format::limits::Tally;
use crate::format::mesh;
use crate::format::mesh::{MeshKeys, push_number};
use crate::format::model::{Descriptor, FrameEntry, PageEntry, clockwise_if};
use crate::format::syntax::text::put;
use crate::format::syntax::tree::{Node, Tree, Value};
use crate::format::syntax::xml::Element;
use crate::format::syntax::{text, xml};
use crate::runtime::AlphaMode;

pub(crate) fn read(root: &Element, tally: &mut Tally) -> Result<Descriptor, FormatError> {
    let top = if root.name == "plist" {
        root.children.first().unwrap_or(root)
    } else {
        root
    };
    let mut lines = Vec::new();
    let tree = Tree::new(value(top, &mut lines)?, lines);
    let root = tree.root();

    let mut descriptor = Descriptor::with_page(Format::Plist, PageEntry::default());
    if let Some(metadata) = root.get("metadata") {
        read_metadata(&mut descriptor, metadata)?;
    }
    let frames = root.required("frames")?;
    if !matches!(frames.value, Value::Object(_)) {
        return Err(frames.expected("a <dict>"));
    }
    let mut unusable_meshes = Vec::new();
    for node in frames.children() {
        let mut frame = read_frame(node)?;
        let name = node
            .optional(PART_OF, Node::text)?
            .unwrap_or_else(|| node.key.to_owned());
        if !mesh::read(node, &mut frame, spaced_numbers)? {
            unusable_meshes.push(node.key);
        }
        // Each alias gets a copy of the mesh.
        let copies = 1 + node.children_of("aliases").count();
        tally.add_entries(copies.saturating_mul(1 + frame.mesh_entries()))?;
        let aliases = node.children_of("aliases").map(Node::text);
        for name in std::iter::once(Ok(name)).chain(aliases) {
            descriptor.frames.push(FrameEntry {
                name: name?,
                ..frame.clone()
            });
        }
    }
    descriptor.warn_of_unusable_meshes(unusable_meshes);
    Ok(descriptor)
}

/// `element` as a value. The line of each value goes into `lines`.
fn value(element: &Element, lines: &mut Vec<usize>) -> Result<Value, FormatError> {
    lines.push(element.line);
    Ok(match element.name.as_str() {
        "dict" => {
            let mut entries = Vec::new();
            for pair in element.children.chunks(2) {
                match pair {
                    [key, item] if key.name == "key" && item.name != "key" => {
                        entries.push((key.text.clone(), value(item, lines)?));
                    }
                    [key, ..] if key.name == "key" => {
                        return Err(key.error(format!("{} has no value", shown(&key.text))));
                    }
                    _ => return Err(pair[0].error("is in a <dict> but follows no <key>")),
                }
            }
            Value::Object(entries)
        }
        "array" => {
            let items = element.children.iter().map(|item| value(item, lines));
            Value::Array(items.try_collect_vec()?)
        }
        "true" => Value::Bool(true),
        "false" => Value::Bool(false),
        _ => Value::String(element.text.clone()),
    })
}

fn read_metadata(descriptor: &mut Descriptor, metadata: Node<'_>) -> Result<(), FormatError> {
    if let Some(version) = metadata.get("format")
        && !(0.0..=3.0).contains(&version.number()?)
    {
        return Err(version.expected("0, 1, 2 or 3"));
    }
    let image = metadata
        .get("realTextureFileName")
        .or(metadata.get("textureFileName"));
    let page = &mut descriptor.pages[0];
    page.image = image.map(Node::text).transpose()?;
    page.size = metadata
        .optional("size", extent)?
        .and_then(Extent::to_page_size);
    if metadata.optional("premultiplyAlpha", Node::flag)? == Some(true) {
        descriptor.alpha_mode = AlphaMode::Premultiplied;
    }
    Ok(())
}

/// What all four formats say of a frame, each in its own keys.
struct Geometry {
    upright: Region,
    centre_offset: Option<Position>,
    source_size: Option<Extent>,
}

fn geometry(node: Node<'_>) -> Result<Geometry, FormatError> {
    if let Some(rect) = node.optional("textureRect", region)? {
        // Tools disagree on whether `textureRect` is upright, so `spriteSize` comes first.
        let size = node.optional("spriteSize", extent)?.unwrap_or(rect.size());
        Ok(Geometry {
            upright: Region::at(rect.position(), size),
            centre_offset: node.optional("spriteOffset", position)?,
            source_size: node.optional("spriteSourceSize", extent)?,
        })
    } else if node.get("x").is_none() {
        Ok(Geometry {
            upright: region(
                node.get("frame")
                    .map_or_else(|| node.required("textureRect"), Ok)?,
            )?,
            centre_offset: node.optional("offset", position)?,
            source_size: node.optional("sourceSize", extent)?,
        })
    } else {
        let [x, y, width, height] = node.numbers(["x", "y", "width", "height"])?;
        let or_zero = |key| {
            node.optional(key, Node::number)
                .map(Option::unwrap_or_default)
        };
        let source_size = Extent::new(
            or_zero("originalWidth")?.abs(),
            or_zero("originalHeight")?.abs(),
        );
        Ok(Geometry {
            upright: Region::new(x, y, width, height),
            centre_offset: Some(Position::new(or_zero("offsetX")?, or_zero("offsetY")?)),
            source_size: Some(source_size),
        })
    }
}

fn read_frame(node: Node<'_>) -> Result<FrameEntry, FormatError> {
    let rotated = node.get("textureRotated").or(node.get("rotated"));
    let rotation = clockwise_if(rotated.map(Node::flag).transpose()?.unwrap_or(false));
    let Geometry {
        upright,
        centre_offset,
        source_size,
    } = geometry(node)?;
    let rect = Region::at(upright.position(), upright.size().turned_by(rotation));
    let mut frame = FrameEntry {
        rotation,
        line: node.line(),
        rect,
        ..FrameEntry::default()
    };

    if let Some(source) = source_size.filter(|&size| size != Extent::default()) {
        let shift = centre_offset.unwrap_or_default();
        let mut offset = Position::new(
            (source.width - upright.width) / 2.0 + shift.x,
            (source.height - upright.height) / 2.0 - shift.y,
        );
        // Some tools round the centre offset, which shows as a trim of half a pixel. They give the
        // exact trim in `sourceColorRect`.
        let is_whole = |number: f64| (number - number.round()).abs() < ROUNDING_NOISE;
        if let Some(Ok(kept)) = node.get("sourceColorRect").map(region)
            && !(is_whole(offset.x) && is_whole(offset.y))
        {
            offset = kept.position();
        }
        frame.set_trim(offset, source);
    }
    if let Some(Position { x, y }) = node.optional("anchor", position)? {
        frame.pivot = Some(frame.source_size().point_at(Position::new(x, 1.0 - y)));
    }
    Ok(frame)
}

/// The numbers in a string that is shaped like `example`.
fn numbers<const N: usize>(node: Node<'_>, example: &str) -> Result<[f64; N], FormatError> {
    let bare = node.text()?.replace(['{', '}'], " ");
    let numbers: Option<Vec<_>> = bare.split(',').map(text::number).collect();
    (numbers.and_then(|numbers| numbers.try_into().ok()))
        .ok_or_else(|| node.expected(&format!("numbers in the form {example}")))
}

/// The numbers in a string, which come in runs of `per_item`.
fn spaced_numbers(node: Node<'_>, per_item: usize) -> Result<Vec<f64>, FormatError> {
    let numbers: Option<Vec<_>> = node.text()?.split_whitespace().map(text::number).collect();
    (numbers.filter(|numbers| numbers.len() % per_item == 0))
        .ok_or_else(|| node.expected(&format!("runs of {per_item} numbers with spaces between")))
}

fn position(node: Node<'_>) -> Result<Position, FormatError> {
    numbers(node, "{x,y}").map(|[x, y]| Position::new(x, y))
}

fn extent(node: Node<'_>) -> Result<Extent, FormatError> {
    numbers(node, "{width,height}").map(|[width, height]| Extent::new(width, height))
}

fn region(node: Node<'_>) -> Result<Region, FormatError> {
    numbers(node, "{{x,y},{width,height}}")
        .map(|[x, y, width, height]| Region::new(x, y, width, height))
}

const DOCTYPE: &str = r#"<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">"#;

/// Our own key, which gives the name of the diced frame that an entry holds further pieces of.
const PART_OF: &str = "partOf";

/// One file for each page.
pub(crate) fn write(
    checked: &CheckedDescriptor<'_>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Vec<u8>>, FormatError> {
    let mut parts = PartNames::default();
    let write = |page| write_page(checked, page, &mut parts);
    let files = checked.pages.iter().map(write).try_collect_vec();
    let what = "a cocos2d frame has one page, so diced sprites that need several go on as NAME~2, \
                NAME~3 and so on; draw those in the same place, or raise `max_size`";
    let spanning = parts.last_numbers.keys();
    warn_once(
        warnings,
        what,
        spanning.map(|&frame| &*checked.names[frame]),
    );
    files
}

/// cocos2d passes over a name that it has loaded already, so the pieces that a diced frame has on
/// each further page need a name of their own.
#[derive(Default)]
struct PartNames<'a> {
    /// The names of all frames, once they are needed.
    taken: HashSet<&'a str>,
    /// By the frame's index.
    last_numbers: BTreeMap<usize, usize>,
}

impl<'a> PartNames<'a> {
    fn next(&mut self, checked: &CheckedDescriptor<'a>, frame: &CheckedFrame<'_>) -> String {
        if self.taken.is_empty() {
            self.taken.extend(checked.names.iter().map(|name| &**name));
        }
        let number = self.last_numbers.entry(frame.index).or_insert(1);
        loop {
            *number += 1;
            let name = format!("{}~{number}", frame.name);
            if !self.taken.contains(name.as_str()) {
                return name;
            }
        }
    }
}

fn write_page<'a>(
    checked: &CheckedDescriptor<'a>,
    page: &CheckedPage<'_>,
    parts: &mut PartNames<'a>,
) -> Result<Vec<u8>, FormatError> {
    Format::Plist.check_name(&page.image)?;
    let mut text = format!(
        "{}{DOCTYPE}\n<plist version=\"1.0\">\n<dict>\n",
        xml::DECLARATION
    );
    let out = &mut text;
    out.push_str("  <key>frames</key>\n  <dict>\n");
    for frame in &page.frames {
        let name = xml::escape(frame.name);
        if page.index == frame.entry.page {
            put!(out, "    <key>{name}</key>\n    <dict>\n");
        } else {
            let part = parts.next(checked, frame);
            put!(out, "    <key>{}</key>\n    <dict>\n", xml::escape(&part));
            put!(out, "      <key>{PART_OF}</key><string>{name}</string>\n");
        }
        push_frame(out, frame);
        if let Some(mesh) = MeshKeys::of(frame) {
            push_mesh(out, &mesh);
        }
        out.push_str("    </dict>\n");
    }
    let (image, size) = (xml::escape(&page.image), page.size);
    let premultiplied = checked.descriptor.alpha_mode != AlphaMode::Straight;
    out.push_str("  </dict>\n  <key>metadata</key>\n  <dict>\n");
    out.push_str("    <key>format</key><integer>3</integer>\n");
    out.push_str("    <key>pixelFormat</key><string>RGBA8888</string>\n");
    put!(out, "    <key>premultiplyAlpha</key><{premultiplied}/>\n");
    put!(
        out,
        "    <key>realTextureFileName</key><string>{image}</string>\n"
    );
    put!(
        out,
        "    <key>size</key><string>{{{},{}}}</string>\n",
        size.width,
        size.height
    );
    put!(
        out,
        "    <key>textureFileName</key><string>{image}</string>\n"
    );
    out.push_str("  </dict>\n</dict>\n</plist>\n");
    Ok(text.into_bytes())
}

fn push_mesh(out: &mut String, mesh: &MeshKeys) {
    for (key, numbers, _) in mesh.lists() {
        put!(out, "      <key>{key}</key><string>");
        for (index, &number) in numbers.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { " " });
            push_number(out, number);
        }
        out.push_str("</string>\n");
    }
}

fn push_frame(out: &mut String, frame: &CheckedFrame<'_>) {
    let rounded = frame.rounded;
    let (size, source) = (
        Extent::from(rounded.size),
        Extent::from(rounded.source_size),
    );
    let (near, far) = (
        Position::from(rounded.offset),
        Position::from(rounded.far_offset()),
    );
    out.push_str("      <key>aliases</key><array/>\n");
    let mut push_pair = |key: &str, first: f64, second: f64| {
        put!(
            out,
            "      <key>{key}</key><string>{{{first},{second}}}</string>\n"
        );
    };
    if let Some(anchor) = frame.anchor() {
        push_pair("anchor", anchor.x, 1.0 - anchor.y);
    }
    push_pair(
        "spriteOffset",
        (near.x - far.x) / 2.0,
        (far.y - near.y) / 2.0,
    );
    push_pair("spriteSize", size.width, size.height);
    push_pair("spriteSourceSize", source.width, source.height);
    let (x, y, Extent { width, height }) = (rounded.rect.x, rounded.rect.y, size);
    put!(
        out,
        "      <key>textureRect</key><string>{{{{{x},{y}}},{{{width},{height}}}}}</string>\n"
    );
    put!(
        out,
        "      <key>textureRotated</key><{}/>\n",
        frame.is_rotated()
    );
}
