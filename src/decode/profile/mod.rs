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
use super::cause::Cause;
use super::document::{Document, ImageFile};
use super::still::catch_panic;
use crate::limits::Limits;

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
enum Reading {
    AlreadySrgb,
    Convert(Conversion),
    Unreadable,
}

/// Gives each cel of `document` its colours in sRGB, if the profile of `file` changes them.
pub(super) fn apply(
    file: &dyn ImageFile,
    document: &mut Document,
    limits: Limits,
) -> Result<(), Cause> {
    let Some(profile) = file.profile() else {
        return Ok(());
    };
    let remembered = remember(profile);
    let fault = match remembered.reading() {
        Reading::AlreadySrgb => return Ok(()),
        Reading::Unreadable => "is damaged or of an unknown kind",
        Reading::Convert(conversion) => {
            let images = file.convert_samples(conversion, limits)?.or_else(|| {
                let cels = document.cels.iter();
                cels.map(|cel| conversion.of_image(&cel.image)).collect()
            });
            if let Some(images) = images {
                for (cel, image) in document.cels.iter_mut().zip(images) {
                    cel.in_srgb = Some(image);
                }
                return Ok(());
            }
            "is for another kind of pixels"
        }
    };
    document.warnings.push(format!(
        "its colour profile {fault}, so the stored colours are packed; save it again, or set \
         `colour_profile` to false"
    ));
    Ok(())
}

struct Remembered {
    profile: Profile,
    reading: OnceLock<Reading>,
}

fn remember(profile: Profile) -> Arc<Remembered> {
    static LATEST: Mutex<Vec<Arc<Remembered>>> = Mutex::new(Vec::new());
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = match latest.iter().position(|known| known.profile == profile) {
        Some(place) => latest.remove(place),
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
    fn reading(&self) -> &Reading {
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
