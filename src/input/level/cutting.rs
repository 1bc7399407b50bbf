//! Decides how one image is cut for the editors' files that use it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::tileset::TileSheet;
use crate::atlas::{BoxData, CollectVec};
use crate::options::rules::{Cells, Grid};
use crate::runtime::{Point, Rect, Size};

/// All that is asked of one image.
pub(crate) struct ImageUses {
    /// The file that says how to cut it, for messages.
    pub file: PathBuf,
    size: Size,
    /// The first tileset that cuts it into cells.
    sheet: Option<TileSheet>,
    /// The tiles of collections that show only a part of it, each with its id.
    pub(super) parts: Vec<(u32, Rect)>,
    pub(super) colour_key: Option<[u8; 3]>,
    pub(super) boxes: Vec<(Rect, Vec<BoxData>)>,
    /// What maps show of it.
    pub(super) shown: Vec<Rect>,
}

/// Which of an image's sprites shows something.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    /// The whole image, or its first frame.
    Whole,
    /// The last part of the sprite's name.
    Named(String),
}

/// How an image is cut, besides any grid.
#[derive(Default, Hash)]
pub(crate) struct TileCut {
    /// The size to extend it to before it is cut.
    pub padded_size: Option<Size>,
    pub colour_key: Option<[u8; 3]>,
    /// Further sprites, each with the last part of its name.
    pub parts: Vec<(String, Rect)>,
    /// Whether the parts take the place of the image.
    pub has_only_parts: bool,
    pub boxes: Vec<(Slot, Vec<BoxData>)>,
    /// Whether its numbered sprites are tiles, and so no animation.
    pub is_tileset: bool,
    /// The sprite for each rectangle that has one.
    pub slots: Vec<(Rect, Slot)>,
}

impl ImageUses {
    pub(super) fn new(file: &Path, size: Size) -> Self {
        Self {
            file: file.to_owned(),
            size,
            sheet: None,
            parts: Vec::new(),
            colour_key: None,
            boxes: Vec::new(),
            shown: Vec::new(),
        }
    }

    pub(super) fn add_sheet(&mut self, sheet: &TileSheet, file: &Path) {
        if self.sheet.is_none() {
            (self.sheet, self.file) = (Some(sheet.clone()), file.to_owned());
        }
    }

    /// The grid of its tileset.
    pub(crate) fn grid(&self) -> Option<&Grid> {
        self.sheet.as_ref().map(|sheet| &sheet.grid)
    }

    /// Whether an editor cuts it at all.
    pub(crate) fn cuts(&self) -> bool {
        self.sheet.is_some() || !self.parts.is_empty()
    }

    /// Whether `grid` has the tileset's cells but numbers them otherwise, which is easy to miss.
    pub(crate) fn is_miscounted_by(&self, grid: &Grid) -> bool {
        let cells = self
            .sheet
            .as_ref()
            .and_then(TileSheet::cells)
            .zip(grid.cells(self.size).ok());
        cells.is_some_and(|(own, other)| {
            own.rect(0) == other.rect(0) && own.columns() != other.columns()
        })
    }

    /// The cut that the editors ask for. The image must get their [`grid`](Self::grid) too.
    pub(crate) fn own_cut(&self, most_sprites: usize) -> TileCut {
        let cells = self.sheet.as_ref().and_then(TileSheet::cells);
        let is_whole_shown = self.shown.iter().any(|rect| rect.size() == self.size);
        let mut cut = TileCut {
            padded_size: self
                .sheet
                .as_ref()
                .map(|it| it.size)
                .filter(|&it| it != self.size),
            has_only_parts: self.sheet.is_none() && !is_whole_shown,
            is_tileset: true,
            ..TileCut::default()
        };
        let mut slots = match &cells {
            Some(cells) => slots_of(cells, most_sprites),
            None => self.whole(is_whole_shown),
        };
        let (mut ids, mut known) = (
            HashSet::new(),
            HashSet::<_>::from_iter(slots.iter().map(|it| it.0)),
        );
        for &(id, rect) in &self.parts {
            // A part is named after its id, unless a cell or another collection's part has that.
            let (has_id, is_new) = (cells.is_none() && ids.insert(id), known.insert(rect));
            if has_id || is_new {
                let name = if has_id {
                    id.to_string()
                } else {
                    name_of(rect)
                };
                slots.push((rect, Slot::Named(name.clone())));
                cut.parts.push((name, rect));
            }
        }
        self.complete(cut, slots)
    }

    /// What maps need besides the sprites of another `grid`, or of the image if it `is_whole`.
    pub(crate) fn additions_to(
        &self,
        grid: Option<&Grid>,
        is_whole: bool,
        most_sprites: usize,
    ) -> TileCut {
        let slots = match grid.and_then(|grid| grid.cells(self.size).ok()) {
            Some(cells) => slots_of(&cells, most_sprites),
            None => self.whole(is_whole),
        };
        self.complete(TileCut::default(), slots)
    }

    fn whole(&self, is_kept: bool) -> Vec<(Rect, Slot)> {
        Vec::from_iter(is_kept.then_some((Rect::at(Point::default(), self.size), Slot::Whole)))
    }

    /// Adds a part for all that is shown and has none of the `slots`, and places the boxes.
    fn complete(&self, mut cut: TileCut, mut slots: Vec<(Rect, Slot)>) -> TileCut {
        let mut index_of: HashMap<_, _> = slots
            .iter()
            .enumerate()
            .rev()
            .map(|(index, it)| (it.0, index))
            .collect();
        for &rect in &self.shown {
            index_of.entry(rect).or_insert_with(|| {
                cut.parts.push((name_of(rect), rect));
                slots.push((rect, Slot::Named(name_of(rect))));
                slots.len() - 1
            });
        }
        let placed = |(rect, boxes): &(Rect, Vec<BoxData>)| {
            Some((slots[*index_of.get(rect)?].1.clone(), boxes.clone()))
        };
        TileCut {
            colour_key: self.colour_key,
            boxes: self.boxes.iter().filter_map(placed).collect_vec(),
            slots,
            ..cut
        }
    }
}

/// A grid with more cells than `most` is refused when it is cut.
fn slots_of(cells: &Cells, most: usize) -> Vec<(Rect, Slot)> {
    let numbers = 0..(cells.columns() * cells.rows()).min(most);
    numbers
        .map(|number| (cells.rect(number), Slot::Named(number.to_string())))
        .collect_vec()
}

fn name_of(rect: Rect) -> String {
    format!("at_{}_{}_{}x{}", rect.x, rect.y, rect.width, rect.height)
}
