//! Sprite names, which are the same on every platform.

use std::collections::{HashMap, HashSet};

/// Composes accents, which macOS may store apart, and turns `\` into `/`.
#[cfg(feature = "build")]
pub(crate) fn normalise(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;

    let text = if text.is_ascii() {
        text.to_owned()
    } else {
        text.nfc().collect()
    };
    if find_last(&text, b'\\').is_some() {
        text.replace('\\', "/")
    } else {
        text
    }
}

/// `name` below `folder`, which may be empty.
pub(crate) fn join(folder: &str, name: &str) -> String {
    let mut joined = String::with_capacity(folder.len() + 1 + name.len());
    if !folder.is_empty() {
        joined.push_str(folder);
        joined.push('/');
    }
    joined.push_str(name);
    joined
}

/// The folder, which may be empty, and the last part.
pub(crate) fn split(name: &str) -> (&str, &str) {
    match find_last(name, b'/') {
        Some(slash) => (&name[..slash], &name[slash + 1..]),
        None => ("", name),
    }
}

/// The name without its extension, and the extension, which may be empty.
pub(crate) fn split_extension(name: &str) -> (&str, &str) {
    match find_last(name, b'.') {
        Some(dot) if find_last(&name[dot..], b'/').is_none() => (&name[..dot], &name[dot + 1..]),
        _ => (name, ""),
    }
}

/// Why `name` cannot name a sprite or an animation, if it cannot.
pub(crate) fn fault(name: &str) -> Option<&'static str> {
    let (mut rest, mut part_is_empty) = (name.as_bytes(), true);
    while let [byte, later @ ..] = rest {
        match *byte {
            0..=0x1f | 0x7f => return Some("it holds a control character"),
            b'/' if part_is_empty => break,
            byte => part_is_empty = byte == b'/',
        }
        rest = later;
    }
    part_is_empty.then_some("it, or one of its folders, is empty")
}

/// Whether Windows takes a file of this name for a device, as it does `con` and `COM1.png`.
pub(crate) fn is_windows_device(file_name: &str) -> bool {
    let stem = file_name.split('.').next().unwrap_or_default();
    let word = stem.trim_end_matches(' ').to_ascii_uppercase();
    match word.strip_prefix("COM").or(word.strip_prefix("LPT")) {
        Some(digit) => digit.chars().count() == 1 && "0123456789¹²³".contains(digit),
        None => matches!(&*word, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$"),
    }
}

/// Unoptimised, this is several times quicker than `str::rfind`, and it runs on every name.
fn find_last(text: &str, ascii: u8) -> Option<usize> {
    let mut rest = text.as_bytes();
    while let [earlier @ .., last] = rest {
        if *last == ascii {
            return Some(earlier.len());
        }
        rest = earlier;
    }
    None
}

/// Tells equal names apart. The first keeps its name, and each later one gets `separator` and the
/// next number from 2 that no name has. Gives the indexes of those that changed.
pub(crate) fn number_repeats(
    names: &mut [impl AsRef<str> + From<String>],
    separator: char,
) -> Vec<usize> {
    let mut taken = HashSet::new();
    let mut repeats = Vec::from_iter(0..names.len());
    repeats.retain(|&index| !taken.insert(names[index].as_ref().to_owned()));
    // Counting on from the last clash keeps thousands of equal names linear.
    let mut counts = HashMap::new();
    for &index in &repeats {
        let wanted = names[index].as_ref().to_owned();
        let count = counts.entry(wanted.clone()).or_insert(1_usize);
        let mut name = wanted.clone();
        while !taken.insert(name.clone()) {
            *count += 1;
            name = format!("{wanted}{separator}{count}");
        }
        names[index] = name.into();
    }
    repeats
}
