//! The pages that are embedded in the game, or those that it has repacked since.

use bevy_asset::RenderAssetUsages;
use bevy_image::{CompressedImageFormats, Image, ImageSampler, ImageType};
use bevy_log::error;
use spritebake::{BakedAtlas, OwnedAtlas, PageSet};

use crate::bundle::image_of;

pub(crate) struct Embedded {
    baked: BakedAtlas,
    /// The place of the set of pages that shows. An atlas without scales has one set.
    shown: Option<usize>,
    /// The pixels of each set, once the art has been repacked.
    repacked: Vec<Vec<spritebake::Image>>,
    #[cfg(feature = "live")]
    repacker: spritebake::live::Repacker,
}

impl Embedded {
    pub(crate) fn new(baked: BakedAtlas) -> Self {
        Self {
            baked,
            shown: None,
            repacked: Vec::new(),
            #[cfg(feature = "live")]
            repacker: spritebake::live::Repacker::start(baked),
        }
    }

    /// The pages that suit a window of this `scale`, unless they show already, and any new atlas.
    pub(crate) fn poll(
        &mut self,
        scale: f32,
        formats: CompressedImageFormats,
    ) -> Option<(Option<OwnedAtlas>, Vec<Image>)> {
        let (atlas, sets) = (self.take_repacked(), self.baked.page_sets());
        let place = PageSet::index_for(sets, scale).unwrap_or(0);
        if self.shown.replace(place) == Some(place) && atlas.is_none() {
            return None;
        }
        let pages = match self.repacked.get(place) {
            Some(pages) => pages.iter().cloned().map(image_of).collect(),
            None => (self.decode(sets.get(place), formats))
                .inspect_err(|cause| error!("{cause}"))
                .ok()?,
        };
        Some((atlas, pages))
    }

    /// The error is a whole message.
    fn decode(
        &self,
        set: Option<&PageSet>,
        formats: CompressedImageFormats,
    ) -> Result<Vec<Image>, String> {
        let decode = |(number, page): (usize, &spritebake::Page<'_>)| {
            let file = page.file_name();
            let bytes = set.map_or(self.baked.page_bytes(number), |set| set.page_bytes(number));
            if bytes.is_empty() {
                return Err(format!(
                    "{file} is not embedded; turn `embed` on, or use `SpritebakePlugin::from_asset`"
                ));
            }
            let extension = ImageType::Extension(file.rsplit('.').next().unwrap_or_default());
            let (sampler, usage) = (ImageSampler::Default, RenderAssetUsages::default());
            Image::from_buffer(bytes, extension, formats, true, sampler, usage).map_err(|cause| {
                format!(
                    "{file}: {cause}; turn on Bevy's feature for it, or choose another `texture`"
                )
            })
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
    fn take_repacked(&mut self) -> Option<OwnedAtlas> {
        let packed = self.repacker.poll()?;
        let packed = packed
            .inspect_err(|cause| error!("the art stays as it is: {cause}"))
            .ok()?;
        for warning in packed.warnings() {
            bevy_log::warn!("{warning}");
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
        Some(atlas)
    }

    #[cfg(not(feature = "live"))]
    fn take_repacked(&mut self) -> Option<OwnedAtlas> {
        None
    }
}
