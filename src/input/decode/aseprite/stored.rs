//! The pixels of a cel or tileset as the file stores them, which is usually compressed.

use flate2::{Decompress, FlushDecompress};

use crate::input::decode::cause::Cause;

#[derive(Clone, Copy)]
pub(super) struct StoredBytes<'a> {
    data: &'a [u8],
    is_compressed: bool,
    /// The number of bytes after decompression.
    pub length: u64,
}

impl<'a> StoredBytes<'a> {
    pub(super) fn compressed(data: &'a [u8], length: u64) -> Self {
        Self {
            data,
            is_compressed: true,
            length,
        }
    }

    pub(super) fn raw(data: &'a [u8], length: u64) -> Self {
        Self {
            data,
            is_compressed: false,
            length,
        }
    }

    /// Where the bytes lie in memory, which is the same for cels that are linked.
    pub(super) fn address(&self) -> usize {
        self.data.as_ptr().addr()
    }

    pub(super) fn decompress(&self) -> Result<Vec<u8>, Cause> {
        const BEST_DEFLATE_RATIO: u64 = 1032;
        let damaged = || Cause::damaged("the pixels of a cel or tileset cannot be decompressed");
        let length = usize::try_from(self.length).map_err(|_| damaged())?;
        if !self.is_compressed || length == 0 {
            return Ok(self.data.get(..length).ok_or_else(damaged)?.to_vec());
        } else if self.length > self.data.len() as u64 * BEST_DEFLATE_RATIO {
            return Err(damaged());
        }
        let (mut bytes, mut inflater) = (vec![0; length], Decompress::new(true));
        match inflater.decompress(self.data, &mut bytes, FlushDecompress::Finish) {
            Ok(_) if inflater.total_out() == self.length => Ok(bytes),
            _ => Err(damaged()),
        }
    }
}
