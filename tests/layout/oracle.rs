//! Judges layouts pixel by pixel, sharing nothing with the packer's own checker.

use spritebake::Size;
use spritebake::layout::{Item, Layout, Options, pack};

use crate::canvas::Canvas;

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
