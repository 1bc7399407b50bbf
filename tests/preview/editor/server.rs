//! What the server turns away.

use std::fs;
use std::net::TcpListener;

use serde_json::json;
use spritebake::Editor;

use super::served::Served;

fn served() -> Served {
    Served::new(
        &["idle.png", "wip/secret.png"],
        &[("spritebake.json", br#"{"exclude": ["wip/"]}"#)],
    )
}

#[test]
fn it_listens_on_loopback_alone_and_a_taken_port_is_an_error() {
    let served = served();
    let port = served.host.strip_prefix("127.0.0.1:").unwrap();
    // Linux would not give this one away if the editor held the port on every address.
    if cfg!(target_os = "linux") {
        TcpListener::bind(format!("127.0.0.2:{port}")).unwrap();
    }
    let second = Editor::new(served.path("")).port(port.parse().unwrap());
    let error = second.listen().unwrap_err().to_string();
    assert!(
        error.contains(&format!("cannot listen on port {port}")),
        "{error}"
    );
}

#[test]
fn every_route_needs_the_token_which_is_new_each_time() {
    let (served, other) = (served(), served());
    assert!(served.token.len() == 32 && served.token != other.token);
    let status = |path: &str| {
        served
            .send(
                &format!("GET {path} HTTP/1.1\r\nHost: {}", served.host),
                b"",
            )
            .status
    };
    for route in ["", "state", "version", "suggestions"] {
        assert_eq!(status(&format!("/{}/{route}", served.token)), 200);
        for token in [
            "",
            &other.token,
            &served.token[..31],
            &format!("{}0", served.token),
        ] {
            assert_eq!(status(&format!("/{token}/{route}")), 403, "{token}/{route}");
        }
        assert_eq!(status(&format!("/{route}")), 403);
    }
}

#[test]
fn another_host_or_origin_changes_nothing_even_with_the_token() {
    let served = served();
    let (host, before) = (served.host.as_str(), served.rules());
    let edit = served.request(&["idle.png"], &json!({"key": "pivot", "value": "top"}));
    let status = |headers: &str| {
        let head = format!("POST /{}/edit HTTP/1.1\r\n{headers}", served.token);
        served.send(&head, edit.as_bytes()).status
    };
    let renamed = |name| host.replace("127.0.0.1", name);
    for headers in [
        format!("Host: {0}\r\nOrigin: http://{0}", renamed("game.test")),
        format!(
            "Host: {0}\r\nOrigin: http://{0}",
            renamed("localhost.game.test")
        ),
        "Host: 127.0.0.1:1\r\nOrigin: http://127.0.0.1:1".to_owned(),
        format!("Host: {host}\r\nOrigin: http://game.test"),
        format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"),
        format!("Host: {host}\r\nOrigin: null"),
        format!("Host: {host}"),
    ] {
        assert_eq!(status(&headers), 403, "{headers}");
    }
    let read = format!(
        "GET /{}/state HTTP/1.1\r\nHost: {host}\r\nOrigin: http://game.test",
        served.token
    );
    assert_eq!(served.send(&read, b"").status, 403);
    assert_eq!(served.rules(), before);
    assert_eq!(
        status(&format!(
            "Host: {0}\r\nOrigin: http://{0}",
            renamed("localhost")
        )),
        200
    );
}

#[test]
fn a_request_is_bounded_and_a_bad_one_does_no_harm() {
    let served = served();
    assert_eq!(
        served
            .call("POST", "edit", &" ".repeat((1 << 20) + 1))
            .status,
        413
    );
    assert_eq!(served.call("GET", &"a".repeat(9000), "").status, 400);
    for body in [
        "",
        "{",
        "[]",
        &"[".repeat(100_000),
        r#"{"revision": "", "target": {"rule": 9}, "changes": []}"#,
    ] {
        assert_eq!(served.call("POST", "edit", body).status, 422);
    }
    assert_eq!(served.call("POST", "reach", r#"{"rule": 99}"#).status, 422);
    let far_step = json!({"key": "boxes", "name": "a", "step": 1_u64 << 52, "value": [0, 0, 1, 1]});
    assert!(served.edit(&["/"], far_step).is_err());
    served.set_pivot(&["idle.png"], "top").unwrap();
}

#[test]
fn only_the_atlas_is_served() {
    let served = served();
    let outside = served.scratch.path().join("outside.png");
    fs::copy(served.path("idle.png"), &outside).unwrap();
    assert_eq!(served.call("POST", "sheet", r#""idle.png""#).status, 200);
    for name in [
        "wip/secret.png",
        "spritebake.json",
        "../outside.png",
        outside.to_str().unwrap(),
    ] {
        assert_eq!(
            served
                .call("POST", "sheet", &json!(name).to_string())
                .status,
            422,
            "{name}"
        );
        assert_eq!(served.call("GET", name, "").status, 404, "{name}");
    }
}

#[test]
fn only_the_rules_file_is_written_and_only_with_the_editors_keys() {
    let served = served();
    let font = json!({"key": "font", "value": {"size": 8, "chars_from": ["../*"]}});
    assert!(
        served
            .edit(&["idle.png"], font)
            .unwrap_err()
            .contains("a key that the editor writes")
    );
    assert!(served.set_pivot(&["../outside.png"], "top").is_err());
    served.set_pivot(&["idle.png"], "top").unwrap();
    let names = |folder| {
        let mut names = Vec::from_iter(
            fs::read_dir(served.path(folder))
                .unwrap()
                .map(|it| it.unwrap().file_name()),
        );
        names.sort();
        names
    };
    assert_eq!(names(""), ["idle.png", "spritebake.json", "wip"]);
    assert_eq!(names(".."), ["art"]);
}

#[test]
#[cfg(unix)]
fn a_link_that_leads_out_of_the_folder_is_not_written_through() {
    let served = served();
    let outside = served.scratch.path().join("spritebake.json");
    fs::rename(served.path("spritebake.json"), &outside).unwrap();
    std::os::unix::fs::symlink(&outside, served.path("spritebake.json")).unwrap();
    let before = served.rules();
    assert!(
        served
            .set_pivot(&["idle.png"], "top")
            .unwrap_err()
            .contains("a link leads away")
    );
    assert!(served.path("spritebake.json").is_symlink() && served.rules() == before);
}
