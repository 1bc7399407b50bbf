//! The sections that this release knows, and the list of them in a file.

use alloc::vec::Vec;

use super::maps::BundledMap;
use super::section::Section;
use super::{cues, fonts, jpegs, maps, marks, masks, name, outlines, pieces, scale, tile_maps};
use crate::atlas::{AtlasData, CollectVec};
use crate::bundle::error::{BundleError, Result, corrupt, ensure};
use crate::bundle::limits::TableBudget;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::{Effort, Writer};

const KNOWN: [Section; 9] = [
    pieces::SECTION,
    cues::SECTION,
    fonts::SECTION,
    masks::SECTION,
    outlines::SECTION,
    scale::SECTION,
    name::SECTION,
    marks::SECTION,
    tile_maps::SECTION,
];

/// The whole files in a bundle, which are no part of its atlas.
#[derive(Default)]
pub(in crate::bundle) struct Attached<'a> {
    pub maps: Vec<BundledMap<'a>>,
    /// For each page, the JPEG that it is. It may be empty.
    pub jpegs: Vec<Option<&'a [u8]>>,
}

impl<'a> Attached<'a> {
    pub(in crate::bundle) fn jpeg(&self, page: usize) -> Option<&'a [u8]> {
        self.jpegs.get(page).copied().flatten()
    }
}

const TWICE: &str = "it has one section twice";

pub(in crate::bundle) fn read<'a>(
    body: &mut Reader<'a>,
    atlas: &mut AtlasData,
    budget: &mut TableBudget,
) -> Result<Attached<'a>> {
    let (mut bundled, mut files) = (None, None);
    let mut is_read = [false; KNOWN.len()];
    // Each takes at least five bytes of the file, which bounds the time.
    for _ in 0..body.number::<u64>()? {
        let tag = [body.byte()?, body.byte()?, body.byte()?, body.byte()?];
        let content = Reader::new(body.bytes()?);
        match KNOWN.iter().position(|section| section.tag == tag) {
            Some(known) => {
                ensure(!is_read[known], TWICE)?;
                is_read[known] = true;
                read_section(&KNOWN[known], content, atlas, budget)?;
            }
            None if tag == maps::TAG => {
                ensure(bundled.replace(maps::read(content)?).is_none(), TWICE)?;
            }
            None if tag == jpegs::TAG => {
                let read = jpegs::read(content, atlas.pages.len())?;
                ensure(files.replace(read).is_none(), TWICE)?;
            }
            None if tag[0].is_ascii_lowercase() => {}
            None if tag[0].is_ascii_uppercase() => return Err(BundleError::UnknownSection { tag }),
            None => return Err(corrupt("a section's tag does not start with a letter")),
        }
    }
    Ok(Attached {
        maps: bundled.unwrap_or_default(),
        jpegs: files.unwrap_or_default(),
    })
}

fn read_section(
    section: &Section,
    mut content: Reader<'_>,
    atlas: &mut AtlasData,
    budget: &mut TableBudget,
) -> Result<()> {
    let blocks = (0..section.columns).map(|_| content.block(|length| budget.bytes.spend(length)));
    let blocks = blocks.try_collect_vec()?;
    content.finish()?;
    let mut columns = blocks.iter().map(|block| Reader::new(block)).collect_vec();
    (section.read)(&mut columns, atlas, budget)?;
    columns.into_iter().try_for_each(Reader::finish)
}

/// The list of sections.
#[cfg(feature = "build")]
pub(in crate::bundle) fn write(
    atlas: &AtlasData,
    attached: &Attached<'_>,
    effort: Effort,
) -> Vec<u8> {
    let (mut count, mut sections) = (0, Writer::default());
    for section in KNOWN {
        let mut columns = (0..section.columns)
            .map(|_| Writer::default())
            .collect_vec();
        (section.write)(atlas, &mut columns);
        if columns.iter().all(|column| column.0.is_empty()) {
            continue;
        }
        let mut content = Writer::default();
        for column in columns {
            content.block(&column.0, effort);
        }
        sections.0.extend(section.tag);
        sections.bytes(&content.0);
        count += 1;
    }
    for (tag, content) in [
        (maps::TAG, maps::write(&attached.maps)),
        (jpegs::TAG, jpegs::write(&attached.jpegs)),
    ] {
        if !content.0.is_empty() {
            sections.0.extend(tag);
            sections.bytes(&content.0);
            count += 1;
        }
    }
    let mut list = Writer::default();
    list.count(count);
    [list.0, sections.0].concat()
}
