//! Every atlas of the game as it is now, with its pages.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use bevy_asset::{AssetId, AssetServer, Handle};
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_log::{warn, warn_once};
use spritebake::{
    AlphaMode, Atlas, AtlasId, BitmapFont, Frame, LiveAtlas, OwnedAtlas, Playhead, TileMap,
};

use crate::loading::pages::PageImage;
use crate::loading::{AtlasAsset, AtlasSource, Feed, Screen};
use crate::tables::Tables;

/// The atlases that are loaded. It is marked as changed whenever one comes, goes or is reloaded.
///
/// Showing sprites does not need it. It loads further atlases, and finds sprites by name.
#[derive(Resource, Debug)]
pub struct Atlases {
    pub(crate) entries: Vec<Entry>,
    pub(crate) screen: Screen,
    server: AssetServer,
    /// The latest call of `load` for each atlas, whether or not that is still loaded.
    requests: Mutex<Vec<(AtlasSource, AssetId<AtlasAsset>)>>,
    /// The tables of bundles that are no longer loaded. What a game has played of one can never be freed,
    /// so loading it again takes these up, and makes no second copy.
    unloaded: Vec<Tables>,
    /// The names that could not be found, and have had their warning.
    missed: Mutex<HashSet<String>>,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub id: AtlasId,
    pub feed: Feed,
    tables: Tables,
    /// Empty until they are loaded.
    pages: Vec<PageImage>,
}

impl Atlases {
    /// Starts to load an atlas in the background, such as `sprites::baked()` or an
    /// [`AtlasSource::file`]. The `AssetServer` tells its load state. Its sprites show from when it
    /// has loaded until the last handle is dropped, which frees its pages.
    #[must_use = "the atlas is freed when its handle is dropped"]
    pub fn load(&self, source: impl Into<AtlasSource>) -> Handle<AtlasAsset> {
        let source = source.into();
        let mut requests = self.requests.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = requests.iter().find(|it| it.0.is_embedded_like(&source));
        if let Some(handle) = earlier.and_then(|it| self.server.get_id_handle(it.1)) {
            return handle;
        }
        let handle = source.start(&self.server, self.screen);
        requests.retain(|it| it.0.constants.id() != source.constants.id());
        requests.push((source, handle.id()));
        handle
    }

    /// Whether the atlas of every plugin has its pages. Sprites show nothing until theirs has.
    pub fn is_loaded(&self) -> bool {
        self.entries.iter().all(|entry| !entry.pages.is_empty())
    }

    /// The latest version of the atlas with this id. Its frames and animations can be stored and
    /// played, as constants can, so a version that the game asks for stays in memory for good.
    pub fn atlas(&self, id: AtlasId) -> Option<Atlas<'static>> {
        self.entry(id).map(Entry::keep)
    }

    /// What `frame` stands for now, or `None` if its sprite is gone or its atlas is not loaded.
    pub fn frame<'a>(&'a self, frame: Frame<'a>) -> Option<Frame<'a>> {
        self.live(frame.atlas_id())?.frame(frame)
    }

    /// What `map` stands for now, with the walls and objects that were last saved.
    pub fn tile_map<'a>(&'a self, map: TileMap<'a>) -> Option<TileMap<'a>> {
        self.live(map.atlas_id())?.tile_map(map)
    }

    /// The image of a page, once it is loaded. A reload brings new handles.
    pub fn page(&self, id: AtlasId, page: usize) -> Option<&Handle<Image>> {
        Some(&self.page_image(id, page)?.textures.colour)
    }

    /// The image of a page's map with this suffix, such as `_n`.
    pub fn page_map(&self, id: AtlasId, page: usize, suffix: &str) -> Option<&Handle<Image>> {
        self.page_image(id, page)?.textures.map(suffix)
    }

    pub(crate) fn new(server: AssetServer) -> Self {
        Self {
            entries: Vec::new(),
            screen: Screen::default(),
            server,
            requests: Mutex::default(),
            unloaded: Vec::new(),
            missed: Mutex::default(),
        }
    }

    pub(crate) fn live(&self, id: AtlasId) -> Option<&LiveAtlas> {
        Some(&self.entry(id)?.tables.live)
    }

    pub(crate) fn font<'a>(&'a self, font: BitmapFont<'a>) -> Option<BitmapFont<'a>> {
        self.live(font.atlas_id())?.font(font)
    }

    pub(crate) fn is_any_replaced(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| entry.tables.live.is_replaced())
    }

    pub(crate) fn follow(&self, playhead: &mut Playhead<'static>) {
        if let Some(live) = self.live(playhead.current().atlas_id()) {
            live.follow(playhead);
        }
    }

    pub(crate) fn has_page(&self, image: &Handle<Image>) -> bool {
        let mut pages = self.entries.iter().flat_map(|entry| &entry.pages);
        pages.any(|page| page.textures.colour == *image)
    }

    pub(crate) fn page_image(&self, id: AtlasId, page: usize) -> Option<&PageImage> {
        self.entry(id)?.pages.get(page)
    }

    /// Warns if the art called `name` is from an atlas that the game has never asked for.
    pub(crate) fn check(&self, id: AtlasId, name: &str) {
        if self.entry(id).is_none() && id != AtlasId::NONE && !self.was_requested(id) {
            warn_once!(
                "the atlas of {name:?} is not loaded; give its module's `baked()` to a `SpritebakePlugin` or to `Atlases::load`"
            );
        }
    }

    /// Says that no atlas has `name`, the first time only.
    pub(crate) fn report_missing(&self, name: &str) {
        let mut missed = self.missed.lock().unwrap_or_else(PoisonError::into_inner);
        if missed.insert(name.to_owned()) {
            warn!("no atlas that is loaded has anything called {name:?}");
        }
    }

    /// Frees the pages of each entry that no longer `stays`.
    pub(crate) fn unload(&mut self, stays: impl Fn(&Entry) -> bool) {
        let gone = self.entries.extract_if(.., |entry| !stays(entry));
        let bundles = gone.filter(|entry| entry.feed.is_from_file());
        self.unloaded.extend(bundles.map(|entry| entry.tables));
    }

    /// The tables for a bundle that has just been read.
    pub(crate) fn tables_for_bundle(
        &mut self,
        id: AtlasId,
        constants: Option<Atlas<'static>>,
    ) -> Tables {
        let mut unloaded = self.unloaded.iter();
        match unloaded.position(|it| it.id == id && it.constants == constants) {
            Some(index) => self.unloaded.swap_remove(index),
            None => Tables::new(id, constants),
        }
    }

    fn entry(&self, id: AtlasId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.id == id)
    }

    fn was_requested(&self, id: AtlasId) -> bool {
        let requests = self.requests.lock().unwrap_or_else(PoisonError::into_inner);
        requests.iter().any(|it| it.0.constants.id() == id)
    }
}

impl Entry {
    pub(crate) fn new(tables: Tables, feed: Feed) -> Self {
        Self {
            id: tables.id,
            feed,
            tables,
            pages: Vec::new(),
        }
    }

    /// Without an `atlas`, the pages are for the one that it has.
    pub(crate) fn replace(&mut self, atlas: Option<OwnedAtlas>, pages: Vec<PageImage>) {
        if let Some(atlas) = atlas {
            self.tables.replace(atlas);
        }
        self.pages = pages;
        if self.tables.live.atlas().alpha_mode() != AlphaMode::Straight {
            warn_once!(
                "Bevy's sprites have dark edges with premultiplied pages; turn `premultiply` off"
            );
        }
    }

    pub(crate) fn keep(&self) -> Atlas<'static> {
        self.tables.keep()
    }
}
