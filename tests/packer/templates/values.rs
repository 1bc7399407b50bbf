//! What a template sees, and its filters.

use std::time::Duration;

use spritebake::{Anchor, Direction, Insets, NineSlice, Packer, Repeat, Rule};

use super::{packer, run, text};
use crate::support::*;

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
fn the_filters_that_print_take_their_arguments() {
    let template = "{{ [1]|tojson(indent=1) }} {{ [1, 2]|join('+') }} {{ 3|string }} \
                    {% for _ in range(10000) %}{{ pages|join(attribute='index') }}{% endfor %}";
    assert_eq!(
        text(packer(), template),
        format!("[\n 1\n] 1+2 3 {}", "0".repeat(10_000))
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
