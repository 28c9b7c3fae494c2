use insta::assert_snapshot;

use crate::sandbox::{LEVEL, Sandbox, json_lines};

fn wrong() -> String {
    LEVEL.replace("table: t", "table: u")
}

#[test]
fn a_sound_file_says_so() {
    let ran = Sandbox::with_level(LEVEL).wave("check a.wave");
    assert_eq!(ran.stderr, "Checked 1 file: no mistakes.\n");
    assert_eq!(ran.ok(), "");
}

#[test]
fn a_mistake_is_shown_where_it_is() {
    let sandbox = Sandbox::with_level(&wrong());
    assert_snapshot!(sandbox.wave("check a.wave").fails(1));
    assert_snapshot!(sandbox.wave("check a.wave --format short").fails(1));
}

#[test]
fn json_goes_to_standard_output() {
    let ran = Sandbox::with_level(&wrong()).wave("check a.wave --format json");
    assert_eq!((ran.status, ran.stderr.as_str()), (1, ""));
    let [line] = &json_lines(&ran.stdout)[..] else {
        panic!("{}", ran.stdout)
    };
    assert_eq!(
        (&line["file"], &line["severity"]),
        (&"a.wave".into(), &"error".into())
    );
    assert_eq!(
        ["line", "column", "end_line", "end_column"].map(|key| line[key].as_u64().unwrap()),
        [2, 25, 2, 26]
    );
    for key in ["code", "message", "labels", "help", "fixes"] {
        assert!(line.get(key).is_some(), "no `{key}` in {line}");
    }
}

#[test]
fn warnings_fail_only_when_denied() {
    let sandbox = Sandbox::with_level(&format!("{LEVEL}table spare {{ entry rat }}"));
    let ran = sandbox.wave("check a.wave");
    assert!(
        ran.status == 0 && ran.stderr.contains("Checked 1 file: 1 warning."),
        "{ran:?}"
    );
    assert_eq!(
        sandbox.wave("check a.wave --deny-warnings").fails(1),
        ran.stderr
    );
}

#[test]
fn folders_are_searched_and_each_file_counts_once() {
    let sandbox = Sandbox::with_level(LEVEL)
        .file("more/deep/b.wave", LEVEL)
        .file("more/notes.txt", "?");
    assert_eq!(
        sandbox.wave("check . more a.wave").stderr,
        "Checked 2 files: no mistakes.\n"
    );
}

#[test]
fn a_missing_file_does_not_hide_the_others() {
    let errors = Sandbox::with_level(&wrong())
        .wave("check gone.wave a.wave --format short")
        .fails(2);
    assert!(
        errors.starts_with(
            "error: cannot read `gone.wave`: there is no such file or folder\na.wave:2:25: "
        ),
        "{errors}"
    );
}

#[test]
fn standard_input_can_stand_for_a_file() {
    let sandbox = Sandbox::new().file("levels/common.wave", "table t { entry grunt }");
    assert!(
        sandbox
            .piped("check - --format short", wrong())
            .fails(1)
            .starts_with("<stdin>:2:25: ")
    );
    let level = "import \"common.wave\"\nphase p for 3s { table: t, rate: 1/s }";
    sandbox
        .piped("check - --stdin-path levels/unsaved.wave", level)
        .ok();
    assert!(
        sandbox
            .piped("check -", level)
            .fails(1)
            .contains("there is no such file")
    );
}

#[test]
fn a_mistake_in_a_shared_import_is_reported_once() {
    let sandbox = Sandbox::new()
        .file("common.wave", "const n = 1")
        .file(
            "levels/a.wave",
            format!("import \"../common.wave\"\n{LEVEL}"),
        )
        .file(
            "levels/b.wave",
            format!("import \"..\\\\common.wave\"\n{LEVEL}"),
        );
    let errors = sandbox.wave("check . --format short").fails(1);
    assert_eq!(errors.matches("error[").count(), 1, "{errors}");
}

#[cfg(unix)]
#[test]
fn imports_follow_links_as_a_shell_does() {
    let sandbox = Sandbox::new()
        .file("real/common.wave", "table t { entry grunt }")
        .file("real/levels/a.wave", "import \"../common.wave\"\nimport \"alias.wave\"\nphase p for 3s { table: t, rate: 1/s }");
    std::os::unix::fs::symlink("real/levels", sandbox.path("linked")).unwrap();
    std::os::unix::fs::symlink("../common.wave", sandbox.path("real/levels/alias.wave")).unwrap();
    assert_eq!(
        sandbox.wave("check linked/a.wave").stderr,
        "Checked 1 file: no mistakes.\n"
    );
}

#[test]
fn an_older_encoding_is_refused_at_its_first_strange_byte() {
    let sandbox = Sandbox::new().file("a.wave", b"cap: 3\n// gr\xf6\xdfe\n");
    assert_snapshot!(sandbox.wave("check a.wave --format short").fails(1));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::with_level("cap: \u{1b}[2J\u{7}\u{9b}1 // \u{202e}\n");
    for arguments in [
        "check a.wave",
        "check a.wave --format json",
        "check \u{1b}[2J.wave",
        "explain \u{1b}[2J",
        "run a.wave \u{9b}2J\u{202e}.wave",
        "run a.wave --seed \u{9b}2J\u{202e}",
    ] {
        let ran = sandbox.wave(arguments);
        let printed = ran.stdout + &ran.stderr;
        assert!(
            ran.status != 0 && !printed.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']),
            "{printed:?}"
        );
    }
}

const STUCK: &str =
    "segment lair { spawn 1 king, spawn 10 ant { every: 2s, while: not dead(king) } }
segment exit { for: 5s }";

#[test]
fn check_and_build_warn_of_a_softlock_with_the_command_that_shows_it() {
    let sandbox = Sandbox::with_level(STUCK);
    // The second build finds its asset up to date.
    for command in [
        "check a.wave",
        "build a.wave --out out",
        "build a.wave --out out",
    ] {
        let ran = sandbox.wave(command);
        assert!(
            ran.status == 0 && ran.stderr.contains("warning[softlock]"),
            "{ran:?}"
        );
        let (_, command) = ran.stderr.split_once("to see it, run: wave ").unwrap();
        let answer = sandbox.wave(command.lines().next().unwrap()).ok();
        assert!(
            answer.contains("In segment lair.") && answer.contains("`not dead(king)` is false"),
            "{answer}"
        );
    }
    sandbox.wave("check a.wave --deny-warnings").fails(1);
}
