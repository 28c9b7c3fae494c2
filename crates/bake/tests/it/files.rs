use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use wavesmith_bake::{Mesh, MeshError};

const CORNERS: [[f32; 3]; 4] = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [1., 1., 0.]];
const OBJ: &str =
    "mtllib a.mtl\no floor\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nusemtl sand\nf 1 2 3\nf 2 4 3\n";

fn square(
    place: impl Fn([f64; 3]) -> [f64; 3],
    triangles: [[u32; 3]; 2],
) -> Result<Mesh, MeshError> {
    Mesh::new(
        CORNERS.map(|corner| place(corner.map(f64::from))).to_vec(),
        triangles.to_vec(),
    )
}

fn plain_square() -> Result<Mesh, MeshError> {
    square(|corner| corner, [[0, 1, 2], [1, 3, 2]])
}

fn buffer() -> Vec<u8> {
    let corners = CORNERS
        .as_flattened()
        .iter()
        .flat_map(|at| at.to_le_bytes());
    corners
        .chain(
            [0_u16, 1, 2, 1, 3, 2]
                .into_iter()
                .flat_map(u16::to_le_bytes),
        )
        .collect()
}

fn document() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR" }
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": 48 },
            { "buffer": 0, "byteOffset": 48, "byteLength": 12 }
        ],
        "buffers": [{ "byteLength": 60, "uri": "sea%20floor.bin" }]
    })
}

fn glb() -> Vec<u8> {
    let mut document = document();
    document["buffers"] = json!([{ "byteLength": 60 }]);
    let text = format!("{:1024}", document.to_string());
    let number = |value: usize| (value as u32).to_le_bytes();
    let parts: [&[u8]; 9] = [
        b"glTF",
        &number(2),
        &number(28 + 1024 + 60),
        &number(1024),
        b"JSON",
        text.as_bytes(),
        &number(60),
        b"BIN\0",
        &buffer(),
    ];
    parts.concat()
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Mesh, MeshError> {
    Mesh::read(name, bytes.as_ref(), |path| match path {
        "sea floor.bin" => Ok(buffer()),
        "short.bin" => Ok(buffer()[..50].to_vec()),
        "nan.bin" => Ok([&f32::NAN.to_le_bytes(), &buffer()[4..]].concat()),
        "pose.bin" => Ok(pose_buffer()),
        _ => Err("no such file".into()),
    })
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Mesh, MeshError> {
    let mut document = document();
    edit(&mut document);
    read("reef.gltf", document.to_string())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// Four vertices' joints and weights, and then two inverse bind matrices.
fn pose_buffer() -> Vec<u8> {
    let weights: [[f32; 4]; 4] = [
        [1., 0., 0., 0.],
        [0., 1., 0., 0.],
        [0.5, 0.5, 0., 0.],
        [0.; 4],
    ];
    let lowered_by = |z: f32| {
        [
            1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., -z, 1.,
        ]
    };
    let floats = [weights.as_flattened(), &lowered_by(1.), &lowered_by(0.)].concat();
    let joints = [0, 1, 9, 9].repeat(4).into_iter();
    joints
        .chain(floats.into_iter().flat_map(f32::to_le_bytes))
        .collect()
}

fn push(list: &mut Value, item: Value) {
    list.as_array_mut().unwrap().push(item);
}

#[test]
fn nothing_in_a_part_that_is_not_used_refuses_a_file() {
    for mesh in [
        edited(|file| push(&mut file["scenes"], json!({ "name": "empty" }))),
        edited(|file| {
            file["scenes"] = json!([{}, { "nodes": [0] }]);
            file["scene"] = json!(1);
        }),
        edited(|file| {
            for list in [
                "scenes",
                "nodes",
                "meshes",
                "accessors",
                "bufferViews",
                "buffers",
            ] {
                file[list][0]["extras"] = json!("x");
                file[list][0]["extensions"] = json!({ "ACME_tags": [1] });
                push(&mut file[list], json!("never read"));
            }
            file["meshes"][0]["primitives"][0]["extras"] = json!(7);
            file["asset"]["extras"] = json!([null]);
        }),
        edited(|file| {
            for list in [
                "materials",
                "images",
                "cameras",
                "animations",
                "skins",
                "extras",
            ] {
                file[list] = json!([{ "channels": [{ "target": { "path": "pointer" } }] }, 3]);
            }
        }),
        edited(|file| {
            file["extensionsUsed"] = json!(["EXT_mesh_gpu_instancing"]);
            let extensions = json!({ "EXT_mesh_gpu_instancing": {} });
            push(
                &mut file["nodes"],
                json!({ "mesh": 0, "extensions": extensions }),
            );
        }),
        read("a.gltf", {
            let deep = format!("{}1e999{}", "[".repeat(999), "]".repeat(999));
            let extras = format!("{{\"extras\":[{}{deep}],", "{},".repeat(1_000_001));
            document().to_string().replacen('{', &extras, 1)
        }),
        read("a.glb", [&glb()[..], b"\x04\0\0\0ACMEdata"].concat()),
    ] {
        assert_eq!(mesh, plain_square());
    }
}

#[test]
fn default_morph_weights_move_vertices() {
    let morphed = |node_weights: Value| {
        edited(|file| {
            let targets = json!([{ "POSITION": 0 }, { "NORMAL": 9 }, { "POSITION": 9 }]);
            file["meshes"][0]["primitives"][0]["targets"] = targets;
            file["meshes"][0]["weights"] = json!([0.5, 1, 0]);
            file["nodes"][0] = json!({ "mesh": 0, "weights": node_weights, "scale": [2, 2, 2] });
        })
    };
    let scaled = |by: f64| square(|corner| corner.map(|at| at * by), [[0, 1, 2], [1, 3, 2]]);
    assert_eq!(morphed(Value::Null), scaled(3.0));
    assert_eq!(morphed(json!([1, 0, 0])), scaled(4.0));
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let skinned = |scene: Value| {
        edited(|file| {
            file["scenes"][0]["nodes"] = scene;
            file["nodes"] = json!([
                { "mesh": 0, "skin": 0, "translation": [0, 0, 100], "scale": [-1, 1, 1] },
                { "translation": [0, 0, 3], "children": [2] },
                { "translation": [0, 0, 5] }
            ]);
            file["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": 4 }]);
            file["meshes"][0]["primitives"][0]["attributes"] =
                json!({ "POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3 });
            push(&mut file["buffers"], json!({ "uri": "pose.bin" }));
            push(
                &mut file["bufferViews"],
                json!({ "buffer": 1, "byteLength": 208 }),
            );
            for (at, component, shape, count) in [
                (0, 5121, "VEC4", 4),
                (16, 5126, "VEC4", 4),
                (80, 5126, "MAT4", 2),
            ] {
                let accessor = json!({
                    "bufferView": 2, "byteOffset": at, "componentType": component, "type": shape, "count": count
                });
                push(&mut file["accessors"], accessor);
            }
        })
    };
    let posed = vec![[0., 0., 2.], [1., 0., 8.], [0., 1., 5.], [1., 1., 0.]];
    let posed = Mesh::new(posed, vec![[0, 1, 2], [1, 3, 2]]);
    assert_eq!(skinned(json!([0, 1])), posed);
    assert_eq!(skinned(json!([0])), posed);
}

#[test]
fn a_required_extension_of_unknown_effect_is_listed() {
    let names = json!([
        "KHR_materials_unlit",
        "ACME_displacement",
        "KHR_mesh_quantization"
    ]);
    let mesh = edited(|file| file["extensionsRequired"] = names).unwrap();
    assert_eq!(mesh.unknown_extensions(), ["ACME_displacement"]);
}

#[test]
fn a_bent_face_that_is_convex_from_above_is_cut_from_its_first_corner() {
    let corners = "v 0 0 0\nv 1 0 1\nv 1 1 0\nv 0 1 5\n";
    assert_eq!(
        read("a.obj", format!("{corners}f 1 2 3 4")).unwrap(),
        read("a.obj", format!("{corners}f 1 2 3\nf 1 3 4")).unwrap()
    );
}

#[test]
fn every_format_gives_the_same_mesh() {
    let embedded = format!(
        "data:application/octet-stream;base64,{}",
        STANDARD.encode(buffer())
    );
    for mesh in [
        edited(|_| ()),
        edited(|file| file["buffers"][0]["uri"] = json!(embedded)),
        edited(|file| file["scenes"] = json!([])),
        edited(|file| {
            file["meshes"][0]["primitives"][0] =
                json!({ "attributes": { "POSITION": 0 }, "mode": 5 })
        }),
        edited(|file| file["extensionsRequired"] = json!(["KHR_texture_transform"])),
        read("REEF.GLB", glb()),
        read("reef.obj", OBJ),
        read("reef.obj", OBJ.replace('\n', "\r")),
        read("reef.obj", format!("\u{feff}{}", OBJ.replace('\n', "\r\n"))),
        read(
            "reef.obj",
            OBJ.replace("v 0 0 0", "v\t0 0 0 1 0.5 0.5")
                .replace("f 1 2 3", "f 1//1 2//1 3//1 # a"),
        ),
        read("reef.obj", [b"# r\xe9cif\n", OBJ.as_bytes()].concat()),
        read("reef.obj", OBJ.replace("f 1 2 3", "f 1/-7 \\\r\n2\\ \n 3")),
        read("reef.obj", OBJ.replace("v 1 0 0", "v 1 0 \\\n0")),
        read("reef.obj", OBJ.replace("o floor", "mtllib C:\\art\\")),
        read("reef.obj", utf16(OBJ, u16::to_le_bytes)),
        read("reef.obj", utf16(OBJ, u16::to_be_bytes)),
        read(
            "reef.obj",
            utf16(&format!("\u{feff}{OBJ}"), u16::to_le_bytes),
        ),
        read(
            "reef.obj",
            utf16(&format!("\u{feff}{OBJ}"), u16::to_be_bytes),
        ),
        read(
            "reef.gltf",
            utf16(&document().to_string(), u16::to_le_bytes),
        ),
        edited(|file| file["accessors"][0]["count"] = json!(4.0)),
    ] {
        assert_eq!(mesh, plain_square());
    }
}

#[test]
fn nodes_place_their_meshes() {
    let nested = edited(|file| {
        file["nodes"] = json!([
            { "children": [1], "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 7, 1] },
            { "mesh": 0, "translation": [10, 0, 0], "rotation": [0.5, 0.5, 0.5, 0.5], "scale": [3, 1, 1] },
            { "mesh": 0, "name": "in no scene" }
        ]);
    });
    assert_eq!(
        nested,
        square(
            |[x, y, _]| [20.0, 6.0 * x, 2.0 * y + 7.0],
            [[0, 1, 2], [1, 3, 2]]
        )
    );

    let mirrored = edited(|file| file["nodes"][0]["scale"] = json!([-1, 1, 1]));
    assert_eq!(
        mirrored,
        square(|[x, y, z]| [-x, y, z], [[0, 2, 1], [1, 2, 3]])
    );
}

#[test]
fn a_sparse_accessor_replaces_vertices() {
    let moved = edited(|file| {
        file["accessors"][0]["sparse"] = json!({
            "count": 1,
            "indices": { "bufferView": 1, "componentType": 5123 },
            "values": { "bufferView": 0, "byteOffset": 36 }
        });
    });
    let place = |corner| {
        if corner == [0.0; 3] {
            [1.0, 1.0, 0.0]
        } else {
            corner
        }
    };
    assert_eq!(moved, square(place, [[0, 1, 2], [1, 3, 2]]));
}

#[test]
fn bad_files_name_their_fault() {
    let with_buffer = |uri: &str| edited(|file| file["buffers"][0]["uri"] = json!(uri));
    for (mesh, message) in [
        (
            read("reef.fbx", OBJ),
            "only .glb, .gltf and .obj files can be read",
        ),
        (
            read("reef.glb", "version https://git-lfs.github.com/spec/v1"),
            "it is a Git LFS pointer, not the mesh itself",
        ),
        (
            read("reef.glb", OBJ),
            "it is damaged: it does not start as a glTF file does",
        ),
        (
            read("reef.glb", &glb()[..100]),
            "it is cut short: it has 100 of its 1112 bytes",
        ),
        (
            read("reef.gltf", "{\"asset\":"),
            "it is cut short: its JSON never ends",
        ),
        (read("reef.obj", ""), "it has no triangles"),
        (
            read("reef.obj", b"\x7fELF\0\0"),
            "it is damaged: it is not text in UTF-8 or UTF-16",
        ),
        (
            read("reef.obj", "v 0 0 \\\n0\nv 1 \\\n0"),
            "it is damaged: the vertex on line 4 is not three numbers",
        ),
        (
            read(
                "reef.gltf",
                r#"{ "scene": "main", "meshes": { "floor": {} } }"#,
            ),
            "it uses glTF version 1, which is not supported",
        ),
        (
            read("reef.gltf", r#"{ "asset": { "version": "3.0" } }"#),
            "it uses glTF version 3, which is not supported",
        ),
        (
            edited(|file| {
                file["extensionsRequired"] = json!(["ACME_packed_meshes"]);
                file["meshes"][0]["primitives"][0] = json!({ "attributes": {} });
            }),
            "it uses the extension `ACME_packed_meshes`, which is not supported",
        ),
        (
            edited(|file| {
                file["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": {} })
            }),
            "it uses instancing (EXT_mesh_gpu_instancing), which is not supported",
        ),
        (
            edited(|file| file["nodes"][0]["mesh"] = json!(0.5)),
            "it is damaged: node 0 cannot be read: 0.5 is not a whole number from 0 up",
        ),
        (
            read("reef.obj", OBJ.replace("v 1 0 0", "v 1 0")),
            "it is damaged: the vertex on line 4 is not three numbers",
        ),
        (
            read("reef.obj", OBJ.replace("2 4 3", "2 9 3")),
            "it is damaged: a face uses a vertex that is not there",
        ),
        (
            read("reef.obj", OBJ.replace("v 1 0 0", "v 1 nan 0")),
            "it has a vertex at (1.0, NaN, 0.0), which is not a real position",
        ),
        (
            with_buffer("nan.bin"),
            "it has a vertex at (NaN, 0.0, 0.0), which is not a real position",
        ),
        (
            with_buffer("short.bin"),
            "it is cut short: a buffer has 50 bytes, and 60 are needed",
        ),
        (
            with_buffer("gone.bin"),
            "it keeps its data in `gone.bin`, which cannot be read: no such file",
        ),
        (
            with_buffer("scheme://a.bin"),
            "it uses a buffer named by a URL, which is not supported",
        ),
        (
            edited(|file| file["nodes"][0]["children"] = json!([0])),
            "it is damaged: node 0 is in its scene twice",
        ),
        (
            edited(|file| file["accessors"][0]["count"] = json!(3)),
            "it is damaged: a triangle uses vertex 3, and there are only 3",
        ),
        (
            edited(|file| file["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])),
            "it uses compression (KHR_draco_mesh_compression), which is not supported",
        ),
    ] {
        assert_eq!(mesh.unwrap_err().to_string(), message);
    }
}

#[test]
fn a_glb_cut_anywhere_is_an_error() {
    let whole = glb();
    assert!((0..whole.len()).all(|length| read("reef.glb", &whole[..length]).is_err()));
}

#[test]
fn damage_gives_an_error_or_a_mesh_and_never_a_panic() {
    let mut refused = 0;
    for (name, whole) in [("reef.glb", glb()), ("reef.obj", OBJ.into())] {
        for (at, byte) in
            (0..whole.len()).flat_map(|at| [0, b'0', b'9', b'-', 255].map(|byte| (at, byte)))
        {
            let mut bytes = whole.clone();
            bytes[at] = byte;
            refused += usize::from(read(name, bytes).is_err());
        }
    }
    assert!(refused > 1000);
    for face in [
        "f -9 1 2",
        "f 0 0 0",
        "f",
        "f 1/9 2/9 3/9",
        "f -9223372036854775808 1 2",
    ] {
        let result = read("reef.obj", format!("v 0 0 0\n{face}\n"));
        assert!(result.is_err(), "{face}");
    }
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_mesh() {
    let placed = |times: usize, file: &mut Value| {
        file["scenes"] = json!([]);
        file["nodes"] = json!(vec![json!({ "mesh": 0 }); times]);
    };
    let without_data =
        |kind: &str, count: u64| json!({ "componentType": 5125, "type": kind, "count": count });
    let polygon = format!("v 0 0 0\nf{}", " 1".repeat(5_000_003));
    let teeth = (0..10_000).map(|x| format!("v {x} {} 0\n", 1 + x % 2));
    let corners = (1..=10_001).map(|corner| format!(" {corner}"));
    let saw = format!(
        "{}v 0 -9 0\nf{}",
        String::from_iter(teeth),
        String::from_iter(corners)
    );
    for (mesh, limit) in [
        (
            edited(|file| file["accessors"][0] = without_data("VEC3", u64::MAX)),
            "15,000,000 vertices",
        ),
        (
            edited(|file| {
                file["accessors"][1] = without_data("SCALAR", 30_000);
                placed(501, file);
            }),
            "5,000,000 triangles",
        ),
        (
            edited(|file| {
                file["meshes"][0]["primitives"] = json!(vec![json!({ "attributes": {} }); 1001]);
                placed(1000, file);
            }),
            "1,000,000 objects",
        ),
        (
            read(
                "a.gltf",
                format!("{{\"nodes\":[{}{{}}]}}", "{},".repeat(1_000_000)),
            ),
            "1,000,000 objects",
        ),
        (read("a.obj", polygon), "5,000,000 triangles"),
        (read("a.obj", saw), "10,000 corners in one concave face"),
        (
            edited(|file| {
                file["meshes"][0]["weights"] = json!(vec![0; 30_000]);
                placed(9000, file);
            }),
            "250,000,000 numbers in its vertices, morph targets and skins",
        ),
    ] {
        assert_eq!(
            mesh.unwrap_err().to_string(),
            format!("it has more than {limit}")
        );
    }
}
