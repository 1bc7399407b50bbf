//! Judges layouts pixel by pixel, sharing nothing with the packer's own checker.

use std::ops::Range;

use spritebake::layout::{Item, Layout, Options, pack};
use spritebake::{Point, Size};

/// Which pixels of a page are covered by an item or the gap to its right and below.
pub struct Canvas {
    page: Size,
    gap: u32,
    covered: Vec<Vec<bool>>,
}

impl Canvas {
    pub fn new(page: Size, gap: u32) -> Self {
        let row = vec![false; (page.width + gap) as usize];
        Self {
            page,
            gap,
            covered: vec![row; (page.height + gap) as usize],
        }
    }

    pub fn admits(&self, at: Point, size: Size, options: &Options) -> bool {
        let is_inside = |start: u32, length: u32, side: u32| {
            start >= options.border
                && start.is_multiple_of(options.align)
                && start + length + options.border <= side
        };
        let (columns, rows) = self.span(at, size);
        is_inside(at.x, size.width, self.page.width)
            && is_inside(at.y, size.height, self.page.height)
            && self.covered[rows]
                .iter()
                .all(|row| !row[columns.clone()].contains(&true))
    }

    pub fn cover(&mut self, at: Point, size: Size) {
        let (columns, rows) = self.span(at, size);
        for row in &mut self.covered[rows] {
            row[columns.clone()].fill(true);
        }
    }

    fn span(&self, at: Point, size: Size) -> (Range<usize>, Range<usize>) {
        let gap = if size.area() == 0 { 0 } else { self.gap };
        let range = |start: u32, length: u32| start as usize..(start + length + gap) as usize;
        (range(at.x, size.width), range(at.y, size.height))
    }
}

/// Packs, and asserts that the layout keeps every rule.
#[track_caller]
pub fn packed(items: &[Item], options: &Options) -> Layout {
    let layout = pack(items, options).unwrap();
    assert_valid(items, options, &layout);
    layout
}

#[track_caller]
pub fn assert_valid(items: &[Item], options: &Options, layout: &Layout) {
    assert_eq!(layout.placements.len(), items.len());
    assert!(layout.pages.len() <= options.max_pages.unwrap_or(u32::MAX) as usize);
    for (index, &page) in layout.pages.iter().enumerate() {
        assert!(
            layout
                .placements
                .iter()
                .any(|placement| placement.page == index)
        );
        assert!(page.fits_in(options.max_size) && page.area() > 0);
        assert!(!options.square || page.width == page.height);
        assert!(!options.fixed_size || page == options.max_size);
        assert!(!options.equal_pages || page == layout.pages[0]);
        for side in [page.width, page.height] {
            assert_eq!(side % options.multiple_of, 0);
            assert!(!options.power_of_two || side.is_power_of_two());
        }
    }
    let mut canvases: Vec<_> = layout
        .pages
        .iter()
        .map(|&page| Canvas::new(page, options.padding))
        .collect();
    for (item, placement) in items.iter().zip(&layout.placements) {
        assert!(!placement.rotated || (options.rotate && !item.upright));
        let size = match item.size {
            size if size.area() == 0 => Size::default(),
            size if placement.rotated => size.turned(),
            size => size,
        };
        let canvas = &mut canvases[placement.page];
        assert!(
            canvas.admits(placement.position, size, options),
            "{item:?} at {placement:?}"
        );
        canvas.cover(placement.position, size);
        if item.group.is_some() {
            let first = items
                .iter()
                .position(|other| other.group == item.group)
                .unwrap();
            assert_eq!(placement.page, layout.placements[first].page);
        }
    }
}

/// Page area over item area, each grown by the default gap, less one, in percent.
pub fn waste(items: &[Item], layout: &Layout) -> f64 {
    let grown = |size: Size| f64::from(size.width + 2) * f64::from(size.height + 2);
    let used: f64 = items.iter().map(|item| grown(item.size)).sum();
    100.0 * (layout.pages.iter().copied().map(grown).sum::<f64>() / used - 1.0)
}

pub fn area(layout: &Layout) -> u64 {
    layout.pages.iter().map(|page| page.area()).sum()
}
