//! What Aseprite adds to TexturePacker's JSON: durations, tags, slices and inner padding.

mod export;
mod matching;
mod order;
mod runs;
mod timeline;

pub(super) use self::export::{read_tags_and_slices, recognises, without_inner_padding};
pub(super) use self::order::in_document_order;
