//! Makes a sprite's pixels for each set of pages: its colours and its maps, at every scale.

use super::alpha::handle_alpha;
use crate::error::Result;
use crate::pixels::Image;
use crate::runtime::Rect;
use crate::scale::Scale;
use crate::settings::{PageSetId, Plan};
use crate::source::{Drawing, DrawnCel, SpriteImage, best_for};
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
    is_data: bool,
    /// As in [`Drawing::cels`].
    cels: Vec<Option<DrawnCel>>,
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

    /// One image of the source's cel at `place` for each set of pages. `kept` is in the first
    /// resolution's pixels.
    pub(super) fn images(&self, place: usize, kept: Rect) -> Vec<Image> {
        let sets = &self.plan.page_sets;
        let image = |choice: &Choice| {
            let set = choice.set;
            let rect = sets.resolutions[set.resolution].ratio.of_rect(kept);
            let (wanted, is_normal) = (sets.density(set.resolution), sets.holds_normals(set));
            let (drawing, cel) = match self.cel(choice, place) {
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
                texture::resample(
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
        self.choices.iter().map(image).collect()
    }

    /// The places of the sets of pages in which that cel is a map painted on black.
    pub(super) fn sets_on_black(&self, place: usize) -> Vec<usize> {
        let cel = |set: usize| self.cel(&self.choices[set], place);
        let sets = 0..self.choices.len();
        sets.filter(|&set| cel(set).is_some_and(|(_, cel)| cel.is_on_black))
            .collect()
    }

    fn cel(&self, choice: &Choice, place: usize) -> Option<(&Decoded, &DrawnCel)> {
        let drawing = self.drawings[choice.drawing?].as_ref()?;
        Some((drawing, drawing.cels[place].as_ref()?))
    }
}
