//! The atlases that have been loaded, with their textures.

use std::cell::{Cell, OnceCell, RefCell};
use std::mem::ManuallyDrop;

use macroquad::logging::{error, info, warn};
use macroquad::texture::FilterMode;
use macroquad::time::get_frame_time;
use macroquad::window::screen_dpi_scale;
use spritebake::{
    AlphaMode, Atlas, AtlasId, BakedAtlas, Bundle, LiveAtlas, LogLevel, PageContent, PageSupply,
};

use crate::error::LoadError;
use crate::texture::PageTexture;

thread_local! {
    /// Never dropped, since a texture cannot be once the window has closed.
    static ATLASES: ManuallyDrop<RefCell<Vec<Loaded>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
    static HAS_MISSED_ONE: Cell<bool> = const { Cell::new(false) };
}

/// How many calls may pass without a look for new pages, while the frame time stays the same.
const MOST_CALLS: u32 = 64;

pub(crate) struct Loaded {
    pub live: LiveAtlas,
    pub pages: Vec<PageTexture>,
    /// The latest version, once the game has asked for all of it.
    kept: OnceCell<Atlas<'static>>,
    id: AtlasId,
    /// `None` if the pages came from `load_bundle`.
    supply: Option<PageSupply>,
    filter: FilterMode,
    /// The frame time at the last look for new pages.
    polled_at: f32,
    calls_since_poll: u32,
}

/// Makes textures of an atlas's embedded pages, so that its frames can be drawn. `baked` is the
/// generated module's `baked()`, and `filter` is `Nearest` for pixel art. Of several scales,
/// the one that suits the window's `screen_dpi_scale()` is drawn.
///
/// # Errors
/// If the pages are not embedded, or are in a `texture` other than PNG, or an atlas of the same
/// name has been loaded. A page that is a JPEG needs this crate's feature `jpeg`.
pub fn load_atlas(baked: BakedAtlas, filter: FilterMode) -> Result<(), LoadError> {
    let (atlas, name) = (baked.atlas(), baked.name());
    if ATLASES.with(|all| all.borrow().iter().any(|other| other.id == atlas.id())) {
        return Err(LoadError(format!(
            "an atlas called {name:?} is loaded already; load each once, and give each its own `name`"
        )));
    }
    warn_if_premultiplied(atlas, name);
    let mut loaded = Loaded::new(atlas, Some(PageSupply::new(baked).without_maps()), filter);
    if !loaded.update_pages()? {
        return Err(LoadError(format!(
            "the embedded bundle of {name:?} cannot be decoded; use one version of spritebake in the game and in its build script"
        )));
    }
    ATLASES.with(|all| all.borrow_mut().push(loaded));
    Ok(())
}

/// Like [`load_atlas`], but takes the pages from the bytes of a bundle, so that the game can read or
/// download its art and embeds none. `constants` is the generated module's `atlas()`.
///
/// The bundle may be of any of the atlas's scales, or newer than the constants, whose sprites are
/// then found by name. Loading another bundle for the same constants replaces the art.
///
/// # Errors
/// If the bytes are no sound bundle of that atlas. Then the art stays as it was. A page that is a
/// JPEG needs this crate's feature `jpeg`.
pub fn load_bundle(
    constants: Atlas<'static>,
    bytes: &[u8],
    filter: FilterMode,
) -> Result<(), LoadError> {
    let bundle = Bundle::decode(bytes).map_err(|cause| LoadError(cause.to_string()))?;
    let (atlas, images) = bundle.into_parts();
    if atlas.atlas().id() != constants.id() {
        let [found, wanted] = [atlas.atlas(), constants]
            .map(|it| it.pages().first().map_or("", |page| page.file_name()));
        return Err(LoadError(format!(
            "the bundle, whose first page is {found:?}, has another `name` than the constants, whose first is {wanted:?}; pack it with theirs"
        )));
    }
    let atlas = atlas.in_pixels_of(constants).ok_or_else(|| {
        LoadError(
            "the bundle does not fit the scale of its constants; list both scales in `scales`"
                .into(),
        )
    })?;
    warn_if_premultiplied(atlas.atlas(), "the bundle");
    let upload = |image| PageTexture::upload(PageContent::Pixels(image), filter);
    let pages = images.iter().map(upload).collect::<Result<_, _>>()?;
    ATLASES.with(|all| {
        let mut all = all.borrow_mut();
        let index = all.iter().position(|other| other.id == constants.id());
        let index = index.unwrap_or_else(|| {
            all.push(Loaded::new(constants, None, filter));
            all.len() - 1
        });
        let loaded = &mut all[index];
        (loaded.pages, loaded.supply, loaded.kept) = (pages, None, OnceCell::new());
        loaded.live.replace(atlas);
    });
    Ok(())
}

fn warn_if_premultiplied(atlas: Atlas<'_>, name: &str) {
    if atlas.alpha_mode() != AlphaMode::Straight {
        warn!(
            "{} is premultiplied, so draw it with a material that blends so",
            name
        );
    }
}

/// Does `work` with the latest version of an atlas, if it has been loaded.
#[inline]
pub(crate) fn with_atlas<T>(id: AtlasId, work: impl FnOnce(&mut Loaded) -> Option<T>) -> Option<T> {
    ATLASES.with(|all| {
        let mut all = all.borrow_mut();
        // A slice pattern makes no calls, which counts for each sprite of an unoptimised game.
        let mut rest = all.as_mut_slice();
        while let [loaded, others @ ..] = rest {
            if loaded.id == id {
                loaded.keep_up();
                return work(loaded);
            }
            rest = others;
        }
        if !HAS_MISSED_ONE.replace(true) {
            error!("a frame is from an atlas that is not loaded; call `load_atlas` for each");
        }
        None
    })
}

impl Loaded {
    fn new(constants: Atlas<'static>, supply: Option<PageSupply>, filter: FilterMode) -> Self {
        Self {
            live: LiveAtlas::new(constants),
            pages: Vec::new(),
            kept: OnceCell::new(),
            id: constants.id(),
            supply,
            filter,
            polled_at: 0.0,
            calls_since_poll: 0,
        }
    }

    pub(crate) fn latest(&self) -> Atlas<'static> {
        *self.kept.get_or_init(|| self.live.keep_atlas())
    }

    /// macroquad has no hook for a new frame, but one nearly always has a new frame time.
    #[inline]
    fn keep_up(&mut self) {
        let frame_time = get_frame_time();
        self.calls_since_poll += 1;
        if frame_time != self.polled_at || self.calls_since_poll == MOST_CALLS {
            (self.polled_at, self.calls_since_poll) = (frame_time, 0);
            if let Err(cause) = self.update_pages() {
                error!("{}", cause);
            }
        }
    }

    /// Makes textures of the pages that suit the window, and says whether there were new ones.
    /// This may happen amid drawing, since macroquad keeps a dropped texture until the frame ends.
    fn update_pages(&mut self) -> Result<bool, LoadError> {
        let supply = self.supply.as_mut();
        let Some(new) = supply.and_then(|it| it.poll(screen_dpi_scale(), log)) else {
            return Ok(false);
        };
        let upload = |page| PageTexture::upload(page, self.filter);
        self.pages = new
            .pages
            .into_iter()
            .map(upload)
            .collect::<Result<_, _>>()?;
        if let Some(atlas) = new.atlas {
            self.live.replace(atlas);
            self.kept = OnceCell::new();
        }
        Ok(true)
    }
}

fn log(level: LogLevel, line: &str) {
    match level {
        LogLevel::Info => info!("{}", line),
        LogLevel::Warning => warn!("{}", line),
        LogLevel::Error => error!("{}", line),
    }
}
