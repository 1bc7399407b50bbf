//! What Aseprite adds to TexturePacker's JSON: durations, tags, slices and inner padding.
//!
//! | Export | Result |
//! |---|---|
//! | split tags, or only some tags | each tag plays the frames that are named after it, or that have its numbers |
//! | a hash whose keys were reordered | numbers in the names restore the order. Without them, tags that the names do not settle, slices that change and the untagged animation are left out with a warning. Reordering can be noticed only if the keys are sorted or the frames are of one size. |
//! | split layers | an animation for each layer, such as `run (hat)` |
//! | several documents | a tag or slice belongs to the document whose title starts its name; tags are also assigned by their order, if that order shows where each document begins |
//! | empty frames dropped | a tag plays the frames that are left. Some versions of Aseprite renumber the tags and some do not, so this works only if the tags show which happened, by spanning the whole sheet or by reaching past its end. |

mod export;
mod matching;
mod order;
mod runs;
mod timeline;

pub(super) use self::export::{read_tags_and_slices, recognises, without_inner_padding};
pub(super) use self::order::in_document_order;
