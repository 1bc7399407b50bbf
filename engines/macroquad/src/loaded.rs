//! The atlases that have been loaded, with their textures.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::mem::ManuallyDrop;

use macroquad::texture::{FilterMode, Image, Texture2D};
use macroquad::window::screen_dpi_scale;
use spritebake::{AlphaMode, AtlasId, BakedAtlas, LiveAtlas, PageSet, Size};

thread_local! {
    /// Never dropped, since a texture cannot be once the window has closed.
    static ATLASES: ManuallyDrop<RefCell<Vec<Loaded>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
    static HAS_MISSED_ONE: Cell<bool> = const { Cell::new(false) };
}

pub(crate) struct Loaded {
    pub live: LiveAtlas,
    pub pages: Vec<Texture2D>,
    baked: BakedAtlas,
    filter: FilterMode,
    /// The place of the set that `pages` shows. An atlas without scales has one set.
    shown: Option<usize>,
    /// The pixels of each set, once the art has been repacked.
    repacked: Vec<Vec<spritebake::Image>>,
    #[cfg(feature = "live")]
    repacker: spritebake::live::Repacker,
}

/// Why an atlas could not be loaded. The message says what to change.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError(String);

/// Makes textures of an atlas's embedded pages, so that its frames can be drawn. `baked` is the
/// generated module's `baked()`, and `filter` is `Nearest` for pixel art. Of several scales,
/// the one that suits the window's `screen_dpi_scale()` is drawn.
///
/// # Errors
/// If the pages are not embedded or not PNG, or an atlas of the same name has been loaded.
pub fn load_atlas(baked: BakedAtlas, filter: FilterMode) -> Result<(), LoadError> {
    let (atlas, name) = (baked.atlas(), baked.name());
    if ATLASES.with(|all| all.borrow().iter().any(|other| other.id() == atlas.id())) {
        return Err(LoadError(format!(
            "an atlas called {name:?} is loaded already; load each once, and give each its own `name`"
        )));
    }
    if atlas.alpha_mode() != AlphaMode::Straight {
        macroquad::logging::warn!(
            "{} is premultiplied, so draw it with a material that blends so",
            name
        );
    }
    let mut loaded = Loaded {
        live: LiveAtlas::new(atlas),
        pages: Vec::new(),
        baked,
        filter,
        shown: None,
        repacked: Vec::new(),
        #[cfg(feature = "live")]
        repacker: spritebake::live::Repacker::start(baked),
    };
    loaded.update_pages()?;
    ATLASES.with(|all| all.borrow_mut().push(loaded));
    Ok(())
}

/// Does `work` with the latest version of an atlas, if it has been loaded.
pub(crate) fn with_atlas<T>(id: AtlasId, work: impl FnOnce(&mut Loaded) -> Option<T>) -> Option<T> {
    ATLASES.with(|all| {
        let mut all = all.borrow_mut();
        let Some(loaded) = all.iter_mut().find(|loaded| loaded.id() == id) else {
            if !HAS_MISSED_ONE.replace(true) {
                macroquad::logging::error!(
                    "a frame is from an atlas that is not loaded; call `load_atlas` for each"
                );
            }
            return None;
        };
        #[cfg(feature = "live")]
        loaded.take_repacked();
        if let Err(cause) = loaded.update_pages() {
            macroquad::logging::error!("{}", cause);
        }
        work(loaded)
    })
}

impl Loaded {
    fn id(&self) -> AtlasId {
        self.live.atlas().id()
    }

    /// Makes textures of the pages that suit the window, unless those show already. This may happen
    /// amid drawing, since macroquad keeps a dropped texture until the frame ends.
    fn update_pages(&mut self) -> Result<(), LoadError> {
        let sets = self.baked.page_sets();
        let place = PageSet::index_for(sets, screen_dpi_scale()).unwrap_or(0);
        if self.shown.replace(place) == Some(place) {
            return Ok(());
        }
        let upload = |page: &spritebake::Image| texture(page.size(), page.rgba(), self.filter);
        self.pages = match self.repacked.get(place) {
            Some(pages) => pages.iter().map(upload).collect::<Result<_, _>>()?,
            None => self.decode(sets.get(place))?,
        };
        Ok(())
    }

    fn decode(&self, set: Option<&PageSet>) -> Result<Vec<Texture2D>, LoadError> {
        let decode = |(number, page): (usize, &spritebake::Page<'_>)| {
            let bytes = set.map_or(self.baked.page_bytes(number), |set| set.page_bytes(number));
            let image = Image::from_file_with_format(bytes, None).map_err(|_| {
                let file = page.file_name();
                LoadError(format!(
                    "{file} is no embedded PNG; leave `embed` and `texture` at their defaults"
                ))
            })?;
            let size = Size::new(image.width.into(), image.height.into());
            texture(size, &image.bytes, self.filter)
        };
        self.baked
            .atlas()
            .pages()
            .iter()
            .enumerate()
            .map(decode)
            .collect()
    }

    #[cfg(feature = "live")]
    fn take_repacked(&mut self) {
        let packed = match self.repacker.poll() {
            None => return,
            Some(Ok(packed)) => packed,
            Some(Err(cause)) => {
                macroquad::logging::error!("the art stays as it is: {}", cause);
                return;
            }
        };
        for warning in packed.warnings() {
            macroquad::logging::warn!("{}", warning);
        }
        let pages_of = |set: &PageSet| {
            packed
                .pages_of(set.scale().into(), None)
                .unwrap_or(packed.pages())
                .to_vec()
        };
        self.repacked = self.baked.page_sets().iter().map(pages_of).collect();
        let (atlas, pages) = packed.into_parts();
        if self.repacked.is_empty() {
            self.repacked.push(pages);
        }
        self.live.replace(atlas);
        self.shown = None;
    }
}

fn texture(size: Size, rgba: &[u8], filter: FilterMode) -> Result<Texture2D, LoadError> {
    // macroquad's sides have 16 bits, and its own decoder cuts a longer one short.
    let (width, height) = (size.width as u16, size.height as u16);
    if usize::from(width) * usize::from(height) * 4 != rgba.len() {
        let message = "a page is too large for macroquad; set a `max_size` below 65,536";
        return Err(LoadError(message.into()));
    }
    let texture = Texture2D::from_rgba8(width, height, rgba);
    texture.set_filter(filter);
    Ok(texture)
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The plain message, since `unwrap` shows this.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for LoadError {}
