//! An option has one name: as a builder method, a key of `spritebake.json` and a flag.

use crate::support::*;
use crate::{run, succeed};

/// The keys that the program lists when `file` holds an unknown one.
fn keys(file: &str) -> Vec<String> {
    let scratch = Scratch::with(&["art/a.png"]);
    scratch.write("art/spritebake.json", file);
    let messages = run(&scratch, "pack art --out out").messages;
    let (_, list) = messages.split_once("the keys are ").unwrap();
    let keys: Vec<_> = list.trim().split(", ").map(str::to_owned).collect();
    assert!(keys.len() > 15, "{messages}");
    keys
}

fn manual(page: &str) -> String {
    std::fs::read_to_string(repository().join("docs").join(page)).unwrap()
}

#[test]
fn every_option_has_a_flag_and_is_in_the_manual() {
    let help = succeed(&Scratch::new(), "pack --help").output;
    let flags: Vec<_> = help.split([' ', '[', '\n']).collect();
    let manual = manual("options.md");
    for key in keys(r#"{"?": 0}"#).iter().filter(|key| *key != "rules") {
        let flag = key.replace('_', "-");
        // A list is given by repeating a flag in the singular.
        let spellings = [&flag, flag.trim_end_matches('s'), &format!("no-{flag}")]
            .map(|flag| format!("--{flag}"));
        assert!(
            spellings.iter().any(|flag| flags.contains(&&**flag)),
            "{key} has no flag"
        );
        let is_listed = [format!("`{key}`"), format!("`{key}(")]
            .iter()
            .any(|code| manual.contains(code));
        assert!(is_listed, "options.md lacks {key}");
    }
}

#[test]
fn every_rule_key_is_in_the_manual() {
    let manual = manual("rules.md");
    for key in keys(r#"{"rules": [{"?": 0}]}"#) {
        assert!(manual.contains(&format!("`{key}`")), "rules.md lacks {key}");
    }
}
