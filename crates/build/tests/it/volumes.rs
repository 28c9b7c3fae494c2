use std::fs;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use tempfile::TempDir;
use wavesmith::{Director, Spots};
use wavesmith_build::compile_file_keeping;
use wavesmith_build::internal::{Baker, compile_bytes, read_input};
use wavesmith_compiler::internal::explain;
use wavesmith_compiler::{CompileOutput, Sources, compile};

/// Level ground at height 3, with z up.
const FLOOR: &str = "v -99 -99 3\nv 99 -99 3\nv 99 99 3\nv -99 99 3\nf 1 2 3 4\n";

const LAKE: &str = "volume lake { box: (0, 0)..(10, 1), spacing: 1 }";

/// Compiles `level.wave` in a folder that also has `floor.obj` and `files`.
fn build(level: &str, files: &[(&str, &str)]) -> (TempDir, CompileOutput) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("level.wave", level), ("floor.obj", FLOOR)]
        .iter()
        .chain(files)
    {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let compiled = compile_bytes(&folder.path().join("level.wave"), level.as_bytes());
    (folder, compiled)
}

fn reports(compiled: &CompileOutput) -> Vec<String> {
    let reports = compiled.volumes.iter();
    reports
        .map(|report| format!("{} {report}", report.name))
        .collect()
}

/// Every position at which `level` spawns in a second, each once.
fn positions(level: &str) -> Vec<[i32; 3]> {
    let (_, CompileOutput { compilation, .. }) = build(level, &[]);
    assert_eq!(compilation.diagnostics, []);
    let mut director = Director::from_level(&compilation.level.unwrap(), 1);
    let (mut orders, mut all) = (Vec::new(), Vec::new());
    for _ in 0..60 {
        director.tick(&Spots::EMPTY, &mut orders);
        all.extend(orders.iter().map(|order| order.position));
    }
    all.sort_unstable();
    all.dedup();
    all
}

#[test]
fn things_spawn_on_a_volumes_points() {
    let in_volume = |settings: &str, fields: &str| {
        positions(&format!(
            "{settings}\nvolume v {{ {fields} }}\nspawn 60 fish {{ spots: v }}"
        ))
    };
    assert_eq!(
        in_volume("", "box: (0, 0)..(20, 10), spacing: 10"),
        [[5, 5, 0], [15, 5, 0]]
    );
    assert_eq!(
        in_volume(
            "position_scale: 100",
            "box: (0, 0, 0)..(1, 0.5, 9), spacing: 0.5, layout: ground, geometry: \"floor.obj\""
        ),
        [[25, 25, 300], [75, 25, 300]]
    );
    assert_eq!(
        in_volume(
            "up: y",
            "sphere { center: (1, 2, 3), radius: 4 }, spacing: 8, layout: surface"
        ),
        [[1, 6, 3]]
    );
    for outline in [
        "(0, 0), (8, 0), (8, 4), (0, 4)",
        "(0, 9, 0), (8, 9, 0), (8, 9, 4), (0, 9, 4)",
    ] {
        let prism = format!("prism {{ outline: [{outline}], bottom: 10, top: 14 }}, spacing: 4");
        assert_eq!(in_volume("up: y", &prism), [[2, 12, 2], [6, 12, 2]]);
    }
}

#[test]
fn inside_asks_about_a_volumes_box() {
    let level = "volume here { box: (-5, -5, -5)..(5, 5, 5), spacing: 10 }
        volume there extends here { box: (20, 0)..(30, 10) }
        when inside(here) { spawn 1 fish { spots: there } }
        when inside(there) { spawn 1 fish { spots: here } }";
    assert_eq!(positions(level), [[25, 5, 0]]);
}

#[test]
fn a_volume_takes_what_it_lacks_from_the_one_it_extends() {
    let level = "volume ball extends deep { sphere { centre: (0, 0, 50), radius: 1 } }
        volume deep extends water { box: (0, 0, -6)..(4, 4, 10) }
        volume shy extends deep { clearance: 3 }
        volume water { spacing: 2, geometry: \"floor.obj\" }";
    let (_, compiled) = build(level, &[]);
    assert!(compiled.compilation.level.is_some());
    assert_eq!(
        reports(&compiled),
        [
            "ball kept its 1 point",
            "deep kept 16 of 32 points; dropped 16 under the ground",
            "shy kept 8 of 32 points; dropped 16 under the ground, 8 too close to the geometry",
        ]
    );
}

#[test]
fn an_imported_volume_finds_its_own_mesh_and_is_baked_only_if_used() {
    let shared = "volume sand { box: (0, 0, 0)..(2, 2, 9), spacing: 1, layout: ground, geometry: \"dune.obj\" }
        volume other extends sand { geometry: \"gone.obj\" }";
    let level = "import \"sea/shared.wave\"\nspawn 1 crab { spots: sand }";
    let (_, compiled) = build(
        level,
        &[("sea/shared.wave", shared), ("sea/dune.obj", FLOOR)],
    );
    assert_eq!(compiled.compilation.diagnostics, []);
    assert_eq!(reports(&compiled), ["sand kept all 4 points"]);
}

#[test]
fn each_mistake_is_reported_once_on_the_text_at_fault() {
    let nan = FLOOR.replace("99 99 3", "99 nan 3");
    let gltf = r#"{"asset":{"version":"2.0"},"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
        "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"gone.bin","byteLength":36}]}"#;
    let files = [
        ("nan.obj", nan.as_str()),
        ("cut.gltf", &gltf[..50]),
        ("apart.gltf", gltf),
        ("a.fbx", ""),
    ];
    for (fields, code, text) in [
        (
            "BOX, spacing: 1, geometry: \"gone.obj\"",
            "missing-mesh",
            "\"gone.obj\"",
        ),
        (
            "BOX, spacing: 1, geometry: \"apart.gltf\"",
            "missing-mesh",
            "\"apart.gltf\"",
        ),
        (
            "BOX, spacing: 1, geometry: \"cut.gltf\"",
            "bad-mesh",
            "\"cut.gltf\"",
        ),
        (
            "BOX, spacing: 1, geometry: \"nan.obj\"",
            "bad-mesh",
            "\"nan.obj\"",
        ),
        (
            "BOX, spacing: 1, geometry: \"a.fbx\"",
            "bad-mesh",
            "\"a.fbx\"",
        ),
        ("BOX, spacing: 1, geometry: floor", "wrong-type", "floor"),
        ("BOX, spacing: 0.5", "bad-volume", "0.5"),
        ("BOX, spacing: 1, scatter: 140%", "bad-volume", "140%"),
        ("BOX, spacing: 1, clearance: -2", "bad-volume", "-2"),
        ("BOX, spacing: 1, max_slope: 91", "bad-volume", "91"),
        ("BOX, spacing: 1, max_slope: 30%", "wrong-unit", "30%"),
        ("BOX, spacing: 1, layout: floor", "unknown-word", "floor"),
        (
            "BOX, spacing: 1, sphere { centre: (0, 0), radius: 1 }",
            "conflicting-fields",
            "sphere",
        ),
        (
            "spacing: 1, sphere { centre: (0, 0), radius: -1 }",
            "bad-volume",
            "-1",
        ),
        (
            "spacing: 1, prism { outline: [(0, 0), (1, 1)], bottom: 0, top: 1 }",
            "bad-volume",
            "[(0, 0), (1, 1)]",
        ),
        (
            "spacing: 1, prism { outline: [(0, 0), (1, 1), (4, 0)], bottom: 5, top: 1 }",
            "bad-volume",
            "1",
        ),
        (
            "box: (0, 0, 0)..(9999, 9999, 9999), spacing: 2",
            "volume-too-large",
            "2",
        ),
        ("BOX", "missing-field", "child"),
        ("spacing: 1", "missing-field", "child"),
    ] {
        let fields = fields.replace("BOX", "box: (0, 0)..(4, 4)");
        let (
            _,
            CompileOutput {
                sources,
                compilation,
                ..
            },
        ) = build(
            &format!("volume v {{ {fields} }}\nvolume child extends v {{}}\nup: z"),
            &files,
        );
        let found = compilation
            .diagnostics
            .iter()
            .map(|error| (error.code, sources.slice(error.location)));
        assert_eq!(found.collect::<Vec<_>>(), [(code, text)], "{fields}");
        assert!(compilation.level.is_none());
    }
}

#[test]
fn an_empty_volume_says_why() {
    let level = "volume cave { box: (0, 0, 0)..(2, 2, 5), spacing: 1, clearance: 2, geometry: \"floor.obj\" }";
    let (
        _,
        CompileOutput {
            sources,
            compilation,
            ..
        },
    ) = build(level, &[]);
    let [error] = &compilation.diagnostics[..] else {
        panic!("one error")
    };
    assert_eq!(
        error.message,
        "`cave` has no points left: 12 under the ground, 8 too close to the geometry"
    );
    assert_eq!(
        [error.location, error.labels[0].location].map(|at| sources.slice(at)),
        ["cave", "2"]
    );
}

#[test]
fn too_many_cells_in_a_level_are_refused_before_any_work() {
    let volume =
        |number| format!("volume v{number} {{ box: (0, 0, 0)..(1000, 1000, 9), spacing: 1 }}\n");
    let sources = Sources::new("big.wave", (0..6).map(volume).collect::<String>());
    let mut compilation = compile(&sources);
    Baker::default().bake(&sources, &mut compilation, read_input, &|_, _| {
        panic!("a cell was visited")
    });
    assert_eq!(sources.slice(compilation.diagnostics[0].location), "v2");
}

#[test]
fn the_pages_on_bakes_have_true_examples() {
    for code in [
        "bad-volume",
        "volume-too-large",
        "empty-volume",
        "missing-mesh",
        "bad-mesh",
    ] {
        let codes = |fence: &str| {
            let (_, rest) = explain(code).unwrap().body.split_once(fence).unwrap();
            let compiled = compile_bytes(
                "page.wave".as_ref(),
                rest.split("```").next().unwrap().as_bytes(),
            );
            let errors = compiled
                .compilation
                .diagnostics
                .into_iter()
                .filter(|it| it.is_error());
            errors.map(|error| error.code).collect::<Vec<_>>()
        };
        assert_eq!(
            (codes("```wave wrong\n"), codes("```wave\n")),
            (vec![code], vec![])
        );
    }
}

#[test]
fn a_baker_repeats_only_what_changed() {
    let mut baker = Baker::default();
    let mut bake = |more: &str, mesh: &str| {
        let text = format!(
            "{more}\nvolume v {{ box: (0, 0, 0)..(1, 1, 9), spacing: 1, geometry: \"m.obj\" }}"
        );
        let (sources, visited) = (Sources::new("level.wave", text), AtomicU64::new(0));
        let progress = |done, _| {
            visited.store(done, Ordering::Relaxed);
            ControlFlow::Continue(())
        };
        let reports = baker.bake(
            &sources,
            &mut compile(&sources),
            |_| Ok(mesh.into()),
            &progress,
        );
        (reports.unwrap()[0].kept, visited.into_inner())
    };
    assert_eq!(bake("", FLOOR), (6, 9));
    assert_eq!(bake("cap: 5", FLOOR), (6, 0));
    assert_eq!(bake("", &FLOOR.replace(" 3\n", " 7\n")), (2, 9));
}

#[test]
fn a_bake_can_be_stopped_and_taken_up_again() {
    let sources = Sources::new("level.wave", LAKE);
    let (mut baker, mut compilation) = (Baker::default(), compile(&sources));
    for (flow, finishes) in [
        (ControlFlow::Break(()), false),
        (ControlFlow::Continue(()), true),
    ] {
        let reports = baker.bake(&sources, &mut compilation, read_input, &|_, _| flow);
        assert_eq!(
            [reports.is_some(), compilation.level.is_some()],
            [finishes; 2]
        );
    }
}

#[test]
fn the_games_own_test_has_the_last_word() {
    let (folder, _) = build(LAKE, &[]);
    let path = folder.path().join("level.wave");
    let level = compile_file_keeping(&path, |volume, [x, _, _]| volume == "lake" && x < 3).unwrap();
    let lake = level.spots(level.spot_set("lake").unwrap()).unwrap();
    assert_eq!(lake.points, [[0, 0, 0], [1, 0, 0], [2, 0, 0]]);

    let error = compile_file_keeping(&path, |_, _| false)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("`lake` has no points left: 10 refused by the game's test"),
        "{error}"
    );
}
