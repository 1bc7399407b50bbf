//! The pages that are embedded in the game, or those that it has reloaded since.

use bevy_asset::RenderAssetUsages;
use bevy_image::{CompressedImageFormats, Image, ImageSampler, ImageType};
use bevy_log::{error, info, warn};
use spritebake::{LogLevel, OwnedAtlas, PageContent, PageSupply};

use crate::bundle::image_of;

/// The pages that suit a window of this `scale`, unless they show already, and any new atlas.
pub(crate) fn poll(
    supply: &mut PageSupply,
    scale: f32,
    formats: CompressedImageFormats,
) -> Option<(Option<OwnedAtlas>, Vec<Image>)> {
    let new = supply.poll(scale, log)?;
    let pages = new.pages.into_iter().map(|page| decode(page, formats));
    let pages: Result<_, _> = pages.collect();
    Some((
        new.atlas,
        pages.inspect_err(|cause| error!("{cause}")).ok()?,
    ))
}

/// The error is a whole message.
fn decode(page: PageContent<'_>, formats: CompressedImageFormats) -> Result<Image, String> {
    match page {
        PageContent::Pixels(image) => Ok(image_of(image.clone())),
        PageContent::File { name, bytes: [] } => Err(format!(
            "{name} is not embedded; turn `embed` on, or use `SpritebakePlugin::from_asset`"
        )),
        PageContent::File { name, bytes } => {
            let extension = ImageType::Extension(name.rsplit('.').next().unwrap_or_default());
            let (sampler, usage) = (ImageSampler::Default, RenderAssetUsages::default());
            Image::from_buffer(bytes, extension, formats, true, sampler, usage).map_err(|cause| {
                format!(
                    "{name}: {cause}; turn on Bevy's feature for it, or choose another `texture`"
                )
            })
        }
    }
}

fn log(level: LogLevel, line: &str) {
    match level {
        LogLevel::Info => info!("{line}"),
        LogLevel::Warning => warn!("{line}"),
        LogLevel::Error => error!("{line}"),
    }
}
