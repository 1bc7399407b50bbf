//! What Aseprite adds to TexturePacker's JSON: durations, tags, slices and inner padding.

mod export;
mod matching;
mod runs;
mod timeline;

pub(super) use self::export::{
    in_document_order, read_tags_and_slices, recognises, without_inner_padding,
};
