//! Text as people save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        let _ = ::std::fmt::Write::write_fmt($text, format_args!($($format)*));
    }};
}
pub(crate) use put;

/// A file's text if it is valid UTF-8 or UTF-16. An encoding that the text declares is ignored,
/// because it is so often false.
pub(crate) fn from_unicode(bytes: &[u8]) -> Option<String> {
    // Without a byte order mark, UTF-16 shows in the zero bytes of its first two characters.
    let unmarked = match bytes {
        [1..=255, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, _, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let encoding = Encoding::for_bom(bytes).map_or(unmarked, |(marked, _)| marked);
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    Some(normalised(&text))
}

/// A file's text as Windows-1252, in which any bytes are valid.
pub(crate) fn from_windows_1252(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    normalised(&WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// `text` with `\n` for every line ending, and without a byte order mark or padding at its end.
fn normalised(text: &str) -> String {
    let bare = (text.trim_start_matches('\u{feff}')).trim_end_matches(['\0', '\x1a']);
    if !bare.contains('\r') {
        return bare.to_owned();
    }
    // A program that writes CRLF through a stream in text mode doubles the carriage return.
    bare.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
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
