//! The colours of CSS Color Level 4, in sRGB.

use moxcms::ColorProfile;
use moxcms::TransferCharacteristics::{Bt709, Srgb};

use super::fault::Fault;
use super::syntax::{self, Call, dimension};
use super::transform::degrees;

/// The colours that depend on the user's theme, beyond those of plain text and its background.
#[rustfmt::skip]
const THEME_COLOURS: &[&str] = &[
    "accentcolor", "accentcolortext", "activetext", "buttonborder", "buttonface", "graytext",
    "highlight", "highlighttext", "linktext", "mark", "marktext", "visitedtext",
];

const XYZ_D65_TO_SRGB: Matrix = [
    [3.240_970, -1.537_383, -0.498_611],
    [-0.969_244, 1.875_968, 0.041_555],
    [0.055_630, -0.203_977, 1.056_972],
];

const XYZ_D50_TO_SRGB: Matrix = [
    [3.134_136, -1.617_386, -0.490_662],
    [-0.978_795, 1.916_254, 0.033_443],
    [0.071_955, -0.228_977, 1.405_386],
];

const OKLAB_TO_CONES: Matrix = [
    [1.0, 0.396_337_777, 0.215_803_757],
    [1.0, -0.105_561_346, -0.063_854_173],
    [1.0, -0.089_484_178, -1.291_485_548],
];

const CONES_TO_SRGB: Matrix = [
    [4.076_741_662, -3.307_711_591, 0.230_969_929],
    [-1.268_438_005, 2.609_757_401, -0.341_319_397],
    [-0.004_196_086, -0.703_418_615, 1.707_614_701],
];

type Matrix = [[f64; 3]; 3];

pub(super) struct Colour {
    /// In a form that resvg reads.
    pub text: String,
    /// Whether it was written in another space than sRGB.
    pub is_converted: bool,
}

/// `text` is in lower case.
pub(super) fn parse(mut text: &str) -> Result<Colour, Fault> {
    if let Some(call) = syntax::call(text).filter(|call| call.name == "light-dark") {
        text = syntax::until(call.arguments, b",").0.trim();
    }
    // SVG 1.1 lets a printer's colour follow the one for screens.
    let text = text
        .split_once(" icc-color(")
        .map_or(text, |(for_screens, _)| for_screens.trim());
    let plain = match text {
        "currentcolor" => "currentColor",
        "canvas" | "field" | "window" => "white",
        "buttontext" | "canvastext" | "fieldtext" | "windowtext" => "black",
        _ if text.contains('(') => return function(syntax::call(text).ok_or(Fault::Invalid)?),
        _ if text.parse::<svgtypes::Color>().is_ok() => text,
        _ if THEME_COLOURS.contains(&text) => return Err(Fault::Unsupported),
        _ => return Err(Fault::Invalid),
    };
    Ok(Colour {
        text: plain.into(),
        is_converted: false,
    })
}

fn function(
    Call {
        name,
        arguments,
        rest,
    }: Call<'_>,
) -> Result<Colour, Fault> {
    let words = syntax::split(arguments, b",/ \t\r\n");
    let (space, numbers) = match (name.as_str(), &words[..]) {
        ("color-mix" | "contrast-color" | "light-dark", _) | (_, ["from", ..]) => {
            return Err(Fault::Unsupported);
        }
        ("color", [space, numbers @ ..]) => (*space, numbers),
        (name, numbers) => (name, numbers),
    };
    let (channels, alpha) = match (numbers, rest) {
        (&[a, b, c], "") => ([a, b, c], 1.0),
        (&[a, b, c, alpha], "") => ([a, b, c], number(alpha, 1.0)?),
        _ => return Err(Fault::Invalid),
    };
    let [a, b, c] = channels;
    let light = match space {
        _ if name == "color" => {
            of_space(space, [number(a, 1.0)?, number(b, 1.0)?, number(c, 1.0)?])?
        }
        "rgb" | "rgba" => {
            let [red, green, blue] = [number(a, 255.0)?, number(b, 255.0)?, number(c, 255.0)?];
            return Ok(Colour {
                text: format!("rgba({red},{green},{blue},{alpha})"),
                is_converted: false,
            });
        }
        "hsl" | "hsla" | "hwb" => {
            let (hue, b, c) = (hue(a)?, number(b, 100.0)?, number(c, 100.0)?);
            return Ok(Colour {
                text: format!("{space}({hue} {b}% {c}% / {alpha})"),
                is_converted: false,
            });
        }
        "lab" => of_lab(number(a, 100.0)?, [number(b, 125.0)?, number(c, 125.0)?]),
        "lch" => of_lab(number(a, 100.0)?, from_polar(number(b, 150.0)?, hue(c)?)),
        "oklab" => of_oklab(number(a, 1.0)?, [number(b, 0.4)?, number(c, 0.4)?]),
        "oklch" => of_oklab(number(a, 1.0)?, from_polar(number(b, 0.4)?, hue(c)?)),
        _ => return Err(Fault::Invalid),
    };
    // What sRGB cannot show is clipped, as in browsers.
    let [red, green, blue] =
        light.map(|light| (Srgb.gamma(light.clamp(0.0, 1.0)) * 255.0).round() as u8);
    Ok(Colour {
        text: format!("rgba({red},{green},{blue},{alpha})"),
        is_converted: space != "srgb",
    })
}

/// `whole` is what 100% stands for.
fn number(text: &str, whole: f64) -> Result<f64, Fault> {
    match dimension(text) {
        Some((number, unit)) if unit.is_empty() => Ok(number),
        Some((number, unit)) if unit == "%" => Ok(number * whole / 100.0),
        None if text == "none" => Ok(0.0),
        _ => Err(Fault::Invalid),
    }
}

fn hue(text: &str) -> Result<f64, Fault> {
    degrees(text).or_else(|_| number(text, 0.0))
}

fn from_polar(chroma: f64, hue: f64) -> [f64; 2] {
    let (sine, cosine) = hue.to_radians().sin_cos();
    [chroma.max(0.0) * cosine, chroma.max(0.0) * sine]
}

/// Like the other `of_` functions, it gives the light of each of sRGB's primaries.
fn of_space(space: &str, values: [f64; 3]) -> Result<[f64; 3], Fault> {
    let from = |profile: ColorProfile, curve: fn(f64) -> f64| {
        let matrix = profile.transform_matrix(&ColorProfile::new_srgb()).v;
        times(
            matrix,
            values.map(|value| curve(value.abs()).copysign(value)),
        )
    };
    Ok(match space {
        "srgb" => values.map(|value| Srgb.linearize(value)),
        "srgb-linear" => values,
        "display-p3" => from(ColorProfile::new_display_p3(), |value| {
            Srgb.linearize(value)
        }),
        "a98-rgb" => from(ColorProfile::new_adobe_rgb(), |value| {
            value.powf(563.0 / 256.0)
        }),
        "prophoto-rgb" => from(ColorProfile::new_pro_photo_rgb(), |value| value.powf(1.8)),
        "rec2020" => from(ColorProfile::new_bt2020(), |value| Bt709.linearize(value)),
        "xyz" | "xyz-d65" => times(XYZ_D65_TO_SRGB, values),
        "xyz-d50" => times(XYZ_D50_TO_SRGB, values),
        _ => return Err(Fault::Invalid),
    })
}

fn of_lab(lightness: f64, [a, b]: [f64; 2]) -> [f64; 3] {
    const KNEE: f64 = 6.0 / 29.0;
    let middle = (lightness.clamp(0.0, 100.0) + 16.0) / 116.0;
    let [x, y, z] = [middle + a / 500.0, middle, middle - b / 200.0].map(|root| match root {
        KNEE.. => root.powi(3),
        _ => 3.0 * KNEE * KNEE * (root - 4.0 / 29.0),
    });
    times(XYZ_D50_TO_SRGB, [x * 0.964_296, y, z * 0.825_105])
}

fn of_oklab(lightness: f64, [a, b]: [f64; 2]) -> [f64; 3] {
    let roots = times(OKLAB_TO_CONES, [lightness.clamp(0.0, 1.0), a, b]);
    times(CONES_TO_SRGB, roots.map(|root| root.powi(3)))
}

fn times(matrix: Matrix, [x, y, z]: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row[0] * x + row[1] * y + row[2] * z)
}
