//! Doctests cannot compile an engine's code, so the docs quote the examples, which do.

const DOCS: &str = concat!(
    include_str!("../../docs/engines.md"),
    include_str!("../../docs/drawing.md")
);
const EXAMPLES: [&str; 2] = [
    include_str!("../../engines/macroquad/examples/by_hand.rs"),
    include_str!("../../examples/macroquad/src/main.rs"),
];

fn unindented(code: &str) -> String {
    code.trim()
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn engine_snippets_are_lines_of_the_examples() {
    let examples = EXAMPLES.map(unindented);
    let blocks = DOCS.split("```rust,ignore").skip(1);
    let snippets: Vec<_> = blocks
        .map(|rest| unindented(rest.split_once("```").unwrap().0))
        .collect();
    assert!(!snippets.is_empty());
    for snippet in snippets {
        assert!(
            examples.iter().any(|example| example.contains(&snippet)),
            "no example has:\n{snippet}"
        );
    }
}
