//! Text as people save it.

use crate::format::error::{FormatError, shown};

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        let _ = ::std::fmt::Write::write_fmt($text, format_args!($($format)*));
    }};
}
pub(crate) use put;

/// A file's text, from UTF-8 or from UTF-16 with a byte order mark. Its lines end in `\n`.
///
/// An encoding that the text declares is ignored, because it is so often false.
pub(crate) struct Decoded {
    pub text: String,
    /// Whether bytes that are not Unicode have become U+FFFD.
    pub is_lossy: bool,
}

impl Decoded {
    pub fn new(bytes: &[u8]) -> Self {
        let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
        let line_end = if text.contains('\n') { "" } else { "\n" };
        let text = text.replace('\r', line_end);
        Self { text, is_lossy }
    }

    /// Refuses the file if one of the `names` that were read from it held such bytes. They do no
    /// harm in a comment, or in a field that is not used.
    pub fn check<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<(), FormatError> {
        match self.is_lossy {
            true => self.check_lossy(&mut names.into_iter()),
            false => Ok(()),
        }
    }

    fn check_lossy(&self, mut names: &mut dyn Iterator<Item = &str>) -> Result<(), FormatError> {
        const LOST: char = char::REPLACEMENT_CHARACTER;
        let Some(name) = (&mut names).find(|name| name.contains(LOST)) else {
            return Ok(());
        };
        // A comment may spell the name too, but not in quotes. One with an escape is not found.
        let at = ["\"", "'", ""]
            .iter()
            .find_map(|quote| self.text.find(&[quote, name].concat()));
        let at = at.or(self.text.find(LOST));
        let line = at.map(|at| LineCounter::new(&self.text).line_at(at));
        let cause = format!("{} is not Unicode; save the file as UTF-8", shown(name));
        Err(FormatError::on_line(line, cause))
    }
}

/// Turns rising byte offsets into line numbers, without counting any byte twice.
pub(crate) struct LineCounter<'a> {
    text: &'a [u8],
    counted: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text: text.as_bytes(),
            counted: 0,
            line: 1,
        }
    }

    pub fn line_at(&mut self, offset: usize) -> usize {
        if let Some(passed) = self.text.get(self.counted..offset) {
            self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
            self.counted += passed.len();
        }
        self.line
    }
}

/// A finite number, with any spaces around it.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// `true`, `false`, `1` or `0`, in any case.
pub(crate) fn flag(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" => Some(true),
        "false" => Some(false),
        other => number(other)
            .filter(|&bit| bit == 0.0 || bit == 1.0)
            .map(|bit| bit == 1.0),
    }
}

/// libGDX's format has no comments, but people add them.
pub(crate) fn is_comment(line: &str) -> bool {
    line == "#" || line.starts_with("# ") || line.starts_with("//")
}
