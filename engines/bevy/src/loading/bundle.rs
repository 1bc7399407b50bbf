//! A bundle among the game's assets.

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_image::{Image, ImageSampler};
use bevy_reflect::TypePath;
use serde::{Deserialize, Serialize};
use spritebake::{Atlas, Bundle};

use super::pages::{MapRole, NewArt, NewMap, image_of};
use super::{Arrival, AtlasAsset};

/// It is chosen by the asset's type, and so claims no extension.
#[derive(TypePath)]
pub(super) struct BundleLoader;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct BundleSettings {
    /// A bundle that the game loads by its path alone has none.
    #[serde(skip)]
    pub constants: Option<Atlas<'static>>,
    #[serde(skip)]
    pub sampler: ImageSampler,
}

impl AssetLoader for BundleLoader {
    type Asset = AtlasAsset;
    type Settings = BundleSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &BundleSettings,
        _: &mut LoadContext<'_>,
    ) -> Result<AtlasAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let (mut atlas, pages) = Bundle::decode(&bytes)?.into_parts();
        let id = atlas.atlas().id();
        if let Some(constants) = settings.constants {
            if id != constants.id() {
                return Err("it holds an atlas of another name than its constants".into());
            }
            atlas = (atlas.in_pixels_of(constants))
                .ok_or("it does not fit the scale of its constants; list both in `scales`")?;
        }
        let mut maps = Vec::new();
        for map in Bundle::decode_maps(&bytes)? {
            let (_, pages) = Bundle::decode(map.bytes)?.into_parts();
            maps.push(NewMap {
                suffix: map.suffix.into(),
                pages: images_of(pages, MapRole::of(map.suffix).is_srgb()),
            });
        }
        let art = NewArt {
            atlas: Some(atlas),
            pages: images_of(pages, true),
            maps,
        };
        let arrival = Some(Arrival {
            constants: settings.constants,
            art,
            sampler: settings.sampler.clone(),
            supply: None,
        });
        Ok(AtlasAsset { id, arrival })
    }
}

fn images_of(pages: Vec<spritebake::Image>, is_srgb: bool) -> Vec<Image> {
    let images = pages.into_iter().map(|page| image_of(page, is_srgb));
    images.collect()
}
