//! What all commands have in common.

use std::io::Read;

use crate::sandbox::{LEVEL, Sandbox};

#[test]
fn wrong_use_has_status_2() {
    let sandbox = Sandbox::with_level(LEVEL);
    for arguments in [
        "",
        "dance",
        "check",
        "build a.wave",
        "run a.wave --ticks 1 --for 1s",
        "run a.wave --seed x",
        "run gone.wave",
        "run .",
        "sim a.wave --seeds 0",
    ] {
        assert_ne!(sandbox.wave(arguments).fails(2), "", "wave {arguments}");
    }
}

#[test]
fn help_and_version_are_data() {
    let sandbox = Sandbox::new();
    assert!(sandbox.wave("--help").ok().contains("Exit status"));
    assert!(
        sandbox
            .wave("run --help")
            .ok()
            .contains("--lifetime <TIME>")
    );
    assert_eq!(
        sandbox.wave("--version").ok(),
        format!("wave {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn colour_comes_only_when_asked_for() {
    let sandbox = Sandbox::with_level(LEVEL).file("b.wave", "cap: many");
    for arguments in ["run a.wave", "sim a.wave", "check b.wave", "explain"] {
        let coloured = |option: &str| {
            let ran = sandbox.wave(&format!("{arguments} {option}"));
            (ran.stdout + &ran.stderr).contains('\u{1b}')
        };
        assert_eq!(
            [coloured(""), coloured("--color always")],
            [false, true],
            "wave {arguments}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let sandbox =
        Sandbox::with_level("table t { entry grunt }\nphase p for 1h { table: t, rate: 60/s }");
    for format in ["human", "jsonl"] {
        let mut child = sandbox
            .command(&format!("run a.wave --format {format}"))
            .spawn()
            .unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_a_success() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = Sandbox::with_level("cap: many");
    let output = sandbox
        .command("check a.wave --format json")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[cfg(unix)]
#[test]
fn the_deepest_level_does_not_depend_on_the_systems_stack() {
    let (blocks, ends) = ("if true {\n".repeat(15), "}\n".repeat(15));
    let value = format!(
        "{}{}on{}",
        "(".repeat(16),
        "on == not ".repeat(32),
        ")".repeat(16)
    );
    let sandbox = Sandbox::with_level(&format!("signal on: true\n{blocks}set on: {value}\n{ends}"));
    let script = r#"ulimit -s 64 && "$0" run "$1" --ticks 1 && "$0" fmt "$1""#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_wave")]);
    let output = shell.arg(sandbox.path("a.wave")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}
