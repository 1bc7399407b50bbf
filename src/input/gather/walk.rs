//! Finds the art and the rules files below a folder.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::extensions::{DESCRIPTORS, LEFTOVERS, UNSUPPORTED, WORKING_FILES, is_among};
use crate::atlas::{name, sort};
use crate::host::disk::Condition;
use crate::host::{Error, ErrorKind, Limits, Result, Warning, WarningKind, disk, is_hidden};
use crate::input::decode::{has_image_signature, is_adobe_swatch, is_image_extension};
use crate::options::rules::RULES_FILE;

/// The bytes that tell an image's type.
const SIGNATURE_LENGTH: u64 = 32;

/// What a folder holds, each list sorted by the path below it.
#[derive(Default)]
pub(super) struct Listing {
    pub art: Vec<Found>,
    pub rules_files: Vec<Found>,
    /// What was passed over, which only matters if no rule leaves it out.
    pub skipped: Vec<Skipped>,
    /// The files that links lead to.
    pub link_targets: Vec<PathBuf>,
    /// Files that may be descriptors of images in `art`.
    pub descriptors: Vec<PathBuf>,
    /// The files that are no images, and may be fonts or maps.
    pub others: Vec<Found>,
}

impl Listing {
    fn leave_out(&mut self, outputs: &HashMap<PathBuf, Condition>) {
        self.descriptors.retain(|path| !outputs.contains_key(path));
        self.others
            .retain(|found| !outputs.contains_key(&found.path));
        self.skipped
            .retain(|file| !outputs.contains_key(&file.path));
        let pages = (self.art).extract_if(.., |found| outputs.contains_key(&found.path));
        // It may be new art that was saved under a page's name.
        let edited = pages.filter(|page| outputs[&page.path] == Condition::Edited);
        self.skipped.extend(edited.map(|page| Skipped {
            name: page.relative,
            path: page.path,
            report: Ok(WarningKind::EditedOutput.says("is passed over, since it is an output that was edited; rename it if it is a sprite")),
        }));
    }
}

/// A file or folder that gives no sprites, though its owner may expect it to.
pub(super) struct Skipped {
    /// The path below the folder, as rules see it.
    pub name: String,
    pub path: PathBuf,
    /// A warning without the path, or else what stops the run.
    pub report: Result<Warning>,
}

pub(super) struct Found {
    pub path: PathBuf,
    /// The path below the folder, with `/`. Bytes that are not UTF-8 become U+FFFD.
    pub relative: String,
}

impl Found {
    /// The path below the folder without the extension, in lower case.
    fn stem(&self) -> String {
        name::split_extension(&self.relative).0.to_lowercase()
    }

    /// The stems of the files that this image may be an export of. Editors add a scale or a frame's
    /// number to the name, or fill a folder of that name.
    fn origins(&self) -> [String; 4] {
        let stem = self.stem();
        let (folder, file) = name::split(&stem);
        let unscaled = file.rsplit_once('@').map_or(file, |(start, _)| start);
        let unnumbered = unscaled
            .trim_end_matches(|last: char| last.is_ascii_digit())
            .trim_end_matches(['_', '-', '.', ' ']);
        let beside = |file| name::join(folder, file);
        [
            beside(file),
            beside(unscaled),
            beside(unnumbered),
            folder.to_owned(),
        ]
    }
}

/// Follows links. A file that cannot be read is listed all the same, so that a rule can exclude it.
pub(super) fn walk(folder: &Path, reads_svg: bool, limits: &Limits) -> Result<Listing> {
    let action = match folder.to_string_lossy().contains('*') {
        true => "open this sprite folder; give patterns to `include`",
        false => "open this sprite folder; check its path",
    };
    if !folder
        .metadata()
        .map_err(Error::io(action, folder))?
        .is_dir()
    {
        return Err(Error::at(
            ErrorKind::Io,
            folder,
            "is a file; give the folder that holds the sprites",
        ));
    }
    let mut walk = Walk {
        reads_svg,
        ..Walk::default()
    };
    let mut entries = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    // Links can multiply a small tree without making a loop.
    let mut allowance = limits.max_sprites.saturating_mul(4).saturating_add(10_000);
    while let Some(entry) = entries.next() {
        let Some(left) = allowance.checked_sub(1) else {
            let message = format!(
                "holds far more files than the limit of {} sprites; raise `max_sprites`",
                limits.max_sprites
            );
            return Err(Error::at(ErrorKind::Limit, folder, message));
        };
        allowance = left;
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                if !walk.enter(&entry) {
                    entries.skip_current_dir();
                }
            }
            Ok(entry) => {
                if entry.path_is_symlink() {
                    walk.listing
                        .link_targets
                        .extend(entry.path().canonicalize());
                }
                walk.file(entry.depth(), entry.into_path());
            }
            Err(cause) => walk.unreadable(&cause, folder),
        }
    }

    Ok(walk.finish())
}

#[derive(Default)]
struct Walk {
    reads_svg: bool,
    listing: Listing,
    /// The relative path of each folder on the way down, starting below the root.
    folders: Vec<String>,
    /// What earlier runs wrote, whose output folder is inside this one.
    generated: HashMap<PathBuf, Condition>,
    working_files: Vec<Found>,
}

impl Walk {
    fn finish(self) -> Listing {
        let Self {
            mut listing,
            generated,
            mut working_files,
            ..
        } = self;
        if !generated.is_empty() {
            listing.leave_out(&generated);
        }
        if !working_files.is_empty() {
            let exported: HashSet<_> = listing.art.iter().flat_map(Found::origins).collect();
            working_files.retain(|found| !exported.contains(&found.stem()));
        }
        for Found { path, relative } in working_files {
            let report = Ok(passed_over(&relative));
            listing.skipped.push(Skipped {
                name: relative,
                path,
                report,
            });
        }
        for list in [
            &mut listing.art,
            &mut listing.rules_files,
            &mut listing.others,
        ] {
            sort::by(list, |a, b| a.relative.cmp(&b.relative));
        }
        sort::by(&mut listing.skipped, |a, b| a.name.cmp(&b.name));
        sort::by(&mut listing.descriptors, Ord::cmp);
        listing
    }

    /// Whether to look inside the folder.
    fn enter(&mut self, entry: &DirEntry) -> bool {
        let folder_name = entry.file_name().to_string_lossy();
        if is_hidden(&folder_name) {
            self.generated.extend(disk::files_listed_in(entry.path()));
            return false;
        }
        // Cargo marks its target folder so.
        if entry.path().join("CACHEDIR.TAG").exists() {
            return false;
        }
        let relative = self.relative(entry.depth(), &folder_name);
        self.folders.push(relative);
        true
    }

    fn relative(&mut self, depth: usize, file_name: &str) -> String {
        self.folders.truncate(depth.saturating_sub(1));
        name::join(
            self.folders.last().map_or("", String::as_str),
            &name::normalise(file_name),
        )
    }

    fn file(&mut self, depth: usize, path: PathBuf) {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        if let [b'.', ..] | [.., b'~'] = file_name.as_bytes() {
            return;
        }
        let extension = name::split_extension(&file_name).1;
        let is_among = |list| is_among(extension, list);
        if extension.eq_ignore_ascii_case("ase")
            && is_adobe_swatch(&start_of(&path, SIGNATURE_LENGTH))
        {
            return;
        }
        let is_art = is_image_extension(extension)
            || (self.reads_svg && extension.eq_ignore_ascii_case("svg"));
        let relative = self.relative(depth, &file_name);
        if is_art {
            self.listing.art.push(Found { path, relative });
        } else if file_name == RULES_FILE {
            self.listing.rules_files.push(Found { path, relative });
        } else if !is_among(LEFTOVERS) && has_image_signature(&start_of(&path, SIGNATURE_LENGTH)) {
            self.listing.art.push(Found { path, relative });
        } else if file_name.eq_ignore_ascii_case(RULES_FILE) {
            // Only some file systems would find it by that name.
            let report = Err(Error::at(
                ErrorKind::Name,
                &path,
                format_args!("must be spelt {RULES_FILE}, in small letters"),
            ));
            self.listing.skipped.push(Skipped {
                name: relative,
                path,
                report,
            });
        } else if is_among(WORKING_FILES) {
            self.working_files.push(Found { path, relative });
        } else if is_among(UNSUPPORTED) {
            let report = Ok(passed_over(&relative));
            self.listing.skipped.push(Skipped {
                name: relative,
                path,
                report,
            });
        } else if !is_among(LEFTOVERS) {
            if is_among(DESCRIPTORS) {
                self.listing.descriptors.push(path.clone());
            }
            self.listing.others.push(Found { path, relative });
        }
    }

    /// Notes an entry that could not be listed or followed.
    fn unreadable(&mut self, cause: &walkdir::Error, root: &Path) {
        let path = cause.path().unwrap_or(root);
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let report = match cause.io_error() {
            _ if path != root && is_hidden(&file_name) => return,
            None => Ok(WarningKind::CircularLink
                .says("is passed over, since it links to a folder above itself")),
            Some(cause) if path.is_dir() => Err(Error::at(
                ErrorKind::Io,
                path,
                format_args!("cannot list this folder: {cause}"),
            )),
            // It may have been a folder of sprites.
            Some(cause) if path.extension().is_none() => Err(Error::at(
                ErrorKind::Io,
                path,
                format_args!("cannot follow this link: {cause}"),
            )),
            Some(_) => return self.file(cause.depth(), path.to_owned()),
        };
        // `self.folders` is left as it is, since the walk may still be inside the folder that failed.
        let above = cause
            .depth()
            .checked_sub(2)
            .and_then(|depth| self.folders.get(depth));
        let relative = name::join(
            above.map_or("", String::as_str),
            &name::normalise(&file_name),
        );
        self.listing.skipped.push(Skipped {
            name: relative,
            path: path.to_owned(),
            report,
        });
    }
}

/// The first `length` bytes of a file, or none if it cannot be read.
pub(super) fn start_of(path: &Path, length: u64) -> Vec<u8> {
    let mut start = Vec::new();
    // Opening a pipe would wait for ever.
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(length).read_to_end(&mut start));
    }
    start
}

/// Why a file that seems to be art gives no sprite.
fn passed_over(file_name: &str) -> Warning {
    match is_among(name::split_extension(file_name).1, "svg") {
        true => WarningKind::SvgIsOff
            .says("is passed over; turn the option `svg` on to read SVG files, or `exclude` them"),
        false => WarningKind::UnsupportedFile.says(
            "is passed over, since its format is not supported; save it as PNG, or `exclude` it",
        ),
    }
}
