//! `wave build` as a step of a larger build: what it passes over, leaves behind and tells make.

use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use wavesmith::Level;

use crate::sandbox::{LEVEL, Sandbox, json_lines};

const REEF: &str = r#"import "../common/rules.wave"
cap: most
volume reef { box: (0, 0, -9)..(8, 8, 9), layout: ground, spacing: 2, geometry: "../sea bed.obj" }
spawn 3 fish { spots: reef }
"#;

fn floor(height: i32) -> String {
    format!("v -50 -50 {height}\nv 90 -50 {height}\nv 0 90 {height}\nf 1 2 3\n")
}

pub fn project() -> Sandbox {
    Sandbox::new()
        .file("levels/plain.wave", LEVEL)
        .file("levels/reef.wave", REEF)
        .file("common/rules.wave", "const most: 5")
        .file("sea bed.obj", floor(1))
}

fn summary(sandbox: &Sandbox, options: &str) -> String {
    let ran = sandbox.wave(&format!("build levels -o out {options}"));
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stderr.lines().last().unwrap().to_owned()
}

#[test]
fn only_what_an_edit_reaches_is_built_again() {
    let mut sandbox = project();
    assert_eq!(summary(&sandbox, ""), "Built 2 levels to out.");
    assert_eq!(summary(&sandbox, ""), "2 levels in out are up to date.");
    for (name, text) in [
        ("common/rules.wave", "const most: 6".to_owned()),
        ("sea bed.obj", floor(2)),
        ("levels/reef.wave", REEF.replace("3 fish", "4 fish")),
    ] {
        let before = sandbox.read("out/reef.wavec");
        sandbox = sandbox.file(name, text);
        assert_eq!(
            summary(&sandbox, ""),
            "Built 1 level to out; 1 was up to date."
        );
        assert_ne!(sandbox.read("out/reef.wavec"), before, "{name}");
    }
    assert_eq!(summary(&sandbox, "--no-cache"), "Built 2 levels to out.");
}

#[test]
fn an_asset_that_was_damaged_or_deleted_is_built_again() {
    let sandbox = project();
    summary(&sandbox, "");
    let good = sandbox.read("out/reef.wavec");
    fs::remove_file(sandbox.path("out/plain.wavec")).unwrap();
    let sandbox = sandbox.file("out/reef.wavec", "damaged");
    assert_eq!(summary(&sandbox, ""), "Built 2 levels to out.");
    assert_eq!(sandbox.read("out/reef.wavec"), good);
}

#[test]
fn one_asset_follows_the_source_and_format_that_are_asked_for() {
    let sandbox = Sandbox::with_level("cap: 1").file("b.wave", "cap: 2");
    sandbox.wave("build a.wave -o x").ok();
    sandbox.wave("build b.wave -o x").ok();
    assert_eq!(
        Level::from_bytes(&sandbox.read("x"))
            .unwrap()
            .schedule()
            .cap,
        2
    );
    sandbox.wave("build b.wave -o x --format json").ok();
    assert_eq!(sandbox.read("x")[0], b'{');
}

#[test]
fn a_warning_is_shown_on_every_build() {
    let sandbox = Sandbox::with_level(&format!("{LEVEL}table idle {{ entry grunt }}"));
    for _ in 0..2 {
        assert!(
            sandbox
                .wave("build a.wave -o a.wavec")
                .stderr
                .contains("warning[")
        );
    }
}

#[test]
fn the_bytes_depend_on_neither_place_nor_threads_nor_line_ends() {
    let (here, there) = (
        project(),
        project().file("levels/reef.wave", REEF.replace('\n', "\r\n")),
    );
    summary(&here, "");
    let mut elsewhere = there.command("build . -o ../out");
    elsewhere
        .current_dir(there.path("levels"))
        .env("RAYON_NUM_THREADS", "1");
    assert!(elsewhere.output().unwrap().status.success());
    for asset in ["out/plain.wavec", "out/reef.wavec"] {
        assert_eq!(here.read(asset), there.read(asset));
    }
    assert_eq!(fs::read_dir(here.path("out")).unwrap().count(), 2);
}

#[test]
fn nothing_that_a_level_reads_is_overwritten() {
    let sandbox = project();
    for outputs in [
        r#"-o "sea bed.obj""#,
        r#"-o a.wavec --depfile "sea bed.obj""#,
        "-o a.wavec --depfile levels/plain.wave",
        "-o a.wavec --depfile a.wavec",
    ] {
        let message = sandbox
            .wave(&format!("build levels/reef.wave {outputs}"))
            .fails(2);
        assert!(message.contains("would replace a source"), "{message}");
    }
    assert_eq!(sandbox.read("sea bed.obj"), floor(1).as_bytes());
}

#[cfg(unix)]
#[test]
fn make_follows_the_depfile() {
    let makefile = "reef.wavec:\n\t$(WAVE) build levels/reef.wave -o $@ --depfile reef.d --no-cache\n\
                    -include reef.d\n";
    let sandbox = project().file("Makefile", makefile);
    let make = |options: &[&str]| {
        let mut make = Command::new("make");
        make.args(options).env("WAVE", env!("CARGO_BIN_EXE_wave"));
        make.current_dir(sandbox.path(""))
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!([make(&[]), make(&["-q"])], [Some(0); 2]);

    for input in ["sea bed.obj", "common/rules.wave"] {
        // Longer than a step of any file system's clock.
        thread::sleep(Duration::from_millis(1100));
        fs::write(sandbox.path(input), sandbox.read(input)).unwrap();
        assert_eq!(
            [make(&["-q"]), make(&[]), make(&["-q"])],
            [1, 0, 0].map(Some),
            "{input}"
        );
    }

    fs::write(sandbox.path("levels/reef.wave"), LEVEL).unwrap();
    fs::remove_file(sandbox.path("common/rules.wave")).unwrap();
    assert_eq!(make(&[]), Some(0));
}

#[cfg(unix)]
#[test]
fn make_reads_any_name_that_a_depfile_holds() {
    for name in [
        "50%", "a b", "a#b", "a$b", "a:b", "a[1]", "a (1)", "a*", "é",
    ] {
        let (import, asset) = (format!("{name}.wave"), format!("out/{name}.wavec"));
        let sandbox = Sandbox::with_level(&format!("import \"{import}\"\nspawn 1 ant"))
            .file(&import, "kind ant")
            .file("Makefile", "%.wavec:\n\t@echo stale\n-include a.d\n");
        sandbox
            .wave(&format!("build a.wave -o \"{asset}\" --depfile a.d"))
            .ok();
        let is_stale = || {
            let mut make = Command::new("make");
            let output = make
                .arg(&asset)
                .current_dir(sandbox.path(""))
                .output()
                .unwrap();
            assert!(output.status.success(), "{name}: {output:?}");
            String::from_utf8_lossy(&output.stdout).contains("stale\n")
        };
        assert!(!is_stale(), "{name}");
        let file = fs::File::options().write(true).open(sandbox.path(&asset));
        file.unwrap()
            .set_modified(std::time::UNIX_EPOCH + Duration::from_secs(9999))
            .unwrap();
        assert!(is_stale(), "{name}");
        fs::remove_file(sandbox.path(&import)).unwrap();
        assert!(is_stale(), "{name}");
    }
}

#[test]
fn a_path_that_cannot_be_read_fails_alone() {
    let sandbox = project();
    let messages = sandbox.wave("build gone.wave levels -o out").fails(2);
    assert!(messages.contains("cannot read `gone.wave`"), "{messages}");
    assert!(messages.ends_with("Built 2 of 3 levels.\n"), "{messages}");
}

#[test]
fn a_build_deletes_what_a_killed_one_left_and_nothing_else() {
    let sandbox = project();
    summary(&sandbox, "");
    let names = [
        "out/.wave-a1b2c3.partial",
        "out/.wave-in0use.partial",
        "out/.wave-backup",
    ];
    let sandbox = names.iter().fold(sandbox, |it, name| it.file(name, "half"));
    let in_use = fs::File::open(sandbox.path(names[1])).unwrap();
    in_use.lock().unwrap();
    assert_eq!(summary(&sandbox, ""), "2 levels in out are up to date.");
    assert_eq!(
        names.map(|name| sandbox.path(name).exists()),
        [false, true, true]
    );
}

#[test]
fn a_path_with_the_wrong_capitals_is_named_and_fixed() {
    let level = REEF
        .replace("common/rules", "Common/Rules")
        .replace("cap: most", "");
    let mesh = REEF.replace("bed.obj", "bed.OBJ");
    for (text, path) in [(level, "../common/rules.wave"), (mesh, "../sea bed.obj")] {
        let sandbox = project().file("levels/reef.wave", text);
        let found = json_lines(&sandbox.wave("check levels --format json").stdout);
        assert_eq!(found.len(), 1, "{found:?}");
        assert_eq!(
            found[0]["fixes"][0]["edits"][0]["text"],
            format!("\"{path}\"")
        );
        // It is an error with a help where capitals count, and a warning elsewhere.
        assert!(
            found[0]
                .to_string()
                .contains(&format!("the file is called `{path}`"))
        );
    }
}
