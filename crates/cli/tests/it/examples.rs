//! Every example is free of warnings, and carries expectations that hold.

use wavesmith_build::internal::{compile_bytes, find_sources};

use crate::sandbox::{Sandbox, repository};

#[test]
fn examples_have_no_mistakes_and_meet_their_expectations() {
    let (sandbox, examples) = (Sandbox::new(), repository().join("examples"));
    sandbox
        .wave(&format!("check \"{}\" --deny-warnings", examples.display()))
        .ok();
    let printed = sandbox
        .wave(&format!("test \"{}\"", examples.display()))
        .ok();
    assert!(printed.ends_with(" passed, 0 failed\n"), "{printed}");
}

#[test]
fn every_example_that_spawns_has_an_expectation() {
    for source in find_sources(&[repository().join("examples")]).unwrap() {
        let compilation =
            compile_bytes(&source.path, &std::fs::read(&source.path).unwrap()).compilation;
        let blueprint = &compilation.internal.blueprint;
        let spawns = blueprint.phases.len()
            + blueprint.segments.len()
            + blueprint.spawns.len()
            + blueprint.camps.len()
            > 0;
        assert!(
            !spawns || !compilation.internal.expectations.is_empty(),
            "{:?} expects nothing",
            source.relative
        );
    }
}

#[test]
fn the_tutorial_and_the_recipes_have_no_mistakes_and_meet_their_expectations() {
    let mut sandbox = Sandbox::new();
    for name in ["tutorial", "recipes", "genres"] {
        let page = std::fs::read_to_string(repository().join(format!("docs/{name}.md"))).unwrap();
        for (index, rest) in page.split("```wave").enumerate().skip(1) {
            let level = rest.split("```").next().unwrap();
            sandbox = sandbox.file(&format!("{name}-{index}.wave"), level);
        }
    }
    sandbox.wave("check . --deny-warnings").ok();
    let printed = sandbox.wave("test .").ok();
    assert!(printed.ends_with("20 passed, 0 failed\n"), "{printed}");
}
