//! `wave new` and `wave completions`.

use crate::sandbox::Sandbox;

#[test]
fn a_new_level_passes_every_command() {
    let sandbox = Sandbox::new();
    sandbox.wave("new").ok();
    for command in [
        "check --deny-warnings",
        "fmt --check",
        "test",
        "build -o a.wavec",
    ] {
        sandbox.wave(&format!("{command} level.wave")).ok();
    }
    assert!(
        sandbox
            .wave("run level.wave --lifetime 4s")
            .ok()
            .contains("ogre")
    );
}

#[test]
fn a_new_level_gets_its_folder_and_extension() {
    let sandbox = Sandbox::new();
    let starter = sandbox.wave("new -").ok();
    for (path, made) in [
        ("levels/1.2", "levels/1.2.wave"),
        ("levels", "levels/level.wave"),
        ("cave.wave", "cave.wave"),
    ] {
        sandbox.wave(&format!("new {path}")).ok();
        assert_eq!(sandbox.read(made), starter.as_bytes());
    }
}

#[test]
fn a_new_level_never_replaces_a_file() {
    let sandbox = Sandbox::with_level("cap: 1");
    assert!(
        sandbox
            .wave("new a")
            .fails(2)
            .contains("`a.wave` is already there")
    );
    assert_eq!(sandbox.read("a.wave"), b"cap: 1");
}

#[test]
fn each_shell_learns_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Sandbox::new().wave(&format!("completions {shell}")).ok();
        assert!(
            script.contains("explain") && script.contains("depfile"),
            "{shell}"
        );
    }
}
