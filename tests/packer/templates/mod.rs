//! Descriptors from templates. Their real readers run in `tests/formats/engines`.

mod built_in;
mod errors;
mod files;
mod values;

use spritebake::{Error, Packed, Packer, Rect};

use crate::support::*;

fn packer() -> Packer {
    let sprites = [
        ("hero/walk_1", block(9, 12, Rect::new(1, 2, 3, 9))),
        ("hero/walk_2", unique(4, 4, 1)),
        ("hero/walk_3", unique(4, 4, 2)),
    ];
    packer_of(sprites).trim(true).formats([])
}

fn run(packer: Packer, template: &str) -> Result<Packed, Error> {
    let scratch = Scratch::new();
    scratch.write("mine.txt.j2", template);
    packer.template(scratch.path("mine.txt.j2")).pack()
}

#[track_caller]
fn text(packer: Packer, template: &str) -> String {
    let packed = run(packer, template).unwrap();
    String::from_utf8(packed.file("sprites.txt").unwrap().to_vec()).unwrap()
}
