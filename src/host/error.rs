//! What went wrong, for someone who has just saved a picture.

use crate::atlas::CollectVec;
use std::collections::HashSet;
use std::fmt::{self, Write as _};
use std::io;
use std::path::{Path, PathBuf};

/// Whose fault a failure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or folder could not be read or written.
    Io,
    /// An image, descriptor or rules file is malformed, or there is nothing to pack.
    BadInput,
    /// Options or rules are impossible or conflict.
    Options,
    /// A name is unusable, or two sprites want the same one.
    Name,
    /// The sprites do not fit the pages allowed.
    DoesNotFit,
    /// The input is past an adjustable limit.
    Limit,
}

/// Everything that stopped a run. It prints one line for each problem.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    pub(super) first: Problem,
    pub(super) rest: Vec<Problem>,
    /// Files that no message names, but whose change may mend a problem.
    pub(super) involved: Vec<PathBuf>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Problem {
    pub kind: ErrorKind,
    pub path: Option<PathBuf>,
    pub message: String,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let first = Problem {
            kind,
            path: None,
            message: message.to_string(),
        };
        Self {
            first,
            rest: Vec::new(),
            involved: Vec::new(),
        }
    }

    pub(crate) fn at(kind: ErrorKind, path: &Path, message: impl fmt::Display) -> Self {
        let mut error = Self::new(kind, message);
        error.first.path = Some(path.to_owned());
        error
    }

    /// Adds files to [`paths`](Self::paths), without changing the message.
    pub(crate) fn involving(mut self, paths: Vec<PathBuf>) -> Self {
        let mut known: HashSet<_> = self.paths().map(Path::to_owned).collect();
        let new = paths.into_iter().filter(|path| known.insert(path.clone()));
        self.involved.extend(new);
        self
    }

    /// The same error for a process that does not work in `folder`, where its relative paths start.
    #[cfg(all(feature = "live", not(target_family = "wasm")))]
    pub(crate) fn seen_from_outside(mut self, folder: &Path) -> Self {
        let problems = [&mut self.first].into_iter().chain(&mut self.rest);
        let paths = problems.filter_map(|problem| problem.path.as_mut());
        for path in paths.chain(&mut self.involved) {
            *path = folder.join(&*path);
        }
        self
    }

    pub(crate) fn options(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Options, message)
    }

    /// For `map_err`: "`path`: cannot `action`: cause".
    pub(crate) fn io<'a>(action: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Self + 'a {
        move |cause| {
            Self::at(
                ErrorKind::Io,
                path,
                format_args!("cannot {action}: {cause}"),
            )
        }
    }

    /// All of `errors` as one, if there are any.
    pub(crate) fn gather(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut errors = errors.into_iter();
        let Some(mut all) = errors.next() else {
            return Ok(());
        };
        for error in errors {
            all.rest.push(error.first);
            all.rest.extend(error.rest);
            all.involved.extend(error.involved);
        }
        Err(all)
    }

    /// Every value, or else every error.
    pub(crate) fn all<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let (mut values, mut errors) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(error) => errors.push(error),
            }
        }
        Self::gather(errors).map(|()| values)
    }

    /// The kind of the first problem.
    pub fn kind(&self) -> ErrorKind {
        self.first.kind
    }

    /// The files and folders at fault. For a sheet, every image that was looked for follows, since
    /// a change to one may mend it.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.problems()
            .filter_map(|problem| problem.path.as_deref())
            .chain(self.involved.iter().map(PathBuf::as_path))
    }

    /// The problem that concerns an image or its descriptor most, in words that follow their names.
    #[cfg(feature = "build")]
    pub(crate) fn as_seen_from(&self, image: &Path, descriptor: Option<&Path>) -> String {
        let is_own = |it: &&Problem| {
            it.path
                .as_deref()
                .is_some_and(|path| path == image || Some(path) == descriptor)
        };
        match (self.problems().find(is_own), &self.first) {
            (Some(own), _) | (None, own @ Problem { path: None, .. }) => own.message.clone(),
            (
                None,
                Problem {
                    path: Some(path),
                    message,
                    ..
                },
            ) => format!("{}: {message}", path.display()),
        }
    }

    fn problems(&self) -> impl Iterator<Item = &Problem> {
        [&self.first].into_iter().chain(&self.rest)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.problems().enumerate() {
            if index > 0 {
                f.write_char('\n')?;
            }
            if let Some(path) = &problem.path {
                write!(f, "{}: ", one_line(&path.to_string_lossy()))?;
            }
            f.write_str(&one_line(&problem.message))?;
        }
        Ok(())
    }
}

/// The same as `Display`, because `?` in `main` and `unwrap` print this.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Escapes control characters, so that a file name cannot start a Cargo directive
/// or command the terminal.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

/// `a, b, c and 4 more`.
pub(crate) fn some_of<T: fmt::Display>(items: impl ExactSizeIterator<Item = T>) -> String {
    const SHOWN: usize = 8;
    let hidden = items.len().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).map(|item| item.to_string()).collect_vec();
    match hidden {
        0 => shown.join(", "),
        _ => format!("{} and {hidden} more", shown.join(", ")),
    }
}

/// `1 frame` or `2 frames`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
