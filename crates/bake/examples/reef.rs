//! Writes the mesh of the reef-and-beach example: a shore, and one rock that nodes place eight times.
//! Lengths are metres, y is up, and the sea is at 0.
//!
//! `cargo run -p wavesmith-bake --example reef -- examples/reef-and-beach/reef.glb`

use std::error::Error;
use std::f32::consts::{PI, TAU};

use serde_json::{Value, json};

/// Each rock's x, z, width and height.
const ROCKS: [[f32; 4]; 8] = [
    [14.0, 18.0, 7.0, 9.0],
    [22.0, 58.0, 9.0, 8.0],
    [38.0, 36.0, 8.0, 17.0],
    [46.0, 68.0, 5.0, 7.0],
    [56.0, 14.0, 6.0, 12.0],
    [90.0, 52.0, 4.0, 3.0],
    [97.0, 14.0, 3.0, 3.0],
    [104.0, 36.0, 3.0, 4.0],
];

fn ground(x: f32, z: f32) -> f32 {
    let inland = x - 80.0 + 7.0 * (z / 13.0).sin();
    let ripple = 0.3 * (x / 4.0).sin() * (z / 5.0).cos();
    let hill = 9.0 * (-((x - 112.0).powi(2) + (z - 66.0).powi(2)) / 90.0).exp();
    let shore = if inland < 0.0 {
        19.0 * (inland / 45.0).tanh()
    } else {
        inland / 12.0
    };
    shore + ripple + hill
}

#[derive(Default)]
struct File {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
}

impl File {
    /// Adds a mesh of squares. `at` places a corner from its share of the way across and along.
    fn sheet(&mut self, across: u16, along: u16, at: impl Fn(f32, f32) -> [f32; 3]) {
        let row = across + 1;
        let share = |step: u16, steps: u16| f32::from(step) / f32::from(steps);
        let vertices: Vec<_> = (0..row * (along + 1))
            .map(|index| at(share(index % row, across), share(index / row, along)))
            .collect();
        let corners = (0..across * along)
            .map(|square| square / across * row + square % across)
            .flat_map(|first| [0, row, row + 1, 0, row + 1, 1].map(|step| first + step));
        let bound = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| vertices.iter().map(|vertex| vertex[axis]).reduce(pick))
        };

        let positions = self.accessor(
            vertices.as_flattened().iter().flat_map(|at| at.to_le_bytes()),
            json!({ "componentType": 5126, "type": "VEC3", "count": vertices.len(), "min": bound(f32::min), "max": bound(f32::max) }),
        );
        let indexes = self.accessor(
            corners.flat_map(u16::to_le_bytes),
            json!({ "componentType": 5123, "type": "SCALAR", "count": 6 * across * along }),
        );
        self.meshes.push(json!({ "primitives": [{ "attributes": { "POSITION": positions }, "indices": indexes }] }));
    }

    fn accessor(&mut self, bytes: impl Iterator<Item = u8>, mut accessor: Value) -> usize {
        let (start, index) = (self.bytes.len(), self.views.len());
        self.bytes.extend(bytes);
        self.views.push(
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start }),
        );
        accessor["bufferView"] = index.into();
        self.accessors.push(accessor);
        index
    }

    fn into_glb(self, nodes: &[Value]) -> Vec<u8> {
        let document = json!({
            "asset": { "version": "2.0" },
            "scene": 0,
            "scenes": [{ "nodes": Vec::from_iter(0..nodes.len()) }],
            "nodes": nodes,
            "meshes": self.meshes,
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{ "byteLength": self.bytes.len() }],
        });
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let number = |value: usize| (value as u32).to_le_bytes();
        let chunk = |kind: &[u8], bytes: &[u8]| [&number(bytes.len()), kind, bytes].concat();
        let body = [chunk(b"JSON", &text), chunk(b"BIN\0", &self.bytes)].concat();
        [
            b"glTF".as_slice(),
            &number(2),
            &number(12 + body.len()),
            &body,
        ]
        .concat()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os()
        .nth(1)
        .ok_or("name the .glb file to write")?;
    let mut file = File::default();
    file.sheet(30, 20, |u, v| {
        [120.0 * u, ground(120.0 * u, 80.0 * v), 80.0 * v]
    });
    file.sheet(8, 6, |u, v| {
        let (round, ring) = (u % 1.0 * TAU, (v * PI).sin().max(0.0));
        [ring * round.cos(), -(v * PI).cos(), ring * round.sin()]
    });

    let mut nodes = vec![json!({ "name": "shore", "mesh": 0 })];
    nodes.extend(ROCKS.map(|[x, z, width, height]| {
        json!({ "name": "rock", "mesh": 1, "translation": [x, ground(x, z), z], "scale": [width, height, width] })
    }));
    Ok(std::fs::write(path, file.into_glb(&nodes))?)
}
