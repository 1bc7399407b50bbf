//! Which formats to write, and the conflicts between them and the options.

use super::given::Settings;
use crate::atlas::{CollectVec, sort};
use crate::format::{FileNames, Format};
use crate::host::{Error, Result};
use crate::runtime::Rotation;

/// The formats to write though nobody asked for them. One gives way to an added format that
/// wants its file.
pub(super) fn defaults(settings: &Settings, files: &FileNames) -> Vec<Format> {
    let defaults: &[Format] = match settings.formats {
        Some(_) => &[],
        None if settings.for_export => &[Format::Json],
        None => &[Format::Rust, Format::Json, Format::Bundle],
    };
    let keeps_its_file = |default: &Format| {
        let mut added = settings.added_formats.iter();
        added.all(|&other| shared_file(*default, other, files).is_none())
    };
    defaults
        .iter()
        .copied()
        .filter(keeps_its_file)
        .collect_vec()
}

/// The formats to write, each once.
pub(super) fn all(
    settings: &Settings,
    defaults: &[Format],
    files: &FileNames,
) -> Result<Vec<Format>> {
    let chosen = settings.formats.as_deref().unwrap_or_default();
    let mut formats = [defaults, chosen, &settings.added_formats].concat();
    sort::by(&mut formats, Ord::cmp);
    formats.dedup();

    let mut errors = Vec::new();
    for (index, &format) in formats.iter().enumerate() {
        if !Format::WRITABLE.contains(&format) {
            errors.push(Error::options(format_args!(
                "the {format} format can only be read; choose another `format`"
            )));
        }
        for &other in &formats[..index] {
            errors.extend(shared_file(format, other, files).map(|file| {
                Error::options(format_args!(
                    "the {other} and {format} formats would both write {file}; keep one `format`"
                ))
            }));
        }
    }
    Error::gather(errors).map(|()| formats)
}

/// The page count is not known yet, so a clash with one page or with several counts.
fn shared_file(one: Format, other: Format, files: &FileNames) -> Option<String> {
    [1, 2].into_iter().find_map(|page_count| {
        let taken = other.file_names(files, page_count);
        one.file_names(files, page_count)
            .into_iter()
            .find(|name| taken.contains(name))
    })
}

/// The one way to turn sprites that all `formats` understand.
pub(super) fn turn(formats: &[Format]) -> Result<Rotation> {
    let unable =
        |is_able: fn(Format) -> bool| formats.iter().copied().find(|&format| !is_able(format));
    let clockwise: fn(Format) -> bool = |format| format.capabilities().clockwise;
    let counter_clockwise: fn(Format) -> bool = |format| format.capabilities().counter_clockwise;
    if let Some(format) = formats
        .iter()
        .find(|&&format| !clockwise(format) && !counter_clockwise(format))
    {
        let message = format!(
            "the {format} format cannot hold rotated frames; turn `rotate` off, in rules too"
        );
        return Err(Error::options(message));
    }
    match (unable(clockwise), unable(counter_clockwise)) {
        (None, _) => Ok(Rotation::Clockwise),
        (_, None) => Ok(Rotation::CounterClockwise),
        (Some(one), Some(other)) => Err(Error::options(format_args!(
            "the {one} format turns frames counter-clockwise and the {other} format clockwise; \
             turn `rotate` off, or leave one out of `formats`"
        ))),
    }
}

pub(super) fn check_trim(formats: &[Format]) -> Result<()> {
    Error::gather(
        formats
            .iter()
            .filter(|format| !format.capabilities().trim)
            .map(|format| {
                Error::options(format_args!(
                    "the {format} format cannot hold trimmed frames; turn `trim` off, in rules too"
                ))
            }),
    )
}

/// Whether the pages must be files of their own.
pub(super) fn need_pages(formats: &[Format]) -> bool {
    formats.is_empty()
        || formats.iter().any(|format| {
            !matches!(
                format,
                Format::Bundle | Format::ByteSprite | Format::Preview
            )
        })
}
