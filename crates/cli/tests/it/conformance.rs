//! Every case in `tests/conformance`, from source, from a `.wavec` and from JSON.

use std::fs;
use std::path::Path;

use crate::sandbox::{Sandbox, json_lines, repository};

fn play(source: &Path) {
    let text = fs::read_to_string(source).unwrap();
    let beside = |extension| fs::read_to_string(source.with_extension(extension)).unwrap();
    let expected = json_lines(&beside("expected.jsonl"));
    let first_line = text.lines().next().unwrap();
    let options = &first_line[first_line.find("--seed").unwrap()..];

    let sandbox = Sandbox::with_level(&text).file("calls.jsonl", beside("calls.jsonl"));
    sandbox.wave("build a.wave -o a.wavec").ok();
    sandbox.wave("build a.wave -o a.json --format json").ok();
    for form in ["a.wave", "a.wavec", "a.json"] {
        let mut lines = sandbox
            .wave(&format!(
                "run {form} {options} --calls calls.jsonl --format jsonl"
            ))
            .json_lines();
        lines.retain(|line| line.get("event").is_none());
        for (line, expected) in lines.iter().zip(&expected) {
            for (key, value) in expected.as_object().unwrap() {
                assert_eq!(
                    line.get(key),
                    Some(value),
                    "`{key}` of {expected}, in {source:?} as {form}"
                );
            }
        }
        assert_eq!(lines.len(), expected.len(), "{source:?} as {form}");
    }
}

#[test]
fn every_case_matches_in_every_form() {
    let cases =
        wavesmith_build::internal::find_sources(&[repository().join("tests/conformance")]).unwrap();
    assert!(cases.len() >= 18, "only {} cases", cases.len());
    cases.iter().for_each(|case| play(&case.path));
}
