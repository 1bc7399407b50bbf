//! Samples a frame as a GPU would, from the quads that a game gets.

use spritebake::{Frame, Image, Packed, Quad, Transform};

#[derive(Clone, Copy, Debug)]
pub enum Filter {
    Nearest,
    Bilinear,
}

pub fn pieces<'a>(frame: &Frame<'a>) -> Vec<Frame<'a>> {
    frame.stored_pieces().collect()
}

pub fn page_area(packed: &Packed) -> u64 {
    packed.pages().iter().map(|page| page.size().area()).sum()
}

/// A frame's quads, placed so that positions are pixels of its untrimmed sprite.
pub struct Drawn<'a>(Vec<Textured<'a>>);

struct Textured<'a> {
    page: &'a Image,
    /// The left, top, right and bottom.
    edges: [f64; 4],
    /// The texels at the top-left, top-right and bottom-left corners.
    texels: [[f64; 2]; 3],
}

impl<'a> Drawn<'a> {
    pub fn new(frame: &Frame<'_>, pages: &'a [Image]) -> Self {
        let textured = |(piece, transform): (Frame<'_>, Transform)| {
            let (Quad { positions, uvs }, page) = (piece.quad(transform), &pages[piece.page()]);
            // A mip level is smaller than its page.
            let (size, scale) = (
                piece.page_size().to_vec2(),
                f64::from(page.size().width) / f64::from(piece.page_size().width),
            );
            let texel = |at: usize| {
                [uvs[at].x * size.x, uvs[at].y * size.y].map(|it| f64::from(it.round()) * scale)
            };
            let [start, _, end, _] = positions;
            Textured {
                page,
                edges: [start.x, start.y, end.x, end.y].map(f64::from),
                texels: [0, 1, 3].map(texel),
            }
        };
        let pivot = frame.pivot();
        Self(
            frame
                .pieces(Transform::at(pivot.x, pivot.y))
                .map(textured)
                .collect(),
        )
    }

    /// The colour at a point; all zeros where nothing shows. Two quads may not both be there.
    pub fn sample(&self, x: f64, y: f64, filter: Filter) -> [f64; 4] {
        let mut found = None;
        for &Textured {
            page,
            edges,
            texels,
        } in &self.0
        {
            let ([left, top, right, bottom], [start, beside, below]) = (edges, texels);
            if left <= x && x < right && top <= y && y < bottom {
                assert!(found.is_none(), "two pieces cover {x}, {y}");
                let (across, down) = ((x - left) / (right - left), (y - top) / (bottom - top));
                let along = |axis: usize| {
                    start[axis]
                        + across * (beside[axis] - start[axis])
                        + down * (below[axis] - start[axis])
                };
                found = Some(read(page, along(0), along(1), filter));
            }
        }
        found.filter(|colour| colour[3] > 1e-6).unwrap_or([0.0; 4])
    }
}

/// The texture repeats its edge.
fn read(page: &Image, u: f64, v: f64, filter: Filter) -> [f64; 4] {
    let (size, rgba) = (page.size(), page.rgba());
    let (u, v, right, down) = match filter {
        Filter::Nearest => (u, v, 0.0, 0.0),
        Filter::Bilinear => (u - 0.5, v - 0.5, (u + 0.5).fract(), (v + 0.5).fract()),
    };
    let mut colour = [0.0; 4];
    let mut add = |u: f64, v: f64, weight: f64| {
        let at = 4
            * ((v as u32).min(size.height - 1) * size.width + (u as u32).min(size.width - 1))
                as usize;
        colour[0] += weight * rgba[at] as f64;
        colour[1] += weight * rgba[at + 1] as f64;
        colour[2] += weight * rgba[at + 2] as f64;
        colour[3] += weight * rgba[at + 3] as f64;
    };
    add(u, v, (1.0 - right) * (1.0 - down));
    add(u + 1.0, v, right * (1.0 - down));
    add(u, v + 1.0, (1.0 - right) * down);
    add(u + 1.0, v + 1.0, right * down);
    colour
}

/// Samples every pixel of every sprite, in its middle and towards each of its corners.
#[track_caller]
pub fn assert_sampled_alike(diced: &Packed, whole: &Packed) {
    assert_textures_alike((diced, diced.pages()), (whole, whole.pages()));
}

/// The same, with other images in place of the pages.
#[track_caller]
pub fn assert_textures_alike(
    (diced, diced_pages): (&Packed, &[Image]),
    (whole, whole_pages): (&Packed, &[Image]),
) {
    const SAMPLES: [(f64, f64, Filter); 5] = [
        (0.5, 0.5, Filter::Nearest),
        (0.125, 0.25, Filter::Bilinear),
        (0.875, 0.25, Filter::Bilinear),
        (0.25, 0.875, Filter::Bilinear),
        (0.75, 0.875, Filter::Bilinear),
    ];
    assert_eq!(diced.atlas().frames().len(), whole.atlas().frames().len());
    for (frame, original) in diced.atlas().frames().iter().zip(whole.atlas().frames()) {
        let (drawn, expected) = (
            Drawn::new(frame, diced_pages),
            Drawn::new(original, whole_pages),
        );
        let size = original.source_size();
        assert_eq!(
            (frame.source_size(), frame.pivot()),
            (size, original.pivot())
        );
        for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
            for (right, down, filter) in SAMPLES {
                let (x, y) = (f64::from(x) + right, f64::from(y) + down);
                let (got, wanted) = (drawn.sample(x, y, filter), expected.sample(x, y, filter));
                assert!(
                    (0..4).all(|channel| (got[channel] - wanted[channel]).abs() < 1e-6),
                    "{} has {got:?} at {x}, {y} under {filter:?}, rather than {wanted:?}",
                    frame.name()
                );
            }
        }
    }
}
