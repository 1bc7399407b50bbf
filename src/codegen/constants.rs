//! A folder's constants and modules as source text. It holds integers only, since Clippy
//! objects to floats that happen to be near a famous number.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use super::code::Code;
use super::model::Module;
use super::tree::{Folder, Tree};
use crate::runtime::{Direction, Frame, Insets, Pivot, Point, Rect, Repeat, Size};

pub(super) fn write_folder(
    code: &mut Code,
    module: &Module<'_>,
    tree: &Tree<'_>,
    folder: &Folder<'_>,
) {
    let (root, all) = ("super::".repeat(folder.depth), &folder.all_frames);
    code.lines("\n/// The frames in this folder and below it, in natural name order.");
    if folder.depth == 0 {
        code.lines("#[allow(dead_code)]");
    }
    code.lines("#[must_use]");
    code.nest(
        format_args!("pub const fn frames() -> &'static [Frame<'static>] {{"),
        "}",
        |code| {
            code.line(format_args!(
                "{root}__tables::frames({}, {})",
                Int(all.start as i64),
                Int(all.end as i64)
            ));
        },
    );

    for &index in &folder.frames {
        let frame = &module.atlas.frames()[index];
        code.blank();
        code.line(format_args!(
            "/// {}, {} px.",
            Quoted(module.sources[index].label),
            frame.source_size()
        ));
        if let Some(png) = module.thumbnails.get(index) {
            code.lines("///");
            code.line(format_args!(
                "/// ![The sprite](data:image/png;base64,{png})"
            ));
        }
        write_frame(code, &tree.frames[index].path[folder.path.len()..], frame);
    }
    for &index in &folder.animations {
        write_animation(code, module, tree, folder, index);
    }
    for child in folder.children.iter().map(|&child| &tree.folders[child]) {
        code.blank();
        code.line(format_args!("/// The sprites in {}.", Quoted(child.name)));
        if folder.depth == 0 {
            code.lines("#[allow(dead_code, unused_imports, clippy::module_inception)]");
        }
        code.nest(
            format_args!("pub mod {} {{", child.identifier),
            "}",
            |code| {
                code.lines(
                    "use super::{Animation, Direction, Frame, Insets, NamedBox, NineSlice};\n\
                 use super::{Pivot, Point, Rect, Repeat, Rotation, Size};",
                );
                write_folder(code, module, tree, child);
            },
        );
    }
}

fn write_frame(code: &mut Code, identifier: &str, frame: &Frame<'_>) {
    let Rect {
        x,
        y,
        width,
        height,
    } = frame.rect();
    let [x, y, width, height] = [
        Int(x as i64),
        Int(y as i64),
        Int(width as i64),
        Int(height as i64),
    ];
    let (name, index, source) = (frame.name(), Int(frame.index() as i64), frame.source_size());
    let (page, size, place) = (
        frame.page(),
        SizeCode(frame.page_size()),
        Int(frame.index_in_page() as i64),
    );
    code.line(format_args!(
        "pub const {identifier}: Frame<'static> = Frame::new({name:?}, {index}, Rect::new({x}, {y}, {width}, {height}))"
    ));
    code.line(format_args!("    .with_page({page}, {size}, {place})"));
    if frame.is_rotated() || frame.is_trimmed() {
        let (rotation, size, Point { x, y }) = (frame.rotation(), SizeCode(source), frame.offset());
        let (x, y) = (Int(x as i64), Int(y as i64));
        code.line(format_args!(
            "    .with_source(Rotation::{rotation:?}, {size}, Point::new({x}, {y}))"
        ));
    }
    if frame.exact_pivot() != Pivot::centre_of(source) {
        let Pivot { x, y } = frame.exact_pivot();
        code.line(format_args!(
            "    .with_pivot(Pivot {{ x: {}, y: {} }})",
            Int(x),
            Int(y)
        ));
    }
    if let Some(nine_slice) = frame.nine_slice() {
        let padding = nine_slice
            .padding()
            .map(|padding| format!(".with_padding({})", insets(padding)));
        let (borders, padding) = (insets(nine_slice.borders()), padding.unwrap_or_default());
        code.line(format_args!(
            "    .with_nine_slice(NineSlice::new({borders}){padding})"
        ));
    }
    if !frame.boxes().is_empty() {
        code.nest(format_args!("    .with_boxes(&["), "    ])", |code| {
            for named in frame.boxes() {
                let (name, x, y, size) = (
                    named.name(),
                    Int(named.x().into()),
                    Int(named.y().into()),
                    SizeCode(named.size()),
                );
                code.line(format_args!(
                    "    NamedBox::new({name:?}, {x}, {y}, {size}),"
                ));
            }
        });
    }
    code.text.pop();
    code.text.push_str(";\n");
}

fn write_animation(
    code: &mut Code,
    module: &Module<'_>,
    tree: &Tree<'_>,
    folder: &Folder<'_>,
    index: usize,
) {
    let animation = &module.atlas.animations()[index];
    let (name, count) = (animation.name(), animation.frames().len());
    let frames = animation.frames().iter().map(|frame| {
        let path = &tree.frames[frame.index()].path;
        path.strip_prefix(&folder.path)
            .map_or_else(|| "super::".repeat(folder.depth) + path, str::to_owned)
    });
    let durations = match animation.durations() {
        [first, rest @ ..] if rest.iter().all(|other| other == first) => {
            format!("{}; {count}", duration(*first))
        }
        all => all
            .iter()
            .map(|&one| duration(one))
            .collect::<Vec<_>>()
            .join(", "),
    };
    let (direction, repeat) = (animation.direction(), animation.repeat());
    let close = match repeat {
        Repeat::Forever if direction == Direction::Forward => ");".to_owned(),
        Repeat::Forever => format!(")\n.with_playback(Direction::{direction:?}, Repeat::Forever);"),
        Repeat::Times(times) => {
            format!(
                ")\n.with_playback(Direction::{direction:?}, Repeat::Times({}));",
                Int(times.into())
            )
        }
    };

    code.blank();
    code.line(format_args!(
        "/// The animation {}, {count} frame{}.",
        Quoted(name),
        if count == 1 { "" } else { "s" }
    ));
    let identifier = &tree.animations[index].path[folder.path.len()..];
    code.nest(
        format_args!("pub const {identifier}: Animation<'static> = Animation::new("),
        &close,
        |code| {
            code.line(format_args!("{name:?},"));
            code.line(format_args!(
                "&[{}],",
                frames.collect::<Vec<_>>().join(", ")
            ));
            code.line(format_args!("&[{durations}],"));
        },
    );
}

fn insets(sides: Insets) -> String {
    let [left, top, right, bottom] =
        [sides.left, sides.top, sides.right, sides.bottom].map(|side| Int(side.into()));
    format!("Insets::new({left}, {top}, {right}, {bottom})")
}

fn duration(duration: Duration) -> String {
    match (duration.as_secs(), duration.subsec_nanos()) {
        (0, nanos @ 1..) if nanos % 1_000_000 == 0 => {
            format!("::core::time::Duration::from_millis({})", nanos / 1_000_000)
        }
        (seconds, nanos) => format!(
            "::core::time::Duration::new({}, {})",
            Int(seconds.min(i64::MAX as u64) as i64),
            Int(nanos.into())
        ),
    }
}

pub(super) struct SizeCode(pub Size);

impl Display for SizeCode {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Size::new({}, {})",
            Int(self.0.width as i64),
            Int(self.0.height as i64)
        )
    }
}

/// A literal with the separators that Clippy wants in long ones.
struct Int(i64);

impl Display for Int {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        fn grouped(number: i64, f: &mut Formatter<'_>) -> fmt::Result {
            match number / 1000 {
                0 => number.fmt(f),
                thousands => {
                    grouped(thousands, f).and_then(|()| write!(f, "_{:03}", (number % 1000).abs()))
                }
            }
        }
        if -100_000 < self.0 && self.0 < 100_000 {
            self.0.fmt(f)
        } else {
            grouped(self.0, f)
        }
    }
}

/// A name as a code span, which nothing in the name can end or turn into a link.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut rest = self.0.as_bytes();
        while let [b' '..=b'_' | b'a'..=b'~', later @ ..] = rest {
            rest = later;
        }
        if rest.is_empty() {
            return write!(f, "`{}`", self.0);
        }
        write!(
            f,
            "`{}`",
            self.0.escape_debug().to_string().replace('`', "\\x60")
        )
    }
}
