//! Writes the C header, and the same declarations for C# and TypeScript. With `--check`, it fails if one is out of date.

mod csharp;
mod typescript;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use cbindgen::ir::{ConstExpr, Enum, EnumVariant, ItemContainer, Literal, Struct};
use cbindgen::{Bindings, Builder, Config};
use heck::ToUpperCamelCase;

const COMMAND: &str = "cargo run -p wavesmith-capi --features generate";

fn main() -> Result<(), Box<dyn Error>> {
    let only_checks = env::args().any(|it| it == "--check");
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let bindings = Builder::new()
        .with_config(Config::from_file(root.join("cbindgen.toml"))?)
        .with_src(root.join("src/lib.rs"))
        .generate()?;
    for (file, text) in [
        ("include/wavesmith.h", header(&bindings)?),
        (
            "dotnet/Wavesmith/Native.g.cs",
            csharp::declarations(&bindings),
        ),
        ("js/src/abi.ts", typescript::declarations(&bindings)),
    ] {
        let path = root.join(file);
        if fs::read_to_string(&path).is_ok_and(|old| old == text) {
            continue;
        }
        if only_checks {
            return Err(format!("crates/capi/{file} is out of date: run `{COMMAND}`").into());
        }
        fs::write(path, text)?;
    }
    Ok(())
}

fn header(bindings: &Bindings) -> Result<String, Box<dyn Error>> {
    let mut bytes = Vec::new();
    bindings.write(&mut bytes);
    // The constants that games write most often need not carry their type's whole name.
    Ok(String::from_utf8(bytes)?
        .replace("WAVESMITH_RESULT_", "WAVESMITH_")
        .replace("_TYPE_", "_"))
}

fn structs(bindings: &Bindings) -> impl Iterator<Item = &Struct> {
    bindings.items.iter().filter_map(|item| match item {
        ItemContainer::Struct(it) => Some(it),
        _ => None,
    })
}

fn enums(bindings: &Bindings) -> impl Iterator<Item = &Enum> {
    bindings.items.iter().filter_map(|item| match item {
        ItemContainer::Enum(it) => Some(it),
        _ => None,
    })
}

/// Other languages have namespaces.
fn short(name: &str) -> &str {
    name.trim_start_matches("Wavesmith")
}

/// As it is in Rust. cbindgen has put the enum's name before it.
fn variant_name(of: &Enum, variant: &EnumVariant) -> String {
    variant
        .export_name
        .to_upper_camel_case()
        .replacen(of.path.name(), "", 1)
}

fn number(literal: &Literal) -> String {
    match literal {
        Literal::Expr(digits) => digits.clone(),
        Literal::PostfixUnaryOp { op, value } => format!("{op}{}", number(value)),
        other => panic!("{other:?} is not a plain number"),
    }
}

fn length(expression: &ConstExpr) -> usize {
    expression
        .as_str()
        .parse()
        .expect("an array's length is a plain number")
}
