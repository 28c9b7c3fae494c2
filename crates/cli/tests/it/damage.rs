//! Damaged and hostile files are refused, with their cause.

use crate::sandbox::{LEVEL, Sandbox};

fn built(name: &str) -> Vec<u8> {
    let sandbox = Sandbox::with_level(LEVEL);
    sandbox.wave(&format!("build a.wave -o {name}")).ok();
    sandbox.read(name)
}

/// Why `wave run` refuses these bytes.
fn cause(name: &str, bytes: &[u8]) -> String {
    let message = Sandbox::new()
        .file(name, bytes)
        .wave(&format!("run {name}"))
        .fails(1);
    let cause = message.strip_prefix(&format!("error: {name}: "));
    cause.expect(&message).to_owned()
}

#[test]
fn an_asset_that_is_cut_or_flipped_anywhere_is_refused() {
    let whole = built("a.wavec");
    for at in 0..whole.len() {
        let cut = cause("a.wavec", &whole[..at]);
        assert!(
            cut.contains("cut short") || cut.contains("not a compiled level"),
            "{cut}"
        );
        let mut flipped = whole.clone();
        flipped[at] ^= 1 << (at % 8);
        assert_ne!(cause("a.wavec", &flipped).trim(), "");
    }
}

#[test]
fn json_that_is_cut_is_refused() {
    let whole = built("a.json");
    for length in (0..whole.len() - 1).step_by(23) {
        assert!(cause("a.json", &whole[..length]).contains("not a level"));
    }
}

#[test]
fn a_newer_level_says_so() {
    let mut asset = built("a.wavec");
    asset[4] = 99;
    assert!(cause("a.wavec", &asset).contains("newer"));
    assert!(cause("a.json", br#"{"version": 9, "novelty": 1}"#).contains("newer"));
}

#[test]
fn what_a_message_quotes_is_short_and_stays_text() {
    let word = format!(r"\u001b[2J\u009b{}", "x".repeat(100_000));
    let volume = "volume v { box: (0, 0)..(1, 1), spacing: 1, geometry: \"a.gltf\" }";
    let mesh = r#"{"asset": {"version": "2.0"}, "buffers": [{"byteLength": 1, "uri": "%1b[2J%c2%9b"}],
        "bufferViews": [{"buffer": 0, "byteLength": 1}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]}"#;
    let sandbox = Sandbox::with_level(LEVEL)
        .file("a.json", format!(r#"{{"version": 1, "{word}": 1}}"#))
        .file("calls", format!(r#"{{"tick": 1, "{word}": 1}}"#))
        .file("b.wave", volume)
        .file("a.gltf", mesh);
    for arguments in ["run a.json", "run a.wave --calls calls", "check b.wave"] {
        let message = sandbox.wave(arguments).fails(1);
        assert!(
            message.len() < 2000 && message.contains("[2J"),
            "{message:?}"
        );
        assert!(!message.contains(['\u{1b}', '\u{9b}']), "{message:?}");
    }
}
