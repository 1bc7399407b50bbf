//! Templates that fail, warn or never end.

use spritebake::ErrorKind;

use super::{packer, run, text};
use crate::support::*;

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
fn a_warning_is_one_line_and_is_given_once() {
    let packed = run(
        packer(),
        r"{% for f in frames %}{{ warn('a\ncargo::b') }}{% endfor %}",
    )
    .unwrap();
    assert!(matches!(packed.warnings(), [only] if only.ends_with(r"mine.txt.j2: a\ncargo::b")));
}

#[test]
fn a_loop_cannot_nest_a_list_ever_deeper() {
    let template = "{% set l = 1 %}{% for a in range(3) %}{% set l = [l, l] %}{{ l|tojson|length }} {% endfor %}";
    let lengths = text(packer(), template);
    let lengths = Vec::from_iter(lengths.split_whitespace());
    assert_eq!(lengths, [lengths[0]; 3]);
}
