//! What a run gives back.

use std::fmt;
use std::path::{Path, PathBuf};

use super::uncut_sheets::UncutSheets;
use crate::atlas::{CollectVec, OwnedAtlas, Scale};
use crate::format::OutputFile;
use crate::handover::{Message, Repacked, SetPixels};
use crate::host::cache::{Digest, Reader, Stored, Writer};
use crate::host::disk::{Delivered, Delivery, Leftovers, Neighbours, OutputFolder};
use crate::host::{Result, counted};
use crate::input::gather::{Inputs, Work};
use crate::input::sheet;
use crate::options::settings::{PerSet, Plan};
use crate::pixels::Image;
use crate::runtime::Atlas;
use crate::stages::bake::Baked;
use crate::stages::emit::Outputs;

/// A packed atlas in memory: its frames, its pixels and the bytes of its output files.
pub struct Packed {
    name: String,
    sets: PerSet<PackedSet>,
    files: Vec<OutputFile>,
    page_files: usize,
    input_files: Vec<PathBuf>,
    watched: Vec<PathBuf>,
    leftovers: Leftovers,
    warnings: Vec<String>,
    uncut: Option<UncutSheets>,
}

struct PackedSet {
    atlas: OwnedAtlas,
    map: Option<String>,
    pages: Vec<Image>,
}

impl Packed {
    pub(super) fn new(
        inputs: &Inputs,
        plan: &Plan,
        baked: Baked<'_>,
        outputs: Outputs,
        mut warnings: Vec<String>,
        uncut: Option<UncutSheets>,
    ) -> Self {
        warnings.extend(uncut.as_ref().map(UncutSheets::warning));
        let Outputs {
            mut pages,
            descriptors,
        } = outputs;
        let sets = baked.sets.map(|set| PackedSet {
            atlas: set.atlas,
            map: plan.page_sets.suffix(set.id).map(str::to_owned),
            pages: set.pages.into_owned(),
        });
        let page_files = pages.len();
        pages.extend(descriptors.files);
        Self {
            name: inputs.name.clone(),
            sets,
            files: pages,
            page_files,
            input_files: inputs.files.clone(),
            watched: inputs.watched.clone(),
            leftovers: leftovers(inputs),
            warnings,
            uncut,
        }
    }

    /// The stem of its files.
    #[cfg(feature = "cli")]
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The pages, frames and animations.
    pub fn atlas(&self) -> Atlas<'_> {
        self.sets.base().atlas.atlas()
    }

    /// The pixels of each page.
    pub fn pages(&self) -> &[Image] {
        &self.sets.base().pages
    }

    /// The pixels of each page at one of the [`scales`](crate::Packer::scales): the colours, or the
    /// map with the suffix `map`.
    pub fn pages_of(&self, scale: f64, map: Option<&str>) -> Option<&[Image]> {
        let mut sets = self.sets.iter().filter(|set| set.map.as_deref() == map);
        let set = sets.find(|set| set.atlas.data().scale.is_near(Scale(scale)))?;
        Some(&set.pages)
    }

    /// Every output: the pages, then the descriptors.
    pub fn files(&self) -> &[OutputFile] {
        &self.files
    }

    /// The output called `name`, such as `sprites.png`.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        self.files
            .iter()
            .find(|file| file.name == name)
            .map(|file| file.bytes.as_slice())
    }

    /// What the user should know, one line each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Separates the atlas from the pixels of its pages, and drops the files.
    pub fn into_parts(self) -> (OwnedAtlas, Vec<Image>) {
        let base = self.sets.into_base();
        (base.atlas, base.pages)
    }

    /// Writes the outputs into `folder`, and removes those that only an earlier run wrote.
    /// A file that is in the way, and that spritebake did not write, is moved into a hidden folder.
    ///
    /// # Errors
    ///
    /// If the folder or a file in it cannot be written, or an output would replace an input or a
    /// file of another atlas.
    pub fn write_to(&self, folder: impl AsRef<Path>) -> Result<Summary> {
        let delivered = self.deliver(folder.as_ref(), &Neighbours::All)?;
        let mut summary = self.summary();
        self.leave_suggestions(folder.as_ref(), &mut summary);
        summary.warnings.extend(delivered.warning);
        Ok(summary)
    }

    /// It follows the delivery into `folder`.
    pub(super) fn leave_suggestions(&self, folder: &Path, summary: &mut Summary) {
        UncutSheets::leave(
            self.uncut.as_ref(),
            folder,
            &self.name,
            &mut summary.warnings,
        );
    }

    /// What a running game gets. `art` is the hash of the inputs.
    pub(super) fn into_repacked(mut self, art: Digest) -> Repacked {
        let pixels = |set: &mut PackedSet| SetPixels {
            scale: set.atlas.scale(),
            map: set.map.take(),
            pages: std::mem::take(&mut set.pages),
        };
        Repacked {
            art,
            sets: self.sets.iter_mut().map(pixels).collect_vec(),
            atlas: self.sets.into_base().atlas,
            warnings: self.warnings,
        }
    }

    pub(super) fn deliver(&self, folder: &Path, neighbours: &Neighbours) -> Result<Delivered> {
        let (files, inputs) = (&self.files, &self.input_files);
        OutputFolder::lock(folder, &self.name)?.write(Delivery {
            files,
            page_count: self.page_files,
            inputs,
            neighbours,
            leftovers: self.leftovers,
            spares_unchanged: false,
        })
    }

    pub(super) fn summary(&self) -> Summary {
        Summary {
            name: self.name.clone(),
            sprites: self.atlas().frames().len(),
            pages: self.pages().len(),
            fill: sheet::fill(self.atlas()),
            bytes: self.files.iter().map(|file| file.bytes.len() as u64).sum(),
            files: self
                .files
                .iter()
                .map(|file| file.name.clone())
                .collect_vec(),
            warnings: self.warnings.clone(),
            inputs: self.watched.clone(),
            page_files: self.page_files,
        }
    }
}

/// Converting a sheet adds to the descriptors that earlier conversions wrote.
pub(super) fn leftovers(inputs: &Inputs) -> Leftovers {
    match inputs.work {
        Work::Pack(_) => Leftovers::Remove,
        Work::Keep(_) => Leftovers::KeepUntilPagesChange,
    }
}

impl fmt::Debug for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Packed").field(&self.summary()).finish()
    }
}

/// What was written. It prints as one line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The stem of the files.
    pub name: String,
    /// The number of sprites.
    pub sprites: usize,
    /// The number of pages.
    pub pages: usize,
    /// The share of the pages' area that frames cover, from 0 to 1.
    pub fill: f64,
    /// The size of all the files together.
    pub bytes: u64,
    /// The names of the files, which lie directly in the output folder.
    pub files: Vec<String>,
    /// What the user should know, one line each.
    pub warnings: Vec<String>,
    /// The folders and files whose change calls for another run.
    pub inputs: Vec<PathBuf>,
    /// How many of the files, from the first, are pages.
    pub(super) page_files: usize,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sprites, pages) = (counted(self.sprites, "sprite"), counted(self.pages, "page"));
        let (percent, bytes) = (100.0 * self.fill, self.bytes);
        write!(f, "{sprites} on {pages}, {percent:.1}% fill, {bytes} bytes")
    }
}

impl Message for Summary {
    const FILE: &str = "summary";
}

impl Stored for Summary {
    /// Leaves out the inputs, which each run gathers anew.
    fn write(&self, out: &mut Writer) {
        self.name.write(out);
        for number in [
            self.sprites as u64,
            self.pages as u64,
            self.fill.to_bits(),
            self.bytes,
        ] {
            out.number(number);
        }
        self.files.write(out);
        self.warnings.write(out);
        self.page_files.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Some(Self {
            name: Stored::read(input)?,
            sprites: input.number()? as usize,
            pages: input.number()? as usize,
            fill: f64::from_bits(input.number()?),
            bytes: input.number()?,
            files: Stored::read(input)?,
            warnings: Stored::read(input)?,
            inputs: Vec::new(),
            page_files: Stored::read(input)?,
        })
    }
}
