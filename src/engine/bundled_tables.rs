//! The tables of an embedded bundle, which stand in for those of the constants in a release.

use std::ptr;
use std::sync::{Mutex, PoisonError};

use crate::bundle::Embedded;
use crate::runtime::{AlphaMode, Atlas};

/// What has been read from an embedded bundle. It lasts for good, as constants do.
struct Tables {
    bundle: &'static [u8],
    atlas: Atlas<'static>,
}

static READ: Mutex<Vec<Tables>> = Mutex::new(Vec::new());

/// It is empty if the bundle cannot be decoded. A `PageSupply` then logs why.
pub(crate) fn tables_in(bundle: &'static [u8]) -> Atlas<'static> {
    let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = read.iter().find(|it| ptr::eq(it.bundle, bundle)) {
        return known.atlas;
    }
    let Ok(opened) = Embedded::open(bundle) else {
        return Atlas::new(&[], &[], &[], AlphaMode::Straight);
    };
    let atlas = Box::leak(Box::new(opened.into_atlas())).atlas();
    read.push(Tables { bundle, atlas });
    atlas
}
