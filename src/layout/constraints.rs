//! The options, turned into the geometry that every strategy shares.
//!
//! Strategies work in a page's *room*, where they can ignore padding and borders. Each item is
//! grown by the padding on its right and below, and the area inside the border is grown by the same
//! amount. Items in the room may then touch.

use super::error::LayoutError;
use super::options::{Item, Options, Strategy};
use super::placement::{Layout, Placement};
use crate::atlas::CollectVec;
use crate::runtime::{Point, Size};

/// The longest length that any option may have.
pub(super) const MAX_SIDE: u32 = 1 << 16;

/// An item's index in the room of a page.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedItem {
    pub item: usize,
    pub position: Point,
    /// Its size with the padding.
    pub padded_size: Size,
    pub rotated: bool,
}

/// The contents of a page whose size is not yet settled.
pub(super) type Draft = Vec<PlacedItem>;

/// Items and options that are known to allow at least one page size.
#[derive(Clone, Copy)]
pub(super) struct Constraints<'a> {
    pub items: &'a [Item],
    pub options: &'a Options,
    /// The largest page allowed.
    pub limit: Size,
    pub rotate: bool,
    /// Where the room starts on the page, in both directions.
    pub origin: u32,
}

impl<'a> Constraints<'a> {
    pub fn new(items: &'a [Item], options: &'a Options) -> Result<Self, LayoutError> {
        check_ranges(options)?;
        let max_size = options.max_size;
        let mut constraints = Self {
            items,
            options,
            limit: max_size,
            rotate: options.rotate && options.strategy != Strategy::Grid,
            origin: options.border.next_multiple_of(options.align),
        };
        constraints.limit = constraints.round_down(max_size);
        let least = constraints.origin + options.border + 1;
        let has_room = Size::new(least, least).fits_in(constraints.limit);
        let agree = !options.power_of_two || options.multiple_of.is_power_of_two();
        if agree && has_room && (!options.fixed_size || constraints.limit == max_size) {
            return Ok(constraints);
        }
        let next = constraints.round_up(enclosing(max_size, Size::new(least, least)));
        let needed = (agree && next.fits_in(Size::new(MAX_SIDE, MAX_SIDE))).then_some(next);
        Err(LayoutError::NoPageSize { max_size, needed })
    }

    /// The largest item that the largest page holds.
    pub fn largest_item(&self) -> Size {
        let margins = self.origin + self.options.border;
        Size::new(self.limit.width - margins, self.limit.height - margins)
    }

    /// Fails if some items fit no page even alone.
    pub fn refuse_large_items(&self) -> Result<(), LayoutError> {
        let room = self.largest_item();
        let is_too_large = |&item: &usize| {
            let size = self.items[item].size;
            size.area() > 0
                && !size.fits_in(room)
                && !(self.may_turn(item) && size.turned().fits_in(room))
        };
        let items: Vec<usize> = (0..self.items.len()).filter(is_too_large).collect_vec();
        if items.is_empty() {
            Ok(())
        } else {
            Err(LayoutError::TooLarge { items, room })
        }
    }

    pub fn may_turn(&self, item: usize) -> bool {
        self.rotate && !self.items[item].upright
    }

    /// An item's size with the padding, or zero if it has no area.
    pub fn padded_size(&self, item: usize, rotated: bool) -> Size {
        let Size { width, height } = self.items[item].size;
        let gap = self.options.padding;
        match rotated {
            _ if width == 0 || height == 0 => Size::new(0, 0),
            false => Size::new(width + gap, height + gap),
            true => Size::new(height + gap, width + gap),
        }
    }

    /// Rounds a size up to the alignment, which is where the next item could start.
    pub fn aligned(&self, size: Size) -> Size {
        let align = self.options.align;
        Size::new(
            size.width.next_multiple_of(align),
            size.height.next_multiple_of(align),
        )
    }

    /// The area that an item takes up, with its padding and alignment.
    pub fn area(&self, item: usize) -> u64 {
        self.aligned(self.padded_size(item, false)).area()
    }

    pub fn total_area(&self, items: &[usize]) -> u64 {
        items.iter().map(|&item| self.area(item)).sum()
    }

    /// The greatest total area of items that could fit on `page`.
    pub fn capacity(&self, page: Size) -> u64 {
        self.aligned(self.room(page)).area()
    }

    pub fn room(&self, page: Size) -> Size {
        Size::new(self.room_along(page.width), self.room_along(page.height))
    }

    pub fn room_along(&self, side: u32) -> u32 {
        (side + self.options.padding).saturating_sub(self.origin + self.options.border)
    }

    /// The shortest side allowed that has this much room.
    pub fn side_for(&self, room: u32) -> u32 {
        let content = room.saturating_sub(self.options.padding).max(1);
        self.round_side_up(content + self.origin + self.options.border)
    }

    /// The smallest page allowed that has this much room.
    pub fn page_for(&self, room: Size) -> Size {
        if self.options.fixed_size {
            return self.limit;
        }
        self.round_up(Size::new(
            self.side_for(room.width),
            self.side_for(room.height),
        ))
    }

    /// The smallest page allowed that holds `draft`.
    pub fn page_of(&self, draft: &[PlacedItem]) -> Size {
        let mut room = Size::new(0, 0);
        for &PlacedItem {
            position,
            padded_size,
            ..
        } in draft
        {
            room = enclosing(
                room,
                Size::new(
                    position.x + padded_size.width,
                    position.y + padded_size.height,
                ),
            );
        }
        self.page_for(room)
    }

    /// Orders pages from best to worst. A page longer than 2:1 is charged as if it were widened to
    /// 2:1, so strips appear only where the items force them. Powers of two go by area alone.
    pub fn cost(&self, page: Size) -> Cost {
        let (long, short) = (page.width.max(page.height), page.width.min(page.height));
        let padded = |short: u32| {
            Size::new(long + self.options.padding, short + self.options.padding).area()
        };
        if self.options.power_of_two {
            Cost {
                charged: page.area(),
                tie: u64::from(long),
            }
        } else {
            Cost {
                charged: padded(short.max(long.div_ceil(2))),
                tie: padded(short),
            }
        }
    }

    /// The cost of the smallest page with this much room, which is the same either way round.
    pub fn cost_of_room(&self, room: Size) -> Cost {
        self.cost(self.page_for(room))
    }

    /// The smallest page of an allowed shape that contains `size`, whatever the limit.
    pub fn round_up(&self, size: Size) -> Size {
        let (width, height) = (
            self.round_side_up(size.width),
            self.round_side_up(size.height),
        );
        let size = Size::new(width, height);
        if self.options.square {
            enclosing(size, size.turned())
        } else {
            size
        }
    }

    fn round_side_up(&self, side: u32) -> u32 {
        let side = side.next_multiple_of(self.options.multiple_of);
        if self.options.power_of_two {
            side.next_power_of_two()
        } else {
            side
        }
    }

    fn round_down(&self, size: Size) -> Size {
        let round = |side: u32| {
            let side = if self.options.power_of_two {
                1 << side.ilog2()
            } else {
                side
            };
            side - side % self.options.multiple_of
        };
        let (width, height) = (round(size.width), round(size.height));
        if self.options.square {
            Size::new(width.min(height), width.min(height))
        } else {
            Size::new(width, height)
        }
    }

    /// Chooses each page's size, and converts positions in the room to positions on the page.
    pub fn layout(&self, drafts: &[Draft]) -> Layout {
        let mut pages: Vec<Size> = drafts.iter().map(|draft| self.page_of(draft)).collect_vec();
        if self.options.equal_pages {
            let common = pages.iter().copied().fold(Size::default(), enclosing);
            pages.fill(common);
        }
        // An item that no draft holds keeps this page number, which the checker refuses.
        let nowhere = Placement {
            page: usize::MAX,
            ..Placement::default()
        };
        let mut placements = vec![nowhere; self.items.len()];
        for (page, draft) in drafts.iter().enumerate() {
            for &PlacedItem {
                item,
                position,
                rotated,
                ..
            } in draft
            {
                let position = Point::new(position.x + self.origin, position.y + self.origin);
                placements[item] = Placement {
                    page,
                    position,
                    rotated,
                };
            }
        }
        Layout { pages, placements }
    }
}

/// What a page costs; less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    /// The area that the page counts as.
    pub charged: u64,
    /// Decides between pages with the same `charged`.
    pub tie: u64,
}

/// The smallest size that contains both.
pub(super) fn enclosing(a: Size, b: Size) -> Size {
    Size::new(a.width.max(b.width), a.height.max(b.height))
}

fn check_ranges(options: &Options) -> Result<(), LayoutError> {
    let ranges = [
        ("maximum width", options.max_size.width, 1, MAX_SIDE),
        ("maximum height", options.max_size.height, 1, MAX_SIDE),
        ("padding", options.padding, 0, MAX_SIDE),
        ("border", options.border, 0, MAX_SIDE),
        ("multiple for page sides", options.multiple_of, 1, MAX_SIDE),
        ("alignment", options.align, 1, MAX_SIDE),
        ("page limit", options.max_pages.unwrap_or(1), 1, u32::MAX),
    ];
    for (option, value, least, most) in ranges {
        if !(least..=most).contains(&value) {
            return Err(LayoutError::OutOfRange {
                option,
                value,
                least,
                most,
            });
        }
    }
    Ok(())
}
