use crate::sandbox::Sandbox;

const UNTIDY: &str = "kind é{hp:1}  // 狼\r\n";
const TIDY: &str = "kind é { hp: 1 } // 狼\r\n";

#[test]
fn rewrites_the_files_of_a_folder() {
    let sandbox = Sandbox::new()
        .file("levels/a.wave", UNTIDY)
        .file("levels/b.WAVE", TIDY)
        .file("levels/c.txt", UNTIDY);
    let ran = sandbox.wave("fmt levels");
    assert_eq!(
        (ran.status, &*ran.stdout, &*ran.stderr),
        (0, "", "1 of 2 files changed.\n")
    );
    assert_eq!(sandbox.read("levels/a.wave"), TIDY.as_bytes());
    assert_eq!(sandbox.read("levels/c.txt"), UNTIDY.as_bytes());
}

#[test]
fn check_lists_what_would_change_and_changes_nothing() {
    let sandbox = Sandbox::with_level(UNTIDY).file("b.wave", TIDY);
    let ran = sandbox.wave("fmt --check a.wave b.wave");
    assert_eq!((ran.status, &*ran.stdout), (1, "a.wave\n"));
    assert_eq!(sandbox.read("a.wave"), UNTIDY.as_bytes());
    assert_eq!(sandbox.wave("fmt --check b.wave").ok(), "");
}

#[test]
fn standard_input_goes_to_standard_output() {
    for text in [UNTIDY, TIDY] {
        assert_eq!(Sandbox::new().piped("fmt -", text).ok(), TIDY);
    }
}

#[test]
fn a_file_keeps_its_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        for mark in ["", "\u{FEFF}"] {
            let sandbox = Sandbox::new().file("a.wave", encode(&format!("{mark}{UNTIDY}")));
            sandbox.wave("fmt a.wave").ok();
            assert_eq!(sandbox.read("a.wave"), encode(&format!("{mark}{TIDY}")));
        }
    }
}

#[test]
fn a_file_with_syntax_errors_is_left_alone_and_the_rest_go_on() {
    let sandbox = Sandbox::with_level("cap = 3").file("b.wave", UNTIDY);
    let stderr = sandbox.wave("fmt a.wave b.wave").fails(1);
    assert!(
        stderr.contains("error[misused-equals]") && stderr.contains("a.wave:1:5"),
        "{stderr}"
    );
    assert_eq!(sandbox.read("a.wave"), b"cap = 3");
    assert_eq!(sandbox.read("b.wave"), TIDY.as_bytes());
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let sandbox = Sandbox::with_level(UNTIDY);
    let mut permissions = sandbox.path("a.wave").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("a.wave"), permissions).unwrap();
    assert_eq!(
        sandbox.wave("fmt a.wave").fails(2),
        "error: cannot write `a.wave`: it is read-only\n"
    );
    assert_eq!(sandbox.read("a.wave"), UNTIDY.as_bytes());
}

#[test]
fn a_hard_link_stays_one_file() {
    let sandbox = Sandbox::with_level("cap   :   3");
    std::fs::hard_link(sandbox.path("a.wave"), sandbox.path("b.wave")).unwrap();
    sandbox.wave("fmt a.wave").ok();
    assert_eq!(sandbox.read("b.wave"), b"cap: 3\n");
}
