//! The palette of one indexed file, or of several that agree.

use std::collections::HashSet;

use crate::atlas::CollectVec;
use crate::host::cache::stored_struct;
use crate::output::texture::reduce::Rgba;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ArtPalette {
    /// At most 256, in the file's order.
    pub colours: Vec<Rgba>,
    /// The index of transparent pixels. Its entry may hold a colour all the same, which shows on
    /// an Aseprite background or in another file.
    pub transparent: Option<u8>,
}

stored_struct!(ArtPalette {
    colours,
    transparent
});

impl ArtPalette {
    /// Its first entry without alpha is the transparent one.
    pub(crate) fn new(colours: impl IntoIterator<Item = Rgba>) -> Self {
        let colours = colours.into_iter().take(256).collect_vec();
        let transparent = colours.iter().position(|colour| colour[3] == 0);
        Self {
            colours,
            transparent: transparent.map(|index| index as u8),
        }
    }

    /// Takes in `other`, unless the two give different colours to one index. Exporters cut a palette
    /// short, fill it up with black, and change the colour of a transparent entry.
    pub(crate) fn merge(&mut self, other: &Self) -> bool {
        let (own, theirs) = (self.meant(), other.meant());
        if (own.iter().zip(&theirs)).any(|pair| matches!(pair, (Some(a), Some(b)) if a != b)) {
            return false;
        }
        for (index, &colour) in other.colours.iter().enumerate() {
            if index == self.colours.len() {
                self.colours.push(colour);
            } else if theirs[index].is_some() {
                self.colours[index] = colour;
            }
        }
        self.transparent = self.transparent.or(other.transparent);
        true
    }

    pub(crate) fn repeats_an_entry(&self) -> bool {
        let mut seen = HashSet::new();
        !self.colours.iter().all(|colour| seen.insert(colour))
    }

    /// Likewise, but the entries that may be only filling do not count.
    pub(crate) fn repeats_a_colour(&self) -> bool {
        let mut seen = HashSet::new();
        !self
            .meant()
            .into_iter()
            .flatten()
            .all(|colour| seen.insert(colour))
    }

    /// Each entry's colour, unless it is transparent or may be only filling.
    fn meant(&self) -> Vec<Option<Rgba>> {
        const BLACK: Rgba = [0, 0, 0, 255];
        let last = self.colours.iter().rposition(|&colour| colour != BLACK);
        let entries = (0..=u8::MAX).zip(&self.colours);
        let meant = entries.map(|(index, &colour)| {
            let is_filling = Some(usize::from(index)) > last;
            (colour[3] > 0 && Some(index) != self.transparent && !is_filling).then_some(colour)
        });
        meant.collect_vec()
    }
}
