//! Every atlas of the game as it is now, with its pages.

use std::sync::OnceLock;

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_log::{error_once, warn_once};
use bevy_math::{Rect, Vec2};
use spritebake::{AlphaMode, Atlas, AtlasId, BitmapFont, Frame, LiveAtlas, OwnedAtlas, Playhead};

/// The atlases that have been added. It is marked as changed whenever one is loaded or reloaded.
///
/// Showing sprites does not need it. It is for hit boxes that follow a reload, for sprites by
/// name, and for materials of the game's own.
#[derive(Resource, Debug)]
pub struct Atlases(Vec<Entry>);

#[derive(Debug)]
struct Entry {
    id: AtlasId,
    live: LiveAtlas,
    /// The latest version, once the game has asked for all of it.
    kept: OnceLock<Atlas<'static>>,
    /// Empty until they are loaded.
    pages: Vec<PageImage>,
}

#[derive(Debug)]
pub(crate) struct PageImage {
    pub handle: Handle<Image>,
    /// In texels, which need not be the atlas's pixels.
    pub size: Vec2,
}

impl Atlases {
    /// Whether every atlas has its pages. Sprites show nothing until theirs has.
    pub fn is_loaded(&self) -> bool {
        self.0.iter().all(|entry| !entry.pages.is_empty())
    }

    /// The latest version of the atlas with this id. Its frames and animations can be stored and
    /// played, as constants can, so a version that the game asks for stays in memory for good.
    pub fn atlas(&self, id: AtlasId) -> Option<Atlas<'static>> {
        let entry = self.entry(id)?;
        Some(*entry.kept.get_or_init(|| entry.live.keep_atlas()))
    }

    /// What `frame` stands for now, or `None` if its sprite is gone.
    pub fn frame<'a>(&'a self, frame: Frame<'a>) -> Option<Frame<'a>> {
        self.entry(frame.atlas_id())?.live.frame(frame)
    }

    /// The image of a page, once it is loaded. A reload brings new handles.
    pub fn page(&self, id: AtlasId, page: usize) -> Option<&Handle<Image>> {
        Some(&self.page_image(id, page)?.handle)
    }

    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    pub(crate) fn add(&mut self, atlas: Atlas<'static>) {
        let (id, page) = (
            atlas.id(),
            atlas.pages().first().map_or("", |page| page.file_name()),
        );
        assert!(
            self.0.iter().all(|entry| entry.id != id),
            "the atlas of {page} has the name of one that was added before; give one of them another `name` in its build script"
        );
        self.0.push(Entry {
            id,
            live: LiveAtlas::new(atlas),
            kept: OnceLock::new(),
            pages: Vec::new(),
        });
    }

    /// Without an `atlas`, the pages are for the one that it has.
    pub(crate) fn load(&mut self, id: AtlasId, atlas: Option<OwnedAtlas>, pages: Vec<PageImage>) {
        let Some(entry) = self.0.iter_mut().find(|entry| entry.id == id) else {
            return;
        };
        if let Some(atlas) = atlas {
            entry.live.replace(atlas);
            entry.kept = OnceLock::new();
        }
        entry.pages = pages;
        if entry.live.atlas().alpha_mode() != AlphaMode::Straight {
            warn_once!(
                "Bevy's sprites have dark edges with premultiplied pages; turn `premultiply` off"
            );
        }
    }

    pub(crate) fn font<'a>(&'a self, font: BitmapFont<'a>) -> Option<BitmapFont<'a>> {
        self.entry(font.atlas_id())?.live.font(font)
    }

    pub(crate) fn is_any_replaced(&self) -> bool {
        self.0.iter().any(|entry| entry.live.is_replaced())
    }

    pub(crate) fn follow(&self, playhead: &mut Playhead<'static>) {
        for entry in &self.0 {
            entry.live.follow(playhead);
        }
    }

    pub(crate) fn has_page(&self, image: &Handle<Image>) -> bool {
        let mut pages = self.0.iter().flat_map(|entry| &entry.pages);
        pages.any(|page| page.handle == *image)
    }

    pub(crate) fn page_image(&self, id: AtlasId, page: usize) -> Option<&PageImage> {
        self.entry(id)?.pages.get(page)
    }

    fn entry(&self, id: AtlasId) -> Option<&Entry> {
        let entry = self.0.iter().find(|entry| entry.id == id);
        if entry.is_none() {
            error_once!(
                "a frame is from an atlas that was not added; add a `SpritebakePlugin` for each atlas"
            );
        }
        entry
    }
}

impl PageImage {
    /// Texels to each pixel of `frame`, which lies on this page.
    fn density(&self, frame: &Frame<'_>) -> Vec2 {
        self.size / vec2(frame.page_size().to_vec2())
    }

    /// The texels of `frame`.
    pub(crate) fn rect(&self, frame: &Frame<'_>) -> Rect {
        let (rect, density) = (frame.rect().to_f32(), self.density(frame));
        let min = Vec2::new(rect.x, rect.y);
        Rect {
            min: min * density,
            max: (min + Vec2::new(rect.width, rect.height)) * density,
        }
    }
}

pub(crate) fn vec2(ours: spritebake::Vec2) -> Vec2 {
    Vec2::new(ours.x, ours.y)
}
