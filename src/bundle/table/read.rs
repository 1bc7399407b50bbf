//! Reads an atlas from the table's columns.

use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use super::columns::{
    ALPHA_MODES, COLUMNS, Column, DIRECTIONS, END_OF_NAME, HAS_BOXES, HAS_NINE_SLICE, HAS_PADDING,
    HAS_PIVOT, ROTATION, ROTATIONS,
};
use crate::atlas::{
    AnimationEntry, AtlasData, BoxData, CollectVec, FrameData, FrameMeta, PageData,
};
use crate::bundle::error::{Result, corrupt, ensure};
use crate::bundle::limits::TableBudget;
use crate::bundle::wire::Reader;
use crate::runtime::{Insets, NineSlice, Pivot, Point, Rect, Repeat, Size};

pub(in crate::bundle) fn read(
    body: &mut Reader<'_>,
    budget: &mut TableBudget,
) -> Result<AtlasData> {
    let blocks = body.blocks::<COLUMNS>(|length| budget.bytes.spend(length))?;
    let mut table = Table {
        columns: blocks.each_ref().map(|block| Reader::new(block)),
        budget,
    };
    let atlas = table.atlas()?;
    table.columns.into_iter().try_for_each(Reader::finish)?;
    Ok(atlas)
}

struct Table<'a> {
    columns: [Reader<'a>; COLUMNS],
    budget: &'a mut TableBudget,
}

impl<'a> Table<'a> {
    fn column(&mut self, column: Column) -> &mut Reader<'a> {
        &mut self.columns[column as usize]
    }

    /// Reads a count from `column`, and then that many items. `item` is given the previous one.
    fn list<T>(
        &mut self,
        column: Column,
        mut item: impl FnMut(&mut Self, Option<&T>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let count = self.column(column).number()?;
        let mut items = Vec::new();
        for _ in 0..self.budget.entries.spend(count)? {
            items.push(item(self, items.last())?);
        }
        Ok(items)
    }

    fn atlas(&mut self) -> Result<AtlasData> {
        let alpha_mode = self.column(Column::Summary).choice(&ALPHA_MODES)?;
        let pages = self.list(Column::Summary, Self::page)?;
        let frames = self.list(Column::Summary, Self::frame)?;
        let mut step = 0;
        let animations = self.list(Column::Summary, |table, _| {
            table.animation(&frames, &mut step)
        })?;
        Ok(AtlasData {
            name: String::new(),
            scale: Default::default(),
            pages,
            frames,
            animations,
            alpha_mode,
            fonts: Vec::new(),
            tile_maps: Vec::new(),
        })
    }

    fn name(&mut self, earlier: &str) -> Result<String> {
        let shared = earlier
            .as_bytes()
            .get(..self.column(Column::Shared).number()?);
        let shared = shared.ok_or(corrupt("a name shares more than there is"))?;
        let rest = self.column(Column::Text).until(END_OF_NAME)?;
        self.budget
            .bytes
            .spend((shared.len() + rest.len()) as u64)?;
        String::from_utf8([shared, rest].concat()).map_err(|_| corrupt("a name is not UTF-8"))
    }

    fn size(&mut self, column: Column) -> Result<Size> {
        let column = self.column(column);
        Ok(Size::new(column.number()?, column.number()?))
    }

    fn insets(&mut self, column: Column) -> Result<Insets> {
        let mut side = || self.column(column).number();
        Ok(Insets::new(side()?, side()?, side()?, side()?))
    }

    fn page(&mut self, previous: Option<&PageData>) -> Result<PageData> {
        Ok(PageData {
            file_name: self.name(previous.map_or("", |page| &page.file_name))?,
            size: self.size(Column::Summary)?,
        })
    }

    fn frame(&mut self, previous: Option<&FrameData>) -> Result<FrameData> {
        let name = self.name(previous.map_or("", |frame| &frame.name))?;
        let flags = self.column(Column::Flags).byte()?;
        let has = |flag| flags & flag != 0;
        let rotation = ROTATIONS.get(usize::from(flags & ROTATION));
        let rotation = *rotation
            .filter(|_| flags < HAS_BOXES << 1 && (has(HAS_NINE_SLICE) || !has(HAS_PADDING)))
            .ok_or(corrupt("a frame has flags that do not exist"))?;
        let page = self.column(Column::Page).number()?;
        let position = Point::new(
            self.column(Column::X).number()?,
            self.column(Column::Y).number()?,
        );
        let source_size = self.size(Column::SourceSize)?;
        let margins = self.insets(Column::Margins)?;
        ensure(
            margins.fits_in(source_size),
            "a frame's margins exceed its size",
        )?;
        let size = Size::new(
            source_size.width - margins.left - margins.right,
            source_size.height - margins.top - margins.bottom,
        );
        let mut frame = FrameData {
            name,
            page,
            rect: Rect::at(position, rotation.apply(size)),
            rotation,
            source_size,
            offset: Point::new(margins.left, margins.top),
            meta: FrameMeta::default(),
            pieces: Vec::new(),
            outline: None,
        };
        if has(HAS_PIVOT) {
            let extras = self.column(Column::Extras);
            frame.meta.pivot = Some(Pivot {
                x: extras.signed(0)?,
                y: extras.signed(0)?,
            });
        }
        if has(HAS_NINE_SLICE) {
            let mut nine_slice = NineSlice::new(self.insets(Column::Extras)?);
            if has(HAS_PADDING) {
                nine_slice = nine_slice.with_padding(self.insets(Column::Extras)?);
            }
            frame.meta.nine_slice = Some(nine_slice);
        }
        if has(HAS_BOXES) {
            frame.meta.marks.boxes = self.list(Column::Extras, |table, _| table.named_box())?;
        }
        Ok(frame)
    }

    fn named_box(&mut self) -> Result<BoxData> {
        Ok(BoxData {
            name: self.name("")?,
            x: self.column(Column::Extras).signed(0)?,
            y: self.column(Column::Extras).signed(0)?,
            size: self.size(Column::Extras)?,
        })
    }

    /// Each step's frame is stored relative to the step before, even across animations. `step`
    /// holds that previous frame.
    fn animation(&mut self, all: &[FrameData], step: &mut usize) -> Result<AnimationEntry> {
        let frames = self.list(Column::Animations, |table, _| {
            *step = table.column(Column::Animations).signed(*step as i64)?;
            ensure(
                *step < all.len(),
                "an animation names a frame that does not exist",
            )?;
            Ok(*step)
        })?;
        let name = self.name(frames.first().map_or("", |&first| &all[first].name))?;
        let durations = frames.iter().map(|_| self.duration()).try_collect_vec()?;
        let column = self.column(Column::Animations);
        let direction = column.choice(&DIRECTIONS)?;
        let repeat = match column.choice(&[false, true])? {
            false => Repeat::Forever,
            true => Repeat::Times(column.number()?),
        };
        Ok(AnimationEntry {
            name,
            frames,
            durations,
            direction,
            repeat,
            ..AnimationEntry::default()
        })
    }

    fn duration(&mut self) -> Result<Duration> {
        let column = self.column(Column::Durations);
        let (seconds, nanoseconds) = (column.number()?, column.number()?);
        ensure(
            nanoseconds < 1_000_000_000,
            "a duration has too many nanoseconds",
        )?;
        Ok(Duration::new(seconds, nanoseconds))
    }
}
