//! Keeps each animation that fits a page on one, for formats whose loaders look no further.
//!
//! The first layout splits an animation if that saves a page. If it did, the sprites of every
//! animation are tied into a group, and are laid out again. Groups hold under every strategy and
//! with dicing.

use std::collections::{HashMap, HashSet};

use super::arranged::{Arranged, Misfit, Place};
use super::arranger::Arranger;
use crate::atlas::{CollectVec, sort};
use crate::layout::{self, LayoutError, Options};
use crate::runtime::Size;
use crate::stages::cut::Cutouts;

/// Sets of sprites that are to share a page.
pub(super) struct Ties {
    /// For each sprite, an index into `members`.
    set_of: Vec<Option<usize>>,
    /// The sprites of each set. A set that has joined another is empty.
    members: Vec<Vec<usize>>,
    /// The user's groups are the first sets.
    user_groups: usize,
}

/// The ties that keep animations whole, if they would mend one that `first` splits.
pub(super) fn ties(arranger: Arranger<'_>, first: &Arranged) -> Option<Ties> {
    let judge = Judge { arranger, first };
    let is_standalone = |&sprite: &usize| arranger.cutouts.shown_by(sprite).is_standalone;
    let animations = arranger.animations.iter().map(|each| &each.data);
    let mut animations = animations
        .filter(|each| each.frames.len() > 1 && !each.frames.iter().any(is_standalone))
        .collect_vec();
    if animations
        .iter()
        .all(|each| judge.was_on_one_page(&each.frames))
    {
        return None;
    }
    // Where animations share sprites and cannot all be whole, this keeps the most of them so.
    sort::by_key(&mut animations, |each| each.frames.len());

    let mut ties = Ties::of_groups(arranger.cutouts);
    let (mut first_user, mut mends) = (HashMap::new(), false);
    for animation in animations {
        let own = ties.closure(&animation.frames);
        if !ties.are_tied(&own) && !judge.fit_one_page(&own) {
            continue;
        }
        mends |= !judge.was_on_one_page(&animation.frames);
        // Joining the sets that show the same pixels saves a copy of those.
        let cutouts = judge.cutouts_of(&own);
        let users = (cutouts.iter()).map(|&cutout| *first_user.entry(cutout).or_insert(own[0]));
        let shared = ties.closure(&users.chain(own.iter().copied()).collect_vec());
        let adds_nothing = judge.cutouts_of(&shared).len() == cutouts.len();
        ties.tie(if adds_nothing || judge.easily_fit_one_page(&shared) {
            shared
        } else {
            own
        });
    }
    mends.then_some(ties)
}

impl Ties {
    fn of_groups(cutouts: &Cutouts) -> Self {
        let groups = (cutouts.of_sprite.iter()).map(|used| cutouts.distinct[used.cutout].group);
        let set_of = groups
            .map(|group| group.map(|group| group as usize))
            .collect_vec();
        let user_groups = set_of.iter().flatten().max().map_or(0, |last| last + 1);
        let mut members = vec![Vec::new(); user_groups];
        for (sprite, set) in set_of.iter().enumerate() {
            if let Some(set) = *set {
                members[set].push(sprite);
            }
        }
        Self {
            set_of,
            members,
            user_groups,
        }
    }

    /// `sprites` and all that are tied to them, each once.
    fn closure(&self, sprites: &[usize]) -> Vec<usize> {
        let (mut sets, mut loose) = (Vec::new(), Vec::new());
        for &sprite in sprites {
            match self.set_of[sprite] {
                Some(set) => sets.push(set),
                None => loose.push(sprite),
            }
        }
        for list in [&mut sets, &mut loose] {
            list.sort_unstable();
            list.dedup();
        }
        for set in sets {
            loose.extend_from_slice(&self.members[set]);
        }
        loose
    }

    fn are_tied(&self, sprites: &[usize]) -> bool {
        let set = self.set_of[sprites[0]];
        set.is_some() && sprites.iter().all(|&sprite| self.set_of[sprite] == set)
    }

    /// Makes one set of `sprites`, which are a closure.
    fn tie(&mut self, sprites: Vec<usize>) {
        for &sprite in &sprites {
            if let Some(old) = self.set_of[sprite].replace(self.members.len()) {
                self.members[old] = Vec::new();
            }
        }
        self.members.push(sprites);
    }

    /// Makes each set a group of `cutouts`, and lays them out. If the options allow no such
    /// layout, as under `max_pages`, the cutouts stay as they were.
    pub(super) fn lay_out(
        &self,
        cutouts: &mut Cutouts,
        lay_out: impl Fn(&Cutouts) -> Result<Arranged, Misfit>,
    ) -> Option<Arranged> {
        let mut grouped = self.grouped(cutouts);
        loop {
            let crowd = match lay_out(&grouped) {
                Ok(arranged) => {
                    *cutouts = grouped;
                    return Some(arranged);
                }
                Err(Misfit {
                    cause: LayoutError::GroupTooLarge { .. },
                    cutouts,
                }) => cutouts,
                Err(_) => return None,
            };
            // The set does not fit after all, so only the user's groups within it remain.
            let group = grouped.distinct[*crowd.first()?].group?;
            if (group as usize) < self.user_groups {
                return None;
            }
            for &sprite in &self.members[group as usize] {
                let (old, new) = (cutouts.of_sprite[sprite], grouped.of_sprite[sprite]);
                grouped.distinct[new.cutout].group = cutouts.distinct[old.cutout].group;
            }
        }
    }

    /// `cutouts` with a group for each set. Each set gets its own copy of a cutout that several show.
    fn grouped(&self, cutouts: &Cutouts) -> Cutouts {
        let mut distinct = cutouts.distinct.clone();
        let mut of_sprite = cutouts.of_sprite.clone();
        let (mut claimed, mut places) = (HashSet::new(), HashMap::new());
        for (used, &set) in of_sprite.iter_mut().zip(&self.set_of) {
            let Some(set) = set else { continue };
            let original = used.cutout;
            used.cutout = *places.entry((original, set)).or_insert_with(|| {
                if claimed.insert(original) {
                    return original;
                }
                distinct.push(cutouts.distinct[original].clone());
                distinct.len() - 1
            });
            distinct[used.cutout].group = Some(set as u32);
        }
        Cutouts {
            distinct,
            of_sprite,
        }
    }
}

/// Tells which sprites can share a page.
struct Judge<'a> {
    arranger: Arranger<'a>,
    first: &'a Arranged,
}

impl Judge<'_> {
    fn options(&self) -> &Options {
        &self.arranger.plan.layout.options
    }

    /// The cutouts that take room for `sprites`, in order.
    fn cutouts_of(&self, sprites: &[usize]) -> Vec<usize> {
        let Cutouts {
            distinct,
            of_sprite,
        } = self.arranger.cutouts;
        let mut cutouts = sprites
            .iter()
            .map(|&sprite| of_sprite[sprite].cutout)
            .collect_vec();
        cutouts.retain(|&cutout| distinct[cutout].image().size().area() > 0);
        cutouts.sort_unstable();
        cutouts.dedup();
        cutouts
    }

    fn was_on_one_page(&self, sprites: &[usize]) -> bool {
        let mut page = None;
        let mut is_same = |other: usize| *page.get_or_insert(other) == other;
        let of_sprite = &self.arranger.cutouts.of_sprite;
        sprites.iter().all(
            |&sprite| match &self.first.places[of_sprite[sprite].cutout] {
                Place::Whole(placement) => is_same(placement.page),
                Place::Diced(pieces) => pieces.iter().all(|piece| is_same(piece.placement.page)),
            },
        )
    }

    /// The rectangles that `sprites` took in the first layout, whole or in pieces.
    fn sizes(&self, sprites: &[usize]) -> Vec<Size> {
        let (mut sizes, mut seen) = (Vec::new(), HashSet::new());
        for cutout in self.cutouts_of(sprites) {
            match &self.first.places[cutout] {
                Place::Whole(_) => {
                    sizes.push(self.arranger.cutouts.distinct[cutout].image().size())
                }
                Place::Diced(pieces) => {
                    let new = pieces
                        .iter()
                        .filter(|it| seen.insert((it.placement.page, it.placement.position)));
                    sizes.extend(new.map(|piece| piece.part.size()));
                }
            }
        }
        sizes
    }

    /// Whether `sprites` fit with so much to spare that no search need tell. Rectangles that are
    /// each within half of both its sides, and together within half its area, always fit a page.
    fn easily_fit_one_page(&self, sprites: &[usize]) -> bool {
        let (options, mut area) = (self.options(), 0);
        let room = layout::largest_item(options).unwrap_or_default();
        let padded = |side: u32| (side + options.padding).next_multiple_of(options.align);
        self.sizes(sprites).into_iter().all(|size| {
            let size = Size::new(padded(size.width), padded(size.height));
            area += size.area();
            size.fits_in(Size::new(room.width / 2, room.height / 2)) && area <= room.area() / 2
        })
    }

    fn fit_one_page(&self, sprites: &[usize]) -> bool {
        if self.was_on_one_page(sprites) || self.easily_fit_one_page(sprites) {
            return true;
        }
        let area: u64 = self.sizes(sprites).iter().map(|size| size.area()).sum();
        if area > self.options().max_size.area() {
            return false;
        }
        let cutouts = self.cutouts_of(sprites);
        // Only dicing them together can tell, and a set that proves too large is given up then.
        if cutouts
            .iter()
            .any(|&cutout| matches!(self.first.places[cutout], Place::Diced(_)))
        {
            return true;
        }
        let alone = Arranger {
            animations: &[],
            ..self.arranger
        };
        let options = Options {
            max_pages: None,
            ..self.options().clone()
        };
        alone
            .pack_whole(&cutouts, &options)
            .is_ok_and(|layout| layout.pages.len() == 1)
    }
}
