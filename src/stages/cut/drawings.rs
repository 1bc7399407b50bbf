//! Makes a sprite's pixels for each set of pages: its colours and its maps, at every scale.

use super::alpha::handle_alpha;
use super::cutouts::CutPixels;
use crate::atlas::Scale;
use crate::host::Result;
use crate::input::load::{Drawing, DrawnCel, SpriteImage, best_for};
use crate::options::settings::{PageSetId, PerSet, Plan};
use crate::pixels::{Image, Mixing, normals, resample};
use crate::runtime::Rect;

/// The drawings of one source that some set of pages is made from.
pub(super) struct DecodedDrawings<'p> {
    /// The drawing that each set is made from, or `None` if the source has no such map.
    choices: PerSet<Option<usize>>,
    /// `None` for a drawing that no set has chosen.
    drawings: Vec<Option<Decoded>>,
    plan: &'p Plan,
}

struct Decoded {
    density: Scale,
    is_data: bool,
    /// As in [`Drawing::cels`].
    cels: Vec<Option<DrawnCel>>,
    images: Vec<SpriteImage>,
}

impl<'p> DecodedDrawings<'p> {
    pub(super) fn new(drawings: Vec<Drawing<'_>>, plan: &'p Plan) -> Result<Self> {
        let sets = &plan.page_sets;
        let choices = sets.for_each_set(|set| best_for(&drawings, set, sets));
        let mut decoded = Vec::new();
        for (index, drawing) in drawings.into_iter().enumerate() {
            let is_chosen = choices.iter().any(|&choice| choice == Some(index));
            decoded.push(match is_chosen {
                true => Some(Decoded {
                    density: drawing.density,
                    is_data: drawing.source.rules.is_data(),
                    cels: drawing.cels,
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

    /// The pixels of the source's cel at `index`. `kept` is in the first resolution's pixels.
    pub(super) fn pixels(&self, index: usize, kept: Rect) -> PerSet<CutPixels> {
        let sets = &self.plan.page_sets;
        let image = |set: PageSetId| {
            let rect = sets.resolutions[set.resolution].ratio.of_rect(kept);
            let (wanted, is_normal) = (sets.density(set.resolution), sets.holds_normals(set));
            let (drawing, cel) = match self.cel(set, index) {
                Some(found) => found,
                None if is_normal => return normals::flat(rect.size()),
                None => return Image::blank(rect.size()),
            };
            let original = &drawing.images[cel.image];
            let mut image = if drawing.density.is_near(Scale(wanted)) {
                original.part(rect)
            } else {
                let mixing = match (cel.is_smooth, is_normal) {
                    (false, _) => Mixing::Nearest,
                    (true, false) => Mixing::Colours,
                    (true, true) => Mixing::Normals,
                };
                resample(
                    original.original(),
                    wanted / drawing.density.0,
                    rect,
                    mixing,
                )
            };
            match (drawing.is_data, is_normal) {
                (true, _) => {}
                (false, true) => normals::make_opaque(&mut image),
                (false, false) => handle_alpha(self.plan.cut.finish, &mut image),
            }
            image
        };
        sets.for_each_set(|set| CutPixels {
            image: image(set),
            is_on_black: self.cel(set, index).is_some_and(|(_, cel)| cel.is_on_black),
        })
    }

    fn cel(&self, set: PageSetId, index: usize) -> Option<(&Decoded, &DrawnCel)> {
        let drawing = self.drawings[self.choices[set]?].as_ref()?;
        Some((drawing, drawing.cels[index].as_ref()?))
    }
}
