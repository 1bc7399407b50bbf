//! What every writer is given, and what it gives back.

use std::fmt::Display;

use crate::atlas::{CollectVec, PageSetFiles};
use crate::format::{Format, OutputFile};
use crate::host::cache::{Cache, Digest, Reader, Stored, Writer, stored_struct};
use crate::host::{Error, ErrorKind};
use crate::options::settings::{OutputPlan, Plan};
use crate::stages::bake::{Baked, BakedSet, Origin};

#[derive(Clone, Copy)]
pub(super) struct Emitter<'a> {
    pub baked: &'a Baked<'a>,
    pub plan: &'a Plan,
    pub cache: &'a Cache,
}

/// What the writers of one set's pixels are given.
#[derive(Clone, Copy)]
pub(super) struct SetEmitter<'a> {
    pub all: Emitter<'a>,
    pub set: &'a BakedSet<'a>,
    pub output: &'a OutputPlan,
}

#[derive(Default)]
pub(crate) struct Emitted {
    pub files: Vec<OutputFile>,
    pub warnings: Vec<String>,
}

impl<'a> Emitter<'a> {
    /// Every set of pages, or none if there are neither scales nor maps.
    pub(super) fn page_set_files(self) -> Vec<PageSetFiles<'a>> {
        let plan = &self.plan.page_sets;
        let files = |set: &'a BakedSet<'a>| PageSetFiles {
            scale: set.atlas.data().scale,
            map: plan.suffix(set.id),
            file_names: set
                .atlas
                .data()
                .pages
                .iter()
                .map(|page| &*page.file_name)
                .collect_vec(),
        };
        let is_wanted = plan.has_several() || plan.reads_scale_suffixes;
        self.baked
            .sets
            .iter()
            .filter(|_| is_wanted)
            .map(files)
            .collect_vec()
    }

    pub(super) fn page_count(self) -> usize {
        self.baked.sets.base().pages.len()
    }

    /// The one file of a format that holds every page.
    pub(super) fn file(self, format: Format, bytes: Vec<u8>) -> OutputFile {
        let names = format.file_names(&self.plan.output.file_names(), self.page_count());
        OutputFile {
            name: names.concat(),
            bytes,
        }
    }

    /// A hash of all that an output without pixels depends on. Repainting a sprite rarely
    /// changes it, so such outputs are worth caching.
    pub(super) fn description_digest(self) -> Digest {
        let digest = Digest::of("description")
            .value(&(&self.plan.output, &self.plan.page_sets))
            .value(self.baked.atlas().data());
        let sources = self.baked.sources.iter();
        sources.fold(digest, |digest, source| {
            digest.bytes(source.label.as_bytes())
        })
    }

    /// The error for an output that cannot hold the atlas. It names a kept sheet, as the cause.
    pub(super) fn conflict(self, cause: impl Display) -> Error {
        match &self.baked.origin {
            Origin::Kept(sheet) => Error::at(ErrorKind::Options, sheet.path, cause),
            Origin::Packed => Error::options(cause),
        }
    }
}

impl Emitted {
    pub(super) fn append(&mut self, other: Self) {
        self.files.extend(other.files);
        self.warnings.extend(other.warnings);
    }
}

stored_struct!(Emitted { files, warnings });

impl Stored for OutputFile {
    fn write(&self, out: &mut Writer) {
        self.name.write(out);
        out.bytes(&self.bytes);
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Some(Self {
            name: String::read(input)?,
            bytes: input.bytes()?.to_vec(),
        })
    }
}
