//! A `collect` that is quick to compile.
//!
//! The standard one compiles a dozen functions for each chain of adapters, to size the list and to
//! reuse its memory. Those were a tenth of this crate's code in every user's build script.

use alloc::vec::Vec;

pub(crate) trait CollectVec: Iterator + Sized {
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut list = Vec::new();
        for item in self {
            list.push(item);
        }
        list
    }

    /// It stops at the first error.
    fn try_collect_vec<T, E>(self) -> Result<Vec<T>, E>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        let mut list = Vec::new();
        for item in self {
            list.push(item?);
        }
        Ok(list)
    }
}

impl<I: Iterator> CollectVec for I {}
