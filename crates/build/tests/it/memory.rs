use std::fs;

use wavesmith_compiler::{Compiler, MemoryFiles};

#[test]
fn files_in_memory_give_the_same_asset_as_on_disk() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/reef-and-beach");
    let read = |name| fs::read(format!("{example}/{name}")).unwrap();
    let mut level = b"import \"../shared/extra.wave\"\n".to_vec();
    level.extend(read("reef-and-beach.wave"));
    let files = [
        ("levels/reef.wave", level.clone()),
        ("levels/reef.glb", read("reef.glb")),
        ("shared/extra.wave", b"kind stowaway".to_vec()),
    ];

    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in &files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    let from_disk = wavesmith_build::compile_file(folder.path().join("levels/reef.wave")).unwrap();

    let mut files = MemoryFiles::from_iter(files);
    let output = Compiler::new().compile("levels/reef.wave", level, &mut files);
    assert!(!output.volumes.is_empty());
    let from_memory = output.compilation.level.unwrap();
    assert!(from_memory.to_bytes() == from_disk.to_bytes());
}
