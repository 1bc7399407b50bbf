//! Text as people save it.

use std::borrow::Cow;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        let _ = ::std::fmt::Write::write_fmt($text, format_args!($($format)*));
    }};
}
pub(super) use put;

/// What Windows-1252 has where Latin-1 has its second set of control characters.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// A file's text, with `\n` for every line ending and no byte order mark.
pub(super) struct Text {
    pub content: String,
    /// It was not Unicode, so it was taken for Windows-1252.
    pub encoding_is_guessed: bool,
}

impl Text {
    /// Goes by the bytes alone, because files declare encodings that they do not have.
    pub fn decode(bytes: &[u8]) -> Self {
        let mut encoding_is_guessed = false;
        let decoded = match bytes {
            [0xff, 0xfe, 0, 0, ..] => from_utf32(bytes, u32::from_le_bytes),
            [0, 0, 0xfe, 0xff, ..] => from_utf32(bytes, u32::from_be_bytes),
            [0xff, 0xfe, ..] | [1..=255, 0, _, 0, ..] => from_utf16(bytes, u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, _, ..] => from_utf16(bytes, u16::from_be_bytes),
            _ => str::from_utf8(bytes).map_or_else(
                |_| {
                    encoding_is_guessed = true;
                    from_windows_1252(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
                },
                Cow::Borrowed,
            ),
        };
        let bare = (decoded.trim_start_matches('\u{feff}')).trim_end_matches(['\0', '\x1a']);
        let content = if bare.contains('\r') {
            // The doubled return comes of writing CRLF through a stream in text mode.
            bare.replace("\r\r\n", "\n")
                .replace("\r\n", "\n")
                .replace('\r', "\n")
        } else {
            bare.to_owned()
        };
        Self {
            content,
            encoding_is_guessed,
        }
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'_, str> {
    char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit))
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn from_utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Cow<'_, str> {
    (bytes.as_chunks().0.iter())
        .map(|&bytes| char::from_u32(unit(bytes)).unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn from_windows_1252(bytes: &[u8]) -> Cow<'_, str> {
    let special = |byte: u8| {
        WINDOWS_1252
            .chars()
            .nth(byte.checked_sub(0x80).filter(|&place| place < 32)?.into())
    };
    (bytes.iter())
        .map(|&byte| special(byte).unwrap_or(char::from(byte)))
        .collect()
}

/// A finite number, with any spaces around it.
pub(super) fn number(text: &str) -> Option<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// `true`, `false`, `1` or `0`, in any case.
pub(super) fn flag(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" => Some(true),
        "false" => Some(false),
        other => number(other)
            .filter(|&bit| bit == 0.0 || bit == 1.0)
            .map(|bit| bit == 1.0),
    }
}

/// libGDX's format has no comments, but people add them.
pub(super) fn is_comment(line: &str) -> bool {
    line == "#" || line.starts_with("# ") || line.starts_with("//")
}
