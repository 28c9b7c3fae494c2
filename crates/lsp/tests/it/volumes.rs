use std::fs;

use crate::editor::{Editor, assert_says};

pub const POND: &str = "volume $0pond {
  box: (0, 0, 0)..(10, 10, 10)
  spacing: 1
  geometry: \"ground.obj\"
}
spawn 1 fish { spots: pond }
";

pub fn ground(height: f32) -> String {
    format!("v -99 -99 {height}\nv 99 -99 {height}\nv 0 99 {height}\nf 1 2 3\n")
}

#[test]
fn a_bake_gives_its_counts_as_hint_and_hover() {
    let mut editor = Editor::in_folder(&[("ground.obj", &ground(2.75))]);
    editor.open_file("a.wave", POND);
    assert_eq!(editor.errors(), [""; 0]);
    assert_eq!(
        editor.hints(),
        ["volume pond «700 points kept, 300 dropped»"]
    );
    assert_says(
        &editor.hover(),
        &["**Kept 700 of 1,000 points.**", "300 under the ground"],
    );
}

#[test]
fn the_bake_s_errors_are_shown_and_follow_the_mesh_file() {
    let mut editor = Editor::in_folder(&[]);
    editor.open_file("a.wave", POND);
    assert_eq!(editor.errors(), ["missing-mesh at \"ground.obj\""]);
    fs::write(editor.path("ground.obj"), ground(99.0)).unwrap();
    assert_eq!(editor.errors(), ["empty-volume at pond"]);
    fs::write(editor.path("ground.obj"), ground(-1.25)).unwrap();
    assert_eq!(editor.errors(), [""; 0]);
    assert_eq!(editor.hints(), ["volume pond «1,000 points»"]);
}

#[test]
fn requests_do_not_wait_for_a_bake_and_an_edit_replaces_it() {
    let volume = |size: u32| {
        format!(
            "volume v {{ box: (0, 0, 0)..({size}, {size}, {size}), spacing: 1 }}\nspawn 1 a {{ spots: v }}"
        )
    };
    let mut editor = Editor::new(&volume(200));
    assert_eq!(editor.hints(), ["volume v «baking…»"]);
    editor.retype(&volume(2));
    assert_eq!(editor.errors(), [""; 0]);
    assert_eq!(editor.hints(), ["volume v «8 points»"]);
}
