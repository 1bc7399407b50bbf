//! The sizes to pack.

use std::collections::HashSet;
use std::path::Path;

use fastrand::Rng;
use spritebake::{Packer, Size, Strategy};

pub struct Set {
    pub name: String,
    pub sizes: Vec<Size>,
}

impl Set {
    /// The distinct sprites of a folder.
    pub fn from_folder(folder: &Path, trim: bool) -> Result<Self, spritebake::Error> {
        let packer = Packer::new(folder)
            .trim(trim)
            .max_size(4096, 4096)
            .strategy(Strategy::FirstFit);
        let packed = packer.formats([]).pack()?;
        let mut seen = HashSet::new();
        let frames = packed
            .atlas()
            .frames()
            .iter()
            .filter(|frame| frame.size().area() > 0);
        let distinct = frames.filter(|frame| seen.insert((frame.page(), frame.rect())));
        Ok(Self {
            name: folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            sizes: distinct.map(|frame| frame.size()).collect(),
        })
    }

    fn seeded(name: &str, count: usize, mut size: impl FnMut(&mut Rng) -> Size) -> Self {
        let mut rng = Rng::with_seed(count as u64);
        Self {
            name: format!("{count} {name}"),
            sizes: (0..count).map(|_| size(&mut rng)).collect(),
        }
    }

    pub fn uniform(count: usize, shortest: u32, longest: u32) -> Self {
        Self::seeded(&format!("of {shortest}-{longest} px"), count, |rng| {
            Size::new(rng.u32(shortest..=longest), rng.u32(shortest..=longest))
        })
    }

    /// Sets shaped like common kinds of art.
    pub fn synthetic() -> Vec<Self> {
        let mut pose = Size::new(80, 80);
        vec![
            Self::uniform(40, 16, 96),
            Self::uniform(400, 8, 100),
            Self::uniform(3000, 32, 63),
            Self::seeded("glyphs", 500, |rng| {
                Size::new(rng.u32(5..30), [20, 27, 28, 35][rng.usize(..4)])
            }),
            Self::seeded("frames", 600, |rng| {
                if rng.u8(..12) == 0 {
                    pose = Size::new(rng.u32(24..160), rng.u32(32..160));
                }
                Size::new(pose.width + rng.u32(..9), pose.height + rng.u32(..5))
            }),
            Self::seeded("props", 250, |rng| {
                let scale = 8 << rng.u32(..5).min(rng.u32(..6));
                Size::new(rng.u32(scale..scale * 3), rng.u32(scale..scale * 3))
            }),
        ]
    }
}
