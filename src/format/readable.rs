//! Warns of written files that our own readers would refuse under their default limits.

use super::checked::{CheckedDescriptor, CheckedPage};
use super::error::warn_once;
use super::font::FontEntry;
use super::kind::Format;
use super::limits::Limits;
use crate::atlas::AnimationEntry;

impl CheckedDescriptor<'_> {
    /// `contents` are the written files, one for each of `file_names`.
    pub(super) fn warn_if_unreadable(&self, contents: &[Vec<u8>], warnings: &mut Vec<String>) {
        if self.format == Format::Css {
            return;
        }
        let pages_in_each = if self.format.capabilities().many_pages {
            self.pages.len()
        } else {
            1
        };
        let extras = self.extras_by_page();
        let files = self
            .pages
            .chunks(pages_in_each.max(1))
            .zip(contents)
            .zip(self.file_names);
        let mut refused = files.filter_map(|((pages, bytes), name)| {
            Some((
                self.first_limit_passed(pages, &extras, bytes.len())?,
                name.as_str(),
            ))
        });
        if let Some((limit, first)) = refused.next() {
            let what = format_args!(
                "spritebake cannot read these files back under its default limits, \
                 since they hold {limit}"
            );
            let names = refused.map(|(_, name)| name);
            warn_once(warnings, what, [first].into_iter().chain(names));
        }
    }

    /// The entries that each page's file holds besides its frames.
    fn extras_by_page(&self) -> Vec<usize> {
        let entries = |listed: Vec<&AnimationEntry>| listed.iter().map(|it| it.entries()).sum();
        let mut extras = Vec::from_iter(self.animations_by_page().into_iter().map(entries));
        if let Some(first) = extras
            .first_mut()
            .filter(|_| self.format.capabilities().fonts)
        {
            *first += self
                .descriptor
                .fonts
                .iter()
                .map(FontEntry::entries)
                .sum::<usize>();
        }
        extras
    }

    fn first_limit_passed(
        &self,
        pages: &[CheckedPage<'_>],
        extras_by_page: &[usize],
        bytes: usize,
    ) -> Option<String> {
        let (limits, holds_boxes) = (Limits::default(), self.format.capabilities().boxes);
        let (mut entries, mut has_huge_frame) = (0, false);
        for page in pages {
            entries += 1 + page.frames.len() + extras_by_page[page.index];
            for frame in &page.frames {
                entries += if holds_boxes {
                    frame.entry.boxes.len()
                } else {
                    0
                };
                has_huge_frame |= frame.rounded.is_trimmed()
                    && frame.rounded.source_size.area() > limits.source_pixels;
            }
        }
        let holds_pixels = self.format == Format::ByteSprite;
        let is_text = !holds_pixels && !matches!(self.format, Format::Spr | Format::Ssa);
        Some(if pages.len() > limits.pages {
            format!("more than {} pages", limits.pages)
        } else if entries > limits.entries {
            format!(
                "more than {} pages, frames, boxes and animation steps",
                limits.entries
            )
        } else if is_text && bytes > limits.text_bytes {
            format!("more than {} bytes", limits.text_bytes)
        } else if has_huge_frame {
            format!(
                "a frame of more than {} pixels untrimmed",
                limits.source_pixels
            )
        } else if holds_pixels && pages[0].size.area() > limits.page_pixels {
            format!("an image of more than {} pixels", limits.page_pixels)
        } else {
            return None;
        })
    }
}
