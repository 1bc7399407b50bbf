//! Reads numbers, byte strings and blocks.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};

use crate::bundle::error::{BundleError, Result, corrupt, ensure};

/// Deflate cannot expand one byte into more than this many.
const MOST_INFLATION: usize = 1032;

const ENDS_EARLY: BundleError = corrupt("a part of it ends early");
const OUT_OF_RANGE: BundleError = corrupt("a number is out of range");

/// The bytes that have not been read yet.
#[derive(Clone, Copy)]
pub(in crate::bundle) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub(in crate::bundle) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    #[inline]
    pub(in crate::bundle) fn byte(&mut self) -> Result<u8> {
        let [byte, rest @ ..] = self.0 else {
            return Err(ENDS_EARLY);
        };
        self.0 = rest;
        Ok(*byte)
    }

    #[inline]
    pub(in crate::bundle) fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let (taken, rest) = self.0.split_at_checked(length).ok_or(ENDS_EARLY)?;
        self.0 = rest;
        Ok(taken)
    }

    /// Reads up to the next byte `end`, and skips that byte.
    pub(in crate::bundle) fn until(&mut self, end: u8) -> Result<&'a [u8]> {
        let length = self.0.iter().position(|&byte| byte == end);
        let taken = self.take(length.ok_or(ENDS_EARLY)?)?;
        self.byte().map(|_| taken)
    }

    /// An unsigned LEB128 number that fits `T`.
    #[inline]
    pub(in crate::bundle) fn number<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.byte()?;
            if shift == 63 && byte > 1 {
                return Err(OUT_OF_RANGE);
            }
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return T::try_from(number).map_err(|_| OUT_OF_RANGE);
            }
            shift += 7;
        }
    }

    /// Reads a zigzag-coded number and adds it to `base`. The sum must fit `T`.
    pub(in crate::bundle) fn signed<T: TryFrom<i64>>(&mut self, base: i64) -> Result<T> {
        let zigzag: u64 = self.number()?;
        let sum = base.checked_add((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64));
        sum.and_then(|sum| T::try_from(sum).ok())
            .ok_or(OUT_OF_RANGE)
    }

    /// Reads a byte as an index into `choices`.
    pub(in crate::bundle) fn choice<T: Copy>(&mut self, choices: &[T]) -> Result<T> {
        let choice = choices.get(usize::from(self.byte()?));
        choice.copied().ok_or(OUT_OF_RANGE)
    }

    /// Reads a length and then that many bytes.
    pub(in crate::bundle) fn bytes(&mut self) -> Result<&'a [u8]> {
        let length = self.number()?;
        self.take(length)
    }

    /// Reads a block: the length of its content, and a byte string. The string is the content if it
    /// has that length, and is deflated otherwise. `allow` checks the length before anything is
    /// allocated.
    pub(in crate::bundle) fn block(
        &mut self,
        allow: impl FnOnce(u64) -> Result<usize>,
    ) -> Result<Cow<'a, [u8]>> {
        let length = allow(self.number()?)?;
        let stored = self.bytes()?;
        if stored.len() == length {
            return Ok(Cow::Borrowed(stored));
        }
        inflate(stored, length).map(Cow::Owned)
    }

    /// `N` blocks, one after another.
    pub(in crate::bundle) fn blocks<const N: usize>(
        &mut self,
        mut allow: impl FnMut(u64) -> Result<usize>,
    ) -> Result<[Cow<'a, [u8]>; N]> {
        let mut blocks = [const { Cow::Borrowed(&[] as &[u8]) }; N];
        for block in &mut blocks {
            *block = self.block(&mut allow)?;
        }
        Ok(blocks)
    }

    pub(in crate::bundle) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::bundle) fn finish(self) -> Result<()> {
        ensure(self.0.is_empty(), "a part of it has bytes left over")
    }
}

/// Inflates a raw deflate stream that must give exactly `length` bytes.
pub(in crate::bundle) fn inflate(deflated: &[u8], length: usize) -> Result<Vec<u8>> {
    const REASON: &str = "deflated data is damaged or has the wrong length";
    ensure(length / MOST_INFLATION <= deflated.len(), REASON)?;
    let mut bytes = vec![0; length];
    let mut state = Box::<DecompressorOxide>::default();
    let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let outcome = decompress(&mut state, deflated, &mut bytes, 0, flags);
    ensure(
        outcome == (TINFLStatus::Done, deflated.len(), length),
        REASON,
    )?;
    Ok(bytes)
}
