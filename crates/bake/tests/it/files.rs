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
        _ => Err("no such file".into()),
    })
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Mesh, MeshError> {
    let mut document = document();
    edit(&mut document);
    read("reef.gltf", document.to_string())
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
                format!("{{\"nodes\":[{}", "{},".repeat(1_000_000)),
            ),
            "1,000,000 objects",
        ),
        (read("a.obj", polygon), "5,000,000 triangles"),
    ] {
        assert_eq!(
            mesh.unwrap_err().to_string(),
            format!("it has more than {limit}")
        );
    }
}
