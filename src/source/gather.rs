//! Gathers what the builder points at: settings, rules and sources.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::Folder;
use super::input::{Content, Input, Job, Source};
use super::select::{NamedSource, select};
use super::walk::Skipped;
use crate::cache::Digest;
use crate::error::{Error, ErrorKind, Result, some_of};
use crate::limits::Limits;
use crate::rules::{RULES_FILE, RuleBook, Scope};
use crate::settings::{Environment, Plan, Settings, SettingsFile};
use crate::sheet::Sheet;
use crate::template::Template;
use crate::{decode, name, output};

/// Everything that a run's outputs depend on, short of decoding a sprite.
pub(crate) struct Inputs {
    /// The builder's, on top of those of the first folder's file.
    pub settings: Settings,
    /// The stem of every output.
    pub name: String,
    pub rules: RuleBook,
    pub templates: Vec<Template>,
    pub work: Work,
    /// The folders and files whose change calls for another run.
    pub watched: Vec<PathBuf>,
    /// The files that no output may replace.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

pub(crate) enum Work {
    Pack(Vec<NamedSource>),
    /// Write this sheet again with the layout that it has.
    Keep(Box<Sheet>),
}

impl Inputs {
    pub(crate) fn plan(&self, environment: &Environment) -> Result<Plan> {
        let kept = match &self.work {
            Work::Pack(_) => None,
            Work::Keep(sheet) => Some(sheet.atlas()),
        };
        Plan::new(
            &self.settings,
            &self.name,
            &self.rules,
            &self.templates,
            kept,
            environment,
        )
    }

    /// A hash of all that the outputs and the warnings depend on.
    pub(crate) fn digest(&self) -> Digest {
        // The files are covered by the sources that were read from them.
        let Self {
            settings,
            name,
            rules,
            templates,
            work,
            watched,
            files: _,
            warnings,
        } = self;
        let digest =
            Digest::of("inputs").value(&(settings, name, rules, templates, watched, warnings));
        match work {
            Work::Pack(sources) => {
                (sources.iter()).fold(digest, |digest, source| digest.number(source.identity().0))
            }
            Work::Keep(sheet) => digest.number(sheet.digest().0),
        }
    }
}

/// Relative paths start at `base`.
pub(crate) fn gather(job: &Job, settings: &Settings, base: &Path) -> Result<Inputs> {
    let first_folder = job
        .inputs
        .iter()
        .find(|input| matches!(input, Input::Folder { .. }));
    let top_file = first_folder.map(|folder| base.join(folder.path()).join(RULES_FILE));
    let top_file = top_file.filter(|file| file.exists());
    let top_file = top_file.as_deref().map(SettingsFile::read).transpose()?;
    let mut merged = top_file
        .as_ref()
        .map(|file| file.settings.clone())
        .unwrap_or_default();
    merged.overlay(settings);

    let mut found = Gatherer {
        limits: merged.limits(),
        reads_svg: merged.sprites.svg == Some(true),
        top_file,
        ..Gatherer::default()
    };
    let work = match &job.inputs[..] {
        [Input::KeptSheet(path)] if job.rules.is_empty() && job.includes.is_empty() => {
            Work::Keep(Box::new(found.open_sheet(&base.join(path))?))
        }
        inputs => {
            let inputs = inputs.iter().enumerate();
            Error::all(inputs.map(|(index, input)| found.add(index, input, base)))?;
            found
                .rules
                .add(&job.includes, job.rules.clone(), Scope::default())?;
            Work::Pack(found.select()?)
        }
    };
    let templates = found.load_templates(&merged.templates, base)?;
    Ok(Inputs {
        templates,
        name: atlas_name(&merged, found.first_name)?,
        settings: merged,
        rules: found.rules,
        work,
        watched: found.watched,
        files: found.files,
        warnings: found.warnings,
    })
}

fn atlas_name(settings: &Settings, first_input: Option<String>) -> Result<String> {
    let name = (settings.outputs.name.clone())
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

/// What the inputs have given so far.
#[derive(Default)]
struct Gatherer {
    limits: Limits,
    reads_svg: bool,
    /// The file at the top of the first folder, until that folder's turn comes.
    top_file: Option<SettingsFile>,
    /// The name of the first folder or sheet.
    first_name: Option<String>,
    sources: Vec<Source>,
    /// Each with the place of its input.
    skipped: Vec<(usize, Skipped)>,
    rules: RuleBook,
    watched: Vec<PathBuf>,
    files: Vec<PathBuf>,
    warnings: Vec<String>,
}

impl Gatherer {
    fn add(&mut self, index: usize, input: &Input, base: &Path) -> Result<()> {
        let (name, content) = match input {
            Input::Folder { path, prefix } => {
                return self.add_folder(index, &base.join(path), prefix);
            }
            Input::RepackedSheet(path) => return self.add_sheet(index, &base.join(path)),
            Input::KeptSheet(path) => {
                let message = "`from_sheet` keeps the layout, so it takes no rules and no other input; use `repack_sheet`";
                return Err(Error::at(ErrorKind::Options, path, message));
            }
            Input::Pixels { name, image } => (name, Content::Pixels(Arc::clone(image))),
            Input::Encoded { file_name, bytes } => (file_name, Content::Encoded(Arc::clone(bytes))),
        };
        self.sources.push(Source {
            input: index,
            path: name.into(),
            label: name::normalise(name),
            full_name: name::normalise(name),
            content,
        });
        Ok(())
    }

    fn add_folder(&mut self, input: usize, path: &Path, prefix: &str) -> Result<()> {
        let top_file = self.top_file.take();
        let folder = Folder::list(input, path, prefix, self.reads_svg, &self.limits)?;
        folder.add_rules(top_file, &mut self.rules)?;
        self.first_name = self.first_name.take().or_else(|| folder_name(path));
        self.watched.push(path.to_owned());
        self.sources.extend(folder.sources);
        self.files.extend(folder.files);
        self.skipped
            .extend(folder.skipped.into_iter().map(|skipped| (input, skipped)));
        Ok(())
    }

    fn load_templates(&mut self, given: &[PathBuf], base: &Path) -> Result<Vec<Template>> {
        // The file and the builder may both ask for one.
        let is_first = |(index, path): &(usize, &PathBuf)| !given[..*index].contains(path);
        let distinct = given.iter().enumerate().filter(is_first);
        let templates =
            Error::all(distinct.map(|(_, path)| Template::load(path, base, &self.limits)))?;
        for path in templates.iter().filter_map(|each| each.path.as_ref()) {
            self.watched.push(path.clone());
            self.files.push(path.clone());
        }
        Ok(templates)
    }

    fn open_sheet(&mut self, path: &Path) -> Result<Sheet> {
        let sheet = Sheet::open_with_limits(path, &self.limits)?;
        self.first_name.get_or_insert_with(|| sheet.stem());
        self.watched.extend_from_slice(sheet.files());
        self.files.extend(output::with_link_targets(sheet.files()));
        self.warnings.extend_from_slice(sheet.warnings());
        Ok(sheet)
    }

    fn add_sheet(&mut self, input: usize, path: &Path) -> Result<()> {
        let extension = path.extension().unwrap_or_default();
        if decode::is_image_extension(&extension.to_string_lossy()) {
            let message = "is an image; give the folder that holds the sprites, or a descriptor";
            return Err(Error::at(ErrorKind::BadInput, path, message));
        }
        let sheet = Arc::new(self.open_sheet(path)?);
        sheet.check_source_sizes()?;
        let mut names = sheet.sprite_names();
        self.warnings.append(&mut names.warnings);
        for (index, full_name) in names.names.into_iter().enumerate() {
            self.sources.push(Source {
                input,
                path: path.to_owned(),
                label: sheet.label().to_owned(),
                full_name,
                content: Content::Frame {
                    sheet: Arc::clone(&sheet),
                    index,
                },
            });
        }
        Ok(())
    }

    /// Applies the rules to all that was found.
    fn select(&mut self) -> Result<Vec<NamedSource>> {
        let skipped = self.skipped.drain(..);
        let skipped =
            skipped.filter(|(input, skipped)| !self.rules.excludes(Some(*input), &skipped.name));
        self.warnings
            .extend(Error::all(skipped.map(|(_, skipped)| skipped.report))?);

        let found = self.sources.len();
        let selected = select(std::mem::take(&mut self.sources), &self.rules, &self.limits)?;
        if selected.is_empty() {
            return Err(self.nothing_to_pack(found));
        }
        Ok(selected)
    }

    fn nothing_to_pack(&self, found: usize) -> Error {
        let cause = match found {
            0 => "no sprites found; add PNG, JPEG, GIF, BMP, TGA, WebP or QOI files, or check the path".to_owned(),
            _ => format!("all {found} sprites are left out; check the `include` and `exclude` patterns"),
        };
        match &self.watched[..] {
            [] => Error::new(ErrorKind::BadInput, cause),
            [folder] => Error::at(ErrorKind::BadInput, folder, cause),
            all => {
                let folders = some_of(all.iter().map(|path| path.display()));
                Error::new(ErrorKind::BadInput, format!("{folders}: {cause}"))
            }
        }
    }
}
