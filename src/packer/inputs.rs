//! Gathers what the builder points at: settings, rules and sources.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Packer;
use super::settings::Settings;
use super::settings_file::SettingsFile;
use crate::error::{Error, ErrorKind, Result, some_of};
use crate::pixels::Image;
use crate::rules::{RULES_FILE, Rule, RuleBook, Scope};
use crate::sheet::Sheet;
use crate::source::walk::{self, Oddity};
use crate::source::{Catalogue, Content, Source};
use crate::{decode, name};

#[derive(Clone)]
pub(super) enum Input {
    Folder { path: PathBuf, prefix: String },
    KeptSheet(PathBuf),
    CutSheet(PathBuf),
    Pixels { name: String, image: Arc<Image> },
    Encoded { file_name: String, bytes: Arc<[u8]> },
}

/// Everything that a run's outputs depend on, short of decoding a sprite.
pub(super) struct Gathered {
    pub settings: Settings,
    /// The stem of every output.
    pub name: String,
    pub rules: RuleBook,
    pub material: Material,
    /// The folders and files whose change calls for another run.
    pub watched: Vec<PathBuf>,
    /// The files that no output may replace.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

pub(super) enum Material {
    Sprites(Catalogue),
    Sheet(Box<Sheet>),
}

impl Input {
    /// A sprite in memory goes by its name.
    pub(super) fn path(&self) -> &Path {
        match self {
            Self::Folder { path, .. } | Self::KeptSheet(path) | Self::CutSheet(path) => path,
            Self::Pixels { name, .. }
            | Self::Encoded {
                file_name: name, ..
            } => name.as_ref(),
        }
    }
}

/// Relative paths start at `base`.
pub(super) fn gather(packer: &Packer, base: &Path) -> Result<Gathered> {
    let root_file = packer
        .inputs
        .iter()
        .find(|input| matches!(input, Input::Folder { .. }));
    let root_file = root_file
        .map(|folder| base.join(folder.path()).join(RULES_FILE))
        .filter(|file| file.exists());
    let file_settings = root_file
        .as_deref()
        .map(SettingsFile::read)
        .transpose()?
        .unwrap_or_default()
        .settings;
    let settings = file_settings.with(&packer.choices);

    let mut collector = Collector {
        root_file,
        ..Collector::default()
    };
    let material = match &packer.inputs[..] {
        [Input::KeptSheet(path)] if packer.rules.is_empty() && packer.includes.is_empty() => {
            Material::Sheet(Box::new(collector.open_sheet(&base.join(path), &settings)?))
        }
        inputs => {
            let added = (0..)
                .zip(inputs)
                .map(|(index, input)| collector.add(index, input, base, &settings));
            Error::all(added.collect::<Vec<_>>())?;
            collector.add_rules(
                &packer.includes,
                packer.rules.iter().cloned(),
                &Scope::default(),
            )?;
            Material::Sprites(collector.catalogue(&settings)?)
        }
    };
    let Collector {
        stem,
        rules,
        watched,
        files,
        warnings,
        ..
    } = collector;
    Ok(Gathered {
        name: atlas_name(&settings, stem)?,
        settings,
        rules,
        material,
        watched,
        files,
        warnings,
    })
}

fn atlas_name(settings: &Settings, first_input: Option<String>) -> Result<String> {
    let name = (settings.name.clone())
        .or(first_input.as_deref().map(name::normalise))
        .unwrap_or_else(|| "sprites".into());
    let is_banned = |character: char| character.is_control() || "/\\:".contains(character);
    if name.trim_matches(['.', ' ']).is_empty() || name.contains(is_banned) || name.len() > 200 {
        return Err(Error::options(format_args!(
            "{name:?} cannot be the stem of the output files; set a `name` of 1 to 200 bytes without / \\ or :"
        )));
    }
    Ok(name)
}

/// `.` and `..` stand for the folders that they lead to.
fn folder_name(folder: &Path) -> Option<String> {
    let last_part = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    last_part(folder).or_else(|| last_part(&folder.canonicalize().ok()?))
}

#[derive(Default)]
struct Collector {
    root_file: Option<PathBuf>,
    /// The name of the first folder or sheet.
    stem: Option<String>,
    sources: Vec<Source>,
    /// Each with its input, and named with that input's prefix.
    oddities: Vec<(usize, Oddity)>,
    rules: RuleBook,
    watched: Vec<PathBuf>,
    files: Vec<PathBuf>,
    warnings: Vec<String>,
}

impl Collector {
    fn add(&mut self, index: usize, input: &Input, base: &Path, settings: &Settings) -> Result<()> {
        let in_memory = |name: &str, content| {
            let full_name = name::normalise(name);
            Source {
                input: index,
                path: name.into(),
                label: full_name.clone(),
                full_name,
                content,
            }
        };
        match input {
            Input::Folder { path, prefix } => {
                return self.add_folder(index, &base.join(path), prefix, settings);
            }
            Input::CutSheet(path) => return self.add_sheet(index, &base.join(path), settings),
            Input::KeptSheet(path) => {
                let message = "`from_sheet` keeps the layout, so it takes no rules and no other input; use `repack_sheet`";
                return Err(Error::at(ErrorKind::Options, path, message));
            }
            Input::Pixels { name, image } => self
                .sources
                .push(in_memory(name, Content::Pixels(Arc::clone(image)))),
            Input::Encoded { file_name, bytes } => self
                .sources
                .push(in_memory(file_name, Content::Encoded(Arc::clone(bytes)))),
        }
        Ok(())
    }

    fn add_folder(
        &mut self,
        input: usize,
        folder: &Path,
        prefix: &str,
        settings: &Settings,
    ) -> Result<()> {
        let prefix = name::normalise(prefix);
        let prefix = prefix.trim_matches('/');
        let mut listing = walk::walk(folder, &settings.limits)?;
        self.watched.push(folder.to_owned());
        self.stem = self.stem.take().or_else(|| folder_name(folder));
        self.files.append(&mut listing.link_targets);
        for Oddity { relative, report } in listing.oddities {
            self.oddities.push((
                input,
                Oddity {
                    relative: name::join(prefix, &relative),
                    report,
                },
            ));
        }
        for walk::Found { path, relative } in listing.art {
            self.files.push(path.clone());
            let full_name = name::join(prefix, &relative);
            self.sources.push(Source {
                input,
                path,
                label: relative,
                full_name,
                content: Content::OnDisk,
            });
        }

        // A subfolder's rules come after its parents', and so override them.
        listing
            .rules_files
            .sort_by_key(|found| found.relative.matches('/').count());
        let added = listing.rules_files.into_iter().map(|found| {
            let folder = name::split(&name::join(prefix, &found.relative))
                .0
                .to_owned();
            self.add_rules_file(&found.path, input, folder)
        });
        Error::all(added).map(drop)
    }

    fn add_rules_file(&mut self, path: &Path, input: usize, folder: String) -> Result<()> {
        let file = SettingsFile::read(path)?;
        let scope = Scope {
            file: Some(path.to_owned()),
            input: Some(input),
            folder,
        };
        self.files.push(path.to_owned());
        if let Some(key) = file
            .first_option
            .filter(|_| self.root_file.as_deref() != Some(path))
        {
            return Err(scope.error(format_args!(
                "`{key}` is an option of the whole atlas, so it belongs in the {RULES_FILE} at the top of \
                 the first folder; this file can hold `rules`, `include` and `exclude`"
            )));
        }
        let excludes = file
            .excludes
            .into_iter()
            .map(|pattern| Rule::new(pattern).exclude(true));
        self.add_rules(&file.includes, excludes.chain(file.rules), &scope)
    }

    fn add_rules(
        &mut self,
        includes: &[String],
        rules: impl Iterator<Item = Rule>,
        scope: &Scope,
    ) -> Result<()> {
        let mut added: Vec<_> = includes
            .iter()
            .map(|pattern| self.rules.include(pattern, scope))
            .collect();
        added.extend(rules.map(|rule| self.rules.add(rule, scope)));
        Error::all(added).map(drop)
    }

    fn open_sheet(&mut self, path: &Path, settings: &Settings) -> Result<Sheet> {
        let sheet = Sheet::open_with_limits(path, &settings.limits)?;
        self.stem.get_or_insert_with(|| sheet.stem());
        self.watched.extend_from_slice(sheet.files());
        self.files.extend_from_slice(sheet.files());
        self.warnings.extend_from_slice(sheet.warnings());
        Ok(sheet)
    }

    fn add_sheet(&mut self, input: usize, path: &Path, settings: &Settings) -> Result<()> {
        let extension = path.extension().unwrap_or_default();
        if decode::is_image_extension(&extension.to_string_lossy()) {
            let message = "is an image; give the folder that holds the sprites, or a descriptor";
            return Err(Error::at(ErrorKind::BadInput, path, message));
        }
        let sheet = Arc::new(self.open_sheet(path, settings)?);
        sheet.check_source_sizes()?;
        let mut names = sheet.sprite_names();
        self.warnings.append(&mut names.warnings);
        for (index, full_name) in names.names.into_iter().enumerate() {
            let content = Content::Frame {
                sheet: Arc::clone(&sheet),
                index,
            };
            self.sources.push(Source {
                input,
                path: path.to_owned(),
                label: sheet.label().to_owned(),
                full_name,
                content,
            });
        }
        Ok(())
    }

    fn catalogue(&mut self, settings: &Settings) -> Result<Catalogue> {
        let oddities = self
            .oddities
            .drain(..)
            .filter(|(input, oddity)| !self.rules.excludes(Some(*input), &oddity.relative));
        self.warnings
            .extend(Error::all(oddities.map(|(_, oddity)| oddity.report))?);
        let found = self.sources.len();
        let catalogue = Catalogue::new(
            std::mem::take(&mut self.sources),
            &self.rules,
            &settings.limits,
        )?;
        if !catalogue.entries.is_empty() {
            return Ok(catalogue);
        }
        let cause = match found {
            0 => "no sprites found; add PNG, JPEG, GIF, BMP, TGA, WebP or QOI files, or check the path".to_owned(),
            _ => format!("all {found} sprites are left out; check the `include` and `exclude` patterns"),
        };
        Err(match &self.watched[..] {
            [] => Error::new(ErrorKind::BadInput, cause),
            [folder] => Error::at(ErrorKind::BadInput, folder, cause),
            all => Error::new(
                ErrorKind::BadInput,
                format!(
                    "{}: {cause}",
                    some_of(all.iter().map(|path| path.display()))
                ),
            ),
        })
    }
}
