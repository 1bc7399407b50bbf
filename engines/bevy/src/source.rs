//! Where each atlas's pages come from, at the start and when they change.

use bevy_asset::{AssetPath, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_image::{CompressedImageFormatSupport, CompressedImageFormats, Image, ImageSampler};
use bevy_log::error;
use bevy_window::{PrimaryWindow, Window};
use spritebake::{Atlas, BakedAtlas, OwnedAtlas, PageSupply};

use crate::atlases::{Atlases, PageImage};
use crate::bundle::{BundleAsset, image_of};
use crate::embedded;

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Embedded(BakedAtlas),
    Asset(AssetPath<'static>),
}

#[derive(Resource, Default)]
pub(crate) struct Sources(pub Vec<Source>);

pub(crate) struct Source {
    constants: Atlas<'static>,
    sampler: ImageSampler,
    supply: Supply,
}

enum Supply {
    Embedded(Box<PageSupply>),
    Asset(Handle<BundleAsset>),
}

impl Source {
    pub(crate) fn open(
        constants: Atlas<'static>,
        origin: &Origin,
        sampler: ImageSampler,
        server: &AssetServer,
    ) -> Self {
        let supply = match origin {
            Origin::Embedded(baked) => Supply::Embedded(Box::new(PageSupply::new(*baked))),
            Origin::Asset(path) => Supply::Asset(server.load(path)),
        };
        Self {
            constants,
            sampler,
            supply,
        }
    }
}

/// Takes in whatever has been loaded or repacked since the last frame, or suits the window better.
pub(crate) fn poll(
    mut sources: ResMut<Sources>,
    mut atlases: ResMut<Atlases>,
    mut images: ResMut<Assets<Image>>,
    mut bundles: ResMut<Assets<BundleAsset>>,
    window: Option<Single<&Window, With<PrimaryWindow>>>,
    support: Option<Res<CompressedImageFormatSupport>>,
) {
    let scale = window.map_or(1.0, |window| window.scale_factor());
    let formats = support.map_or(CompressedImageFormats::NONE, |support| support.0);
    for Source {
        constants,
        sampler,
        supply,
    } in &mut sources.0
    {
        let news = match supply {
            Supply::Embedded(supply) => embedded::poll(supply, scale, formats),
            Supply::Asset(handle) => take_bundle(*constants, handle, &mut bundles),
        };
        if let Some((atlas, pages)) = news {
            let add = |mut image: Image| {
                image.sampler = sampler.clone();
                PageImage {
                    size: image.size_f32(),
                    handle: images.add(image),
                }
            };
            atlases.load(constants.id(), atlas, pages.into_iter().map(add).collect());
        }
    }
}

fn take_bundle(
    constants: Atlas<'_>,
    handle: &Handle<BundleAsset>,
    bundles: &mut Assets<BundleAsset>,
) -> Option<(Option<OwnedAtlas>, Vec<Image>)> {
    let (atlas, pages) = bundles.get_mut_untracked(handle)?.0.take()?.into_parts();
    let path = handle.path().map(AssetPath::to_string).unwrap_or_default();
    if atlas.atlas().id() != constants.id() {
        error!("{path} holds an atlas of another name than the constants that it was loaded for");
        return None;
    }
    let Some(atlas) = atlas.in_pixels_of(constants) else {
        error!("{path} does not fit the scale of its constants; list both scales in `scales`");
        return None;
    };
    Some((Some(atlas), pages.into_iter().map(image_of).collect()))
}
