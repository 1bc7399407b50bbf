//! Checks a descriptor against a format, warns of what will be lost, and calls the format's writer.

use std::borrow::Cow;

use super::checked::{CheckedDescriptor, CheckedFrame, CheckedPage};
use super::dialects::{bytesprite, css, json, libgdx, monogame, plist, sparrow, spr};
use super::error::{FormatError, shown, warn_once};
use super::files::{FileNames, OutputFile, Written, portable_path};
use super::geometry::Region;
use super::kind::Format;
use super::model::Descriptor;
use crate::atlas::{AnimationEntry, name, sort};
use crate::atlas::{CollectVec, name::split_extension};
use crate::runtime::Rotation;

impl Descriptor {
    /// Writes this in `format`, keeping the layout. A page without an image name is called
    /// after `files`, as a PNG.
    ///
    /// What the format has no place for, such as pivots in CSS, is left out with a warning.
    ///
    /// # Errors
    /// If the format cannot express a frame's rotation or trim, or spell its name; if a frame lies
    /// outside its page; if ByteSprite lacks [`pixels`](super::PageEntry::pixels); or if
    /// `format` is one that only the packer writes (Rust, the bundle and the preview) or that
    /// cannot be written.
    pub fn write(&self, format: Format, files: &FileNames) -> Result<Written, FormatError> {
        // Starling's formats can say that a frame overhangs, so they keep the file's numbers.
        match format {
            Format::Sparrow | Format::ByteSprite => self.write_as_it_is(format, files),
            _ => self.without_overhangs().write_as_it_is(format, files),
        }
    }

    fn write_as_it_is(&self, format: Format, files: &FileNames) -> Result<Written, FormatError> {
        let geometry = self.geometry()?;
        let mut warnings = self.losses(format);
        let names = self.spelled_names(format, &mut warnings)?;
        let animations = self.distinct_animations(format, &mut warnings);
        let file_names = format.file_names(files, self.pages.len());

        let sized = self.pages.iter().zip(geometry.page_sizes).enumerate();
        let mut pages = sized
            .map(|(index, (entry, size))| CheckedPage {
                index,
                entry,
                image: (entry.image.as_deref().map(portable_path))
                    .filter(|image| !image.is_empty())
                    .unwrap_or_else(|| files.page(index, self.pages.len(), "png")),
                size,
                frames: Vec::new(),
            })
            .collect_vec();
        for (index, entry) in self.frames.iter().enumerate() {
            let frame = CheckedFrame {
                index,
                name: &names[index],
                entry,
                rounded: geometry.frames[index],
                pieces: Vec::new(),
            };
            check_expressible(format, &frame)?;
            if entry.pieces().is_empty() {
                pages[entry.page].frames.push(frame);
                continue;
            }
            for (page, pieces) in entry.pieces_by_page() {
                pages[page].frames.push(CheckedFrame { pieces, ..frame });
            }
        }

        let checked = CheckedDescriptor {
            format,
            descriptor: self,
            names: &names,
            animations: &animations,
            pages,
            file_names: &file_names,
        };
        checked.warn_of_rounding(&mut warnings);
        checked.warn_of_image_names(&mut warnings);
        let contents = checked.contents(&mut warnings)?;
        checked.warn_if_past_limits(&contents, &mut warnings);
        let files = file_names.iter().cloned().zip(contents);
        Ok(Written {
            files: files
                .map(|(name, bytes)| OutputFile { name, bytes })
                .collect_vec(),
            warnings,
        })
    }

    /// The animations with repeated names numbered, since every format finds one by its name.
    fn distinct_animations(
        &self,
        format: Format,
        warnings: &mut Vec<String>,
    ) -> Vec<AnimationEntry> {
        if !format.capabilities().animations {
            return Vec::new();
        }
        let names = self.animations.iter().map(|each| Cow::from(&each.name));
        let mut names = names.collect_vec();
        number_repeats(&mut names, format, warnings);
        let renamed = |(animation, name): (&AnimationEntry, Cow<'_, str>)| AnimationEntry {
            name: name.into_owned(),
            ..animation.clone()
        };
        self.animations.iter().zip(names).map(renamed).collect_vec()
    }

    /// The frames' names, numbered if the format needs them to differ.
    fn spelled_names(
        &self,
        format: Format,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Cow<'_, str>>, FormatError> {
        let mut names = Vec::with_capacity(self.frames.len());
        for frame in &self.frames {
            format.check_name(&frame.name)?;
            names.push(match format {
                Format::Css => css::class_name(&frame.name),
                _ => Cow::Borrowed(frame.name.as_str()),
            });
        }
        let may_repeat = matches!(
            format,
            Format::Sparrow | Format::LibGdx | Format::Spr | Format::Ssa | Format::ByteSprite
        );
        if !may_repeat {
            number_repeats(&mut names, format, warnings);
        }
        Ok(names)
    }
}

/// Tells equal names apart with `~2`, `~3` and so on.
fn number_repeats(names: &mut [Cow<'_, str>], format: Format, warnings: &mut Vec<String>) {
    if !has_repeats(names) {
        return;
    }
    let renamed = name::number_repeats(names, '~');
    let what = format_args!("the {format} format cannot repeat a name, so repeats are numbered");
    warn_once(warnings, what, renamed.iter().map(|&index| &*names[index]));
}

fn has_repeats(names: &[Cow<'_, str>]) -> bool {
    let mut sorted: Vec<&str> = names.iter().map(|name| &**name).collect_vec();
    sort::by(&mut sorted, Ord::cmp);
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

fn check_expressible(format: Format, frame: &CheckedFrame<'_>) -> Result<(), FormatError> {
    let holds = format.capabilities();
    let (state, option) = match frame.entry.rotation {
        _ if !holds.meshes && !frame.entry.pieces().is_empty() => ("diced", "dicing"),
        Rotation::Clockwise if !holds.clockwise => ("turned clockwise", "rotation"),
        Rotation::CounterClockwise if !holds.counter_clockwise => {
            ("turned counter-clockwise", "rotation")
        }
        _ if format != Format::Sparrow && frame.entry.is_flipped() => ("mirrored", "mirroring"),
        _ if !holds.trim && frame.rounded.is_trimmed() => ("trimmed", "trimming"),
        _ => return Ok(()),
    };
    Err(FormatError::new(format!(
        "frame {} is {state}, which the {format} format cannot express; \
         unpack the atlas and repack it for that format, without {option}",
        shown(frame.name)
    )))
}

impl CheckedDescriptor<'_> {
    fn contents(&self, warnings: &mut Vec<String>) -> Result<Vec<Vec<u8>>, FormatError> {
        let format = self.format;
        let each_page = |write: &dyn Fn(&CheckedPage<'_>) -> Result<Vec<u8>, FormatError>| {
            self.pages.iter().map(write).try_collect_vec()
        };
        match format {
            Format::Json | Format::JsonArray => Ok(json::write_pages(self, warnings)),
            Format::Multiatlas => Ok(vec![json::write_multiatlas(self)]),
            Format::Sparrow => each_page(&sparrow::write),
            Format::MonoGame => each_page(&monogame::write),
            Format::LibGdx => Ok(vec![libgdx::write(self, warnings)?]),
            Format::Plist => plist::write(self, warnings),
            Format::Css => Ok(vec![css::write(self)]),
            Format::Spr | Format::Ssa => Ok(spr::write(self, warnings)),
            Format::ByteSprite => bytesprite::write(self, warnings),
            Format::Rust | Format::Bundle | Format::Preview => Err(FormatError::new(format!(
                "the {format} format is not a descriptor; only the packer writes it"
            ))),
            Format::Aseprite | Format::Spritemap => Err(FormatError::new(format!(
                "the {format} format can only be read; write json instead"
            ))),
        }
    }

    fn warn_of_rounding(&self, warnings: &mut Vec<String>) {
        let format = self.format;
        // Starling's formats hold fractions.
        if matches!(format, Format::Sparrow | Format::ByteSprite) {
            return;
        }
        let frames = self.pages.iter().flat_map(|page| &page.frames);
        let moved = frames.filter(|frame| {
            frame.entry.rect != Region::from(frame.rounded.rect)
                || frame.entry.offset() != frame.rounded.offset.into()
        });
        let what =
            format_args!("the {format} format holds only whole pixels, so rectangles are rounded");
        warn_once(warnings, what, moved.map(|frame| frame.name));
    }

    fn warn_of_image_names(&self, warnings: &mut Vec<String>) {
        let format = self.format;
        if !matches!(format, Format::MonoGame | Format::Spr | Format::Ssa) {
            return;
        }
        let strays = (self.pages.iter().zip(self.file_names))
            .filter(|(page, file)| split_extension(&page.image).0 != split_extension(file).0);
        let what = format_args!(
            "loaders of the {format} format need each image to be named like its descriptor, so rename"
        );
        warn_once(warnings, what, strays.map(|(page, _)| &*page.image));
    }
}
