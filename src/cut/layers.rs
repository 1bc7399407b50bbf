//! Makes a sprite's pixels for each set of pages: its colours and its maps, at every scale.

use crate::compose;
use crate::error::Result;
use crate::pixels::Image;
use crate::runtime::Rect;
use crate::scale::Scale;
use crate::settings::{AlphaHandling, PageSetId, Plan};
use crate::source::{Drawing, SpriteImage, best_for};
use crate::texture::{self, Mixing, normals};

/// The drawings of one source that some set of pages is made from, decoded.
pub(super) struct Layers<'p> {
    /// For each set, in the plan's order, a place in `decoded`, if the source has such a map.
    choices: Vec<(PageSetId, Option<usize>)>,
    decoded: Vec<Option<Decoded>>,
    plan: &'p Plan,
}

struct Decoded {
    density: Scale,
    /// With their cels' numbers, in order.
    images: Vec<(u32, SpriteImage)>,
}

impl<'p> Layers<'p> {
    pub(super) fn new(drawings: Vec<Drawing<'_>>, plan: &'p Plan) -> Result<Self> {
        let sets = &plan.page_sets;
        let choices: Vec<_> = sets
            .all()
            .map(|set| (set, best_for(&drawings, set, sets)))
            .collect();
        let decode = |(place, drawing): (usize, Drawing<'_>)| {
            if choices.iter().all(|&(_, choice)| choice != Some(place)) {
                return Ok(None);
            }
            let (density, numbers) = (drawing.density, drawing.numbers());
            let images = numbers
                .into_iter()
                .zip(drawing.images.into_images(plan)?)
                .collect();
            Ok(Some(Decoded { density, images }))
        };
        let decoded = drawings
            .into_iter()
            .enumerate()
            .map(decode)
            .collect::<Result<_>>()?;
        Ok(Self {
            choices,
            decoded,
            plan,
        })
    }

    /// One image for each set of pages. `kept` is in the first resolution's pixels.
    pub(super) fn images(
        &self,
        number: u32,
        kept: Rect,
        finish: AlphaHandling,
        is_smooth: bool,
    ) -> Vec<Image> {
        let sets = &self.plan.page_sets;
        let image = |&(set, choice): &(PageSetId, Option<usize>)| {
            let rect = sets.resolutions[set.resolution].ratio.of_rect(kept);
            let is_normal = sets.holds_normals(set);
            let mut image = match choice
                .and_then(|choice| self.decoded[choice].as_ref()?.cel(number))
            {
                None if is_normal => return normals::flat(rect.size()),
                None => Image::blank(rect.size()),
                Some((density, image)) if density.is_near(Scale(sets.density(set.resolution))) => {
                    image.part(rect)
                }
                Some((density, image)) => {
                    let mixing = match (is_smooth, is_normal) {
                        (false, _) => Mixing::Nearest,
                        (true, false) => Mixing::Colours,
                        (true, true) => Mixing::Normals,
                    };
                    texture::resample(
                        image.original(),
                        sets.density(set.resolution) / density.0,
                        rect,
                        mixing,
                    )
                }
            };
            if is_normal {
                normals::make_opaque(&mut image);
            } else {
                apply(finish, &mut image);
            }
            image
        };
        self.choices.iter().map(image).collect()
    }
}

impl Decoded {
    fn cel(&self, number: u32) -> Option<(Scale, &SpriteImage)> {
        let place = self
            .images
            .binary_search_by_key(&number, |(number, _)| *number)
            .ok()?;
        Some((self.density, &self.images[place].1))
    }
}

pub(super) fn apply(finish: AlphaHandling, image: &mut Image) {
    match finish {
        AlphaHandling::Bleed => compose::bleed(image),
        AlphaHandling::Clear => compose::clear_hidden(image),
        AlphaHandling::Premultiply(mode) => texture::premultiply(image, mode),
        AlphaHandling::Untouched => {}
    }
}
