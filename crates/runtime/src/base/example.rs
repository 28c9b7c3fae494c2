//! Lets the examples in the documentation show a level as its source.

/// Opens an example, with a hidden `compile` that turns text into a level.
macro_rules! example {
    () => {
        "# Example

```
# let compile = |text: &str| {
#     let sources = wavesmith_compiler::Sources::new(\"example.wave\", text);
#     wavesmith_compiler::compile(&sources).level.expect(\"the example compiles\")
# };"
    };
}

pub(crate) use example;
