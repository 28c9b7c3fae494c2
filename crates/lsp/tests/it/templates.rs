//! What templates need from the server beyond one file's analysis.

use serde_json::json;

use crate::editor::{Editor, assert_says};

const ROOMS: &str = "template room(count, 敵: bat) { spawn $0count 敵 }";

#[test]
fn a_hover_in_a_library_assumes_a_use_from_a_level_that_is_not_open() {
    let mut editor = Editor::in_folder(&[
        ("rooms.wave", ROOMS),
        ("floor-0.wave", "import \"rooms.wave\"\nspawn 1 bat"),
        (
            "floor-1.wave",
            "import \"rooms.wave\"\nsegment cellar { use room(8) }",
        ),
    ]);
    editor.open_file("rooms.wave", ROOMS);
    assert_says(
        &editor.hover(),
        &[
            "Here it is `8`.",
            "its only use in `floor-1.wave`: `cellar.room` on line 2",
        ],
    );
}

#[test]
fn a_parameter_is_sent_as_text_unless_the_editor_takes_offsets() {
    let text = format!("{}\nuse room(1, $0", ROOMS.replace("$0", ""));
    let help = Editor::new(&text).ask("signatureHelp");
    assert_eq!(help["activeParameter"], 1);
    assert_eq!(help["signatures"][0]["parameters"][1]["label"], "敵: bat");

    let offsets = json!({ "signatureInformation": { "parameterInformation": { "labelOffsetSupport": true } } });
    let params = json!({ "capabilities": { "textDocument": { "signatureHelp": offsets } } });
    let help = Editor::start(params, None)
        .with("untitled:a", &text)
        .ask("signatureHelp");
    assert_eq!(
        help["signatures"][0]["parameters"][1]["label"],
        json!([12, 18])
    );
}
