//! What to draw of a font file.

use std::sync::Arc;

pub(super) struct Request {
    pub bytes: Arc<Vec<u8>>,
    /// In order.
    pub characters: Arc<[char]>,
    pub weight: Option<u32>,
    /// The em in logical pixels.
    pub size: f64,
    /// Only one of a file's sizes gives the warnings.
    pub is_first_size: bool,
}
