//! Every example is free of warnings, and carries expectations that hold.

use wavesmith_build::{compile_file, find_sources};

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
        let compilation = compile_file(&source.path).unwrap().compilation;
        let (schedule, script) = (
            &compilation.blueprint.schedule,
            &compilation.blueprint.script,
        );
        let spawns = schedule.phases.len()
            + script.segments.len()
            + script.spawns.len()
            + script.camps.len()
            > 0;
        assert!(
            !spawns || !compilation.expectations.is_empty(),
            "{:?} expects nothing",
            source.relative
        );
    }
}
