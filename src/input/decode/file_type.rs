//! Tells a file's type from its first bytes.

use super::cause::Cause;

/// The extensions of art files, in lower case.
const EXTENSIONS: &[&str] = &[
    "apng", "ase", "aseprite", "bmp", "gif", "jfif", "jpe", "jpeg", "jpg", "png", "qoi", "tga",
    "webp",
];

const ADOBE_SWATCH: &[u8] = b"ASEF";

/// Whether art files have this extension, in any case.
pub(crate) fn is_image_extension(extension: &str) -> bool {
    EXTENSIONS.contains(&extension.to_ascii_lowercase().as_str())
}

/// A type of file that can be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileType {
    Png,
    Jpeg,
    Gif,
    Bmp,
    Tga,
    WebP,
    Qoi,
    Aseprite,
    /// Only [`is_svg`] tells this, since it is read only on request.
    #[cfg(feature = "svg")]
    Svg,
}

/// Whether a file that begins with `start`, of which 32 bytes are enough, is surely art.
pub(crate) fn has_image_signature(start: &[u8]) -> bool {
    FileType::by_signature(start).is_some()
}

/// Whether a file is a palette in Adobe's format, which shares the extension `.ase` with Aseprite.
pub(crate) fn is_adobe_swatch(start: &[u8]) -> bool {
    start.starts_with(ADOBE_SWATCH)
}

/// Whether a file is XML and no web page. Comments and entities may put `<svg` itself far down.
#[cfg(feature = "svg")]
pub(super) fn is_svg(bytes: &[u8]) -> bool {
    // Most files are ruled out by their first byte, which is no `<`, space or byte order mark.
    if !matches!(
        bytes,
        [b'<' | b' ' | b'\t' | b'\r' | b'\n' | 0xef | 0xfe | 0xff, ..]
    ) {
        return false;
    }
    let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(1024)]).0;
    start.trim_start().starts_with('<') && foreign_format(bytes) != Some("HTML")
}

impl FileType {
    pub(super) fn of(bytes: &[u8]) -> Result<Self, Cause> {
        if let Some(file_type) = Self::by_signature(bytes) {
            Ok(file_type)
        } else if bytes.is_empty() {
            Err(Cause::Empty)
        } else if bytes.starts_with(b"version https://git-lfs") {
            Err(Cause::LfsPointer)
        } else if bytes.starts_with(b"\x89PNG") {
            Err(Cause::damaged(
                "its PNG signature is cut short or was altered, as by a change of line endings",
            ))
        } else if could_be_tga(bytes) {
            Ok(Self::Tga)
        } else {
            Err(foreign_format(bytes).map_or(Cause::Unrecognised, Cause::Foreign))
        }
    }

    fn by_signature(start: &[u8]) -> Option<Self> {
        let has = |at, magic| has_at(start, at, magic);
        if has(0, crate::output::png_chunk::SIGNATURE) {
            Some(Self::Png)
        } else if has(0, b"\xff\xd8\xff") {
            Some(Self::Jpeg)
        } else if has(0, b"GIF87a") || has(0, b"GIF89a") {
            Some(Self::Gif)
        } else if has(0, b"RIFF") && has(8, b"WEBP") {
            Some(Self::WebP)
        } else if has(0, b"qoif") && matches!(start.get(12..14), Some([3 | 4, 0 | 1])) {
            Some(Self::Qoi)
        // These two signatures are two bytes long, so a header field is checked as well.
        } else if has(4, b"\xe0\xa5") && matches!(start.get(12..14), Some([8 | 16 | 32, 0])) {
            Some(Self::Aseprite)
        } else if has(0, b"BM") && matches!(start.get(14..18), Some([12..=124, 0, 0, 0])) {
            Some(Self::Bmp)
        } else {
            None
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Gif => "GIF",
            Self::Bmp => "BMP",
            Self::Tga => "TGA",
            Self::WebP => "WebP",
            Self::Qoi => "QOI",
            Self::Aseprite => "Aseprite",
            #[cfg(feature = "svg")]
            Self::Svg => "SVG",
        }
    }
}

fn has_at(bytes: &[u8], at: usize, magic: &[u8]) -> bool {
    bytes.get(at..at + magic.len()) == Some(magic)
}

/// TGA has no signature, so the header must make sense as a whole.
fn could_be_tga(bytes: &[u8]) -> bool {
    let Some(header) = bytes.first_chunk::<18>() else {
        return false;
    };
    let (has_palette, image_type, entry_bits) = (header[1], header[2], header[7]);
    let palette_fits = match has_palette {
        0 => matches!(image_type, 2 | 3 | 10 | 11),
        1 => matches!(image_type, 1..=3 | 9..=11) && matches!(entry_bits, 15 | 16 | 24 | 32),
        _ => false,
    };
    palette_fits
        && header[12..14] != [0, 0]
        && header[14..16] != [0, 0]
        && matches!(header[16], 8 | 15 | 16 | 24 | 32)
        && header[17] & 0xc0 == 0
}

fn foreign_format(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: &[(usize, &[u8], &str)] = &[
        (0, b"8BPS", "PSD"),
        (0, b"II*\0", "TIFF"),
        (0, b"MM\0*", "TIFF"),
        (4, b"ftypavi", "AVIF"),
        (4, b"ftyphei", "HEIF"),
        (4, b"ftypmif1", "HEIF"),
        (0, b"DDS ", "DDS"),
        (0, b"\xabKTX 20", "KTX2"),
        (0, b"\xabKTX 11", "KTX"),
        (0, b"\xff\x0a", "JPEG XL"),
        (4, b"JXL ", "JPEG XL"),
        (0, b"gimp xcf", "XCF"),
        (0, b"v/1\x01", "OpenEXR"),
        (0, b"\0\0\x01\0", "ICO"),
        (0, b"%PDF", "PDF"),
        (0, ADOBE_SWATCH, "Adobe Swatch Exchange"),
    ];
    if let Some((.., name)) = SIGNATURES
        .iter()
        .find(|(at, magic, _)| has_at(bytes, *at, magic))
    {
        return Some(name);
    }
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_ascii_lowercase();
    [("<html", "HTML"), ("<svg", "SVG")]
        .into_iter()
        .find_map(|(tag, name)| text.contains(tag).then_some(name))
}
