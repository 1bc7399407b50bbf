//! Writes an atlas as the table's columns.

use super::columns::{
    ALPHA_MODES, COLUMNS, Column, DIRECTIONS, END_OF_NAME, HAS_BOXES, HAS_NINE_SLICE, HAS_PADDING,
    HAS_PIVOT, ROTATIONS,
};
use crate::atlas::{AnimationEntry, AtlasData, FrameData};
use crate::bundle::wire::{Effort, Writer, index_in, shared_prefix};
use crate::runtime::{Insets, Pivot, Repeat, Size};

pub(in crate::bundle) fn write(parts: &AtlasData, effort: Effort) -> Vec<u8> {
    let mut table = Table::default();
    table
        .column(Column::Summary)
        .byte(index_in(&ALPHA_MODES, &parts.alpha_mode));

    table.column(Column::Summary).count(parts.pages.len());
    let mut earlier = "";
    for page in &parts.pages {
        table.name(&page.file_name, earlier);
        table.size(Column::Summary, page.size);
        earlier = &page.file_name;
    }

    table.column(Column::Summary).count(parts.frames.len());
    let mut earlier = "";
    for frame in &parts.frames {
        table.name(&frame.name, earlier);
        table.frame(frame);
        earlier = &frame.name;
    }

    table.column(Column::Summary).count(parts.animations.len());
    let mut step = 0;
    for animation in &parts.animations {
        table.name(&animation.name, &parts.frames[animation.frames[0]].name);
        table.animation(animation, &mut step);
    }

    let mut bytes = Writer::default();
    for column in &table.columns {
        bytes.block(&column.0, effort);
    }
    bytes.0
}

#[derive(Default)]
struct Table {
    columns: [Writer; COLUMNS],
}

impl Table {
    fn column(&mut self, column: Column) -> &mut Writer {
        &mut self.columns[column as usize]
    }

    fn name(&mut self, name: &str, earlier: &str) {
        let shared = shared_prefix(name, earlier);
        self.column(Column::Shared).count(shared);
        let text = self.column(Column::Text);
        text.0.extend_from_slice(&name.as_bytes()[shared..]);
        text.byte(END_OF_NAME);
    }

    fn size(&mut self, column: Column, size: Size) {
        self.column(column).number(size.width.into());
        self.column(column).number(size.height.into());
    }

    fn insets(&mut self, column: Column, insets: Insets) {
        self.size(column, Size::new(insets.left, insets.top));
        self.size(column, Size::new(insets.right, insets.bottom));
    }

    fn frame(&mut self, frame: &FrameData) {
        let FrameData {
            rect,
            source_size,
            offset,
            ..
        } = *frame;
        self.column(Column::Page).count(frame.page);
        self.column(Column::X).number(rect.x.into());
        self.column(Column::Y).number(rect.y.into());
        self.size(Column::SourceSize, source_size);
        let size = match frame.pieces[..] {
            [] => frame.rotation.apply(rect.size()),
            // The section of pieces empties the rectangle, and margins of 0 take least room.
            _ => Size::new(source_size.width - offset.x, source_size.height - offset.y),
        };
        let right = source_size.width - offset.x - size.width;
        let bottom = source_size.height - offset.y - size.height;
        self.insets(
            Column::Margins,
            Insets::new(offset.x, offset.y, right, bottom),
        );

        let mut flags = index_in(&ROTATIONS, &frame.rotation);
        if let Some(Pivot { x, y }) = frame.meta.pivot {
            flags |= HAS_PIVOT;
            self.column(Column::Extras).signed(x);
            self.column(Column::Extras).signed(y);
        }
        if let Some(nine_slice) = frame.meta.nine_slice {
            flags |= HAS_NINE_SLICE;
            self.insets(Column::Extras, nine_slice.borders());
            if let Some(padding) = nine_slice.padding() {
                flags |= HAS_PADDING;
                self.insets(Column::Extras, padding);
            }
        }
        if !frame.meta.marks.boxes.is_empty() {
            flags |= HAS_BOXES;
            self.column(Column::Extras)
                .count(frame.meta.marks.boxes.len());
            for named in &frame.meta.marks.boxes {
                self.name(&named.name, "");
                self.column(Column::Extras).signed(named.x.into());
                self.column(Column::Extras).signed(named.y.into());
                self.size(Column::Extras, named.size);
            }
        }
        self.column(Column::Flags).byte(flags);
    }

    /// Each step's frame is stored relative to the step before, even across animations. `step`
    /// holds that previous frame.
    fn animation(&mut self, animation: &AnimationEntry, step: &mut usize) {
        let column = self.column(Column::Animations);
        column.count(animation.frames.len());
        for &frame in &animation.frames {
            column.signed(frame as i64 - *step as i64);
            *step = frame;
        }
        column.byte(index_in(&DIRECTIONS, &animation.direction));
        match animation.repeat {
            Repeat::Forever => column.byte(0),
            Repeat::Times(times) => {
                column.byte(1);
                column.number(times.into());
            }
        }
        let column = self.column(Column::Durations);
        for duration in &animation.durations {
            column.number(duration.as_secs());
            column.number(duration.subsec_nanos().into());
        }
    }
}
