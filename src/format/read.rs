//! Recognises a format by content, and calls its reader.

use super::dialects::{bytesprite, json, libgdx, monogame, plist, sparrow, spr};
use super::error::{FormatError, Limit};
use super::limits::{Limits, Tally, check_limit};
use super::model::Descriptor;
use super::syntax::text::Decoded;
use super::syntax::{json_tree, xml};

impl Descriptor {
    /// Reads a descriptor in any format, which is recognised by content, within the default
    /// [`Limits`].
    ///
    /// # Errors
    /// If the bytes are in no known format, are malformed, or pass a limit.
    pub fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        Self::read_with_limits(bytes, &Limits::default())
    }

    /// Every name of a sprite, an animation, a file and so on.
    fn names(&self) -> impl Iterator<Item = &str> {
        let boxes = self.frames.iter().flat_map(|frame| &frame.boxes);
        let points = self.frames.iter().flat_map(|frame| &frame.points);
        let unresolved = self.unresolved.iter().map(|each| &each.animation);
        let animations = self.animations.iter().chain(unresolved);
        let cues = animations.clone().flat_map(|animation| &animation.cues);
        (self.pages.iter().flat_map(|page| &page.image))
            .chain(self.frames.iter().map(|frame| &frame.name))
            .chain(boxes.map(|named| &named.name))
            .chain(points.map(|named| &named.name))
            .chain(animations.clone().map(|animation| &animation.name))
            .chain(cues.map(|cue| &cue.name))
            .chain(&self.related)
            .map(String::as_str)
            .chain(
                animations
                    .flat_map(|it| &it.marks)
                    .flat_map(|it| it.names()),
            )
    }

    /// Like [`read`](Self::read), with limits of your own.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_with_limits(bytes: &[u8], limits: &Limits) -> Result<Self, FormatError> {
        let mut descriptor = read_any(bytes, *limits)?;
        descriptor.repair(*limits)?;
        Ok(descriptor)
    }
}

fn read_any(bytes: &[u8], limits: Limits) -> Result<Descriptor, FormatError> {
    // A text file can start with a valid zlib header, such as `HK`, so a failure is not yet final.
    let as_bytesprite =
        bytesprite::recognises(bytes).then(|| bytesprite::read(bytes, &mut Tally::new(limits)));
    let mut bytesprite_error = match as_bytesprite {
        Some(Ok(descriptor)) => return Ok(descriptor),
        Some(Err(error)) => Some(error),
        None => None,
    };
    let tally = &mut Tally::new(limits);
    if spr::recognises(bytes) {
        return spr::read(bytes, tally);
    }
    if let Some(error) = mistaken_file(bytes) {
        return Err(error);
    }
    let is_binary = bytes.iter().take(1024).any(|byte| matches!(byte, 1..=8));
    if let Some(error) = bytesprite_error.take_if(|_| is_binary) {
        return Err(error);
    }
    check_limit(bytes.len(), limits.text_bytes, "bytes", Limit::TextBytes)?;
    let decoded = Decoded::new(bytes);
    let Some(read) = text_reader(&decoded.text) else {
        return Err(bytesprite_error.unwrap_or_else(|| unrecognised(&decoded.text)));
    };
    let descriptor = read(&decoded.text, tally)?;
    decoded.check(descriptor.names())?;
    Ok(descriptor)
}

type TextReader = fn(&str, &mut Tally) -> Result<Descriptor, FormatError>;

fn text_reader(text: &str) -> Option<TextReader> {
    // libGDX is tried first, because it opens with an image's name, which may start with anything.
    if libgdx::recognises(text) {
        return Some(libgdx::read);
    }
    match text.trim_start().as_bytes() {
        [b'<', ..] => Some(read_xml),
        [b'{' | b'[', ..] | [b'/', b'/' | b'*', ..] => Some(read_json),
        _ => monogame::recognises(text).then_some(monogame::read),
    }
}

fn read_json(text: &str, tally: &mut Tally) -> Result<Descriptor, FormatError> {
    json::read(json_tree::parse_tree(text)?.root(), tally)
}

fn read_xml(text: &str, tally: &mut Tally) -> Result<Descriptor, FormatError> {
    let root = xml::parse(text)?;
    match root.name.as_str() {
        "TextureAtlas" => sparrow::read(&root, tally),
        "plist" | "dict" => plist::read(&root, tally),
        _ => {
            Err(root.error("is the root element, but a descriptor's is <TextureAtlas> or <plist>"))
        }
    }
}

/// An error that says what to do, for the files that are often mistaken for a descriptor.
fn mistaken_file(bytes: &[u8]) -> Option<FormatError> {
    let images: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"DDS |", b"\xabKTX"];
    let cause = if images.iter().any(|magic| bytes.starts_with(magic)) {
        "this is an image; give the descriptor that goes with it"
    } else if bytes.starts_with(b"bplist0") {
        "this is a binary property list; make it XML with `plutil -convert xml1`"
    } else if matches!(bytes, [1..=255, 0, _, 0, ..] | [0, 1..=255, 0, _, ..]) {
        "this seems to be UTF-16 without a byte order mark; save the file as UTF-8"
    } else if bytes.starts_with(b"version https://git-lfs") {
        "this is a Git LFS pointer; fetch the file with `git lfs pull`"
    } else {
        return None;
    };
    Some(FormatError::new(cause))
}

fn unrecognised(text: &str) -> FormatError {
    FormatError::new(if text.trim().is_empty() {
        "the file is empty"
    } else {
        "this is not a descriptor in any format that can be read: TexturePacker, Aseprite or \
         Adobe Animate JSON, Sparrow XML, MonoGame .txt, libGDX .atlas, cocos2d .plist, \
         .spr, .ssa or ByteSprite"
    })
}
