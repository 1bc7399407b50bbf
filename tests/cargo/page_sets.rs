//! A generated module with several scales and maps, compiled.

use crate::consumer::{Consumer, INCLUDE};
use crate::support::*;

const SCRIPT: &str = r#"#![allow(clippy::pedantic)]
fn main() {
    let packer = spritebake::Packer::new("sprites").scales([1.0, 2.0, 0.333]).normal_map("_n").map("-glow");
    packer.clone().name("unembedded").embed(false).build();
    packer.max_size(24, 24).build();
}"#;

#[test]
#[ignore = "needs Clippy"]
fn it_is_clean_under_pedantic_clippy_and_a_release_links_only_the_sets_that_it_uses() {
    let game = Consumer::new("page_sets", "");
    game.manifest("2021", "");
    game.scratch.write("game/build.rs", SCRIPT);
    for (seed, name) in (1..).zip(["a", "a_n", "a-glow", "b", "b_n", "b-glow"]) {
        let path = format!("game/sprites/{name}.png");
        game.scratch.draw(path, &unique(9, 9, 40 * seed));
    }
    let unembedded = INCLUDE.replace("sprites", "unembedded");
    game.scratch.write(
        "game/src/lib.rs",
        format!(
            "//! Art.\n#![no_std]\n#![forbid(unsafe_code)]\n#![deny(warnings, missing_docs)]\n\
             /// Sprites.\npub {INCLUDE}\n/// The same, without pixels.\npub {unembedded}"
        ),
    );
    game.main(&format!(
        r#"{INCLUDE}
        fn main() {{
            println!("{{}}", env!("OUT_DIR"));
            for set in std::hint::black_box([sprites::pages_2x(), sprites::pages_0_333x_n()]) {{
                for frame in sprites::atlas().frames() {{
                    assert!(set.page_bytes(frame.page()).starts_with(b"\x89PNG"));
                }}
            }}
        }}"#
    ));
    game.succeed("clippy -- -D warnings -D clippy::pedantic");

    let written = contents(game.succeed("run").output.trim());
    let binary = game.release_binary();
    let is_page = |name: &str| name.starts_with("sprites") && name.ends_with(".png");
    let pages = Vec::from_iter(written.iter().filter(|(name, _)| is_page(name)));
    assert_eq!(pages.len(), 2 * 3 * 3);
    let is_linked = |bytes: &[u8]| binary.windows(bytes.len()).any(|window| window == bytes);
    let linked = pages.iter().filter(|(_, bytes)| is_linked(bytes));
    assert_eq!(
        Vec::from_iter(linked.map(|(name, _)| name.as_str())).join(" "),
        "sprites@0.333x-0_n.png sprites@0.333x-1_n.png sprites@2x-0.png sprites@2x-1.png"
    );
}
