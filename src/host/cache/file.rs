//! The cache is one file of checksummed entries. A run copies the entries it uses into a new
//! file, which replaces the old one if the run succeeds; so unused entries are dropped, and
//! nothing is held in memory. Any failure to read or write only costs time.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::digest::{Digest, DigestMap};
use super::record::{Reader, Writer};
use super::stored::Stored;

/// The library's version, and the hash of its source that `build.rs` makes.
pub(crate) const REVISION: &str = concat!(
    "spritebake ",
    env!("CARGO_PKG_VERSION"),
    " ",
    env!("SPRITEBAKE_SOURCE_HASH"),
    "\n"
);

const OLD: &str = "cache";
const NEW: &str = "cache.new";

const SIGNATURE: &[u8] = REVISION.as_bytes();

/// An entry starts with its key, its checksum and its length, each a little-endian `u128`.
const ENTRY_HEADER: usize = 48;

/// The default remembers nothing.
#[derive(Default)]
pub(crate) struct Cache {
    folder: PathBuf,
    old: Option<OldFile>,
    new: Option<Mutex<NewFile>>,
}

struct OldFile {
    file: Mutex<File>,
    entries: DigestMap<CacheEntry>,
}

struct CacheEntry {
    start: u64,
    length: usize,
    checksum: Digest,
}

struct NewFile {
    writer: BufWriter<File>,
    keys: DigestMap<()>,
    /// A write failed, most likely because the disk is full.
    has_failed: bool,
}

impl Cache {
    /// Opens the cache in `folder`, which the caller has locked.
    pub(crate) fn open(folder: &Path) -> Self {
        let old = OldFile::open(&folder.join(OLD)).ok();
        let new = File::create(folder.join(NEW)).and_then(|file| {
            let mut writer = BufWriter::with_capacity(1 << 16, file);
            writer.write_all(SIGNATURE)?;
            Ok(Mutex::new(NewFile {
                writer,
                keys: DigestMap::default(),
                has_failed: false,
            }))
        });
        Self {
            folder: folder.to_owned(),
            old,
            new: new.ok(),
        }
    }

    /// The bytes stored under `key`, or else what `make` gives, which is then stored.
    pub(crate) fn get_or(&self, key: Digest, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
        self.get(key).unwrap_or_else(|| {
            let bytes = make();
            self.put(key, &bytes);
            bytes
        })
    }

    /// Like [`get_or`](Self::get_or), for a value whose making can fail. Failures are not stored.
    pub(crate) fn value_or<T: Stored, E>(
        &self,
        key: Digest,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if let Some(value) = self
            .get(key)
            .and_then(|bytes| T::read(&mut Reader::new(&bytes)))
        {
            return Ok(value);
        }
        let value = make()?;
        if self.new.is_some() {
            let mut writer = Writer::default();
            value.write(&mut writer);
            self.put(key, &writer.finish());
        }
        Ok(value)
    }

    /// The bytes that the previous run stored under `key`. They are kept for the next run.
    pub(crate) fn get(&self, key: Digest) -> Option<Vec<u8>> {
        let old = self.old.as_ref()?;
        let entry = old.entries.get(&key)?;
        let mut bytes = vec![0; entry.length];
        {
            let mut file = old.file.lock().ok()?;
            file.seek(SeekFrom::Start(entry.start)).ok()?;
            file.read_exact(&mut bytes).ok()?;
        }
        if key.bytes(&bytes) != entry.checksum {
            return None;
        }
        self.append(key, entry.checksum, &bytes);
        Some(bytes)
    }

    /// Stores `bytes` for the next run.
    pub(crate) fn put(&self, key: Digest, bytes: &[u8]) {
        if self.new.is_some() {
            self.append(key, key.bytes(bytes), bytes);
        }
    }

    fn append(&self, key: Digest, checksum: Digest, bytes: &[u8]) {
        let Some(Ok(mut new)) = self.new.as_ref().map(Mutex::lock) else {
            return;
        };
        if !new.has_failed && new.keys.insert(key, ()).is_none() {
            let header = [
                key.0.to_le_bytes(),
                checksum.0.to_le_bytes(),
                (bytes.len() as u128).to_le_bytes(),
            ];
            let written = new.writer.write_all(header.as_flattened());
            new.has_failed = written.and_then(|()| new.writer.write_all(bytes)).is_err();
        }
    }

    /// Replaces the previous run's entries with the ones that this run used.
    pub(crate) fn commit(mut self) {
        self.old = None;
        if let Some(Ok(mut new)) = self.new.take().map(Mutex::into_inner) {
            let is_whole = !new.has_failed && new.writer.flush().is_ok();
            drop(new);
            // Renaming over a file makes some file systems flush the new one first.
            let _ = fs::remove_file(self.folder.join(OLD));
            if !is_whole || fs::rename(self.folder.join(NEW), self.folder.join(OLD)).is_err() {
                Self::discard(&self.folder);
            }
        }
    }

    /// The file that holds the entries of the cache in `folder`.
    pub(crate) fn file_in(folder: &Path) -> PathBuf {
        folder.join(OLD)
    }

    /// Frees the room that the cache in `folder` takes.
    pub(crate) fn discard(folder: &Path) {
        for file in [OLD, NEW] {
            let _ = fs::remove_file(folder.join(file));
        }
    }
}

/// A run that fails leaves the previous run's entries, and nothing of its own.
impl Drop for Cache {
    fn drop(&mut self) {
        if self.new.take().is_some() {
            let _ = fs::remove_file(self.folder.join(NEW));
        }
    }
}

impl OldFile {
    /// Lists the entries, up to the first that is cut short.
    fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let end = file.metadata()?.len();
        // One read brings the headers of many small entries.
        let mut file = BufReader::with_capacity(1 << 15, file);
        let mut signature = [0; SIGNATURE.len()];
        file.read_exact(&mut signature)?;
        if signature != SIGNATURE {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut entries = DigestMap::default();
        let mut start = (SIGNATURE.len() + ENTRY_HEADER) as u64;
        let mut header = [[0; 16]; 3];
        while file.read_exact(header.as_flattened_mut()).is_ok() {
            let [key, checksum, length] = header.map(u128::from_le_bytes);
            if length > u128::from(end.saturating_sub(start)) {
                break;
            }
            entries.insert(
                Digest(key),
                CacheEntry {
                    start,
                    length: length as usize,
                    checksum: Digest(checksum),
                },
            );
            file.seek_relative(length as i64)?;
            start += length as u64 + ENTRY_HEADER as u64;
        }
        Ok(Self {
            file: Mutex::new(file.into_inner()),
            entries,
        })
    }
}
