//! Makes a sprite's pixels for each set of pages: its colours and its maps, at every scale.

use super::alpha::handle_alpha;
use crate::error::Result;
use crate::pixels::Image;
use crate::runtime::Rect;
use crate::scale::Scale;
use crate::settings::{AlphaHandling, PageSetId, Plan};
use crate::source::{Drawing, SpriteImage, best_for};
use crate::texture::{self, Mixing, normals};

/// The drawings of one source that some set of pages is made from.
pub(super) struct DecodedDrawings<'p> {
    /// One for each set, in the plan's order.
    choices: Vec<Choice>,
    /// `None` for a drawing that no set has chosen.
    drawings: Vec<Option<Decoded>>,
    plan: &'p Plan,
}

/// The drawing that a set of pages is made from.
struct Choice {
    set: PageSetId,
    /// `None` if the source has no such map.
    drawing: Option<usize>,
}

struct Decoded {
    density: Scale,
    /// The number of each image's cel, in ascending order.
    numbers: Vec<u32>,
    images: Vec<SpriteImage>,
}

impl<'p> DecodedDrawings<'p> {
    pub(super) fn new(drawings: Vec<Drawing<'_>>, plan: &'p Plan) -> Result<Self> {
        let sets = &plan.page_sets;
        let choose = |set| Choice {
            set,
            drawing: best_for(&drawings, set, sets),
        };
        let choices: Vec<_> = sets.all().map(choose).collect();
        let mut decoded = Vec::new();
        for (place, drawing) in drawings.into_iter().enumerate() {
            let is_chosen = choices.iter().any(|choice| choice.drawing == Some(place));
            decoded.push(match is_chosen {
                true => Some(Decoded {
                    density: drawing.density,
                    numbers: drawing.numbers(),
                    images: drawing.images.into_images(plan)?,
                }),
                false => None,
            });
        }
        Ok(Self {
            choices,
            drawings: decoded,
            plan,
        })
    }

    /// One image of the cel `number` for each set of pages. `kept` is in the first resolution's pixels.
    pub(super) fn images(
        &self,
        number: u32,
        kept: Rect,
        finish: AlphaHandling,
        is_smooth: bool,
    ) -> Vec<Image> {
        let sets = &self.plan.page_sets;
        let image = |&Choice { set, drawing }: &Choice| {
            let rect = sets.resolutions[set.resolution].ratio.of_rect(kept);
            let (wanted, is_normal) = (sets.density(set.resolution), sets.holds_normals(set));
            let cel = drawing.and_then(|place| self.drawings[place].as_ref()?.cel(number));
            let mut image = match cel {
                None if is_normal => return normals::flat(rect.size()),
                None => Image::blank(rect.size()),
                Some((density, image)) if density.is_near(Scale(wanted)) => image.part(rect),
                Some((density, image)) => {
                    let mixing = match (is_smooth, is_normal) {
                        (false, _) => Mixing::Nearest,
                        (true, false) => Mixing::Colours,
                        (true, true) => Mixing::Normals,
                    };
                    texture::resample(image.original(), wanted / density.0, rect, mixing)
                }
            };
            if is_normal {
                normals::make_opaque(&mut image);
            } else {
                handle_alpha(finish, &mut image);
            }
            image
        };
        self.choices.iter().map(image).collect()
    }
}

impl Decoded {
    fn cel(&self, number: u32) -> Option<(Scale, &SpriteImage)> {
        let place = self.numbers.binary_search(&number).ok()?;
        Some((self.density, self.images.get(place)?))
    }
}
