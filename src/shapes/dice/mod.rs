//! Dicing: draws each sprite from a few rectangles, its pieces, so that transparent areas are not
//! stored at all and what sprites have in common is stored once.
//!
//! It knows only images and rectangles. [`dice`] decides the pieces, whatever the size of a page;
//! `Diced::store` then lists the slots: the rectangles that pages of some size must hold.
//!
//! - A *slot* holds pieces, and several sprites may show parts of one.
//! - An *apron* is a sprite's own pixels round a piece, which filtering reads.
//! - The *price* is the pixels of a page that one more piece must save.
//! - A *loan* is a piece whose pixels an earlier sprite, its *parent*, has too.
//! - A *batch* is the sprites that share slots, and so a page.

mod borrow;
mod cells;
mod diced;
mod likeness;
mod store;
mod strips;
mod subject;

pub(crate) use diced::{Diced, dice};
pub(crate) use store::{Capacity, Keeping, SlotUse, Store};
pub(crate) use subject::{Spacing, Subject};
