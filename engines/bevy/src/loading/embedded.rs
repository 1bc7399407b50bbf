//! The pages that are embedded in the game, or those that it has reloaded since.

use bevy_asset::RenderAssetUsages;
use bevy_image::{Image, ImageSampler, ImageType, TextureError};
use bevy_log::{error, info, warn};
use spritebake::{LogLevel, PageContent, PageSupply};

use super::Screen;
use super::pages::{MapRole, NewArt, NewMap, image_of};

/// The pages that suit the screen, unless they show already, and any new atlas. The error is a
/// whole message.
pub(super) fn poll(supply: &mut PageSupply, screen: Screen) -> Option<Result<NewArt, String>> {
    let new = supply.poll(screen.scale, log)?;
    let decode_all = |pages: Vec<PageContent<'_>>, is_srgb: bool| {
        let images = pages.into_iter().map(|page| decode(page, is_srgb, screen));
        images.collect::<Result<Vec<_>, _>>()
    };
    let art = || {
        let maps = new.maps.into_iter().map(|map| {
            let pages = decode_all(map.pages, MapRole::of(map.suffix).is_srgb());
            let suffix = map.suffix.into();
            pages.map(|pages| NewMap { suffix, pages })
        });
        Ok(NewArt {
            pages: decode_all(new.pages, true)?,
            maps: maps.collect::<Result<_, _>>()?,
            atlas: new.atlas,
        })
    };
    Some(art())
}

fn decode(page: PageContent<'_>, is_srgb: bool, screen: Screen) -> Result<Image, String> {
    match page {
        PageContent::Pixels(image) => Ok(image_of(image.clone(), is_srgb)),
        PageContent::File { name, bytes: [] } => Err(format!(
            "{name} is not embedded; turn `embed` on, or load the atlas from a file"
        )),
        PageContent::File { name, bytes } => {
            let extension = name.rsplit('.').next().unwrap_or_default();
            let (sampler, usage) = (ImageSampler::Default, RenderAssetUsages::default());
            let kind = ImageType::Extension(extension);
            Image::from_buffer(bytes, kind, screen.formats, is_srgb, sampler, usage)
                .map_err(|cause| format!("{name}: {cause}; {}", remedy(extension, &cause)))
        }
        _ => Err("Bevy cannot show this kind of page".into()),
    }
}

fn remedy(extension: &str, cause: &TextureError) -> String {
    let feature = match (cause, extension) {
        (TextureError::SuperCompressionNotSupported(_), _) => "zstd_rust",
        (TextureError::InvalidImageExtension(_), "jpg" | "jpeg") => {
            return "turn on the feature `jpeg` of spritebake-bevy or of Bevy".into();
        }
        (TextureError::InvalidImageExtension(_), "dds" | "ktx2" | "webp") => extension,
        _ => return "choose a `texture` that Bevy and this GPU can read".into(),
    };
    format!("turn on Bevy's feature `{feature}`")
}

fn log(level: LogLevel, line: &str) {
    match level {
        LogLevel::Info => info!("{line}"),
        LogLevel::Warning => warn!("{line}"),
        LogLevel::Error => error!("{line}"),
    }
}
