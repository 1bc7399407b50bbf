//! What packing saved, and which folders and frames take the most of the pages.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::{self, Formatter};

use super::fill::{covered_by, total};
use crate::atlas::{CollectVec, sort};
use crate::host::{counted, one_line};
use crate::runtime::{Atlas, Frame};

/// The length of each list.
const MOST_RANKED: usize = 10;

/// Deeper folders count only towards those above them, so that a very deep name costs little.
const DEEPEST_FOLDER: usize = 8;

/// The end of a report.
pub(super) struct Ranking<'a>(pub Atlas<'a>);

struct Ranked<'a> {
    name: &'a str,
    area: u64,
    note: Option<String>,
}

impl fmt::Display for Ranking<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let atlas = self.0;
        let pictures = pictures(atlas);
        self.write_savings(f, &pictures)?;

        let folders = folders(atlas).into_iter().map(|(name, frames)| Ranked {
            name,
            note: Some(counted(frames.len(), "frame")),
            area: covered_by(atlas, frames),
        });
        self.write_largest(f, "folders", folders.collect_vec())?;

        let frames = pictures.iter().map(|twins| Ranked {
            name: twins[0].name(),
            area: covered_by(atlas, [twins[0]]),
            note: (twins.len() > 1).then(|| format!("shared by {} frames", twins.len())),
        });
        self.write_largest(f, "frames", frames.collect_vec())
    }
}

impl Ranking<'_> {
    fn write_savings(&self, f: &mut Formatter<'_>, pictures: &[Vec<&Frame<'_>>]) -> fmt::Result {
        let frames = self.0.frames();
        let drawn = total(frames.iter().map(|frame| frame.source_size().area()));
        let trimmed = total(frames.iter().map(trimmed_area));
        let deduplicated = total(pictures.iter().map(|twins| trimmed_area(twins[0])));
        let packed = covered_by(self.0, frames);
        writeln!(f, "area: {drawn} px as drawn, {packed} px on the pages")?;
        let is_diced = frames.iter().any(Frame::is_diced);
        for (step, saved) in [
            ("trimming", drawn.saturating_sub(trimmed)),
            ("dedupe", trimmed.saturating_sub(deduplicated)),
            (
                "dicing",
                if is_diced {
                    deduplicated.saturating_sub(packed)
                } else {
                    0
                },
            ),
        ] {
            if saved > 0 {
                writeln!(
                    f,
                    "  {step} saved {saved} px, {:.1}%",
                    percent(saved, drawn)
                )?;
            }
        }
        Ok(())
    }

    fn write_largest(
        &self,
        f: &mut Formatter<'_>,
        what: &str,
        mut entries: Vec<Ranked<'_>>,
    ) -> fmt::Result {
        if !entries.is_empty() {
            writeln!(f, "largest {what}:")?;
        }
        let pages = total(self.0.pages().iter().map(|page| page.size().area()));
        sort::by_key(&mut entries, |entry| Reverse(entry.area));
        for Ranked { name, area, note } in entries.into_iter().take(MOST_RANKED) {
            let (name, share) = (one_line(name), percent(area, pages));
            let note = note.map_or(String::new(), |note| format!(", {note}"));
            writeln!(f, "  {name}: {area} px, {share:.1}% of the pages{note}")?;
        }
        Ok(())
    }
}

/// The frames that show the same rectangles, together and in the atlas's order.
fn pictures(atlas: Atlas<'_>) -> Vec<Vec<&Frame<'_>>> {
    let (mut pictures, mut picture_at) = (Vec::new(), HashMap::new());
    for frame in atlas.frames() {
        let places = frame
            .stored_pieces()
            .map(|it| (it.page(), it.rect()))
            .collect_vec();
        let picture = *picture_at.entry(places).or_insert(pictures.len());
        if picture == pictures.len() {
            pictures.push(Vec::new());
        }
        pictures[picture].push(frame);
    }
    pictures
}

/// The frames in and below each folder, by its name with a final `/`.
fn folders(atlas: Atlas<'_>) -> Vec<(&str, Vec<&Frame<'_>>)> {
    let mut folders = Vec::new();
    for frame in atlas.frames() {
        let name = frame.name();
        for (end, _) in name.match_indices('/').take(DEEPEST_FOLDER) {
            folders.push((&name[..=end], frame));
        }
    }
    sort::into_groups(folders)
}

/// What trimming kept of a sprite. A diced one has lost its margins too.
fn trimmed_area(frame: &Frame<'_>) -> u64 {
    let (mut left, mut top, mut right, mut bottom) = (u32::MAX, u32::MAX, 0, 0);
    for piece in frame.stored_pieces() {
        let (offset, size) = (piece.offset(), piece.size());
        (left, top) = (left.min(offset.x), top.min(offset.y));
        right = right.max(offset.x.saturating_add(size.width));
        bottom = bottom.max(offset.y.saturating_add(size.height));
    }
    u64::from(right.saturating_sub(left)) * u64::from(bottom.saturating_sub(top))
}

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}
