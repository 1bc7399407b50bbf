//! Errors give the items, the numbers and the way out.

use spritebake::Size;
use spritebake::layout::{LayoutError, Options, pack};

use crate::sets::{item, options, tiles};

#[test]
fn every_item_that_is_too_large_is_named() {
    let items = [item(65, 1), item(64, 64), item(1, u32::MAX)];
    let error = pack(&items, &options(64, |_| {})).unwrap_err();
    assert_eq!(error.items(), [0, 2]);
    assert_eq!(
        error.to_string(),
        "a page has room for 64x64, which is too small for 2 sprites; \
         raise the maximum size or use smaller images"
    );
}

#[test]
fn the_room_allows_for_the_border_and_the_shape() {
    let options = options(100, |options| {
        (options.border, options.power_of_two) = (2, true)
    });
    let (items, room) = (vec![0], Size::new(60, 60));
    assert_eq!(
        pack(&tiles(1, 61), &options),
        Err(LayoutError::TooLarge { items, room })
    );
}

#[test]
fn a_page_limit_gives_the_items_left_over_and_the_size_needed() {
    let options = options(64, |options| {
        (options.max_pages, options.power_of_two) = (Some(1), true)
    });
    let error = pack(&tiles(6, 30), &options).unwrap_err();
    assert_eq!(error.items(), [4, 5]);
    assert_eq!(
        error.to_string(),
        "the limit of 1 page leaves 2 sprites over; allow 2 pages or raise the maximum size to 128x64"
    );
}

#[test]
fn a_group_that_fits_no_page_is_named() {
    let mut items = tiles(7, 30);
    items[1..6].iter_mut().for_each(|item| item.group = Some(9));
    let error = pack(&items, &options(64, |options| options.power_of_two = true)).unwrap_err();
    assert_eq!(error.items(), [1, 2, 3, 4, 5]);
    assert_eq!(
        error.to_string(),
        "a group of 5 sprites must share a page, but does not fit in 64x64; \
         split the group or raise the maximum size to 128x64"
    );
}

#[test]
fn impossible_options_are_refused() {
    let message = |rule: fn(&mut Options)| pack(&[], &options(100, rule)).unwrap_err().to_string();
    assert_eq!(
        message(|options| options.align = 0),
        "the alignment is 0, but must be from 1 to 65536"
    );
    assert!(message(|options| options.max_size.width = 65_537).contains("maximum width is 65537"));
    assert!(message(|options| options.max_pages = Some(0)).contains("page limit is 0"));
    assert!(message(|options| options.border = 50).contains("set the maximum size to 101x101"));
    let fixed = message(|options| (options.fixed_size, options.power_of_two) = (true, true));
    assert!(fixed.contains("set the maximum size to 128x128"));
    let thirds = message(|options| (options.multiple_of, options.power_of_two) = (3, true));
    assert!(thirds.ends_with("; relax a rule"));
}
