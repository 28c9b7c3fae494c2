//! Baked points end up in assets and saves, so every release must bake these same ones. If a change
//! to the bake or to one of its dependencies fails a test here, the change is wrong, not the number.

use std::fs;
use std::path::Path;

use wavesmith_build::compile_file;

/// Each volume's name, its number of points, and a hash of them in their order.
fn digests(path: &Path) -> Vec<String> {
    let level = compile_file(path).unwrap();
    let digest = |set| {
        let points = level.spots(set)?.points;
        let mix =
            |hash: u64, &at: &i32| (hash ^ u64::from(at as u32)).wrapping_mul(0x100_0000_01b3);
        let hash = points.as_flattened().iter().fold(1, mix);
        Some(format!(
            "{} {} {hash:016x}",
            level.spot_set_name(set),
            points.len()
        ))
    };
    level.spot_sets().filter_map(digest).collect()
}

#[test]
fn the_reef_and_beach_example() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    assert_eq!(
        digests(&examples.join("reef-and-beach/reef-and-beach.wave")),
        [
            "reef 2070 f6e1754f5975a549",
            "den 93 0267fc2f334c58f7",
            "bay 154 3207608dd38daaf4",
            "beach 296 d3707e6798027d41"
        ]
    );
}

/// A floor, and a wall that rows of points are exactly their clearance away from.
const ROOM: &str =
    "v 0 0 0.3\nv 40 0 0.3\nv 40 40 4.1\nv 0 40 4.1\nv 20 0 0\nv 20 40 0\nv 20 40 9\nv 20 0 9
f 1 2 3 4\nf 5 6 7 8\n";

/// A tetrahedron, placed by a matrix, and by a turn and a mirror within that.
const ROCKS: &str = r#"{
  "asset": { "version": "2.0" },
  "scenes": [{ "nodes": [0] }],
  "nodes": [
    { "mesh": 0, "children": [1], "matrix": [21.3, 1.7, 0, 0, -1.7, 19.1, 0.4, 0, 0, 0.9, 8.3, 0, 3.1, 2.2, 0.1, 1] },
    { "mesh": 0, "translation": [1.1, 0.9, 0], "rotation": [0.1, 0.05, 0.3, 0.9], "scale": [-0.9, 0.7, 1.3] }
  ],
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
  "accessors": [
    { "bufferView": 0, "componentType": 5121, "count": 4, "type": "VEC3" },
    { "bufferView": 0, "byteOffset": 12, "componentType": 5121, "count": 12, "type": "SCALAR" }
  ],
  "bufferViews": [{ "buffer": 0, "byteLength": 24 }],
  "buffers": [{ "byteLength": 24, "uri": "rocks.bin" }]
}"#;
const TETRAHEDRON: [u8; 24] = [
    0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3,
];

/// The scale is large, so that even a slight move of a face moves points.
const LEVEL: &str = r#"position_scale: 1000000
volume ball { sphere { centre: (3, -4, 5), radius: 9.5 }, spacing: 1.3, scatter: 70% }
volume dome extends ball { layout: surface }
volume yard { prism { outline: [(0, 0), (30, 3), (9, 9), (2, 27)], bottom: 0, top: 4 }, spacing: 1.7, scatter: 100% }
volume air { box: (0, 0, 0)..(40, 40, 10), spacing: 2, clearance: 3, geometry: "room.obj" }
volume floor extends air { layout: ground, scatter: 30%, max_slope: 20 }
volume around extends air { geometry: "rocks.gltf", clearance: 1, scatter: 50% }
volume upon extends around { layout: ground, spacing: 1, max_slope: 40 }
"#;

#[test]
fn every_shape_layout_and_mesh_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [
        ("a.wave", LEVEL.as_bytes()),
        ("room.obj", ROOM.as_bytes()),
        ("rocks.gltf", ROCKS.as_bytes()),
        ("rocks.bin", &TETRAHEDRON),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    assert_eq!(
        digests(&folder.path().join("a.wave")),
        [
            "ball 1632 34fc1e90286574b3",
            "dome 169 b581a971e00bf96f",
            "yard 160 cdbbca66da7fd784",
            "air 864 1d8f35cba8865b81",
            "floor 341 5ed93e28ac02feae",
            "around 1736 4166e1e9ed872a5b",
            "upon 289 2b7b333eff0a3f1f"
        ]
    );
}
