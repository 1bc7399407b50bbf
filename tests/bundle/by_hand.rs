//! The parts of a bundle, written from the format's description. `tests/cargo` uses them too.

use crate::forge::seal;

pub fn numbers(numbers: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for mut number in numbers.iter().copied() {
        while number > 127 {
            bytes.push(number as u8 | 128);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes
}

pub fn stored(bytes: &[u8]) -> Vec<u8> {
    [&numbers(&[bytes.len() as u64; 2]), bytes].concat()
}

/// A file whose table starts with `columns`, and is followed by `pixels`.
pub fn file(codec: u8, columns: &[Vec<u8>], pixels: &[u8]) -> Vec<u8> {
    let table = (0..12).flat_map(|column| stored(columns.get(column).map_or(&[], Vec::as_slice)));
    seal(&[vec![codec], table.collect(), pixels.to_vec()].concat())
}

pub fn section(tag: &[u8; 4], columns: &[&[u8]]) -> Vec<u8> {
    let content = Vec::from_iter(columns.iter().flat_map(|column| stored(column)));
    [tag, &numbers(&[content.len() as u64])[..], &content].concat()
}

/// A blank page of 16x16 with the empty frames `a`, `b` and `c`, each 10x2 before trimming, and the
/// animation `a` of the first two.
pub fn with_sections(sections: &[Vec<u8>]) -> Vec<u8> {
    let table = [
        vec![0, 1, 16, 16, 3, 1],
        vec![0, 0, 0, 0, 1],
        b"ui.png\xffa\xffb\xffc\xff\xff".to_vec(),
        vec![0; 3],
        vec![0; 3],
        vec![0; 3],
        vec![0; 3],
        [10, 2].repeat(3),
        [0, 0, 10, 0].repeat(3),
        vec![],
        vec![2, 0, 2, 0, 0],
        vec![1, 0, 1, 0],
    ];
    let mut pixels = vec![1, 0];
    if sections.iter().any(|section| section.starts_with(b"Dice")) {
        // A chunk in which the diced frame is one run of 20 blank pixels.
        let mut blocks: [&[u8]; 13] = [&[]; 13];
        blocks[..5].copy_from_slice(&[&[0], &[0], &[0], &[0], &[20]]);
        let chunk = blocks.map(stored).concat();
        pixels.extend([numbers(&[chunk.len() as u64]), chunk].concat());
    }
    file(
        128 + 1,
        &table,
        &[vec![sections.len() as u8], sections.concat(), pixels].concat(),
    )
}

pub fn with_every_section() -> Vec<u8> {
    with_sections(&[
        section(b"cues", &[b"\0\x01\x01\x04step"]),
        section(b"mask", &[&[1, 1, 1, 9, 1], &[0x40, 0x80]]),
        section(
            b"Dice",
            &[
                &[2, 2],
                &[1, 1, 0, 2, 1, 2, 3, 0],
                &[],
                &[8, 2],
                &[0, 0, 1, 0],
                &[],
                &[0, 0, 0, 0],
                &[1, 2, 3, 8],
            ],
        ),
        section(b"outl", &[&[0, 3, 0, 0, 0, 1, 0, 2, 1, 0, 2, 1]]),
        section(
            b"font",
            &[b"\x02ui\x09\x07\x02 \0\0\0\x06A\x02\x01\x04\x0a\x01AA\x03"],
        ),
    ])
}
