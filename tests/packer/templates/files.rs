//! The files that a template writes.

use spritebake::{Format, Packed};

use super::{packer, run};
use crate::support::*;

fn files(packed: &Packed) -> Vec<&str> {
    packed.files().iter().map(|file| &*file.name).collect()
}

#[test]
fn a_template_can_write_a_file_for_each_page_or_frame() {
    let template = "{% for f in frames %}{% filter file(f.id ~ '.ini') %}w={{ f.width }}{% endfilter %}\n{% endfor %}\
                    {% for p in pages %}{{ p.image|file(name ~ p.index) }}{% endfor %}";
    let packed = run(packer(), template).unwrap();
    assert_eq!(
        files(&packed),
        [
            "sprites.png",
            "hero_walk_1.ini",
            "hero_walk_2.ini",
            "hero_walk_3.ini",
            "sprites0"
        ]
    );
    assert_eq!(packed.file("hero_walk_1.ini").unwrap(), b"w=3");
}

#[test]
fn no_file_lies_outside_the_folder_or_takes_anothers_name() {
    for (name, cause) in [
        ("../a", "directly in the output folder"),
        ("/tmp/a", "directly in the output folder"),
        (r"..\\a", "directly in the output folder"),
        ("c:a", "directly in the output folder"),
        ("..", "ends with a dot"),
        ("", "1 to 255"),
        (r"a\nb", "control character"),
        ("NUL.txt", "reserved"),
        (".sprites.spritebake", "reserved"),
        (".Sprites.Spritebake-cache", "reserved"),
        (".spritebake", "reserved"),
        ("a?", "Windows refuses"),
        ("a*", "Windows refuses"),
        ("a<", "Windows refuses"),
        ("a>", "Windows refuses"),
        ("a|", "Windows refuses"),
        ("a\"", "Windows refuses"),
        ("SPRITES.txt", "written twice"),
        ("Sprites.png", "would both write"),
    ] {
        let error = run(packer(), &format!("text{{{{ 'x'|file('{name}') }}}}")).unwrap_err();
        assert_mentions(error, &["mine.txt.j2", cause]);
    }
    assert_fails(packer().template("./c"), &["./c", "cannot read"]);
    assert_fails(
        packer().template("unity"),
        &["no built-in template called", "c, godot, love"],
    );
}

#[test]
fn a_template_displaces_the_default_json_but_no_format_that_was_asked_for() {
    let scratch = Scratch::with(&["art/a.png"]);
    scratch.write("mine.json", "[{{ frames|length }}]");
    let packer = scratch.packer().template(scratch.path("mine.json"));
    let packed = packer.pack().unwrap();
    assert_eq!(files(&packed), ["art.png", "art.rs", "art.bin", "art.json"]);
    assert_eq!(packed.file("art.json").unwrap(), b"[1]");
    assert_fails(
        packer.formats([Format::Json]),
        &["mine.json", "both write art.json"],
    );
}

#[test]
fn a_template_displaces_the_default_json_of_any_scale() {
    let template = "{% for set in page_sets %}{{ 'mine'|file(set.images[0]|replace('.png', '.json')) }}{% endfor %}";
    let packer = packer_of([("a", unique(4, 4, 0))]).scales([1.0, 0.5]);
    let packed = run(packer, template).unwrap();
    for file in ["sprites.json", "sprites@0.5x.json"] {
        assert_eq!(packed.file(file).unwrap(), b"mine");
    }
}

#[test]
fn editing_a_template_repacks_and_its_old_files_go() {
    let scratch = Scratch::with(&["art/a.png"]);
    scratch.write(
        "art/spritebake.json",
        r#"{"formats": [], "template": ["../t/mine.csv"]}"#,
    );
    let packer = scratch.packer().cache(scratch.path("cache"));
    for (template, file) in [
        ("\u{feff}{{ 'x'|file('one') }}", "one"),
        ("{{ 'x'|file('two') }}", "two"),
        ("x", "art.csv"),
    ] {
        scratch.write("t/mine.csv", template);
        let summary = packer.pack_to(scratch.path("out")).unwrap();
        assert!(
            summary
                .inputs
                .iter()
                .any(|input| input.ends_with("t/mine.csv"))
        );
        assert_eq!(scratch.read(format!("out/{file}")), b"x");
        assert_eq!(file_names(scratch.path("out")).len(), 2);
    }
}

#[test]
fn a_template_is_never_overwritten() {
    let scratch = Scratch::with(&["art/a.png"]);
    scratch.write("out/art.lua", "{{ name }}");
    let packer = scratch.packer().template(scratch.path("out/art.lua"));
    assert_mentions(
        packer.pack_to(scratch.path("out")).unwrap_err(),
        &["is an input"],
    );
    // Also as the last of many files.
    let many =
        "{% for n in range(50) %}{{ ''|file(n ~ '.txt') }}{% endfor %}{{ ''|file('art.lua') }}";
    scratch.write("out/art.lua", many);
    assert_mentions(
        packer.pack_to(scratch.path("out")).unwrap_err(),
        &["is an input"],
    );
}
