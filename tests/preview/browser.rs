//! Headless Chromium, driven through its debugging pipe so that keys and clicks are real ones.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use spritebake::Packer;
use tempfile::TempDir;

use crate::atlases::{html, pack};

/// Chromium reads commands from descriptor 3 and answers on 4, which only a shell can set up safely.
const LAUNCH: &str = "exec chromium --headless --no-sandbox --disable-gpu --no-first-run \
    --disable-background-networking --disable-component-update --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' \
    --remote-debugging-pipe --user-data-dir=\"$0\" about:blank 3<&0 4>&1 >/dev/null 2>&1";

const CONTROL: u32 = 2;
const SHIFT: u32 = 8;

fn modifiers_of(text: &str) -> (u32, &str) {
    let held = |(name, bit)| Some((bit, modifiers_of(text.strip_prefix(name)?)));
    let first = [("Ctrl+", CONTROL), ("Shift+", SHIFT)]
        .into_iter()
        .find_map(held);
    first.map_or((0, text), |(bit, (others, rest))| (bit | others, rest))
}

pub struct Browser {
    process: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    folder: TempDir,
    pixel_ratio: f64,
}

impl Browser {
    /// Shows `html` from a file, in a window of 1280x800 on a screen of `pixel_ratio`.
    pub fn open(html: &str, pixel_ratio: f64) -> Self {
        let folder = TempDir::new().unwrap();
        let mut process = Command::new("sh")
            .args(["-c", LAUNCH])
            .arg(folder.path().join("profile"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self {
            process,
            answers,
            session: None,
            folder,
            pixel_ratio,
        };

        browser.call(
            "Browser.grantPermissions",
            json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}),
        );
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.resize(1280, 800);
        let dark = json!({"features": [{"name": "prefers-color-scheme", "value": "dark"}]});
        browser.call("Emulation.setEmulatedMedia", dark);
        browser.call(
            "Emulation.setFocusEmulationEnabled",
            json!({"enabled": true}),
        );
        browser.call("Runtime.enable", json!({}));
        browser.replace_file(html);
        browser.go_to(&format!("file://{}", browser.file().display()));
        browser
    }

    /// Shows the preview of what `packer` packs.
    pub fn showing(packer: Packer) -> Self {
        Self::open(html(&pack(packer)), 1.0)
    }

    pub fn file(&self) -> PathBuf {
        self.folder.path().join("preview.html")
    }

    /// Puts a new file in place of the page's, as another run of the packer would.
    pub fn replace_file(&self, html: &str) {
        let staged = self.folder.path().join("staged");
        std::fs::write(&staged, html).unwrap();
        std::fs::rename(staged, self.file()).unwrap();
    }

    /// Loads `address` afresh.
    pub fn go_to(&mut self, address: &str) {
        self.call("Page.navigate", json!({"url": "about:blank"}));
        self.wait_for("!$('#count')");
        self.call("Page.navigate", json!({"url": address}));
        self.wait_for("$('#count')?.textContent");
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": self.pixel_ratio, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.try_call(method, params).unwrap()
    }

    /// Sends a command and gives its result, or Chromium's error. Any exception in the page fails
    /// the test.
    fn try_call(&mut self, method: &str, params: Value) -> Result<Value, String> {
        let mut command = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        let input = self.process.stdin.as_mut().unwrap();
        input
            .write_all(format!("{command}\0").as_bytes())
            .expect("chromium should be installed");
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "chromium ended, or is not installed");
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
            if message["id"] == 1 {
                assert_eq!(message["result"].get("exceptionDetails"), None, "{command}");
                return match message.get("error") {
                    Some(error) => Err(format!("{command}: {error}")),
                    None => Ok(message["result"].take()),
                };
            }
        }
    }

    /// The value of a JavaScript expression once the page has been drawn. `$` is `querySelector`.
    pub fn eval(&mut self, expression: &str) -> Value {
        self.try_eval(expression).unwrap()
    }

    /// It fails if the page reloads meanwhile.
    fn try_eval(&mut self, expression: &str) -> Result<Value, String> {
        let expression = format!(
            "(async ($) => {{
                const drawn = () => new Promise(requestAnimationFrame);
                await drawn();
                await drawn();
                return {expression};
            }})((selector) => document.querySelector(selector))"
        );
        let params = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        Ok(self.try_call("Runtime.evaluate", params)?["result"]["value"].take())
    }

    pub fn wait_for(&mut self, condition: &str) {
        let holds =
            (0..900).any(|_| self.try_eval(&format!("Boolean({condition})")) == Ok(true.into()));
        assert!(holds, "never true: {condition}");
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.eval(&format!("$({selector:?}).textContent"))
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// The text of every element that `selector` finds, with a space between its parts.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let all = format!(
            "Array.from(document.querySelectorAll({selector:?}), (node) => node.innerText.replace(/\\s+/g, ' ').trim())"
        );
        serde_json::from_value(self.eval(&all)).unwrap()
    }

    pub fn wait(&mut self, milliseconds: u32) {
        self.eval(&format!(
            "new Promise(done => setTimeout(done, {milliseconds}))"
        ));
    }

    /// Picks an entry of a menu. Its list is no part of the page, so it cannot be clicked.
    pub fn choose(&mut self, selector: &str, value: &str) {
        let menu = format!("Object.assign($({selector:?}), {{value: {value:?}}})");
        self.eval(&format!(
            "{menu}.dispatchEvent(new Event('change', {{bubbles: true}}))"
        ));
    }

    /// Presses a character's key, or a named one such as `Enter`, after any `Ctrl+` or `Shift+`.
    pub fn press(&mut self, keys: &str) {
        let (modifiers, key) = modifiers_of(keys);
        // The browser's own controls go by these codes.
        let named = [
            ("Tab", 9),
            ("Enter", 13),
            (" ", 32),
            ("End", 35),
            ("Home", 36),
        ];
        let arrows = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"]
            .into_iter()
            .zip(37..);
        let code = arrows.chain(named).find(|(name, _)| *name == key);
        let text = match key {
            "Enter" => "\r",
            _ if key.chars().count() == 1 && modifiers & CONTROL == 0 => key,
            _ => "",
        };
        for kind in ["keyDown", "keyUp"] {
            let mut event = json!({"type": kind, "key": key, "text": text, "modifiers": modifiers});
            event["windowsVirtualKeyCode"] = code.map_or(0, |(_, code)| code).into();
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Replaces the search with `words`, by keyboard, and leaves the focus on the list.
    pub fn search(&mut self, words: &str) {
        self.press("/");
        self.call("Input.insertText", json!({"text": words}));
        self.press("Escape");
    }

    /// Replaces what a field holds, as pasting over it would.
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.eval(&format!(
            "[$({selector:?}).focus(), $({selector:?}).select()]"
        ));
        self.call("Input.insertText", json!({"text": text}));
    }

    /// The middle of an element, once that is in view.
    pub fn middle_of(&mut self, selector: &str) -> [f64; 2] {
        self.eval(&format!(
            "$({selector:?}).scrollIntoView({{block: 'nearest'}})"
        ));
        let rect = self.eval(&format!("$({selector:?}).getBoundingClientRect().toJSON()"));
        [("left", "right"), ("top", "bottom")].map(|(from, to)| {
            f64::midpoint(rect[from].as_f64().unwrap(), rect[to].as_f64().unwrap())
        })
    }

    /// Clicks the middle of an element. The selector can follow `Ctrl+` or `Shift+`.
    pub fn click(&mut self, selector: &str) {
        let (modifiers, selector) = modifiers_of(selector);
        let middle = self.middle_of(selector);
        self.mouse("mousePressed", middle, modifiers);
        self.mouse("mouseReleased", middle, modifiers);
    }

    /// Presses at the first of `points`, moves through the others, and lets go at the last.
    #[cfg(feature = "cli")]
    pub fn drag(&mut self, points: &[[f64; 2]]) {
        self.mouse("mousePressed", points[0], 0);
        for &point in &points[1..] {
            self.mouse("mouseMoved", point, 0);
        }
        self.mouse("mouseReleased", points[points.len() - 1], 0);
    }

    pub fn hover(&mut self, [x, y]: [f64; 2]) {
        self.call(
            "Input.dispatchMouseEvent",
            json!({"type": "mouseMoved", "x": x, "y": y}),
        );
    }

    fn mouse(&mut self, kind: &str, [x, y]: [f64; 2], modifiers: u32) {
        let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "modifiers": modifiers});
        self.call("Input.dispatchMouseEvent", event);
    }

    /// Where a fitted viewport shows `point` of a picture of `size`.
    pub fn place_in(&mut self, viewport: &str, size: [u32; 2], point: [f64; 2]) -> [f64; 2] {
        let middle = self.middle_of(viewport);
        let zoom = self.text(&format!("{viewport}-zoom"));
        let zoom = zoom.trim_end_matches('%').parse::<f64>().unwrap() / 100.0;
        [0, 1].map(|axis| middle[axis] + (point[axis] - f64::from(size[axis]) / 2.0) * zoom)
    }

    /// The pixels of a canvas.
    pub fn canvas(&mut self, selector: &str) -> image::RgbaImage {
        let url = self.eval(&format!("$({selector:?}).toDataURL()"));
        let base64 = url.as_str().unwrap().split_once(',').unwrap().1;
        let bytes = self.eval(&format!(
            "Array.from(atob({base64:?}), (byte) => byte.charCodeAt(0))"
        ));
        let png: Vec<u8> = serde_json::from_value(bytes).unwrap();
        image::load_from_memory(&png).unwrap().into_rgba8()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Closing the pipe, which waiting does, makes Chromium end with its helper processes.
        if self.process.wait().is_err() {
            eprintln!(
                "chromium may still be using {}",
                self.folder.path().display()
            );
        }
    }
}
