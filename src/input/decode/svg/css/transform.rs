//! CSS transforms, which have units, in the syntax of SVG's attribute, which has none.

use super::fault::Fault;
use super::length::{length, pixels};
use super::syntax::{self, dimension};

/// `text` is in lower case.
pub(super) fn parse(mut text: &str) -> Result<String, Fault> {
    let mut steps = String::new();
    while !text.is_empty() {
        let call = syntax::call(text).ok_or(Fault::Invalid)?;
        steps += &step(&call.name, &syntax::split(call.arguments, b","))?;
        text = call.rest;
    }
    Ok(steps)
}

/// The value of the property `translate`, `rotate` or `scale`.
pub(super) fn parse_part(name: &str, text: &str) -> Result<String, Fault> {
    match (name, &syntax::words(text)[..]) {
        ("rotate", [axis @ ("x" | "y" | "z"), angle]) => step(&format!("rotate{axis}"), &[angle]),
        (_, arguments @ [_, _, _, ..]) => step(&format!("{name}3d"), arguments),
        (_, arguments) => step(name, arguments),
    }
}

fn step(name: &str, arguments: &[&str]) -> Result<String, Fault> {
    let translate = |x, y| Ok(format!("translate({} {})", distance(x)?, distance(y)?));
    let scale = |x, y| Ok(format!("scale({} {})", factor(x)?, factor(y)?));
    let skew = |x, y| {
        let [x, y] = [degrees(x)?, degrees(y)?].map(|angle| angle.to_radians().tan());
        Ok(format!("matrix(1 {y} {x} 1 0 0)"))
    };
    match (name, arguments) {
        ("translate" | "translatex", &[x]) => translate(x, "0"),
        ("translatey", &[y]) => translate("0", y),
        ("translate", &[x, y]) | ("translate3d", &[x, y, _]) => translate(x, y),
        ("translatez" | "scalez", [_]) => Ok(String::new()),
        ("scale", &[both]) => scale(both, both),
        ("scalex", &[x]) => scale(x, "1"),
        ("scaley", &[y]) => scale("1", y),
        ("scale", &[x, y]) | ("scale3d", &[x, y, _]) => scale(x, y),
        ("rotate" | "rotatez", [angle]) => Ok(format!("rotate({})", degrees(angle)?)),
        ("rotatex", [angle]) => scale("1", half_turns(angle)?),
        ("rotatey", [angle]) => scale(half_turns(angle)?, "1"),
        ("skew" | "skewx", &[x]) => skew(x, "0"),
        ("skewy", &[y]) => skew("0", y),
        ("skew", &[x, y]) => skew(x, y),
        ("matrix", [_, _, _, _, _, _]) => {
            let numbers = arguments
                .iter()
                .map(|number| Ok(factor(number)?.to_string()));
            Ok(format!(
                "matrix({})",
                numbers.collect::<Result<Vec<_>, _>>()?.join(" ")
            ))
        }
        ("matrix3d" | "perspective" | "rotate3d", _) => Err(Fault::Unsupported),
        _ => Err(Fault::Invalid),
    }
}

/// The factor for a turn about an axis in the plane, if the picture ends up flat again.
fn half_turns(angle: &str) -> Result<&'static str, Fault> {
    match degrees(angle)?.rem_euclid(360.0) {
        0.0 => Ok("1"),
        180.0 => Ok("-1"),
        _ => Err(Fault::Unsupported),
    }
}

fn distance(text: &str) -> Result<f64, Fault> {
    length(text)?;
    match dimension(text) {
        Some((0.0, _)) => Ok(0.0),
        Some((_, unit)) if unit.is_empty() => Err(Fault::Invalid),
        _ => pixels(text).ok_or(Fault::Unsupported),
    }
}

fn factor(text: &str) -> Result<f64, Fault> {
    match dimension(text) {
        Some((number, unit)) if unit.is_empty() => Ok(number),
        Some((number, unit)) if unit == "%" => Ok(number / 100.0),
        _ => Err(Fault::Invalid),
    }
}

pub(super) fn degrees(text: &str) -> Result<f64, Fault> {
    let (number, unit) = dimension(text).ok_or(Fault::Invalid)?;
    match unit.as_str() {
        "deg" => Ok(number),
        "rad" => Ok(number.to_degrees()),
        "grad" => Ok(number * 0.9),
        "turn" => Ok(number * 360.0),
        "" if number == 0.0 => Ok(0.0),
        _ => Err(Fault::Invalid),
    }
}
