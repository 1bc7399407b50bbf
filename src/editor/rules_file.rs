//! A `spritebake.json` on disk: its encoding, and replacing it in one step.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::gate::random_name;
use crate::atlas::name;
use crate::host::{Limits, Result};
use crate::options::rules::RULES_FILE;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, PartialEq, Hash)]
pub(super) struct RulesFile {
    pub path: PathBuf,
    /// Its folder below the sprite folder, as names spell it.
    pub folder: String,
    /// It is `None` if there is no such file.
    pub bytes: Option<Vec<u8>>,
}

impl RulesFile {
    pub(super) fn read(root: &Path, path: &Path) -> Result<Self> {
        let below = path.strip_prefix(root).unwrap_or(path).to_string_lossy();
        let bytes = path.exists().then(|| Limits::default().read(path));
        Ok(Self {
            path: path.to_owned(),
            folder: name::split(&name::normalise(&below)).0.to_owned(),
            bytes: bytes.transpose()?,
        })
    }

    /// What messages call it.
    pub(super) fn label(&self) -> String {
        name::join(&self.folder, RULES_FILE)
    }

    /// With its own line endings, and without a byte order mark.
    pub(super) fn text(&self) -> String {
        let bytes = self.bytes.as_deref().unwrap_or(b"{}\n");
        encoding_rs::UTF_8.decode(bytes).0.into_owned()
    }

    /// The file with `text` in it, in the encoding that it has.
    pub(super) fn with_text(&self, text: &str) -> Result<Self, String> {
        let encode = |text: &str| -> Vec<u8> {
            let marked = format!("{BYTE_ORDER_MARK}{text}");
            match self.bytes.as_deref() {
                Some([0xff, 0xfe, ..]) => {
                    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
                }
                Some([0xfe, 0xff, ..]) => {
                    marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
                }
                Some([0xef, 0xbb, 0xbf, ..]) => marked.into(),
                _ => text.into(),
            }
        };
        if self
            .bytes
            .as_ref()
            .is_some_and(|old| *old != encode(&self.text()))
        {
            return Err("some of its characters would be lost; save it as UTF-8".into());
        }
        let bytes = Some(encode(text));
        Ok(Self {
            bytes,
            ..self.clone()
        })
    }

    /// Makes the file on disk `new`, provided that it still is as `self` says and lies in `root`.
    pub(super) fn replace_with(&self, new: &Self, root: &Path) -> Result<(), String> {
        let failure = |cause| format!("{} was not saved: {cause}.", self.label());
        self.replace(new.bytes.as_deref(), root).map_err(failure)
    }

    fn replace(&self, new: Option<&[u8]>, root: &Path) -> io::Result<()> {
        let target = self.real_path()?;
        if !target.starts_with(root.canonicalize()?) || !target.ends_with(RULES_FILE) {
            return Err(io::Error::other(
                "a link leads away from the folder's rules files",
            ));
        }
        let permissions = fs::metadata(&target).ok().map(|it| it.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::other("it is read-only"));
        }
        let check_unchanged = || {
            let now = target.exists().then(|| fs::read(&target)).transpose()?;
            match now == self.bytes {
                true => Ok(()),
                false => Err(io::Error::other(
                    "that would lose what another program has changed",
                )),
            }
        };
        let Some(new) = new else {
            return check_unchanged().and_then(|()| fs::remove_file(&target));
        };
        // It is hidden, so a build that runs meanwhile passes over it.
        let name = format!(".{RULES_FILE}.{}", random_name().map_err(io::Error::other)?);
        let staged = target.with_file_name(name);
        let stage = || {
            let mut file = File::create_new(&staged)?;
            permissions.map_or(Ok(()), |it| file.set_permissions(it))?;
            file.write_all(new)?;
            file.sync_all()
        };
        // The check comes last, so that another program has the least time to slip in.
        let result = stage().and_then(|()| check_unchanged());
        let result = result.and_then(|()| fs::rename(&staged, &target));
        result.inspect_err(|_| drop(fs::remove_file(&staged)))
    }

    /// With all links followed.
    fn real_path(&self) -> io::Result<PathBuf> {
        match self.path.symlink_metadata() {
            Ok(_) => self.path.canonicalize(),
            Err(_) => Ok(self
                .path
                .with_file_name(".")
                .canonicalize()?
                .join(RULES_FILE)),
        }
    }
}
