//! Source text, and values as literals in it.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter, Write as _};

use crate::runtime::{Insets, Point, Rect, Size};

/// Indented source text.
#[derive(Default)]
pub(super) struct Code {
    pub text: String,
    indent: String,
    /// The runtime's names that the innermost folder's module has used so far.
    imports: BTreeSet<&'static str>,
}

impl Code {
    pub(super) fn line(&mut self, line: impl Display) {
        self.text.push_str(&self.indent);
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.text, "{line}");
    }

    pub(super) fn lines(&mut self, text: &str) {
        for line in text.lines() {
            match line {
                "" => self.blank(),
                _ => self.line(line),
            }
        }
    }

    pub(super) fn blank(&mut self) {
        self.text.push('\n');
    }

    /// Puts a semicolon or a comma at the end of the last line.
    pub(super) fn end_with(&mut self, mark: char) {
        self.text.pop();
        self.text.extend([mark, '\n']);
    }

    pub(super) fn nest(&mut self, open: impl Display, close: &str, body: impl FnOnce(&mut Self)) {
        self.line(open);
        self.indent.push_str("    ");
        body(self);
        self.indent.truncate(self.indent.len() - 4);
        self.lines(close);
    }

    /// Notes that the text needs these names from the runtime.
    pub(super) fn uses(&mut self, names: &[&'static str]) {
        self.imports.extend(names);
    }

    /// A module that imports from `root` what its `body` uses, and no more, since rustc spends as
    /// long on an import as on a small constant.
    pub(super) fn module(&mut self, open: impl Display, root: &str, body: impl FnOnce(&mut Self)) {
        self.nest(open, "}", |code| {
            let (outer, start) = (std::mem::take(&mut code.imports), code.text.len());
            body(code);
            let names = Vec::from_iter(std::mem::replace(&mut code.imports, outer)).join(", ");
            let import = format!("{}use {root}{{{names}}};\n", code.indent);
            code.text.insert_str(start, &import);
        });
    }
}

/// A value that is displayed as the Rust expression that makes it.
pub(super) struct Literal<T>(pub T);

/// With the separators that Clippy wants in a long number.
impl Display for Literal<i128> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        fn grouped(number: i128, f: &mut Formatter<'_>) -> fmt::Result {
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

pub(super) fn int(number: impl Into<i128>) -> Literal<i128> {
    Literal(number.into())
}

pub(super) fn count(number: usize) -> Literal<i128> {
    Literal(number as i128)
}

impl Display for Literal<Point> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Point::new({}, {})", int(self.0.x), int(self.0.y))
    }
}

impl Display for Literal<Size> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Size { width, height } = self.0;
        write!(f, "Size::new({}, {})", int(width), int(height))
    }
}

impl Display for Literal<Rect> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(rect) = self;
        let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(int);
        write!(f, "Rect::new({x}, {y}, {width}, {height})")
    }
}

impl Display for Literal<Insets> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(sides) = self;
        let [left, top, right, bottom] =
            [sides.left, sides.top, sides.right, sides.bottom].map(int);
        write!(f, "Insets::new({left}, {top}, {right}, {bottom})")
    }
}

const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";

/// A number that is displayed in hexadecimal, in eight groups of four digits.
pub(super) struct Hex(pub u128);

impl Display for Hex {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // An index loop, because this runs twice for each sprite in an unoptimised build script.
        let mut text = *b"0x0000_0000_0000_0000_0000_0000_0000_0000";
        let (mut at, mut rest) = (text.len(), self.0);
        while rest != 0 {
            at -= if text[at - 1] == b'_' { 2 } else { 1 };
            text[at] = HEX_DIGITS[rest as usize & 15];
            rest >>= 4;
        }
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

/// A byte string, which is one token for rustc however long it is.
impl Display for Literal<&[u8]> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut text = b"\\x00".repeat(self.0.len());
        let mut at = 0;
        while at < self.0.len() {
            text[at * 4 + 2] = HEX_DIGITS[self.0[at] as usize >> 4];
            text[at * 4 + 3] = HEX_DIGITS[self.0[at] as usize & 15];
            at += 1;
        }
        write!(f, "b\"{}\"", str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

/// A name as a code span, which nothing in the name can end or turn into a link.
pub(super) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut rest = self.0.as_bytes();
        while let [b' '..=b'_' | b'a'..=b'~', later @ ..] = rest {
            rest = later;
        }
        if rest.is_empty() {
            return write!(f, "`{}`", self.0);
        }
        let escaped = self.0.escape_debug().to_string();
        write!(f, "`{}`", escaped.replace('`', "\\x60"))
    }
}

/// `items` with commas between them.
pub(super) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut text = String::new();
    for item in items {
        let comma = if text.is_empty() { "" } else { ", " };
        let _ = write!(text, "{comma}{item}");
    }
    text
}
