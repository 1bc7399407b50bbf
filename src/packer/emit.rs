//! From a finished atlas to the bytes of every output.

use std::borrow::Cow;

use rayon::prelude::*;

use super::formats;
use super::plan::Plan;
use crate::atlas::OwnedAtlas;
use crate::bundle::{self, Pixels, Style};
use crate::cache::{Cache, Digest, Reader, Stored, Writer};
use crate::codegen::{self, SourceFile};
use crate::compression::Compression;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Descriptor, Format, OutputFile};
use crate::identifier;
use crate::pixels::Image;
use crate::preview::{self, Preview};
use crate::runtime::AlphaMode;
use crate::sprite::Finish;
use crate::texture::{self, Texture, png};

/// An atlas and its pixels, whether packed or kept.
pub(super) struct Baked<'a> {
    pub atlas: OwnedAtlas,
    pub pages: Cow<'a, [Image]>,
    /// The file of each frame.
    pub sources: Vec<SourceFile<'a>>,
    /// A kept sheet's own, which can say more than `atlas`.
    pub descriptor: Option<Descriptor>,
    /// A kept sheet's PNG files, to pass on unchanged.
    pub pngs: &'a [Option<Vec<u8>>],
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub(super) struct Emitted {
    pub files: Vec<OutputFile>,
    pub warnings: Vec<String>,
}

pub(super) struct Outputs {
    pub pages: Vec<OutputFile>,
    pub descriptors: Emitted,
}

struct Emitter<'a> {
    baked: &'a Baked<'a>,
    plan: &'a Plan<'a>,
    cache: &'a Cache,
}

pub(super) fn emit(baked: &Baked<'_>, plan: &Plan<'_>, cache: &Cache) -> Result<Outputs> {
    let emitter = Emitter { baked, plan, cache };
    let (descriptors, images) =
        rayon::join(|| emitter.descriptors(), || emitter.pages_and_bundle());
    let (mut descriptors, (pages, bundle)) = (descriptors?, images?);
    if bundle.is_some() {
        descriptors
            .warnings
            .extend(bundle::limits_warning(&baked.atlas.data().pages));
    }
    descriptors.files.extend(bundle);
    if plan.writes(Format::Preview) {
        descriptors.files.push(emitter.preview(&pages));
    }
    Ok(Outputs { pages, descriptors })
}

impl Emitter<'_> {
    fn file(&self, format: Format, bytes: Vec<u8>) -> OutputFile {
        OutputFile {
            name: format
                .file_names(&self.plan.files, self.baked.pages.len())
                .concat(),
            bytes,
        }
    }

    /// An output cannot hold the atlas. If that was kept from a sheet, the sheet is the cause.
    fn conflict(&self, cause: impl std::fmt::Display) -> Error {
        match self
            .baked
            .descriptor
            .as_ref()
            .and(self.baked.sources.first())
        {
            Some(sheet) => Error::at(ErrorKind::Options, sheet.path, cause),
            None => Error::options(cause),
        }
    }

    /// The generated module and the field's formats.
    fn descriptors(&self) -> Result<Emitted> {
        let Self { baked, plan, cache } = self;
        // Repainting a sprite rarely changes these, so they are worth keeping.
        let key = Digest::of("descriptor")
            .value(plan.settings)
            .value(&plan.files.stem)
            .value(baked.atlas.data());
        let key = baked
            .sources
            .iter()
            .fold(key, |key, source| key.bytes(source.label.as_bytes()));
        let write = |format: Format| match format {
            Format::Bundle | Format::Preview => Ok(Emitted::default()),
            Format::Rust if plan.settings.thumbnails => self.module(),
            Format::Rust => cache.value_or(key.value(&format), || self.module()),
            _ if format == Format::ByteSprite || baked.descriptor.is_some() => {
                self.descriptor(format)
            }
            _ => cache.value_or(key.value(&format), || self.descriptor(format)),
        };
        let mut all = Emitted::default();
        for mut emitted in Error::all(
            plan.formats
                .par_iter()
                .map(|&format| write(format))
                .collect::<Vec<_>>(),
        )? {
            all.files.append(&mut emitted.files);
            all.warnings.append(&mut emitted.warnings);
        }
        Ok(all)
    }

    fn module(&self) -> Result<Emitted> {
        let (atlas, settings) = (self.baked.atlas.atlas(), self.plan.settings);
        let thumbnails = settings
            .thumbnails
            .then(|| codegen::thumbnails(atlas, &self.baked.pages, self.cache));
        let code = codegen::generate(&codegen::Module {
            atlas,
            sources: &self.baked.sources,
            thumbnails: &thumbnails.unwrap_or_default(),
            embed: settings.embed,
            shared_types: settings.shared_types,
        })?;
        Ok(Emitted {
            files: vec![self.file(Format::Rust, code.into_bytes())],
            warnings: Vec::new(),
        })
    }

    fn descriptor(&self, format: Format) -> Result<Emitted> {
        let Baked {
            atlas,
            pages,
            descriptor: kept,
            ..
        } = self.baked;
        let mut descriptor = kept
            .clone()
            .unwrap_or_else(|| Descriptor::from_atlas(atlas.atlas()));
        if format == Format::ByteSprite {
            descriptor
                .pages
                .iter_mut()
                .zip(pages.iter())
                .for_each(|(page, pixels)| page.pixels = Some(pixels.clone()));
        }
        let written = descriptor
            .write(format, &self.plan.files)
            .map_err(|cause| self.conflict(cause))?;
        // Nobody asked for the default JSON, so what it drops is no news.
        let warnings = if self.plan.settings.is_chosen(format) {
            written.warnings
        } else {
            Vec::new()
        };
        Ok(Emitted {
            files: written.files,
            warnings,
        })
    }

    fn pages_and_bundle(&self) -> Result<(Vec<OutputFile>, Option<OutputFile>)> {
        let Self { baked, plan, cache } = self;
        let shares_rows =
            plan.writes(Format::Bundle) && plan.bundle_compression == Compression::Fast;
        let rows: Vec<_> = baked
            .pages
            .par_iter()
            .filter(|_| shares_rows)
            .map(|page| png::fast_rows(page, cache))
            .collect();
        let (pages, bundle) = rayon::join(
            || self.pages(&rows),
            || plan.writes(Format::Bundle).then(|| self.bundle(&rows)),
        );
        Ok((pages?, bundle))
    }

    fn pages(&self, fast_rows: &[Vec<u8>]) -> Result<Vec<OutputFile>> {
        let Self { baked, plan, cache } = self;
        let atlas = baked.atlas.atlas();
        let files = match plan.settings.texture.texture {
            _ if !formats::need_pages(&plan.formats) => Vec::new(),
            Texture::Png => (0..baked.pages.len())
                .into_par_iter()
                .map(|page| self.png(page, fast_rows.get(page)))
                .collect(),
            _ => {
                // A kept sheet may be premultiplied already.
                let mut options = plan.settings.texture.clone();
                options.premultiply = atlas.alpha_mode() != AlphaMode::Straight;
                options.srgb |= atlas.alpha_mode() == AlphaMode::PremultipliedLinear;
                texture::encode_gpu(&baked.pages, &options, cache)
                    .map_err(|cause| self.conflict(cause))?
            }
        };
        let pages = atlas.pages().iter().zip(files);
        Ok(pages
            .map(|(page, bytes)| OutputFile {
                name: page.file_name().to_owned(),
                bytes,
            })
            .collect())
    }

    fn png(&self, page: usize, fast_rows: Option<&Vec<u8>>) -> Vec<u8> {
        if let Some(Some(original)) = self.baked.pngs.get(page) {
            return original.clone();
        }
        let (image, compression) = (&self.baked.pages[page], self.plan.page_compression);
        let mut file = match fast_rows {
            Some(rows) if compression == Compression::Fast => {
                png::from_fast_rows(image.size(), rows)
            }
            _ => png::encode(image, compression, self.cache),
        };
        png::record_alpha(&mut file, self.baked.atlas.atlas().alpha_mode());
        file
    }

    fn bundle(&self, fast_rows: &[Vec<u8>]) -> OutputFile {
        let style = Style {
            bleed: self.plan.treatment.finish == Finish::Bleed,
            extrude: self.plan.extrude,
        };
        let pixels = match self.plan.bundle_compression {
            Compression::Fast => Pixels::Fast {
                deflated_rows: fast_rows,
            },
            Compression::Small => Pixels::Small(style),
            Compression::Smallest => Pixels::Smallest(style),
        };
        let input = bundle::Input {
            atlas: &self.baked.atlas,
            pages: &self.baked.pages,
            pixels,
        };
        self.file(Format::Bundle, bundle::encode(&input, self.cache))
    }

    fn preview(&self, page_files: &[OutputFile]) -> OutputFile {
        let (atlas, pages) = (self.baked.atlas.atlas(), &self.baked.pages);
        let pngs: Vec<Cow<'_, [u8]>> = match self.plan.writes_png() {
            true => page_files
                .iter()
                .map(|file| file.bytes.as_slice().into())
                .collect(),
            false => pages
                .par_iter()
                .map(|page| png::encode(page, self.plan.page_compression, self.cache).into())
                .collect(),
        };
        let page_bytes = |page: usize| match page_files {
            [] => pngs[page].len(),
            [array] => array.bytes.len() / pages.len(),
            files => files[page].bytes.len(),
        };
        let html = preview::html(&Preview {
            name: &self.plan.files.stem,
            atlas,
            page_pngs: &pngs.iter().map(AsRef::as_ref).collect::<Vec<_>>(),
            page_bytes: &(0..pages.len()).map(page_bytes).collect::<Vec<_>>(),
            frame_constants: &atlas
                .frames()
                .iter()
                .map(|frame| identifier::path(frame.name()))
                .collect::<Vec<_>>(),
            animation_constants: &atlas
                .animations()
                .iter()
                .map(|each| identifier::animation_path(each.name()))
                .collect::<Vec<_>>(),
        });
        self.file(Format::Preview, html.into_bytes())
    }
}

impl Stored for Emitted {
    fn write(&self, out: &mut Writer) {
        out.list(&self.files, |out, file| {
            out.text(&file.name);
            out.bytes(&file.bytes);
        });
        out.list(&self.warnings, |out, warning| out.text(warning));
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Some(Self {
            files: input.list(|input| {
                Some(OutputFile {
                    name: input.text()?,
                    bytes: input.bytes()?.to_vec(),
                })
            })?,
            warnings: input.list(Reader::text)?,
        })
    }
}
