//! Where each atlas's pages come from, at the start and when they change.

mod bundle;
mod embedded;
pub(crate) mod pages;

use std::io;

use bevy_app::{App, PreStartup, PreUpdate};
use bevy_asset::{
    Asset, AssetApp, AssetId, AssetPath, AssetServer, AssetTrackingSystems, Assets, Handle,
};
use bevy_ecs::prelude::*;
use bevy_image::{CompressedImageFormatSupport, CompressedImageFormats, Image, ImageSampler};
use bevy_log::{error, warn};
use bevy_reflect::TypePath;
use bevy_window::{PrimaryWindow, Window};
use spritebake::{Atlas, AtlasId, BakedAtlas, PageSupply};

use self::bundle::{BundleLoader, BundleSettings};
use self::pages::NewArt;
use crate::atlases::{Atlases, Entry};
use crate::tables::Tables;

/// An atlas as a Bevy asset, from [`Atlases::load`]. Its sprites show for as long as it is loaded.
#[derive(Asset, TypePath)]
pub struct AtlasAsset {
    id: AtlasId,
    /// [`Atlases`] takes it as soon as it is loaded, so that tables and pages change together.
    arrival: Option<Arrival>,
}

struct Arrival {
    constants: Option<Atlas<'static>>,
    art: NewArt,
    sampler: ImageSampler,
    supply: Option<Box<PageSupply>>,
}

/// Where an atlas is loaded from. A module's `baked()` converts into one for its embedded pages.
#[derive(Clone, Debug)]
#[must_use]
pub struct AtlasSource {
    pub(crate) constants: Atlas<'static>,
    origin: Origin,
    sampler: ImageSampler,
}

#[derive(Clone, Debug)]
enum Origin {
    Embedded(BakedAtlas),
    File(AssetPath<'static>),
}

/// What keeps a loaded atlas, and gives it new pages.
#[derive(Debug)]
pub(crate) struct Feed {
    /// A plugin's embedded atlas has none.
    asset: Option<AssetId<AtlasAsset>>,
    /// A plugin's bundle is never freed.
    held: Option<Handle<AtlasAsset>>,
    sampler: ImageSampler,
    supply: Option<Box<PageSupply>>,
}

/// What decides which pages suit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Screen {
    scale: f32,
    formats: CompressedImageFormats,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            scale: 1.0,
            formats: CompressedImageFormats::NONE,
        }
    }
}

impl Feed {
    pub(crate) fn is_from_file(&self) -> bool {
        self.supply.is_none()
    }
}

impl AtlasAsset {
    /// What [`Atlases::atlas`] takes, to find its sprites by name.
    pub fn id(&self) -> AtlasId {
        self.id
    }
}

impl From<BakedAtlas> for AtlasSource {
    fn from(baked: BakedAtlas) -> Self {
        Self {
            constants: baked.atlas(),
            origin: Origin::Embedded(baked),
            sampler: ImageSampler::Default,
        }
    }
}

impl AtlasSource {
    /// A bundle among the game's assets. `atlas` is the generated module's `atlas()`, whose
    /// constants are looked up in it by name. Sprites have their size, whichever scale's bundle it is.
    pub fn file(atlas: Atlas<'static>, path: impl Into<AssetPath<'static>>) -> Self {
        Self {
            constants: atlas,
            origin: Origin::File(path.into()),
            sampler: ImageSampler::Default,
        }
    }

    /// Sets the pages' sampler, such as `ImageSampler::nearest()` for pixel art.
    /// The default is that of Bevy's `ImagePlugin`.
    pub fn with_sampler(mut self, sampler: ImageSampler) -> Self {
        self.sampler = sampler;
        self
    }

    /// Whether both are the same embedded atlas. The `AssetServer` itself tells files apart.
    pub(crate) fn is_embedded_like(&self, other: &Self) -> bool {
        let origins = (&self.origin, &other.origin);
        matches!(origins, (Origin::Embedded(_), Origin::Embedded(_)))
            && self.constants == other.constants
    }

    pub(crate) fn start(&self, server: &AssetServer, screen: Screen) -> Handle<AtlasAsset> {
        let (constants, sampler) = (self.constants, self.sampler.clone());
        match self.origin.clone() {
            Origin::File(path) => (server.load_builder())
                .with_settings(move |settings: &mut BundleSettings| {
                    (settings.constants, settings.sampler) = (Some(constants), sampler.clone());
                })
                .load(path),
            Origin::Embedded(baked) => server.add_async(async move {
                let mut supply = Box::new(PageSupply::new(baked));
                let missing = || Err(format!("the atlas {} cannot be decoded", baked.name()));
                let art = embedded::poll(&mut supply, screen).unwrap_or_else(missing);
                let arrival = Some(Arrival {
                    constants: Some(constants),
                    art: art.map_err(io::Error::other)?,
                    sampler,
                    supply: Some(supply),
                });
                let id = constants.id();
                io::Result::Ok(AtlasAsset { id, arrival })
            }),
        }
    }

    /// Adds the atlas for good. Embedded pages are then there from the first update.
    pub(crate) fn add_to(&self, atlases: &mut Atlases) {
        let page = self.constants.pages().first();
        assert!(
            (atlases.entries.iter()).all(|entry| entry.id != self.constants.id()),
            "the atlas of {} has the name of one that was added before; give one of them another `name` in its build script",
            page.map_or("", |page| page.file_name())
        );
        let (held, supply) = match self.origin {
            Origin::Embedded(baked) => (None, Some(Box::new(PageSupply::new(baked)))),
            Origin::File(_) => (Some(atlases.load(self.clone())), None),
        };
        let feed = Feed {
            asset: held.as_ref().map(Handle::id),
            held,
            sampler: self.sampler.clone(),
            supply,
        };
        let tables = Tables::new(self.constants.id(), Some(self.constants));
        atlases.entries.push(Entry::new(tables, feed));
    }
}

pub(crate) fn add_systems(app: &mut App) {
    let systems = || (look_at_screen, drop_unloaded, take_arrivals, poll_supplies).chain();
    let server = app.world().resource::<AssetServer>().clone();
    app.init_asset::<AtlasAsset>()
        .register_asset_loader(BundleLoader)
        .insert_resource(Atlases::new(server))
        .add_systems(PreStartup, systems())
        .add_systems(PreUpdate, systems().after(AssetTrackingSystems));
}

pub(crate) fn look_at_screen(
    mut atlases: ResMut<Atlases>,
    window: Option<Single<&Window, With<PrimaryWindow>>>,
    support: Option<Res<CompressedImageFormatSupport>>,
) {
    atlases.bypass_change_detection().screen = Screen {
        scale: window.map_or(1.0, |window| window.scale_factor()),
        formats: support.map_or(CompressedImageFormats::NONE, |support| support.0),
    };
}

fn drop_unloaded(mut atlases: ResMut<Atlases>, assets: Res<Assets<AtlasAsset>>) {
    let stays = |Entry { feed, .. }: &Entry| {
        feed.held.is_some() || feed.asset.is_none_or(|id| assets.contains(id))
    };
    if !atlases.entries.iter().all(stays) {
        atlases.unload(stays);
    }
}

fn take_arrivals(
    mut atlases: ResMut<Atlases>,
    mut assets: ResMut<Assets<AtlasAsset>>,
    mut images: ResMut<Assets<Image>>,
) {
    let arrived = assets.iter().filter(|(_, asset)| asset.arrival.is_some());
    for id in Vec::from_iter(arrived.map(|(id, _)| id)) {
        let asset = assets.get_mut_untracked(id);
        let Some((atlas, arrival)) = asset.and_then(|it| Some((it.id, it.arrival.take()?))) else {
            continue;
        };
        let known = atlases
            .entries
            .iter()
            .position(|it| it.feed.asset == Some(id));
        let index = known.unwrap_or_else(|| {
            if atlases.entries.iter().any(|it| it.id == atlas) {
                warn!("an atlas has the name of one that is loaded, and shows only once that is dropped");
            }
            let tables = match arrival.supply {
                Some(_) => Tables::new(atlas, arrival.constants),
                None => atlases.tables_for_bundle(atlas, arrival.constants),
            };
            let feed = Feed {
                asset: Some(id),
                held: None,
                sampler: arrival.sampler,
                supply: arrival.supply,
            };
            atlases.entries.push(Entry::new(tables, feed));
            atlases.entries.len() - 1
        });
        show(&mut atlases.entries[index], arrival.art, &mut images);
    }
}

/// Takes in whatever has been repacked since the last frame, or suits the window better.
fn poll_supplies(mut atlases: ResMut<Atlases>, mut images: ResMut<Assets<Image>>) {
    let (screen, mut has_changed) = (atlases.screen, false);
    for entry in &mut atlases.bypass_change_detection().entries {
        let supply = entry.feed.supply.as_mut();
        match supply.and_then(|supply| embedded::poll(supply, screen)) {
            Some(Ok(art)) => {
                show(entry, art, &mut images);
                has_changed = true;
            }
            Some(Err(cause)) => error!("{cause}"),
            None => {}
        }
    }
    if has_changed {
        atlases.set_changed();
    }
}

fn show(entry: &mut Entry, mut art: NewArt, images: &mut Assets<Image>) {
    let atlas = art.atlas.take();
    entry.replace(atlas, art.into_pages(&entry.feed.sampler, images));
}
