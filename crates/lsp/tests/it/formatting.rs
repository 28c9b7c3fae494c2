use serde_json::{Value, json};

use crate::editor::Editor;

#[test]
fn the_edits_give_what_the_command_would() {
    for text in [
        "cap:3",
        "// 😀\ncap: 3\ntable   t{entry 兵}\n// end\n",
        "\u{feff}cap:3\r\n\r\n\r\n\r\ntick_rate: 30\r\n",
        "cap: 3\n\n\n",
        "\n\ncap: 3\n",
        "cap:3\rtick_rate:30\r",
    ] {
        for mut editor in [Editor::new(text), Editor::utf8(text)] {
            let edits = editor.ask("formatting");
            assert_eq!(
                editor.apply(&editor.uri, &edits),
                wavesmith_syntax::format(text).unwrap(),
                "{text:?}"
            );
        }
    }
}

#[test]
fn tidy_lines_around_the_change_are_left_alone() {
    let edits = Editor::new("cap: 3\ntick_rate:30\noverlap: true\n").ask("formatting");
    assert_eq!(edits[0]["newText"], "tick_rate: 30\n");
    assert_eq!(Editor::new("cap: 3\n").ask("formatting"), json!([]));
}

#[test]
fn a_text_with_syntax_errors_is_not_touched() {
    assert_eq!(
        Editor::new("cap:3\ntable t {").ask("formatting"),
        Value::Null
    );
}
