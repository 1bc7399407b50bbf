//! Descriptors from templates. Their real readers run in `tests/formats/engines`.

use std::time::Duration;

use spritebake::{
    Anchor, Direction, Error, ErrorKind, Format, Insets, NineSlice, Packed, Packer, Rect, Repeat,
    Rule,
};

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

fn files(packed: &Packed) -> Vec<&str> {
    packed.files().iter().map(|file| &*file.name).collect()
}

#[test]
fn a_template_sees_the_atlas() {
    let template = "\
{% for f in frames[:1] %}
  {% set page = pages[f.page] %}
{{ page.image }} {{ f.name }} {{ f.id }} {{ f.trimmed }} {{ f.width }}x{{ f.height }}
{{ f.offset_x }},{{ f.offset_y }} in {{ f.source_width }}x{{ f.source_height }} about {{ f.pivot_x }},{{ f.pivot_y }}
{{ (f.u1 * page.width)|round|int - f.x }} {{ page.frames|length }} {{ animations[0].durations|join(' ') }}
{% endfor %}";
    assert_eq!(
        text(
            packer().rule(Rule::new("**").pivot(Anchor::Bottom).fps(16.0)),
            template
        ),
        "sprites.png hero/walk_1 hero_walk_1 true 3x9\n1,2 in 9x12 about 4.5,12\n3 3 62.5 62.5 62.5\n"
    );
}

#[test]
fn the_manual_lists_every_value() {
    let manual = std::fs::read_to_string(repository().join("docs/templates.md")).unwrap();
    let sliced = Rule::new("hero/walk_2").nine_slice(NineSlice::new(Insets::new(1, 1, 1, 1)));
    let template = "{% for each in [pages[0], frames[0], frames[1].nine_slice, animations[0], animations[0].steps|first] %}\
                    {{ each|join(' ') }} {% endfor %}";
    let keys = text(packer().rule(sliced), template);
    assert!(keys.split_whitespace().count() > 40);
    for key in keys.split_whitespace() {
        assert!(
            manual.contains(&format!("`{key}`")),
            "templates.md lacks {key}"
        );
    }
    // Its examples are whole templates.
    let examples: Vec<_> = manual.split("```jinja\n").skip(1).collect();
    assert_eq!(examples.len(), 2);
    for example in examples {
        run(packer(), example.split("```").next().unwrap()).unwrap();
    }
}

#[test]
fn steps_spell_out_what_the_runtime_plays() {
    let directions = [
        Direction::Forward,
        Direction::Reverse,
        Direction::PingPong,
        Direction::PingPongReverse,
    ];
    let mut packer = packer().rule(Rule::new("**").animate(false));
    for (number, direction) in directions.into_iter().enumerate() {
        for (length, passes) in [1, 2, 3]
            .into_iter()
            .flat_map(|length| [0, 1, 2, 3].map(|passes| (length, passes)))
        {
            let frames = (1..=length).map(|frame| format!("hero/walk_{frame}"));
            let repeat = if passes == 0 {
                Repeat::Forever
            } else {
                Repeat::Times(passes)
            };
            let rule = Rule::new(format!("a{number}_{length}_{passes}")).frames(frames);
            packer = packer.rule(rule.direction(direction).repeat(repeat));
        }
    }
    let template = "{% for a in animations %}{{ a.loops }} {{ a.steps|map(attribute='frame.name')|join(' ') }}\n{% endfor %}";
    let packed = run(packer, template).unwrap();
    let lines: Vec<_> = str::from_utf8(packed.file("sprites.txt").unwrap())
        .unwrap()
        .lines()
        .collect();
    assert_eq!(lines.len(), 48);
    for (animation, line) in packed.atlas().animations().iter().zip(lines) {
        let (loops, steps) = line.split_once(' ').unwrap();
        let steps: Vec<_> = steps.split(' ').collect();
        for step in 0..20 {
            let moment = Duration::from_millis(100 * step as u64 + 50);
            let expected = match loops {
                "true" => (steps[step % steps.len()], false),
                _ => (steps[step.min(steps.len() - 1)], step >= steps.len()),
            };
            let played = (
                animation.frame_at(moment).name(),
                animation.is_finished(moment),
            );
            assert_eq!(played, expected, "{} at {step}", animation.name());
        }
    }
}

#[test]
fn endless_repeats_are_given_as_a_loop() {
    let packer = packer().rule(Rule::new("**").repeat(Repeat::Times(u32::MAX)));
    let template = "{% set a = animations[0] %}{{ a.repeat }} {{ a.loops }} {{ a.steps|length }}";
    assert_eq!(text(packer, template), "4294967295 true 3");
}

#[test]
fn filters_keep_names_as_text() {
    let template = r#"{% set s = "1<é\"'\\??/\n" %}
{{ s|json_string }} {{ s|c_string }} {{ s|lua_string }} {{ s|xml_text }} {{ s|identifier }} {{ s|csv_field }}"#;
    let expected = [
        r#""1<é\"'\\??/\n""#,
        r#""1<\303\251\"'\\\?\?/\012""#,
        r#""1<\195\169\"'\\??/\010""#,
        r"1&lt;é&quot;&#39;\??/&#10;",
        "_1_u00e9",
        "\"1<é\"\"'\\??/\n\"",
    ];
    assert_eq!(text(packer(), template), expected.join(" "));
}

#[test]
fn ids_differ_even_in_case_and_a_plain_name_keeps_its_own() {
    let sprites = ["A b", "a-b", "a_b", "a_b_2", "!"].map(|name| (name, unique(1, 1, 0)));
    let packer = packer_of(sprites).formats([]);
    let listed = text(
        packer,
        "{% for f in frames|sort(attribute='id') %}{{ f.id }}={{ f.name }};{% endfor %}",
    );
    assert_eq!(listed, "a_b=a_b;a_b_2=a_b_2;a_b_3=A b;a_b_4=a-b;unnamed=!;");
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
fn errors_give_the_file_and_the_line() {
    let deep = format!("{{{{ {}1{} }}}}", "(".repeat(5000), ")".repeat(5000));
    for (line, cause) in [
        ("{% for %}", "syntax error"),
        ("{{ frames[0].wdith }}", "undefined"),
        ("{{ frames[0].wdith|string }}", "undefined"),
        ("{{ frames[0].wdith|file('a') }}", "undefined"),
        ("{{ name|shout }}", "shout"),
        ("{{ frames[0].nine_slice }}", "none"),
        ("{{ fail('no ' ~ name) }}", "line 3: no sprites"),
        ("{% include '/etc/passwd' %}", "include"),
        (
            "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
            "recursion",
        ),
        (
            "{% for a in [1] recursive %}{{ loop([1]) }}{% endfor %}",
            "recursion",
        ),
        (&deep, "recursion"),
        (
            "{% set ns = namespace(l=1) %}{% set ns.l = ns %}{{ ns }}",
            "namespace",
        ),
    ] {
        let error = run(packer(), &format!("one\r\ntwo\r\n{line}\r\n")).unwrap_err();
        assert!(error.paths().next().unwrap().ends_with("mine.txt.j2"));
        assert_mentions(error, &["mine.txt.j2: line 3: ", cause]);
    }
}

#[test]
fn a_template_that_never_ends_or_fills_the_memory_is_stopped() {
    for template in [
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        &format!("{{% set s = 'x' %}}{}", "{% set s = s ~ s %}".repeat(99)),
    ] {
        let error = run(packer(), template).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert_mentions(error, &["mine.txt.j2: line 1: ", "was stopped"]);
    }
}

#[test]
fn the_filters_that_print_take_their_arguments() {
    let template = "{{ [1]|tojson(indent=1) }} {{ [1, 2]|join('+') }} {{ 3|string }} \
                    {% for _ in range(10000) %}{{ pages|join(attribute='index') }}{% endfor %}";
    assert_eq!(
        text(packer(), template),
        format!("[\n 1\n] 1+2 3 {}", "0".repeat(10_000))
    );
}

#[test]
fn a_warning_is_one_line_and_is_given_once() {
    let packed = run(
        packer(),
        r"{% for f in frames %}{{ warn('a\ncargo::b') }}{% endfor %}",
    )
    .unwrap();
    assert!(matches!(packed.warnings(), [only] if only.ends_with(r"mine.txt.j2: a\ncargo::b")));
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

#[test]
fn a_kept_sheet_is_written_under_distinct_names_with_its_animations() {
    let scratch = crate::sheets::named(&["run01.png", "run02.png", "run02.png"]);
    let packer = Packer::from_sheet(scratch.path("in/sheet.xml"))
        .name("sprites")
        .formats([]);
    let template = "{{ frames|map(attribute='name')|join(' ') }} {{ animations[0].name }}";
    assert_eq!(text(packer, template), "run01 run02 run02.png run");
}

#[test]
fn the_built_in_templates_refuse_what_they_cannot_hold_before_any_art_is_read() {
    let unread = || Packer::empty().file_bytes("a.png", "no image").formats([]);
    for template in ["c", "godot", "love"] {
        for diced in [
            unread().dice(true),
            unread().rule(Rule::new("a").dice(true)),
        ] {
            assert_fails(diced.template(template), &[template, "turn `dice` off"]);
        }
    }
    let rotated = unread().rotate(true).template("godot");
    assert_fails(rotated, &["the godot template", "turn `rotate` off"]);
    assert_eq!(text(packer().dice(true).rotate(true), "mine"), "mine");
}

#[test]
fn godot_refuses_a_kept_sheet_with_a_rotated_frame() {
    let scratch = Scratch::new();
    let packer = packer_of([("a", unique(20, 2, 0))])
        .rotate(true)
        .max_size(4, 32);
    packer.pack_to(scratch.path("in")).unwrap();
    assert_fails(
        Packer::from_sheet(scratch.path("in/sprites.bin")).template("godot"),
        &["the godot template: ", "\"a\"", "turn `rotate` off"],
    );
}

#[test]
fn a_loop_cannot_nest_a_list_ever_deeper() {
    let template = "{% set l = 1 %}{% for a in range(3) %}{% set l = [l, l] %}{{ l|tojson|length }} {% endfor %}";
    let lengths = text(packer(), template);
    let lengths = Vec::from_iter(lengths.split_whitespace());
    assert_eq!(lengths, [lengths[0]; 3]);
}

#[test]
fn a_sprite_may_be_named_after_spritebake() {
    let sprites = ["spritebake", "spritebake_logo"].map(|name| (name, unique(1, 1, 0)));
    let packed = packer_of(sprites).template("godot").pack().unwrap();
    assert!(packed.file("sprites.spritebake.tres").is_some());
    assert!(packed.file("sprites.spritebake_logo.tres").is_some());
}

#[test]
fn the_built_in_templates_warn_of_further_scales_and_of_maps() {
    for template in ["c", "godot", "love"] {
        let warnings = |packer: Packer| {
            let packed = packer.template(template).pack().unwrap();
            packed.warnings().join("\n")
        };
        let hero = || packer_of([("hero", unique(4, 4, 0))]).formats([]);
        assert_eq!(warnings(hero()), "");
        let scaled = warnings(hero().scales([1.0, 0.5]));
        assert!(scaled.contains("only the first scale") && !scaled.contains("maps"));
        let mapped = warnings(hero().sprite("hero_n", unique(4, 4, 1)).normal_map("_n"));
        assert!(mapped.contains("maps are left out") && !mapped.contains("first scale"));
    }
}

#[test]
fn whole_milliseconds_keep_an_animation_at_its_length() {
    let rule = Rule::new("hero/walk")
        .fps(60.0)
        .direction(Direction::PingPong);
    let packer = packer().rule(rule.repeat(Repeat::Times(3)));
    let template = "{{ animations[0].steps|map(attribute='whole_duration')|join(' ') }}";
    assert_eq!(text(packer.clone(), template), "17 16 17 17 16 17 17");
    let packed = packer.template("c").pack().unwrap();
    let header = String::from_utf8_lossy(packed.file("sprites.h").unwrap());
    assert_eq!(header.matches(", 16 },").count(), 2, "{header}");
}

#[test]
#[cfg(feature = "gpu")]
fn pages_that_a_built_in_template_cannot_load_are_refused_before_any_file_is_decoded() {
    use spritebake::Texture;

    let broken = |template| {
        Packer::empty()
            .file_bytes("a.png", "no image")
            .template(template)
    };
    for template in ["godot", "love"] {
        let array = broken(template)
            .texture(Texture::DdsRgba8)
            .texture_array(true);
        assert_fails(array, &[template, "`texture_array`"]);
        let raw = Texture::ALL.iter().find(|it| it.name().starts_with("raw"));
        assert_fails(
            broken(template).texture(*raw.unwrap()),
            &[template, "`texture`"],
        );
    }
    assert_fails(
        broken("love").texture(Texture::Ktx2Rgba8),
        &["ktx2-rgba8 pages"],
    );
}
