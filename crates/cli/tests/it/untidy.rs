//! Files as people save them give what clean ones give.

use unicode_normalization::UnicodeNormalization;

use crate::sandbox::Sandbox;

const LEVEL: &str = r#"signal marée: 1
kind bête { hp: 30 }
segment été {
  spawn marée bête
}
boss bête {
  stage calme {}
  stage fâchée when health(bête) <= 50% {}
}
expect "la marée monte" { player: idle, seeds: 1, for: 1s, check total == 1 }
"#;

const CALLS: &str = r#"{"tick": 0, "signal": {"name": "marée", "value": 2}}
{"tick": 5, "health": {"of": "bête", "current": 1, "max": 2}}
"#;

const PLAY: &str = "--ticks 9 --format jsonl";

fn decomposed(text: &str) -> String {
    text.nfd().collect()
}

/// The same text, as one editor or another would save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    vec![
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.replace(": ", ":\t").into(),
        text.replace(": ", ":\u{a0}").into(),
        text.replace(" {\n", "\n{\n")
            .replace(": {\"", ":\n{\n\"")
            .into(),
        text.trim_end().into(),
    ]
}

#[test]
fn sources_and_calls_play_alike_from_files_and_from_standard_input() {
    let clean = Sandbox::with_level(LEVEL).file("calls", CALLS);
    let expected = clean.wave(&format!("run a.wave --calls calls {PLAY}")).ok();
    assert!(
        expected.contains("fâchée") && expected.contains(r#""boss":1"#),
        "{expected}"
    );
    let forms = |text| savings(text).into_iter().chain([decomposed(text).into()]);
    for (level, calls) in forms(LEVEL).zip(forms(CALLS)) {
        let sandbox = Sandbox::new()
            .file("A B.WAVE", &level)
            .file("calls", &calls);
        assert_eq!(
            sandbox
                .piped(&format!("run \"A B.WAVE\" --calls - {PLAY}"), calls)
                .ok(),
            expected
        );
        assert_eq!(
            sandbox
                .piped(&format!("run - --calls calls {PLAY}"), level)
                .ok(),
            expected
        );
    }
}

#[test]
fn json_levels_play_alike() {
    let sandbox = Sandbox::with_level(LEVEL);
    let expected = sandbox.wave(&format!("run a.wave {PLAY}")).ok();
    for json in savings(&sandbox.wave("build a.wave -o - --format json").ok()) {
        let sandbox = Sandbox::new().file("A.JSON", &json);
        assert_eq!(sandbox.wave(&format!("run A.JSON {PLAY}")).ok(), expected);
        assert_eq!(sandbox.piped(&format!("run - {PLAY}"), json).ok(), expected);
    }
}

#[test]
fn a_no_break_space_in_a_json_string_stays() {
    let sandbox = Sandbox::with_level("kind a { says: \"\\\"a\u{a0}b\\\\\" }\nspawn 1 a");
    let json = sandbox.wave("build a.wave -o - --format json").ok();
    let played = sandbox.piped(&format!("run - {PLAY}"), json.replace(": ", ":\u{a0}"));
    assert_eq!(played.json_lines()[0]["properties"]["says"], "\"a\u{a0}b\\");
}

#[test]
fn formatting_keeps_the_meaning_of_each_and_then_rests() {
    let asset = |sandbox: &Sandbox| sandbox.wave("build a.wave -o - --format json").ok();
    let expected = asset(&Sandbox::with_level(LEVEL));
    for level in savings(&decomposed(LEVEL)) {
        let sandbox = Sandbox::new().file("a.wave", level);
        sandbox.wave("fmt a.wave").ok();
        sandbox.wave("fmt --check a.wave").ok();
        assert_eq!(asset(&sandbox), expected);
    }
}

#[test]
fn an_option_may_spell_accents_either_way() {
    let sandbox = Sandbox::with_level(LEVEL);
    for arguments in [
        "run a.wave --signal marée=3 --ticks 1",
        "test a.wave --name marée",
    ] {
        assert_eq!(
            sandbox.wave(&decomposed(arguments)).ok(),
            sandbox.wave(arguments).ok()
        );
    }
    let wrong_unit = sandbox.wave(&decomposed("run a.wave --signal marée=true"));
    assert!(wrong_unit.fails(2).contains("is a number"));
}

#[test]
fn a_path_may_spell_accents_either_way_and_have_spaces_and_backslashes() {
    let shared = r#"volume v { box: (0, 0, 0)..(1, 1, 9), spacing: 1, layout: ground, geometry: "sols\\pavé.OBJ" }"#;
    let level = "import \"la forêt\\\\marée.WAVE\"\nspawn 1 crab { spots: v }";
    let spellings: [fn(&str) -> String; 2] = [str::to_owned, decomposed];
    for (written, on_disk) in [(0, 1), (1, 0)].map(|(a, b)| (spellings[a], spellings[b])) {
        let sandbox = Sandbox::with_level(&written(level))
            .file(&on_disk("la forêt/marée.WAVE"), written(shared))
            .file(
                &on_disk("la forêt/sols/pavé.OBJ"),
                "v -9 -9 3\nv 9 -9 3\nv 0 9 3\nf 1 2 3",
            );
        sandbox.wave("build a.wave -o a.wavec --depfile a.d").ok();
        let orders = sandbox.wave(&format!("run a.wavec {PLAY}")).json_lines();
        assert_eq!(orders[0]["position"][2], 3);
        let depfile = String::from_utf8(sandbox.read("a.d")).unwrap();
        assert!(
            depfile.contains(&on_disk("forêt/sols/pavé.OBJ")),
            "{depfile}"
        );
    }
}

#[test]
fn the_locale_changes_nothing() {
    let sandbox = Sandbox::with_level(LEVEL);
    let report = |locale| {
        let mut command = sandbox.command("sim a.wave --seeds 2 --lifetime 1.5s --format csv");
        String::from_utf8(command.env("LC_ALL", locale).output().unwrap().stdout).unwrap()
    };
    assert!(report("C").contains("été") && report("C").contains("1.5"));
    assert_eq!(report("tr_TR.ISO-8859-9"), report("C"));
}

#[test]
fn another_encoding_is_named_in_every_sort_of_file() {
    let latin = b"\"mar\xe9e\"";
    let sandbox = Sandbox::with_level(LEVEL)
        .file("b.wave", "import \"old.wave\"")
        .file("old.wave", latin)
        .file("old.json", latin);
    for arguments in [
        "check b.wave",
        "fmt old.wave",
        "run old.json",
        "run a.wave --calls old.json",
        "run -",
    ] {
        let message = sandbox.piped(arguments, latin).fails(1);
        assert!(message.contains("byte 0xE9 is not UTF-8"), "{message}");
    }
    assert_eq!(sandbox.read("old.wave"), latin);
}
