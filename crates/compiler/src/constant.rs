//! Single values, as on a command line.

use wavesmith::Ratio;
use wavesmith::authoring::Unit;
use wavesmith::authoring::expectation::Player;

use crate::eval::{Evaluator, Node, Role, read_player};
use crate::report::Reporter;
use crate::resolve::{Site, Symbols};
use crate::{Code, Diagnostic, Sources};

/// A number, duration, rate, `true` or `false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constant {
    /// What it measures.
    pub unit: Unit,
    /// Ticks for a duration, things a tick for a rate, and 0 or 1 for a condition.
    pub value: Ratio,
}

/// Reads a value such as `25%`, `true` or `2/s`. The error is a sentence for the user.
pub fn parse_constant(text: &str, tick_rate: u32) -> Result<Constant, String> {
    read(text, tick_rate, |eval, node| {
        let scalar = eval.scalar(node)?;
        let value = eval.require_fixed(node, &scalar)?;
        Some(Constant {
            unit: scalar.unit,
            value,
        })
    })
}

/// Reads a duration such as `1min30s`, to the nearest tick. The error is a sentence for the user.
pub fn parse_duration(text: &str, tick_rate: u32) -> Result<u64, String> {
    read(text, tick_rate, |eval, node| eval.ticks(node))
}

/// Reads a player model such as `kills 2/s`. The error is a sentence for the user.
pub fn parse_player(text: &str, tick_rate: u32) -> Result<Player, String> {
    read(text, tick_rate, read_player)
}

fn read<T>(
    text: &str,
    tick_rate: u32,
    reader: impl for<'a> FnOnce(&mut Evaluator<'a>, Node<'a>) -> Option<T>,
) -> Result<T, String> {
    let sentence = |error: &Diagnostic| match &error.help {
        _ if Code::of(error) == Some(Code::UnknownName) => {
            format!(
                "{} is not a value such as `12`, `25%`, `1.5s` or `true`",
                crate::words::quoted(text)
            )
        }
        Some(help) => format!("{}; {help}", error.message),
        None => error.message.clone(),
    };
    let expr = wavesmith_syntax::parse_value(text).map_err(|error| sentence(&error))?;
    let sources = Sources::new("", text);
    let mut eval = Evaluator::new(&sources, Symbols::default(), Reporter::default());
    eval.units.tick_rate = tick_rate.max(1);
    let value = reader(
        &mut eval,
        Node::new(Site::default(), &expr, Role::Phrase("it")),
    );
    let errors = eval.reporter.diagnostics.finish();
    value.ok_or_else(|| {
        errors
            .iter()
            .find(|it| it.is_error())
            .map(sentence)
            .unwrap_or_default()
    })
}
