//! What every writer is given, and what it gives back.

use std::fmt::Display;

use crate::atlas::PageSetFiles;
use crate::bake::Baked;
use crate::cache::{Cache, Digest, Reader, Stored, Writer, stored_struct};
use crate::error::{Error, ErrorKind};
use crate::format::{Format, OutputFile};
use crate::settings::Plan;

#[derive(Clone, Copy)]
pub(super) struct Emitter<'a> {
    pub baked: &'a Baked<'a>,
    pub plan: &'a Plan,
    pub cache: &'a Cache,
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
        let files = |baked: &'a Baked<'a>| PageSetFiles {
            scale: baked.atlas.data().scale,
            map: baked.set.map.map(|map| &*plan.maps[map].suffix),
            file_names: baked
                .atlas
                .data()
                .pages
                .iter()
                .map(|page| &*page.file_name)
                .collect(),
        };
        let is_wanted = plan.has_several() || plan.reads_scale_suffixes;
        self.baked.sets().filter(|_| is_wanted).map(files).collect()
    }

    /// The one file of a format that holds every page.
    pub(super) fn file(self, format: Format, bytes: Vec<u8>) -> OutputFile {
        let names = format.file_names(&self.plan.output.file_names(), self.baked.pages.len());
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
            .value(self.baked.atlas.data());
        let sources = self.baked.sources.iter();
        sources.fold(digest, |digest, source| {
            digest.bytes(source.label.as_bytes())
        })
    }

    /// The error for an output that cannot hold the atlas. It names a kept sheet, as the cause.
    pub(super) fn conflict(self, cause: impl Display) -> Error {
        match self.baked.sources.first() {
            Some(sheet) if self.baked.descriptor.is_some() => {
                Error::at(ErrorKind::Options, sheet.path, cause)
            }
            _ => Error::options(cause),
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
