//! Colour profiles, which say what a file's stored values look like.
//!
//! A decoder only finds the profile. It is unpacked when pixels are wanted, and once for all the
//! files that share it, since an editor writes the same one into every export.

mod conversion;
mod icc;
mod matrix;

use std::io::Read;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use moxcms::{CicpColorPrimaries, ColorPrimaries, ToneReprCurve, TransferCharacteristics};

pub(super) use self::conversion::Conversion;
use super::still::catch_panic;

/// The longest profile that is unpacked. Those of printing presses reach a few megabytes.
const MAX_LENGTH: u64 = 10 << 20;

/// How many profiles are remembered. A folder's art comes from a few editors.
const REMEMBERED: usize = 8;

/// A profile as its file holds it.
#[derive(PartialEq)]
pub(super) enum Profile {
    Icc(Vec<u8>),
    DeflatedIcc(Vec<u8>),
    /// The numbers of a standard colour space in ITU-T H.273, as in a PNG's `cICP` chunk.
    CodePoints {
        primaries: CicpColorPrimaries,
        transfer: TransferCharacteristics,
        is_full_range: bool,
    },
}

/// What a profile asks to be done.
pub(super) enum Reading {
    AlreadySrgb,
    Convert(Conversion),
    Unreadable,
}

pub(super) struct Remembered {
    profile: Profile,
    reading: OnceLock<Reading>,
}

pub(super) fn remember(profile: Profile) -> Arc<Remembered> {
    static LATEST: Mutex<Vec<Arc<Remembered>>> = Mutex::new(Vec::new());
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = match latest.iter().position(|known| known.profile == profile) {
        Some(index) => latest.remove(index),
        None => Arc::new(Remembered {
            profile,
            reading: OnceLock::new(),
        }),
    };
    latest.insert(0, Arc::clone(&entry));
    latest.truncate(REMEMBERED);
    entry
}

impl Remembered {
    pub(super) fn reading(&self) -> &Reading {
        self.reading
            .get_or_init(|| match catch_panic(|| Ok(self.profile.conversion())) {
                Ok(Some(conversion)) if conversion.changes_nothing() => Reading::AlreadySrgb,
                Ok(Some(conversion)) => Reading::Convert(conversion),
                Ok(None) | Err(_) => Reading::Unreadable,
            })
    }
}

impl Profile {
    /// `None` if the numbers leave the colour space open.
    pub(super) fn code_points(primaries: u8, transfer: u8, is_full_range: bool) -> Option<Self> {
        let primaries = CicpColorPrimaries::try_from(primaries).ok()?;
        let transfer = TransferCharacteristics::try_from(transfer).ok()?;
        let is_known = ColorPrimaries::try_from(primaries).is_ok()
            && ToneReprCurve::try_from(transfer).is_ok();
        is_known.then_some(Self::CodePoints {
            primaries,
            transfer,
            is_full_range,
        })
    }

    fn conversion(&self) -> Option<Conversion> {
        match *self {
            Self::Icc(ref bytes) => icc::read(bytes),
            Self::DeflatedIcc(ref deflated) => {
                let mut bytes = Vec::new();
                let decoder = flate2::bufread::ZlibDecoder::new(deflated.as_slice());
                decoder.take(MAX_LENGTH).read_to_end(&mut bytes).ok()?;
                icc::read(&bytes)
            }
            Self::CodePoints {
                primaries,
                transfer,
                is_full_range,
            } => icc::of_code_points(primaries, transfer, is_full_range),
        }
    }
}
