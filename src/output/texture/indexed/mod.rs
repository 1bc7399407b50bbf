//! Pages whose indexes are those that the artist painted with, which palette swaps rely on.
//!
//! Every stage works on RGBA, so an index is found again from its colour once the pages are painted.
//! Entries with equal colours could not be told apart then, and sprites that differ only in them
//! would be merged. So while the art is packed, each repeated entry has a [`StandIn`].

mod art_palette;
mod pages;
mod stand_in;

pub(crate) use art_palette::ArtPalette;
pub(crate) use pages::IndexedPages;
pub(crate) use stand_in::StandIn;
