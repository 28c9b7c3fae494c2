use wavesmith_compiler::{Format, render_all};

use crate::support::Project;

fn rendered(text: &str, format: Format) -> String {
    let project = Project::of(text);
    render_all(&project.compile().diagnostics, &project.sources(), format)
}

#[test]
fn a_person_sees_both_places_and_the_help() {
    let text = "table t { entry a }\nphase one 0s..1min { table: t, rate: 1/s }\n\nphase two 50s..2min { table: t, rate: 1/s }";
    let expected = "\
error[phase-overlap]: phase `two` overlaps `one` from 50s to 1min
  ┌─ level.wave:4:11
  │
2 │ phase one 0s..1min { table: t, rate: 1/s }
  │           -------- `one` runs from 0s to 1min
3 │ 
4 │ phase two 50s..2min { table: t, rate: 1/s }
  │           ^^^^^^^^^
  │
  = help: move one of them, or write `overlap: true` at the top of the file to let phases share time

";
    assert_eq!(Project::of(text).report(), expected);
    assert!(rendered(text, Format::Human { colour: true }).contains("\x1b["));
}

#[test]
fn a_label_in_an_import_names_its_file() {
    let report = Project::of("import \"lib.wave\"\nkind a")
        .with("lib.wave", "\n\nkind a")
        .report();
    assert!(
        report.contains("level.wave:2:6") && report.contains("lib.wave:3:6"),
        "{report}"
    );
}

#[test]
fn columns_count_characters_after_any_line_end_or_byte_order_mark() {
    let short = |text| rendered(text, Format::Short);
    assert!(
        short("\u{feff}const é: 1, cap: x").starts_with("level.wave:1:18: error[unknown-name]: ")
    );
    assert!(short("\r\n\r\ncap: x").starts_with("level.wave:3:6:"));
    assert!(short("\r\rcap: x").starts_with("level.wave:3:6:"));
}

#[test]
fn json_is_one_object_a_line_with_its_fixes() {
    let json = rendered("const pace: 1\ncap: pase", Format::Json);
    let expected = concat!(
        r#"{"file":"level.wave","severity":"error","code":"unknown-name","#,
        r#""message":"there is no constant or signal called `pase`","#,
        r#""line":2,"column":6,"end_line":2,"end_column":10,"labels":[],"help":"did you mean `pace`?","#,
        r#""fixes":[{"title":"write `pace`","edits":[{"file":"level.wave","#,
        r#""line":2,"column":6,"end_line":2,"end_column":10,"text":"pace"}]}]}"#,
        "\n",
    );
    assert_eq!(json, expected);
}

#[test]
fn a_long_line_is_cut_down_to_its_mistake() {
    let padding = "1, ".repeat(2000);
    let report = Project::of(&format!("spots s: [{padding}2s, {padding}1]")).report();
    assert!(
        report.len() < 600 && report.contains("level.wave:1:6011"),
        "{report}"
    );
    let lines: Vec<_> = report.lines().collect();
    let column = |line: &str, text| line[..line.find(text).unwrap()].chars().count();
    assert_eq!(column(lines[3], "2s"), column(lines[4], "^^"));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let report = Project::of("cap: \"\x1b[2J\" // \x07 \u{202e}").report();
    assert!(
        report.contains("␛[2J") && !report.contains(['\x1b', '\x07', '\u{202e}']),
        "{report}"
    );
}

#[test]
fn json_escapes_what_would_steer_a_terminal_and_keeps_its_meaning() {
    let project = Project::of("cap: \"\u{9b}2J\u{7f}\u{202e}\"");
    let diagnostics = project.compile().diagnostics;
    let line = render_all(&diagnostics, &project.sources(), Format::Json);
    assert!(line.is_ascii() && !line.contains('\u{7f}'), "{line:?}");
    let read: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert!(diagnostics[0].message.contains('\u{9b}'));
    assert_eq!(read["message"], diagnostics[0].message);
}
