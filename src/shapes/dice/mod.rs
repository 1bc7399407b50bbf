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
//!
//! 1. **Strips.** The cost of a piece is its area, including the padding, plus the price. Dynamic
//!    programming joins a sprite's rows into the cheapest strips, then each strip's columns, and so on.
//! 2. **Candidates.** Hashes of 8x8 blocks find up to six earlier sprites that have the same pixels, at
//!    the same position or shifted.
//! 3. **Borrowing.** The sprite takes over a candidate's pieces, and cuts out and stores what differs.
//!    The cheapest result wins, which may be to borrow nothing. Pieces point straight at stored pixels,
//!    so a chain of borrowers costs nothing when drawn.
//!
//! Each sprite's pieces are cached. When you repaint a sprite, it is cut again, and so are the sprites
//! that might borrow from it. If that changes the size of a piece, the pages are laid out again.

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
