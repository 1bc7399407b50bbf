use super::*;

fn value(json: &str) -> Value {
    parse_tree(json).unwrap().value
}

fn updated(text: &str, new: &str) -> String {
    let mut document = Document { text: text.into() };
    document.update(&[], &value(text), &value(new)).unwrap();
    document.text
}

#[test]
fn only_what_differs_is_touched() {
    for (before, new, after) in [
        (
            "{'a': [1.0,  2 /* y */]}",
            r#"{"a": [1, 3]}"#,
            "{'a': [1.0,  3 /* y */]}",
        ),
        (
            r#"{"a": 1}"#,
            r#"{"a": 1, "b": {"c": 2}}"#,
            r#"{"a": 1, "b": {"c": 2}}"#,
        ),
        (r#"{ "a": 1, "b": 2 }"#, r#"{"a": 1}"#, r#"{ "a": 1 }"#),
        (r#"{ "a": 1, "b": 2 }"#, r#"{"b": 2}"#, r#"{ "b": 2 }"#),
        (
            "{\n\t\"a\": 1 // one\n}",
            r#"{"a": 1, "b": 2}"#,
            "{\n\t\"a\": 1, // one\n\t\"b\": 2\n}",
        ),
        (
            "{\r\n  \"a\": 1,\r\n}",
            r#"{"a": 1, "b": 2}"#,
            "{\r\n  \"a\": 1,\r\n  \"b\": 2,\r\n}",
        ),
        (
            "{\r\n  \"a\": 1, // one\r\n  \"b\": 2\r\n}",
            r#"{"a": 1}"#,
            "{\r\n  \"a\": 1 // one\r\n}",
        ),
        (
            "{\n  // on a\n  \"a\": 1\n}",
            r#"{"z": 0, "a": 1}"#,
            "{\n  \"z\": 0,\n  // on a\n  \"a\": 1\n}",
        ),
        (
            r#"{ "a": [1, /* feet */ 2] }"#,
            r#"{"a": "top"}"#,
            r#"{ "a": /* feet */ "top" }"#,
        ),
    ] {
        assert_eq!(updated(before, new), after);
    }
}

#[test]
fn a_rule_goes_into_any_kind_of_file() {
    for (before, after) in [
        (
            "{}\n",
            "{\n  \"rules\": [\n    { \"match\": \"a\" }\n  ]\n}\n",
        ),
        (
            "{\n  \"rules\": [ // none\n  ]\n}",
            "{\n  \"rules\": [ // none\n    { \"match\": \"a\" }\n  ]\n}",
        ),
        (
            r#"{"rules": {"match": "b"}}"#,
            r#"{"rules": [{"match": "a"}, {"match": "b"}]}"#,
        ),
    ] {
        let mut document = Document {
            text: before.into(),
        };
        document
            .insert_rule(0, &value(r#"{"match": "a"}"#))
            .unwrap();
        assert_eq!(document.text, after);
    }
}

fn random_object(random: &mut fastrand::Rng, depth: u32) -> Value {
    let mut object = Value::EMPTY;
    for key in ["a", "b", "é", "a long key, which soon fills a line"] {
        let member = match random.u32(..5) {
            0 if depth < 3 => random_object(random, depth + 1),
            1 => Value::Array(vec![Value::Number(1.5); random.usize(..3)]),
            2 => Value::Number(random.u8(..3).into()),
            _ => continue,
        };
        object.set(key, Some(member));
    }
    object
}

#[test]
fn any_update_gives_the_new_value_and_keeps_every_comment() {
    for seed in 0..2000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (old, new) = (random_object(&mut random, 0), random_object(&mut random, 0));
        let plain = old.on_one_line("").replace("key, ", "key\0");
        let mut text = String::new();
        for character in plain.chars() {
            let gaps = [
                "",
                "",
                " ",
                "\n  ",
                "\r\n\t",
                " /* § */ ",
                " // §\n",
                "\n\n",
            ];
            let mut gap = || {
                if "{}[],:".contains(character) {
                    gaps[random.usize(..gaps.len())]
                } else {
                    ""
                }
            };
            text.extend([gap(), &character.to_string(), gap()]);
        }
        let text = text.replace("key\0", "key, ");
        let result = updated(&text, &new.on_one_line(""));
        assert_eq!(value(&result), new, "{text}\n{result}");
        assert_eq!(
            result.matches('§').count(),
            text.matches('§').count(),
            "{text}\n{result}"
        );
    }
}
