//! From what a profile says to a conversion, through `moxcms`.

use moxcms::{
    CicpColorPrimaries, CicpProfile, ColorProfile, DataColorSpace, Layout, MatrixCoefficients,
    ToneReprCurve, TransferCharacteristics, TransformOptions,
};

use super::conversion::{Conversion, Table};
use super::matrix::{Curve, IDENTITY, MatrixConversion};

/// Where the number of tags lies. Their table follows it.
const TAG_COUNT: usize = 128;

/// Tags may share their data, so a long table could have a short file read over and over. Little
/// CMS has the same limit.
const MAX_TAGS: usize = 100;

/// The tags that tell what a stored value looks like.
const NEEDED_TAGS: [&[u8]; 10] = [
    b"rXYZ", b"gXYZ", b"bXYZ", b"rTRC", b"gTRC", b"bTRC", b"kTRC", b"A2B0", b"A2B1", b"cicp",
];

pub(super) fn read(bytes: &[u8]) -> Option<Conversion> {
    let mut profile = ColorProfile::new_from_slice(&with_needed_tags(bytes)?).ok()?;
    if let Some(points) = profile.cicp.take()
        && diffuse_white(points.transfer_characteristics).is_some()
    {
        return of_code_points(
            points.color_primaries,
            points.transfer_characteristics,
            true,
        );
    }
    let colorimetric = profile.lut_a_to_b_colorimetric.take();
    profile.lut_a_to_b_perceptual = profile.lut_a_to_b_perceptual.or(colorimetric);
    match profile.color_space {
        DataColorSpace::Gray => grey(&profile).map(Conversion::Grey),
        DataColorSpace::Cmyk => Conversion::for_inks(table(&profile)?),
        DataColorSpace::Rgb if profile.lut_a_to_b_perceptual.is_some() => {
            table(&profile).map(Conversion::RgbTable)
        }
        DataColorSpace::Rgb => {
            let [red, green, blue] = [&profile.red_trc, &profile.green_trc, &profile.blue_trc];
            let curves = [curve(red)?, curve(green)?, curve(blue)?];
            MatrixConversion::new(curves, to_srgb(&profile)).map(Conversion::Rgb)
        }
        _ => None,
    }
}

pub(super) fn of_code_points(
    primaries: CicpColorPrimaries,
    transfer: TransferCharacteristics,
    is_full_range: bool,
) -> Option<Conversion> {
    let profile = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: primaries,
        transfer_characteristics: transfer,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: is_full_range,
    });

    let (black, white) = if is_full_range {
        (0.0, 255.0)
    } else {
        (16.0, 235.0)
    };
    let brightest = transfer.linearize(diffuse_white(transfer).unwrap_or(1.0));
    let curve = std::array::from_fn(|value| {
        let signal = ((value as f64 - black) / (white - black)).clamp(0.0, 1.0);
        (transfer.linearize(signal) / brightest) as f32
    });
    MatrixConversion::new([curve; 3], to_srgb(&profile)).map(Conversion::Rgb)
}

/// The signal of white paper, if `transfer` has a high dynamic range (ITU-R BT.2408).
fn diffuse_white(transfer: TransferCharacteristics) -> Option<f64> {
    match transfer {
        TransferCharacteristics::Smpte2084 => Some(0.58),
        TransferCharacteristics::Hlg => Some(0.75),
        _ => None,
    }
}

/// A copy in which the other tags have no name. `moxcms` would spend time on them, and refuse the
/// whole profile for a flaw in its description.
fn with_needed_tags(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut copy = bytes.to_vec();
    let (count, table) = copy.get_mut(TAG_COUNT..)?.split_first_chunk_mut()?;
    let count = Some(u32::from_be_bytes(*count) as usize).filter(|&count| count <= MAX_TAGS)?;
    let mut missing = NEEDED_TAGS.to_vec();
    for entry in table.as_chunks_mut::<12>().0.get_mut(..count)? {
        match missing.iter().position(|name| entry.starts_with(name)) {
            Some(place) => drop(missing.swap_remove(place)),
            None => entry[..4].fill(0),
        }
    }
    Some(copy)
}

fn curve(curve: &Option<ToneReprCurve>) -> Option<Curve> {
    let curve = match curve.as_ref()? {
        // A table of one entry is a gamma, for which `moxcms` can turn black into white.
        ToneReprCurve::Lut(table) if table.len() == 1 => {
            &ToneReprCurve::Parametric(vec![f32::from(table[0]) / 256.0])
        }
        other => other,
    };
    let curve = curve.make_linear_evaluator().ok()?;
    Some(std::array::from_fn(|value| {
        curve.evaluate_value(value as f32 / 255.0)
    }))
}

fn grey(profile: &ColorProfile) -> Option<MatrixConversion> {
    let mut curve = curve(&profile.gray_trc)?;
    if profile.pcs == DataColorSpace::Lab {
        // The curve gives CIE lightness, and not the amount of light.
        curve = curve.map(|lightness| match lightness {
            ..=0.08 => lightness / 9.033,
            _ => ((lightness + 0.16) / 1.16).powi(3),
        });
    }
    MatrixConversion::new([curve; 3], IDENTITY)
}

fn to_srgb(profile: &ColorProfile) -> [[f32; 3]; 3] {
    profile
        .transform_matrix(&ColorProfile::new_srgb())
        .to_f32()
        .v
}

fn table(profile: &ColorProfile) -> Option<Table> {
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    // `moxcms` calls any four channels RGBA, also four inks.
    let table = profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, options);
    table.ok()
}
