//! A bundle as a Bevy asset.

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext, RenderAssetUsages};
use bevy_ecs::error::BevyError;
use bevy_image::Image;
use bevy_reflect::TypePath;
use spritebake::Bundle;
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

/// It is emptied as soon as it is loaded, so that the atlas and its pages always change together.
#[derive(Asset, TypePath)]
pub(crate) struct BundleAsset(pub Option<Bundle>);

/// It is chosen by the asset's type, and so claims no extension.
#[derive(TypePath)]
pub(crate) struct BundleLoader;

impl AssetLoader for BundleLoader {
    type Asset = BundleAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<BundleAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(BundleAsset(Some(Bundle::decode(&bytes)?)))
    }
}

pub(crate) fn image_of(page: spritebake::Image) -> Image {
    let size = Extent3d {
        width: page.size().width,
        height: page.size().height,
        depth_or_array_layers: 1,
    };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image::new(
        size,
        TextureDimension::D2,
        page.into_rgba(),
        format,
        RenderAssetUsages::default(),
    )
}
