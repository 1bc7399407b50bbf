//! The ways from stored values to sRGB, and the pixels that each is for.

use std::sync::Arc;

use moxcms::TransferCharacteristics::Srgb;
use moxcms::Transform8BitExecutor;

use super::matrix::{IDENTITY, MatrixConversion};
use crate::atlas::CollectVec;
use crate::pixels::Image;
use crate::runtime::Size;

/// A grid of colours, between which `moxcms` interpolates.
pub(super) type Table = Arc<Transform8BitExecutor>;

pub(in crate::input::decode) enum Conversion {
    Rgb(MatrixConversion),
    Grey(MatrixConversion),
    RgbTable(Table),
    /// From cyan, magenta, yellow and black.
    InkTable {
        table: Table,
        /// Takes the darkest that the press can print to black, as editors do on the screen.
        black_point: MatrixConversion,
    },
}

impl Conversion {
    pub(super) fn for_inks(table: Table) -> Option<Self> {
        /// As in Little CMS, a press whose darkest colour is lighter than this counts as this dark.
        const MIDDLE_GREY: f64 = 0.184;
        let light = |value: u8| Srgb.linearize(f64::from(value) / 255.0);
        let all_inks = look_up(&table, &[255; 4])?;
        let shares = [0.2126, 0.7152, 0.0722].into_iter().zip(all_inks);
        let luminance: f64 = shares.map(|(share, value)| share * light(value)).sum();
        let darkest = luminance.min(MIDDLE_GREY);
        let curve =
            std::array::from_fn(|value| ((light(value as u8) - darkest) / (1.0 - darkest)) as f32);
        let black_point = MatrixConversion::new([curve; 3], IDENTITY)?;
        Some(Self::InkTable { table, black_point })
    }

    /// Whether the profile is one of the many that describe sRGB, each with its own rounding.
    pub(super) fn changes_nothing(&self) -> bool {
        match self {
            Self::Rgb(matrix) | Self::Grey(matrix) => matrix.changes_nothing(),
            Self::RgbTable(table) => {
                let probe = |n: u8| [n % 6 * 51, n / 6 % 6 * 51, n / 36 * 51, 255];
                let probes = (0..216).flat_map(probe).collect_vec();
                look_up(table, &probes).is_some_and(|found| {
                    let mut pairs = found.iter().zip(&probes);
                    pairs.all(|(found, &probe)| found.abs_diff(probe) <= 2)
                })
            }
            Self::InkTable { .. } => false,
        }
    }

    pub(in crate::input::decode) fn is_for_inks(&self) -> bool {
        matches!(self, Self::InkTable { .. })
    }

    /// `None` if the profile is not for such pixels.
    pub(in crate::input::decode) fn of_image(&self, stored: &Image) -> Option<Image> {
        let rgba = match self {
            Self::Grey(_) if !is_grey(stored.rgba()) => return None,
            Self::Rgb(matrix) | Self::Grey(matrix) => matrix.of_rgba(stored.rgba()),
            Self::RgbTable(table) => look_up(table, stored.rgba())?,
            Self::InkTable { .. } => return None,
        };
        Image::from_rgba(stored.size(), rgba)
    }

    /// The conversion for 16-bit pixels, if it gains from their precision.
    pub(in crate::input::decode) fn for_deep(&self, is_grey: bool) -> Option<&MatrixConversion> {
        match self {
            Self::Rgb(matrix) => Some(matrix),
            Self::Grey(matrix) if is_grey => Some(matrix),
            _ => None,
        }
    }

    /// `inks` has four amounts for each pixel, where 0 is no ink.
    pub(in crate::input::decode) fn of_inks(&self, inks: &[u8], size: Size) -> Option<Image> {
        match self {
            Self::InkTable { table, black_point } => {
                Image::from_rgba(size, black_point.of_rgba(&look_up(table, inks)?))
            }
            _ => None,
        }
    }
}

fn look_up(table: &Table, samples: &[u8]) -> Option<Vec<u8>> {
    let mut rgba = vec![0; samples.len()];
    table.transform(samples, &mut rgba).ok()?;
    Some(rgba)
}

fn is_grey(mut rgba: &[u8]) -> bool {
    while let [red, green, blue, alpha, ref rest @ ..] = *rgba {
        if alpha > 0 && (red != green || green != blue) {
            return false;
        }
        rgba = rest;
    }
    true
}
