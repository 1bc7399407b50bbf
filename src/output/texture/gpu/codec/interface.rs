//! What each kind of block must be able to do.

use crate::runtime::Size;

pub(in crate::output::texture::gpu) trait Codec: Sync {
    /// The blocks of an RGBA image that is one block wide and whole blocks high.
    fn encode(&self, column: &[u8]) -> Result<Vec<u8>, String>;

    /// The RGBA pixels of an image of `size`. `blocks` has exactly enough to cover it.
    fn decode(&self, blocks: &[u8], size: Size) -> Result<Vec<u8>, String>;
}
