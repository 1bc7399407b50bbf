//! The files and folders that hold no art, by their names.

/// Whether a file or folder of this name is hidden, or is one that a system, an archiver or a
/// network drive makes for its thumbnails, snapshots and deleted files.
pub(crate) fn is_hidden(file_name: &str) -> bool {
    const SYSTEM_FOLDERS: &[&str] = &[
        "#recycle",
        "#snapshot",
        "$RECYCLE.BIN",
        "@__thumb",
        "@eaDir",
        "@Recently-Snapshot",
        "@Recycle",
        "@sharebin",
        "@tmp",
        "@Transcode",
        "__MACOSX",
        "lost+found",
        "Network Trash Folder",
        "System Volume Information",
        "Temporary Items",
        "~snapshot",
    ];
    file_name.starts_with('.')
        || (SYSTEM_FOLDERS.iter()).any(|folder| folder.eq_ignore_ascii_case(file_name))
}
