use std::sync::atomic::{AtomicU64, Ordering};

use wavesmith_compiler::internal::baking::PointFilter;
use wavesmith_compiler::internal::check_letter_case;
use wavesmith_compiler::{CompileOutput, Compiler, Files, Format, MemoryFiles, render_all};

const GLTF: &str = r#"{
  "asset": { "version": "2.0" },
  "scenes": [{ "nodes": [0] }],
  "nodes": [{ "mesh": 0 }],
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
  "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
  "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
  "buffers": [{ "uri": "../data/the%20floor.bin", "byteLength": 36 }]
}"#;

const LEVEL: &str = r#"volume v {
  box: (0, 0, 0)..(20, 10, 9), spacing: 10, layout: ground, geometry: "../art/floor.gltf"
}
spawn 1 crab { spots: v }
up: z"#;

const POND: &str = "volume v { box: (0, 0)..(20, 10), spacing: 10 }\nspawn 1 frog { spots: v }";

/// The buffer of `GLTF`: one large, level triangle.
fn floor_at(height: f32) -> Vec<u8> {
    let corners = [[-99., -99., height], [99., -99., height], [0., 99., height]];
    let numbers = corners.into_iter().flatten();
    numbers.flat_map(f32::to_le_bytes).collect()
}

fn floor_files() -> MemoryFiles {
    MemoryFiles::from_iter([
        ("art/floor.gltf", GLTF.into()),
        ("data/the floor.bin", floor_at(3.0)),
    ])
}

fn compile(source: impl AsRef<[u8]>, files: &mut dyn Files) -> CompileOutput {
    Compiler::new().compile("levels/a.wave", source, files)
}

fn messages(output: &CompileOutput) -> String {
    let diagnostics = &output.compilation.diagnostics;
    render_all(diagnostics, &output.sources, Format::Short)
}

fn points(output: &CompileOutput) -> Vec<[i32; 3]> {
    assert_eq!(messages(output), "");
    let level = output.compilation.level.as_ref().unwrap();
    let spots = level.spots(level.spot_set("v").unwrap()).unwrap();
    spots.points.to_vec()
}

#[test]
fn a_volume_is_baked_and_reported() {
    let output = compile(POND, &mut MemoryFiles::new());
    assert_eq!(points(&output), [[5, 5, 0], [15, 5, 0]]);
    let [report] = &output.volumes[..] else {
        panic!("{:?}", output.volumes)
    };
    assert_eq!((report.name.as_str(), report.kept), ("v", 2));
}

#[test]
fn an_import_is_found_however_its_path_and_text_are_encoded() {
    let text = "\u{feff}kind wolf { hp: 80 }".encode_utf16();
    let utf16: Vec<u8> = text.flat_map(u16::to_le_bytes).collect();
    let mut files = MemoryFiles::from_iter([(".\\shared\\fore\u{302}t.wave", utf16)]);
    let output = compile("import \"../shared/forêt.wave\"\nspawn 3 wolf", &mut files);
    assert_eq!(messages(&output), "");
    assert_eq!(output.sources.files().len(), 2);
    assert!(output.compilation.level.is_some());
}

#[test]
fn the_host_is_asked_for_each_file_by_its_resolved_path() {
    struct Logged(MemoryFiles, Vec<String>);
    impl Files for Logged {
        fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
            self.1.push(path.to_owned());
            self.0.read(path)
        }
    }
    let mut files = Logged(floor_files(), Vec::new());
    files.0.insert("levels/kinds.wave", "kind crab");
    let text = format!("import \"kinds.wave\"\n{LEVEL}");
    let output = Compiler::new().compile("levels\\a.wave", text, &mut files);
    assert_eq!(points(&output), [[5, 5, 3], [15, 5, 3]]);
    assert_eq!(
        files.1,
        ["levels/kinds.wave", "art/floor.gltf", "data/the floor.bin"]
    );
}

#[test]
fn a_missing_mesh_or_buffer_is_an_error_on_the_geometry() {
    for (missing, message) in [
        ("art/floor.gltf", "cannot read `../art/floor.gltf`"),
        (
            "data/the floor.bin",
            "cannot use `../art/floor.gltf`: it keeps its data in `../data/the floor.bin`, which cannot be read",
        ),
    ] {
        let mut files = floor_files();
        files.remove(missing).unwrap();
        let output = compile(LEVEL, &mut files);
        assert!(output.compilation.level.is_none());
        assert_eq!(
            messages(&output),
            format!("levels/a.wave:2:71: error[missing-mesh]: {message}: there is no such file\n")
        );
    }
}

#[test]
fn a_source_that_is_not_text_is_an_error_on_its_first_invalid_byte() {
    let output = compile(b"cap: 3\ntable for\xeat {}", &mut MemoryFiles::new());
    let messages = messages(&output);
    assert!(
        messages.starts_with("levels/a.wave:2:10: error[not-text]"),
        "{messages}"
    );
}

#[test]
fn a_volume_is_baked_again_only_when_its_inputs_change() {
    let (mut compiler, mut files) = (Compiler::new(), floor_files());
    let mut height_and_work = |files: &mut MemoryFiles| {
        let calls = AtomicU64::new(0);
        let progress = |_, _| _ = calls.fetch_add(1, Ordering::Relaxed);
        let output = compiler.compile_with("a/a.wave", LEVEL.as_bytes(), files, None, &progress);
        (points(&output)[0][2], calls.into_inner() > 0)
    };
    assert_eq!(height_and_work(&mut files), (3, true));
    assert_eq!(height_and_work(&mut files), (3, false));
    files.insert("data/the floor.bin", floor_at(5.0));
    assert_eq!(height_and_work(&mut files), (5, true));
}

#[test]
fn filtered_points_are_never_reused() {
    let (mut compiler, mut files) = (Compiler::new(), MemoryFiles::new());
    let mut bake = |filter: Option<PointFilter<'_>>| {
        points(&compiler.compile_with("a.wave", POND.as_bytes(), &mut files, filter, &|_, _| ()))
    };
    assert_eq!(bake(Some(&|_, [x, ..]| x < 10)), [[5, 5, 0]]);
    assert_eq!(bake(Some(&|_, [x, ..]| x > 10)), [[15, 5, 0]]);
    assert_eq!(bake(None).len(), 2);
}

#[test]
fn a_compiler_and_its_output_can_be_shared_between_threads() {
    let (mut compiler, mut files) = (Compiler::new(), floor_files());
    let worker = std::thread::spawn(move || compiler.compile("a/a.wave", LEVEL, &mut files));
    let output = std::sync::Arc::new(worker.join().unwrap());
    let reader = std::thread::spawn(move || points(&output).len());
    assert_eq!(reader.join().unwrap(), 2);
}

#[test]
fn a_required_extension_that_is_not_known_gets_a_warning_and_the_same_points() {
    let mut files = floor_files();
    let gltf = GLTF.replacen('{', r#"{ "extensionsRequired": ["ACME_hills"],"#, 1);
    files.insert("art/floor.gltf", gltf);
    let output = compile(LEVEL, &mut files);
    assert_eq!(
        messages(&output),
        "levels/a.wave:2:71: warning[unknown-extension]: `../art/floor.gltf` requires the extension `ACME_hills`, \
         which is not known and was ignored\n"
    );
    assert_eq!(
        output.compilation.level,
        compile(LEVEL, &mut floor_files()).compilation.level
    );
}

#[test]
fn wrong_capitals_get_a_warning_where_the_file_is_found_all_the_same() {
    struct IgnoresCase(MemoryFiles);
    impl Files for IgnoresCase {
        fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
            self.0.read(&path.to_lowercase())
        }
    }
    let mut files = IgnoresCase(floor_files());
    files.0.insert("levels/kinds.wave", "kind crab");
    let text = format!("import \"Kinds.wave\"\n{}", LEVEL.replace("art/", "Art/"));
    let mut output = compile(text, &mut files);
    check_letter_case(&output.sources, &mut output.compilation, |_, path| {
        Some(path.to_lowercase())
    });
    assert_eq!(
        messages(&output),
        "levels/a.wave:1:8: warning[wrong-case]: the file is called `kinds.wave`, not `Kinds.wave`\n\
         levels/a.wave:3:71: warning[wrong-case]: the file is called `../art/floor.gltf`, not `../Art/floor.gltf`\n"
    );
    assert!(output.compilation.level.is_some());
}
