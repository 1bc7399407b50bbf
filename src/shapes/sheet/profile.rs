//! An image summed up along one axis, so that no later step needs its pixels.

use std::ops::Range;

use super::ink::Ink;

/// Lines are compared in this many bands, so a comparison costs the same however long they are.
const MAX_BANDS: usize = 48;
/// Differences count up to here, so that a long faint seam outweighs a few stark details.
const STARK: u32 = 96;
/// An edge that is fainter on average is no seam. The blocks of a JPEG file have such edges.
const FAINT: f32 = 4.0;
/// A seam must stand out from this many boundaries on each side. Enlarged pixel art, which has an
/// edge at every second or fourth boundary, then has no seams.
const SEAM_REACH: usize = 4;

/// The columns of an image, or its rows. Boundary `n` lies before line `n`.
pub(super) struct Profile {
    pub length: usize,
    /// From the first line that has ink to the last.
    pub inked: Range<usize>,
    /// The ink before each boundary, in opaque pixels.
    ink_before: Vec<f64>,
    /// The same, with each line's ink multiplied by its number.
    moment_before: Vec<f64>,
    /// The ink that crosses each boundary, where 1 is what crosses an inked line on average.
    pub crossing: Vec<f32>,
    /// How much the picture changes at each boundary.
    edge: Vec<f32>,
    /// Whether each line has one colour, as the spacing between cells has.
    pub is_flat: Vec<bool>,
    bands: usize,
    /// The brightness and the alpha of each band of each line.
    shades: Vec<[u32; 2]>,
}

impl Profile {
    pub(super) fn of_columns(ink: &Ink) -> Self {
        Self::new(ink, [ink.width, ink.height], [1, ink.width])
    }

    pub(super) fn of_rows(ink: &Ink) -> Self {
        Self::new(ink, [ink.height, ink.width], [ink.width, 1])
    }

    /// The steps lead to the same place in the next line, and to the next pixel of a line.
    fn new(ink: &Ink, [length, breadth]: [usize; 2], [line_step, step]: [usize; 2]) -> Self {
        let (pixels, bands) = (ink.pixels.as_slice(), breadth.min(MAX_BANDS));
        let mut shades = vec![[0_u32; 2]; length * bands];
        let (mut ink_before, mut moment_before) = (vec![0.0], vec![0.0]);
        let (mut crossing, mut edge, mut is_flat) = (Vec::new(), Vec::new(), Vec::new());
        for line in 0..length {
            let (start, back) = (line * line_step, line.min(1) * line_step);
            let (mut alphas, mut crossed, mut changed, mut is_varied) =
                (0_u64, 0_u64, 0_u64, false);
            let mut along = 0;
            while along < breadth {
                let at = start + along * step;
                let (pixel, before) = (pixels[at], pixels[at - back]);
                let [red, green, blue, alpha] = pixel;
                alphas += alpha as u64;
                crossed += alpha.min(before[3]) as u64;
                changed += difference(pixel, before) as u64;
                is_varied = is_varied || pixel != pixels[start];
                let shade = &mut shades[line * bands + along * bands / breadth];
                shade[0] = shade[0].saturating_add(red as u32 + green as u32 + blue as u32);
                shade[1] = shade[1].saturating_add(alpha as u32);
                along += 1;
            }
            let amount = alphas as f64 / 255.0;
            ink_before.push(ink_before[line] + amount);
            moment_before.push(moment_before[line] + amount * line as f64);
            crossing.push(crossed as f32 / 255.0);
            edge.push(changed as f32 / breadth as f32);
            is_flat.push(!is_varied);
        }

        let has_ink = |line: &usize| ink_before[line + 1] > ink_before[*line];
        let inked = (0..length).find(has_ink).unwrap_or(0)
            ..(0..length).rfind(has_ink).map_or(0, |last| last + 1);
        let usual = ink_before[length] / (0..length).filter(has_ink).count().max(1) as f64;
        for crossed in &mut crossing {
            *crossed /= (usual as f32).max(f32::EPSILON);
        }
        Self {
            length,
            inked,
            ink_before,
            moment_before,
            crossing,
            edge,
            is_flat,
            bands,
            shades,
        }
    }

    pub(super) fn ink(&self, lines: &Range<usize>) -> f32 {
        (self.ink_before[lines.end] - self.ink_before[lines.start]) as f32
    }

    /// How far into `lines`, which must have ink, its centre of mass lies, from 0 to 1.
    pub(super) fn centre(&self, lines: &Range<usize>) -> f32 {
        let moment = self.moment_before[lines.end] - self.moment_before[lines.start];
        let line = moment / f64::from(self.ink(lines));
        (line + 0.5 - lines.start as f64) as f32 / lines.len() as f32
    }

    /// Whether a cut at `boundary` would part next to nothing.
    pub(super) fn is_clear(&self, boundary: usize) -> bool {
        self.crossing[boundary] < 0.02
    }

    /// How far the edge at `boundary` stands out from those near it, from 0 to 1.
    pub(super) fn seam(&self, boundary: usize) -> f32 {
        let before = &self.edge[boundary.saturating_sub(SEAM_REACH)..boundary];
        let after = self.edge[boundary + 1..].iter().take(SEAM_REACH);
        let rival = before.iter().chain(after).fold(FAINT, |a, &b| b.max(a));
        (4.0 * (self.edge[boundary] / rival - 1.0)).clamp(0.0, 1.0)
    }

    /// How unlike the inked part is to itself `shift` lines further on, from 0 to 1.
    pub(super) fn mismatch(&self, shift: usize) -> f32 {
        let shades = &self.shades[self.inked.start * self.bands..self.inked.end * self.bands];
        let ahead = shift * self.bands;
        let (mut apart, mut together, mut at) = (1_u64, 1_u64, 0);
        while at + ahead < shades.len() {
            let ([bright, alpha], [other_bright, other_alpha]) = (shades[at], shades[at + ahead]);
            apart += bright.abs_diff(other_bright) as u64 + alpha.abs_diff(other_alpha) as u64;
            together += 2 * (alpha as u64 + other_alpha as u64);
            at += 1;
        }
        (apart as f32 / together as f32).min(1.0)
    }
}

fn difference(a: [u8; 4], b: [u8; 4]) -> u32 {
    let colour = a[0].abs_diff(b[0]) as u32 + a[1].abs_diff(b[1]) as u32;
    (colour + a[2].abs_diff(b[2]) as u32 + a[3].abs_diff(b[3]) as u32).min(STARK)
}
