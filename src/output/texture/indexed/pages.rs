//! Finds each pixel's index in the art's own palette.

use super::art_palette::ArtPalette;
use super::stand_in::StandIn;
use crate::atlas::CollectVec;
use crate::host::parallel;
use crate::output::texture::kind::Texture;
use crate::output::texture::reduce::{ColourMap, Histogram, Rgba, areas};
use crate::pixels::{Image, premultiply};
use crate::runtime::{AlphaMode, Atlas, Size};

/// The pages of one set, with the palette that they share.
pub(crate) struct IndexedPages {
    pub(in crate::output::texture) palette: Vec<Rgba>,
    /// Each pixel has its index in the red channel, and is otherwise zero.
    pub(in crate::output::texture) pages: Vec<Image>,
}

impl IndexedPages {
    /// `pages` are those of `atlas`, with `stand_ins`. A colour that `palette` lacks gets an entry
    /// that no other needs. The error says why `texture` cannot hold the result.
    pub(crate) fn new(
        pages: &[Image],
        atlas: Atlas<'_>,
        alpha_mode: AlphaMode,
        palette: &ArtPalette,
        stand_ins: &[StandIn],
        texture: Texture,
    ) -> Result<Self, String> {
        let mut entries = Entries::new(palette, stand_ins, alpha_mode, texture);
        let mut histogram = Histogram::new();
        pages.iter().for_each(|page| histogram.add(page));
        let mut colours = histogram
            .sorted()
            .iter()
            .map(|&(colour, _)| colour)
            .collect_vec();
        let has_clear_pixels = colours.first().is_some_and(|colour| colour[3] == 0);
        colours.retain(|colour| colour[3] > 0);
        let has_clear_sprites = (pages.iter().zip(areas(atlas)))
            .any(|(page, areas)| !areas.iter().all(|area| area.has_alpha_from(1, page)));

        // Transparent pixels have the first claim on their own index, and the gaps between sprites
        // the last claim on any. Nothing reads the gaps of a raw page.
        let own_clear = (palette.transparent).filter(|&index| usize::from(index) < entries.room);
        let mut clear = own_clear.filter(|&index| has_clear_sprites && entries.claim(index));
        let indexes = entries.index_all(&colours)?;
        clear = clear.or_else(|| own_clear.filter(|&index| entries.claim(index)));
        if clear.is_none() && has_clear_sprites {
            clear = Some(entries.claim_spare().ok_or_else(|| entries.no_room())?);
        } else if clear.is_none() && has_clear_pixels && texture == Texture::Png8 {
            clear = entries.claim_spare();
        }

        let mut palette = entries.colours;
        palette.truncate(entries.room);
        if let Some(clear) = clear.map(usize::from) {
            palette[clear][3] = 0;
            premultiply_all(&mut palette[clear..=clear], alpha_mode);
        }
        StandIn::take_out_of_pixels(stand_ins, &mut palette);
        let pages = parallel::map(pages, |page| index(page, &indexes, clear.unwrap_or(0)));
        Ok(Self { palette, pages })
    }
}

/// A palette whose entries are being given to the colours of the pages.
struct Entries {
    /// As the pages show them, with stand-ins.
    colours: Vec<Rgba>,
    /// The same without stand-ins.
    real: Vec<Rgba>,
    transparent: Option<u8>,
    is_claimed: [bool; 256],
    texture: Texture,
    /// How many entries the texture holds.
    room: usize,
}

impl Entries {
    fn new(
        palette: &ArtPalette,
        stand_ins: &[StandIn],
        alpha_mode: AlphaMode,
        texture: Texture,
    ) -> Self {
        let mut real = palette.colours.clone();
        premultiply_all(&mut real, alpha_mode);
        let mut colours = real.clone();
        StandIn::put_into(stand_ins, &mut colours);
        Self {
            colours,
            real,
            transparent: palette.transparent,
            is_claimed: [false; 256],
            texture,
            room: texture.raw_format().map_or(256, |raw| 1 << raw.bits()),
        }
    }

    /// The index of each of `colours`, which are distinct and visible.
    fn index_all(&mut self, colours: &[Rgba]) -> Result<ColourMap, String> {
        if colours.len() > 256 {
            return Err(self.no_room());
        }
        let (mut indexes, mut strangers) = (ColourMap::new(), Vec::new());
        for &colour in colours {
            let Some(index) = self.find(colour) else {
                strangers.push(colour);
                continue;
            };
            if usize::from(index) >= self.room {
                let (texture, last) = (self.texture, self.room - 1);
                return Err(format!(
                    "the sprites use index {index}, and {texture} ends at {last}"
                ));
            }
            self.claim(index);
            *indexes.entry(colour) = index.into();
        }
        for colour in strangers {
            let index = self.claim_spare().ok_or_else(|| self.no_room())?;
            self.colours[usize::from(index)] = colour;
            *indexes.entry(colour) = index.into();
        }
        Ok(indexes)
    }

    /// The entry of a visible colour. That of the transparent index serves only as a last resort.
    fn find(&self, colour: Rgba) -> Option<u8> {
        let in_list = |list: &[Rgba]| {
            let mut entries = (0..=u8::MAX).zip(list);
            entries.find_map(|(index, &entry)| {
                (entry == colour && Some(index) != self.transparent).then_some(index)
            })
        };
        let as_transparent = self.transparent.filter(|&index| {
            let index = usize::from(index);
            !self.is_claimed[index] && self.colours.get(index) == Some(&colour)
        });
        (in_list(&self.colours).or(as_transparent)).or_else(|| in_list(&self.real))
    }

    /// Whether it was free.
    fn claim(&mut self, index: u8) -> bool {
        let index = usize::from(index);
        index < self.colours.len() && !std::mem::replace(&mut self.is_claimed[index], true)
    }

    /// A new entry at the end, or else the last one that no pixel has.
    fn claim_spare(&mut self) -> Option<u8> {
        if self.colours.len() < self.room {
            self.colours.push([0; 4]);
        }
        let count = self.colours.len().min(self.room);
        let mut from_last = (0..count).rev().map(|index| index as u8);
        from_last.find(|&index| self.claim(index))
    }

    fn no_room(&self) -> String {
        let (texture, room) = (self.texture, self.room);
        format!("the pages have other colours too, and more than the {room} that {texture} holds")
    }
}

fn premultiply_all(colours: &mut [Rgba], mode: AlphaMode) {
    if let Some(mut row) = Image::from_rgba(Size::new(colours.len() as u32, 1), colours.concat()) {
        premultiply(&mut row, mode);
        colours.as_flattened_mut().copy_from_slice(row.rgba());
    }
}

/// The pixels that `indexes` lacks are transparent ones.
fn index(page: &Image, indexes: &ColourMap, clear: u8) -> Image {
    let mut page = page.clone();
    for pixel in page.rgba_mut().as_chunks_mut().0 {
        *pixel = match indexes.get(*pixel) {
            Some(index) => [index as u8, 0, 0, 0],
            None => [clear, 0, 0, 0],
        };
    }
    page
}
