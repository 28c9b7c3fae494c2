use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use wavesmith_build::internal::{
    AssetFormat, Error, find_sources, plan_outputs, read_stream, with_capitals_on_disk,
    write_atomically,
};

fn folder_with(files: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for file in files {
        write_atomically(&folder.path().join(file), b"old").unwrap();
    }
    folder
}

fn found(paths: &[&Path]) -> Vec<String> {
    let sources = find_sources(paths).unwrap();
    sources
        .iter()
        .map(|source| source.relative.to_str().unwrap().replace('\\', "/"))
        .collect()
}

fn plan(root: &Path, inputs: &[&str], out: &str) -> Result<Vec<PathBuf>, Error> {
    let inputs: Vec<PathBuf> = inputs.iter().map(|input| root.join(input)).collect();
    let one_file = matches!(&inputs[..], [only] if only.is_file());
    let outputs = plan_outputs(
        &find_sources(&inputs)?,
        one_file,
        &root.join(out),
        AssetFormat::Binary,
    )?;
    Ok(outputs
        .iter()
        .map(|output| output.strip_prefix(root).unwrap().to_owned())
        .collect())
}

#[test]
fn a_folder_gives_its_wave_files_sorted_and_once() {
    let root = folder_with(&[
        "z.wave",
        "b/LOUD.WAVE",
        "a.wave",
        "a.wavec",
        "._a.wave",
        ".git/x.wave",
        "c.wave/d.txt",
    ]);
    let (root, again) = (root.path(), root.path().join("b/../a.wave"));
    assert_eq!(found(&[root, &again]), ["a.wave", "b/LOUD.WAVE", "z.wave"]);
    assert_eq!(
        found(&[&root.join("c.wave/d.txt"), &root.join(".git")]),
        ["d.txt", "x.wave"]
    );
}

#[test]
fn a_missing_path_or_an_empty_folder_is_an_error() {
    let root = folder_with(&["notes.txt"]);
    assert!(matches!(
        find_sources(&[root.path()]),
        Err(Error::NoSources { .. })
    ));
    assert!(matches!(
        find_sources(&[root.path().join("gone.wave")]),
        Err(Error::Read { .. })
    ));
}

#[test]
fn an_endless_stream_is_refused() {
    let error = read_stream(std::io::repeat(b' '), Path::new("tap")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot read `tap`: it is larger than 256 MiB"
    );
}

#[test]
fn outputs_mirror_the_sources() {
    let root = folder_with(&["levels/a.wave", "levels/act 2/a.v2.wave"]);
    let plan = |input, out| plan(root.path(), &[input], out).unwrap();
    assert_eq!(
        plan("levels", "out"),
        ["out/a.wavec", "out/act 2/a.v2.wavec"].map(PathBuf::from)
    );
    assert_eq!(plan("levels/a.wave", "out"), [PathBuf::from("out")]);
    assert_eq!(
        plan("levels/a.wave", "out/"),
        [PathBuf::from("out/a.wavec")]
    );
    assert_eq!(
        plan("levels/a.wave", "levels"),
        [PathBuf::from("levels/a.wavec")]
    );
}

#[test]
fn outputs_never_collide_or_replace_a_source() {
    let root = folder_with(&["x/a.wave", "y/A.wave", "level.txt"]);
    assert!(matches!(
        plan(root.path(), &["x", "y"], "out"),
        Err(Error::Collision { .. })
    ));
    for (input, out) in [
        ("level.txt", "x/../level.txt"),
        ("x/a.wave", "y/A.wave"),
        ("x/a.wave", "new.WAVE"),
    ] {
        assert!(
            matches!(
                plan(root.path(), &[input], out),
                Err(Error::OutputIsSource { .. })
            ),
            "{out}"
        );
    }
}

#[test]
fn a_write_replaces_the_file_and_leaves_nothing_else() {
    let root = folder_with(&["a.wavec"]);
    let path = root.path().join("a.wavec");
    write_atomically(&path, b"new").unwrap();
    assert!(matches!(
        write_atomically(&path.join("b.wavec"), b""),
        Err(Error::Write { .. })
    ));
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
}

#[test]
fn capitals_are_corrected_in_every_name_of_a_path() {
    let root = folder_with(&["Shared/fore\u{302}t.wave", "levels/a.wave"]);
    let corrected = |path| with_capitals_on_disk(&root.path().join("levels/a.wave"), path);
    assert_eq!(
        corrected("..\\shared/FORÊT.wave").unwrap(),
        "../Shared/forêt.wave"
    );
    assert_eq!(corrected("./A.wave").unwrap(), "./a.wave");
    for path in ["..\\Shared/forêt.wave", "a.wave", "../shared/gone.wave", ""] {
        assert_eq!(corrected(path), None, "{path}");
    }
}

#[cfg(unix)]
mod unix {
    use std::io::read_to_string;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_are_followed_but_not_in_circles() {
        let root = folder_with(&["levels/a.wave", "library/b.wave"]);
        let levels = root.path().join("levels");
        for (target, link) in [
            (".", "self"),
            ("../library", "common"),
            ("nowhere", "broken"),
            ("nowhere", ".#a.wave"),
        ] {
            symlink(target, levels.join(link)).unwrap();
        }
        assert_eq!(found(&[&levels]), ["a.wave", "common/b.wave"]);
        symlink("nowhere", levels.join("lost.wave")).unwrap();
        assert_eq!(found(&[&levels]), ["a.wave", "common/b.wave", "lost.wave"]);
    }

    #[test]
    fn a_link_to_a_source_is_no_place_for_an_asset() {
        let root = folder_with(&["a.wave"]);
        symlink("a.wave", root.path().join("a.wavec")).unwrap();
        assert!(matches!(
            plan(root.path(), &["a.wave"], "a.wavec"),
            Err(Error::OutputIsSource { .. })
        ));
    }

    #[test]
    fn a_reader_of_the_old_file_still_sees_it_whole() {
        let root = folder_with(&["a.wavec"]);
        let reader = fs::File::open(root.path().join("a.wavec")).unwrap();
        write_atomically(&root.path().join("a.wavec"), b"new").unwrap();
        assert_eq!(read_to_string(reader).unwrap(), "old");
    }

    #[test]
    fn permissions_are_the_usual_ones_or_the_old_ones() {
        let root = folder_with(&["asset"]);
        let (asset, usual) = (root.path().join("asset"), root.path().join("usual"));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&usual, "").unwrap();
        assert_eq!(mode(&asset), mode(&usual));
        fs::set_permissions(&asset, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&asset, b"new").unwrap();
        assert_eq!(mode(&asset), 0o640);
    }
}

#[test]
fn an_error_never_holds_a_control_character() {
    let error = wavesmith_build::compile_file("\u{1b}[2J.wave").unwrap_err();
    let shown = format!("{error}{error:?}");
    assert!(
        shown.contains("[2J.wave") && !shown.contains('\u{1b}'),
        "{shown:?}"
    );
}
