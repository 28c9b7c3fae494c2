use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::*;

/// Generates from `files`, of which those under `levels/` are the folder.
fn generated(files: &[(&str, &str)]) -> (TempDir, ScriptOutput, Result<(), Error>) {
    let root = TempDir::new().unwrap();
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut messages = ScriptOutput::default();
    let outcome = generate(
        &root.path().join("levels"),
        &Options::new(),
        &root.path().join("out"),
        &mut messages,
    );
    (root, messages, outcome)
}

/// Builds and runs a program around the module, against the runtime that this test was built with.
fn run(root: &TempDir, main: &str) -> Result<(), String> {
    let libraries = env::current_exe().unwrap().parent().unwrap().to_owned();
    let is_runtime = |name: &str| name.starts_with("libwavesmith-") && name.ends_with(".rlib");
    let runtime = (fs::read_dir(&libraries).unwrap().map(Result::unwrap))
        .filter(|entry| is_runtime(&entry.file_name().to_string_lossy()))
        .max_by_key(|entry| entry.metadata().unwrap().modified().unwrap())
        .unwrap();
    let program = format!("mod levels {{ include!(\"out/levels.rs\"); }} fn main() {{ {main} }}");
    fs::write(root.path().join("game.rs"), program).unwrap();
    let compiled = Command::new("rustc")
        .args([
            "--edition=2024",
            "-Dwarnings",
            "-Cstrip=symbols",
            "game.rs",
            "-L",
        ])
        .arg(libraries)
        .arg(format!("--extern=wavesmith={}", runtime.path().display()))
        .current_dir(root)
        .output()
        .unwrap();
    let output = match compiled.status.success() {
        true => Command::new(root.path().join("game")).output().unwrap(),
        false => compiled,
    };
    match output.status.success() {
        true => Ok(()),
        false => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
    }
}

const ARENA: &str = "
    signal players: 1
    table horde { entry grunt, entry brute { id: 30 } }
    table rare { entry big { kind: brute } }
    segment one {
      spawn players from horde
      spawn 1 from rare
      checkpoint start
      emit music
    }";

#[test]
fn the_constants_are_the_levels_own_handles() {
    let (root, ..) = generated(&[("levels/caves/The Arena.wave", ARENA)]);
    let main = r#"
        use levels::caves_the_arena::*;
        let level = load();
        assert_eq!(level.kind("brute"), Ok(kinds::BRUTE));
        assert_eq!(level.kind(names::kinds::GRUNT), Ok(kinds::GRUNT));
        assert_eq!(level.signal("players"), Ok(signals::PLAYERS));
        assert_eq!(level.event("music"), Ok(events::MUSIC));
        assert_eq!(level.segment("one"), Ok(segments::ONE));
        assert_eq!(level.checkpoint("start"), Ok(checkpoints::START));
        assert_eq!(entries::horde::BRUTE, 30);
        assert_eq!(level.entry("rare", "big"), Ok(entries::rare::BIG));"#;
    assert_eq!(run(&root, main), Ok(()));
}

#[test]
fn a_rename_is_a_compile_error_in_the_game() {
    let (root, ..) = generated(&[("levels/arena.wave", &ARENA.replace("grunt", "goblin"))]);
    let errors = run(&root, "let _ = levels::arena::kinds::GRUNT;").unwrap_err();
    assert!(errors.contains("cannot find value `GRUNT`"), "{errors}");
}

#[test]
fn any_name_gives_code_that_compiles() {
    let level = "
        table self { entry grunt, entry Grunt, entry _, entry straße, entry 敵, entry Self }
        table type { entry fn }
        table u32 { entry str }";
    let mut files = vec![
        ("levels/01-mod.wave", level),
        ("levels/crate.wave", ""),
        ("levels/wavesmith.wave", ""),
    ];
    if cfg!(unix) {
        files.push(("levels/a\"}\ncargo::error=x.wave", ""));
    }
    let (root, messages, _) = generated(&files);
    assert!(
        messages
            .instructions
            .iter()
            .all(|line| !line.contains('\n'))
    );
    let main = r#"
        use levels::_01_mod::{entries, kinds::*, load};
        let level = load();
        let names = [grunt, Grunt, __, STRASSE, 敵, SELF].map(|kind| level.kind_name(kind));
        assert_eq!(names, ["grunt", "Grunt", "_", "straße", "敵", "Self"]);
        assert_eq!(level.entry("type", "fn"), Ok(entries::type_::FN));
        levels::crate_::load();"#;
    assert_eq!(run(&root, main), Ok(()));
}

#[test]
fn two_names_that_rust_cannot_tell_apart_are_an_error() {
    let (.., outcome) = generated(&[("levels/a-b.wave", ""), ("levels/a_b.wave", "")]);
    let message = outcome.unwrap_err().to_string();
    assert!(message.ends_with("`a-b` and `a_b` would both be `a_b` in Rust: rename one"));
}

#[test]
fn every_error_is_shown_and_every_input_watched() {
    let (root, messages, _) = generated(&[
        ("levels/a.wave", "import \"../common.wave\"\ncap: many"),
        ("levels/b.wave", "overlap: 3"),
        ("common.wave", ""),
    ]);
    let errors = String::from_iter(messages.errors);
    assert!(
        errors.contains("cap: many") && errors.contains("overlap: 3"),
        "{errors}"
    );
    assert!(!root.path().join("out/levels.rs").exists());
    for path in ["levels", "levels/../common.wave"] {
        let line = format!(
            "cargo::rerun-if-changed={}",
            root.path().join(path).display()
        );
        assert!(
            messages.instructions.contains(&line),
            "{:?}",
            messages.instructions
        );
    }
}

#[test]
fn a_warning_goes_to_cargo_and_fails_nothing() {
    let level = "table idle { entry grunt }\nsegment one { spawn 1 grunt }";
    let (_, messages, outcome) = generated(&[("levels/a.wave", level)]);
    assert!(outcome.is_ok() && messages.errors.is_empty());
    let is_warning =
        |line: &String| line.starts_with("cargo::warning=") && line.contains("a.wave:1:7");
    assert!(
        messages.instructions.iter().any(is_warning),
        "{:?}",
        messages.instructions
    );
}

#[test]
fn a_softlock_is_a_warning_with_its_command() {
    let level = "segment a { spawn 20 ant { every: 1s, while: time < 5s } }";
    let (_root, messages, outcome) = generated(&[("levels/a.wave", level)]);
    outcome.unwrap();
    let said = format!("{:?}", messages.instructions);
    assert!(
        said.contains("warning[softlock]") && said.contains("to see it, run: wave why"),
        "{said}"
    );
}

/// `compile_folder` reads its environment and may end the process, so the test runs itself again as the build script.
#[test]
fn one_folder_gives_a_module_for_each_difficulty() {
    const SETTING: &str = "WAVESMITH_TEST_CONSTANT";
    if let Ok(name) = env::var(SETTING) {
        for (module, limit) in [("easy", 10), ("hard", 40)] {
            let options = Options::new().set_constant(&name, limit).module(module);
            options.compile_folder("levels");
        }
        return;
    }
    let (root, ..) = generated(&[
        ("tuning.wave", "const limit: 20"),
        (
            "levels/arena.wave",
            "import \"../tuning.wave\"\ncap: limit\nspawn 50 grunt",
        ),
    ]);
    let script = |constant: &str| {
        Command::new(env::current_exe().unwrap())
            .args(["--nocapture", "a_module_for_each_difficulty"])
            .current_dir(&root)
            .env("OUT_DIR", root.path().join("out"))
            .env(SETTING, constant)
            .output()
            .unwrap()
    };

    let built = script("limit");
    assert!(built.status.success(), "{built:?}");
    assert!(String::from_utf8_lossy(&built.stdout).contains("cargo::rerun-if-changed=levels\n"));
    let main = r#"
        mod easy { include!("out/easy.rs"); }
        mod hard { include!("out/hard.rs"); }
        let all = [easy::arena::load(), levels::arena::load(), hard::arena::load()];
        assert_eq!(all.map(|level| level.schedule().cap), [10, 20, 40]);"#;
    assert_eq!(run(&root, main), Ok(()));

    let misspelt = script("limt");
    assert_eq!(misspelt.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&misspelt.stderr).contains("`limt`"));
}
