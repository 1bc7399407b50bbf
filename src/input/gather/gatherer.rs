//! Gathers what the builder points at: settings, rules and sources.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::OnceLock;

use super::companions::set_aside;
use super::folder::Folder;
use super::font_twins::fit_twins;
use super::fonts::FontFinder;
use super::inputs::{Inputs, Work};
use super::job::{Content, Input, Job, Source};
use super::level_files::{LevelFile, level_files, read_levels};
use super::named_source::NamedSource;
use super::select::{check_limits, select};
use super::sheets::{DefaultCut, cut_sheets};
use super::stems::Stems;
use super::walk::Skipped;
use crate::atlas::{CollectVec, Scale, name};
use crate::host::{Error, ErrorKind, Limits, Result, Warnings, disk, some_of};
use crate::input::decode;
use crate::input::level::Levels;
use crate::input::sheet::Sheet;
use crate::options::rules::{InMemory, RULES_FILE, RuleBook, Scope, Subject};
use crate::options::settings::{Environment, PageSetPlan, Settings, SettingsFile};
use crate::output::template::Template;

pub(crate) fn gather(job: &Job, settings: &Settings, environment: &Environment) -> Result<Inputs> {
    let base = &environment.base;
    let first_folder = job
        .inputs
        .iter()
        .find(|input| matches!(input, Input::Folder { .. }));
    let top_file = first_folder.map(|folder| base.join(folder.path()).join(RULES_FILE));
    let top_file = top_file.filter(|file| file.exists() || environment.drafts.contains_key(file));
    // Under `spritebake suggest art > art/spritebake.json`, the shell has just made it empty.
    let read = |file: &Path| match file.metadata() {
        Ok(found) if environment.is_suggesting && found.len() == 0 => Ok(SettingsFile::default()),
        _ => SettingsFile::read(file, environment),
    };
    let top_file = top_file.as_deref().map(read).transpose()?;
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
            let sheet = found.open_sheet(&base.join(path))?;
            merged.fit_to_kept_sheet(sheet.atlas())?;
            Work::Keep(Box::new(sheet))
        }
        inputs => {
            let inputs = inputs.iter().enumerate();
            Error::all(inputs.map(|(index, input)| found.add(index, input, environment)))?;
            found.keep_scale_of_sheets(&mut merged);
            found
                .rules
                .add(&job.includes, job.rules.clone(), Scope::default())?;
            Work::Pack(found.select(&merged, base)?)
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
        default_cuts: found.default_cuts,
        levels: found.levels,
        warnings: found.warnings,
        digest: OnceLock::new(),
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
    /// The files that are no images, and may be fonts or maps.
    others: Vec<Source>,
    /// Each with the index of its input.
    skipped: Vec<(usize, Skipped)>,
    rules: RuleBook,
    watched: Vec<PathBuf>,
    files: Vec<PathBuf>,
    /// The files that may describe an image.
    descriptors: Vec<PathBuf>,
    default_cuts: Vec<DefaultCut>,
    levels: Levels,
    warnings: Warnings,
}

impl Gatherer {
    fn add(&mut self, index: usize, input: &Input, environment: &Environment) -> Result<()> {
        let base = &environment.base;
        let (name, content) = match input {
            Input::Folder { path, prefix } => {
                return self.add_folder(index, &base.join(path), prefix, environment);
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
            scale: None,
            input: index,
            path: name.into(),
            label: name::normalise(name),
            full_name: name::normalise(name),
            content,
        });
        Ok(())
    }

    fn add_folder(
        &mut self,
        input: usize,
        path: &Path,
        prefix: &str,
        environment: &Environment,
    ) -> Result<()> {
        let top_file = self.top_file.take();
        let folder = Folder::list(
            input,
            path,
            prefix,
            self.reads_svg,
            &self.limits,
            environment,
        )?;
        folder.add_rules(top_file, &mut self.rules, environment)?;
        self.first_name = self.first_name.take().or_else(|| folder_name(path));
        self.watched.push(path.to_owned());
        self.sources.extend(folder.sources);
        self.others.extend(folder.others);
        self.files.extend(folder.files);
        self.descriptors.extend(folder.descriptors);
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
        self.watch(sheet.files().to_vec());
        self.warnings.append(sheet.findings());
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
        let (names, folder) = (sheet.sprite_names(), Arc::<str>::from(""));
        self.warnings.extend(names.warning);
        for (index, full_name) in names.names.into_iter().enumerate() {
            self.sources.push(Source {
                scale: None,
                input,
                path: path.to_owned(),
                label: sheet.label().to_owned(),
                full_name,
                content: Content::Frame {
                    sheet: Arc::clone(&sheet),
                    folder: Arc::clone(&folder),
                    index,
                },
            });
        }
        Ok(())
    }

    /// If all the art comes from sheets of one scale, such as `ui@2x.json`, the atlas has that too.
    fn keep_scale_of_sheets(&mut self, settings: &mut Settings) {
        let mut scales = self.sources.iter().map(|source| match &source.content {
            Content::Frame { sheet, .. } => sheet.data().scale,
            _ => Scale::ONE,
        });
        let scale = scales.next().unwrap_or(Scale::ONE);
        if scale == Scale::ONE || scales.any(|other| other != scale) {
            return;
        }
        settings.page_sets.art_scale.get_or_insert(scale);
        settings.page_sets.scales.get_or_insert(vec![scale]);
        if let Some(name) = &mut self.first_name {
            *name = name.trim_end_matches(&format!("@{scale}x")).to_owned();
        }
    }

    /// Applies the rules to all that was found.
    fn select(&mut self, settings: &Settings, base: &Path) -> Result<Vec<NamedSource>> {
        self.report_skipped()?;
        let level_files = level_files(&self.others, &self.rules);
        let finder = FontFinder {
            book: &mut self.rules,
            base,
            limits: &self.limits,
            warnings: &mut self.warnings,
        };
        let fonts = finder.among(std::mem::take(&mut self.others))?;
        let mut images = std::mem::take(&mut self.sources);
        fonts.remove_pages(&mut images);
        self.watch(fonts.files);

        let found = images.len();
        let plan = PageSetPlan::new(&settings.page_sets, &settings.maps)?;
        let stems = Stems::new(&images);
        self.show_rules_the_art_in_memory(&images, &stems);
        let mut selected = self.select_with_companions(images, &stems, &plan);
        for mut font in self.select_with_companions(fonts.bitmap, &stems, &plan) {
            fit_twins(&mut font, plan.art_scale);
            selected.push(font);
        }
        selected.extend(select(fonts.typefaces, &stems, &self.rules, &self.limits));
        if selected.is_empty() {
            return Err(self.nothing_to_pack(found, &level_files));
        }
        check_limits(&selected, &self.limits)?;
        let bakes_maps = settings.sprites.levels == Some(true);
        let (levels, files) = read_levels(
            &level_files,
            &selected,
            bakes_maps,
            &self.limits,
            &mut self.warnings,
        )?;
        self.levels = levels;
        self.watch(files);
        let cut = cut_sheets(
            selected,
            &self.levels.catalogue,
            &self.descriptors,
            &self.limits,
            &mut self.warnings,
        )?;
        self.default_cuts = cut.default_cuts;
        self.watch(cut.files);
        Ok(cut.sources)
    }

    fn show_rules_the_art_in_memory(&mut self, sources: &[Source], stems: &Stems) {
        let (in_memory, others): (Vec<_>, Vec<_>) = (sources.iter())
            .partition(|source| matches!(source.content, Content::Pixels(_) | Content::Encoded(_)));
        if in_memory.is_empty() {
            return;
        }
        let on_disk: HashSet<_> = others.into_iter().map(|source| stems.of(source)).collect();
        for source in in_memory {
            let art = match on_disk.contains(stems.of(source)) {
                true => InMemory::Replacement,
                false => InMemory::Added,
            };
            self.rules.add_in_memory(source.input, art);
        }
    }

    /// `sources` are all of one kind, since an image is no companion of a font.
    fn select_with_companions(
        &mut self,
        mut sources: Vec<Source>,
        stems: &Stems,
        plan: &PageSetPlan,
    ) -> Vec<NamedSource> {
        let companions = set_aside(&mut sources, stems, &self.rules, plan, &mut self.warnings);
        let mut selected = select(sources, stems, &self.rules, &self.limits);
        companions.attach(&mut selected, stems, &self.limits);
        selected
    }

    /// Notes files that were read, and that may lie outside the sprite folders.
    fn watch(&mut self, files: Vec<PathBuf>) {
        self.files.extend(disk::with_link_targets(&files));
        self.watched.extend(files);
    }

    fn report_skipped(&mut self) -> Result<()> {
        let mut errors = Vec::new();
        for (input, Skipped { name, path, report }) in self.skipped.drain(..) {
            let names = [&name, name::split_extension(&name).0];
            let rules = self.rules.values_for(Subject::file(Some(input), &names));
            match report {
                _ if rules.excludes() => {}
                Ok(_) if rules.is_quiet() => {}
                Ok(warning) => self.warnings.push(warning.at(&path)),
                Err(error) => errors.push(error),
            }
        }
        Error::gather(errors)
    }

    fn nothing_to_pack(&self, found: usize, level_files: &[LevelFile]) -> Error {
        let cause = match found {
            0 if !level_files.is_empty() => {
                "no sprites found; the images that the maps use must lie in a sprite folder too"
                    .to_owned()
            }
            0 => "no sprites found; add PNG, Aseprite or other image files, or check the path"
                .to_owned(),
            _ => format!(
                "all {found} sprites are left out; check the `include` and `exclude` patterns"
            ),
        };
        // What was passed over may well be why.
        let cause = [cause]
            .into_iter()
            .chain(self.warnings.lines())
            .collect_vec()
            .join(". ");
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
