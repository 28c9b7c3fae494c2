use crate::sandbox::{Sandbox, json_lines};

const FLOOR: &str = "v -99 -99 3\nv 99 -99 3\nv 99 99 3\nv -99 99 3\nf 1 2 3 4\n";
const POND: &str =
    "volume pond { box: (0, 0, 0)..(20, 20, 10), spacing: 1, geometry: \"floor.obj\" }
spawn 1 fish { spots: pond }
";

#[test]
fn check_and_build_say_what_each_volume_kept() {
    let sandbox = Sandbox::with_level(POND).file("floor.obj", FLOOR);
    let note =
        "note: a.wave: volume `pond` kept 2,800 of 4,000 points; dropped 1,200 under the ground\n";
    for command in ["check a.wave", "build a.wave -o a.wavec"] {
        let ran = sandbox.wave(command);
        assert!(ran.stderr.starts_with(note), "{}", ran.stderr);
        assert_eq!(ran.ok(), "");
    }
}

#[test]
fn an_asset_plays_without_its_mesh() {
    let sandbox = Sandbox::with_level(POND).file("floor.obj", FLOOR);
    sandbox.wave("build a.wave -o a.wavec").ok();
    let run = |file: &str| {
        sandbox
            .wave(&format!("run {file} --ticks 1 --format jsonl"))
            .json_lines()
    };
    let from_source = run("a.wave");
    std::fs::remove_file(sandbox.path("floor.obj")).unwrap();
    assert_eq!(run("a.wavec"), from_source);
    assert!(from_source[0]["position"][2].as_i64() >= Some(3));
}

#[test]
fn a_missing_mesh_is_a_mistake_in_the_level() {
    let ran = Sandbox::with_level(POND).wave("check a.wave --format json");
    let [error] = &json_lines(&ran.stdout)[..] else {
        panic!("one error")
    };
    assert_eq!(ran.status, 1);
    assert_eq!(error["code"], "missing-mesh");
    assert_eq!([&error["column"], &error["end_column"]], [67, 78]);
}
