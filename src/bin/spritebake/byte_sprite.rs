//! `spritebake deflate` and `inflate`, also under the flags of ByteSprite's own helper.

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use spritebake::format::{Descriptor, FileNames};
use spritebake::{Format, Packer, Sheet, write_files};

use crate::options::LimitOptions;
use crate::{Outcome, console};

/// The warnings of a conversion that worked.
type Converted = Result<Vec<String>, Box<dyn Error>>;

#[derive(Args)]
pub struct ByteSpriteFiles {
    /// The Sparrow descriptor
    #[arg(long, value_name = "FILE")]
    xml: PathBuf,
    /// Its image
    #[arg(long, value_name = "FILE")]
    png: PathBuf,
    /// The ByteSprite file
    #[arg(long, value_name = "FILE")]
    bin: PathBuf,
    /// Also write the outcome into this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

/// Rewrites `-x -e -xml a.xml ... -deflate` as `deflate --xml a.xml ...`.
pub fn modernise(arguments: Vec<OsString>) -> Vec<OsString> {
    let mut rest = arguments.iter();
    let mut modern: Vec<_> = rest.next().into_iter().cloned().collect();
    let mut has_command = false;
    while let Some(argument) = rest.next() {
        match argument.to_str().unwrap_or_default() {
            // These told the helper to close its window afterwards.
            "-x" | "-e" => {}
            flag @ ("-xml" | "-png" | "-bin" | "-log") => {
                let mut joined = OsString::from(format!("-{flag}="));
                joined.extend(rest.next().map(OsString::as_os_str));
                modern.push(joined);
            }
            command @ ("-deflate" | "-inflate") => {
                modern.insert(1, command[1..].into());
                has_command = true;
            }
            _ => return arguments,
        }
    }
    if has_command { modern } else { arguments }
}

impl ByteSpriteFiles {
    pub fn logged(&self, convert: fn(&Self) -> Converted) -> Outcome {
        self.check_distinct()?;
        let converted = convert(self);
        let log = match &converted {
            Ok(warnings) => {
                warnings
                    .iter()
                    .map(|warning| format!("warning: {warning}\n"))
                    .collect::<String>()
                    + "done\n"
            }
            Err(error) => format!("error: {error}\n"),
        };
        let log_file = self.log.as_deref().map(|path| (path, log.as_bytes()));
        let logged = write_files(log_file.as_slice());
        console::warn(logged.as_deref().unwrap_or_default());
        console::warn(&converted?);
        Ok(logged.map(drop)?)
    }

    pub fn deflate(&self) -> Converted {
        let sheet = Sheet::open_with_image(&self.xml, &self.png, &self.limits.limits())?;
        let (bytes, warnings) = render(&sheet.descriptor(), Format::ByteSprite, &self.xml)?;
        let moved = write_files(&[(&self.bin, &bytes)])?;
        Ok([sheet.warnings(), &warnings, &moved].concat())
    }

    pub fn inflate(&self) -> Converted {
        let sheet = Sheet::open_with_limits(&self.bin, &self.limits.limits())?;
        let mut descriptor = sheet.descriptor();
        let [page] = &mut descriptor.pages[..] else {
            return Err(format!(
                "{}: has several pages; use `spritebake convert`",
                self.bin.display()
            )
            .into());
        };
        page.image = self.image_path();
        let (xml, warnings) = render(&descriptor, Format::Sparrow, &self.bin)?;
        let page = (self.limits.apply(Packer::from_sheet(&self.bin)))
            .for_export()
            .name("page")
            .formats([])
            .pack()?;
        let moved = write_files(&[
            (&self.png, page.file("page.png").unwrap_or_default()),
            (&self.xml, &xml),
        ])?;
        Ok([sheet.warnings(), &warnings, &moved].concat())
    }

    /// The way from the XML to the PNG, or else the PNG's name.
    fn image_path(&self) -> Option<String> {
        let below = self.png.strip_prefix(self.xml.parent()?).ok();
        let path = below
            .filter(|path| path.is_relative())
            .or(self.png.file_name().map(Path::new))?;
        Some(path.to_string_lossy().into_owned())
    }

    fn check_distinct(&self) -> Outcome {
        let paths = [&self.xml, &self.png, &self.bin]
            .into_iter()
            .chain(&self.log);
        let paths: Vec<_> = paths
            .map(|path| path.canonicalize().unwrap_or_else(|_| path.clone()))
            .collect();
        match paths
            .iter()
            .enumerate()
            .find(|(index, path)| paths[..*index].contains(path))
        {
            Some((_, path)) => Err(format!(
                "{}: is given twice; name a different file for each flag",
                path.display()
            )
            .into()),
            None => Ok(()),
        }
    }
}

/// The one file of a descriptor of one page, and the warnings.
fn render(
    descriptor: &Descriptor,
    format: Format,
    source: &Path,
) -> Result<(Vec<u8>, Vec<String>), String> {
    let written = descriptor
        .write(format, &FileNames::new("atlas"))
        .map_err(|cause| format!("{}: {cause}", source.display()))?;
    Ok((
        written
            .files
            .into_iter()
            .flat_map(|file| file.bytes)
            .collect(),
        written.warnings,
    ))
}
