//! Dicing: draws each sprite from a few rectangles, its pieces, so that transparent areas are not
//! stored at all and what sprites have in common is stored once.
//!
//! It knows only images and rectangles. [`dice`] decides the pieces, whatever the size of a page;
//! `Diced::store` then lists the slots: the rectangles that pages of some size must hold.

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
