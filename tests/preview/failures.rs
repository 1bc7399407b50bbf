//! What a preview says when a later run has failed.

use std::fs;

use spritebake::{Format, Packer};
use tempfile::TempDir;

use crate::browser::Browser;

/// A sprite folder whose preview has been written.
struct Project {
    root: TempDir,
    packer: Packer,
}

impl Project {
    fn new() -> Self {
        let root = TempDir::new().unwrap();
        let art = root.path().join("art");
        fs::create_dir(&art).unwrap();
        image::RgbaImage::new(2, 2).save(art.join("a.png")).unwrap();
        let packer = Packer::new(art).format(Format::Preview);
        let packer = packer.cache(root.path().join("out"));
        let project = Self { root, packer };
        project.set_options(r#"{"name": "named"}"#).unwrap();
        project
    }

    /// Saves `spritebake.json` and packs. It gives the warnings.
    fn set_options(&self, json: &str) -> Result<Vec<String>, spritebake::Error> {
        fs::write(self.root.path().join("art/spritebake.json"), json).unwrap();
        let summary = self.packer.pack_to(self.root.path().join("out"))?;
        Ok(summary.warnings)
    }

    fn html(&self) -> String {
        fs::read_to_string(self.root.path().join("out/named.html")).unwrap()
    }
}

#[test]
fn the_latest_error_is_noted_as_text_until_a_run_succeeds() {
    let project = Project::new();
    let before = project.html();
    for (json, noted) in [("{", "spritebake.json"), (r#"{"<b>": 1}"#, "&lt;b&gt;")] {
        project.set_options(json).unwrap_err();
        let html = project.html();
        assert!(
            html.lines()
                .any(|line| line.contains("failure") && line.contains(noted))
        );
        assert_eq!(html.matches('<').count(), before.matches('<').count() + 1);
        assert!(project.root.path().join("out/named.png").exists());
    }
    assert_eq!(
        project.set_options(r#"{"name": "named"}"#).unwrap(),
        [""; 0]
    );
    assert!(project.html() == before);
}

#[test]
fn another_packers_preview_and_an_edited_one_are_left_alone() {
    let project = Project::new();
    let (before, out) = (project.html(), project.root.path().join("out"));
    let other = Packer::new(project.root.path().join("missing"));
    other.pack_to(&out).unwrap_err();
    assert!(project.html() == before);

    let edited = before + "mine";
    fs::write(out.join("named.html"), &edited).unwrap();
    project.set_options("{").unwrap_err();
    assert!(project.html() == edited);
}

#[test]
#[ignore = "needs Chromium"]
fn an_open_preview_shows_the_error_until_it_is_mended() {
    let project = Project::new();
    let whole = project.html();
    let mut browser = Browser::open(&whole, 1.0);
    browser.eval("window.isSamePage = true");
    project.set_options(r#"{"<b>": 1}"#).unwrap_err();
    browser.replace_file(&project.html());
    browser.wait_for("$('#status').textContent.includes('<b>')");
    browser.replace_file(&whole);
    browser.wait_for("$('#status').textContent === ''");
    assert_eq!(browser.eval("window.isSamePage"), true);
}
