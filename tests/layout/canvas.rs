//! A page as pixels, and first fit by brute force. The benchmark times the same scan.

use std::ops::Range;

use spritebake::layout::{Item, Options};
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

/// The page, position and rotation of each item, found by trying every pixel in reading order.
pub fn scan(items: &[Item], options: &Options) -> Vec<(usize, Point, bool)> {
    let Size { width, height } = options.max_size;
    let mut canvases = Vec::new();
    let place = |item: &Item| {
        let turns = [false, options.rotate && !item.upright];
        for page in 0.. {
            if page == canvases.len() {
                canvases.push(Canvas::new(options.max_size, options.padding));
            }
            for at in (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y))) {
                for rotated in turns {
                    let size = if rotated {
                        item.size.turned()
                    } else {
                        item.size
                    };
                    if canvases[page].admits(at, size, options) {
                        canvases[page].cover(at, size);
                        return (page, at, rotated);
                    }
                }
            }
        }
        unreachable!("every item fits a blank page")
    };
    items.iter().map(place).collect()
}
