//! The libraries that turn pixels into blocks and back.

#[cfg(feature = "astc")]
mod astc;
mod bc;
#[cfg(feature = "etc2")]
mod etc2;
mod interface;

pub(super) use self::interface::Codec;
use crate::output::texture::kind::Encoding;

/// The codec of `encoding`, or an error that names the missing feature.
#[cfg_attr(
    not(feature = "astc"),
    expect(unused_variables, reason = "only ASTC decodes sRGB differently")
)]
pub(super) fn of(encoding: Encoding, is_srgb: bool) -> Result<Box<dyn Codec>, String> {
    match (encoding, bc::format(encoding)) {
        (_, Some(format)) => Ok(Box::new(bc::Dds(format))),
        #[cfg(feature = "astc")]
        (Encoding::Astc4x4 | Encoding::Astc6x6, _) => {
            Ok(Box::new(astc::Astc::new(encoding.block_side(), is_srgb)))
        }
        #[cfg(feature = "etc2")]
        (Encoding::Etc2, _) => Ok(Box::new(etc2::Etc2)),
        _ => Err(format!(
            "its blocks need the `{0}` feature; add `features = [\"{0}\"]` to spritebake in Cargo.toml",
            encoding.feature()
        )),
    }
}

/// The codec of a DDS file, which may hold many encodings that are never written.
pub(super) fn of_dds(format: dds::Format) -> Box<dyn Codec> {
    Box::new(bc::Dds(format))
}
