use wavesmith::Level;

use crate::sandbox::{LEVEL, Sandbox};

#[test]
fn one_file_builds_to_a_file_in_either_form() {
    let sandbox = Sandbox::with_level(LEVEL);
    assert_eq!(
        sandbox.wave("build a.wave -o out/a.wavec").stderr,
        "Built 1 level to out/a.wavec.\n"
    );
    sandbox.wave("build a.wave -o a.json").ok();
    let json = String::from_utf8(sandbox.read("a.json")).unwrap();
    assert_eq!(
        Level::from_bytes(&sandbox.read("out/a.wavec")).unwrap(),
        Level::from_json(&json).unwrap()
    );
    assert_eq!(
        sandbox.piped("build - -o - --format json", LEVEL).ok(),
        json
    );
}

#[test]
fn a_folder_builds_to_a_folder_of_the_same_shape() {
    let sandbox = Sandbox::new()
        .file("levels/a.wave", LEVEL)
        .file("levels/caves/a.wave", LEVEL);
    sandbox.wave("build levels -o assets").ok();
    assert_eq!(
        sandbox.read("assets/a.wavec"),
        sandbox.read("assets/caves/a.wavec")
    );
}

#[test]
fn a_wrong_file_keeps_its_old_asset_and_stops_no_other() {
    let sandbox = Sandbox::with_level("cap: many")
        .file("b.wave", LEVEL)
        .file("out/a.wavec", "old");
    assert!(
        sandbox
            .wave("build a.wave b.wave -o out")
            .fails(1)
            .ends_with("Built 1 of 2 levels.\n")
    );
    assert_eq!(sandbox.read("out/a.wavec"), b"old");
    Level::from_bytes(&sandbox.read("out/b.wavec")).unwrap();
}

#[test]
fn a_source_is_never_overwritten() {
    let sandbox = Sandbox::with_level(LEVEL).file("b.wave", LEVEL);
    for arguments in ["build a.wave -o a.wave", "build -o b.wave a.wave"] {
        assert!(
            sandbox
                .wave(arguments)
                .fails(2)
                .contains("that would replace a source file")
        );
    }
    assert_eq!(
        [sandbox.read("a.wave"), sandbox.read("b.wave")],
        [LEVEL.as_bytes(); 2]
    );
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    assert_eq!(
        Sandbox::with_level(LEVEL)
            .wave("build a.wave -o a.wave/a.wavec")
            .fails(2)
            .lines()
            .next(),
        Some("error: cannot write `a.wave/a.wavec`: part of that path is a file, not a folder")
    );
}

#[test]
fn json_on_a_terminal_holds_no_control_and_means_the_same() {
    let text = "\u{9b}2J\u{7f}\u{202e}";
    let sandbox = Sandbox::with_level(&format!("kind a {{ model: \"{text}\" }}, spawn 1 a"));
    let json = sandbox.wave("build a.wave --format json -o -").ok();
    assert!(json.is_ascii() && !json.contains('\u{7f}'), "{json:?}");
    let level: serde_json::Value = json.parse().unwrap();
    assert_eq!(level["kinds"][0]["properties"][0]["value"]["text"], text);
}

#[test]
fn a_large_folder_gives_each_level_its_own_asset() {
    let level = |number: usize| format!("spawn {} bat", number + 1);
    let sandbox = (0..70).fold(Sandbox::new(), |sandbox, number| {
        sandbox.file(&format!("levels/{number}.wave"), level(number))
    });
    sandbox.wave("build levels -o out").ok();
    for number in 0..70 {
        let alone = wavesmith_build::compile_file(sandbox.path(&format!("levels/{number}.wave")));
        let asset = sandbox.read(&format!("out/{number}.wavec"));
        assert_eq!(asset, alone.unwrap().to_bytes());
    }
}
