//! Player models, such as `kills 2/s`.

use wavesmith::Ratio;
use wavesmith::authoring::Unit;
use wavesmith::authoring::expectation::Player;
use wavesmith_syntax::{ExprKind, Name};

use super::{Evaluator, Node, Role};
use crate::report::Reports;
use crate::suggest::did_you_mean;
use crate::{Code, Location};

const PLAYERS: [&str; 5] = ["instant", "idle", "lifetime", "kills", "damage"];
const PLAYER_FORMS: &str = "`instant`, `idle`, `lifetime 4s`, `kills 2/s` or `damage 50/s`";

pub(crate) fn read_player<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Player> {
    let (word, value) = match node.kind() {
        ExprKind::Name(word) => (word, None),
        ExprKind::Phrase { word, value } => (
            word,
            Some(node.child(value).in_role(Role::Word(&word.text))),
        ),
        _ => return eval.wrong_form(node, PLAYER_FORMS),
    };
    match (word.text.as_str(), value) {
        ("instant", None) => Some(Player::Instant),
        ("idle", None) => Some(Player::Idle),
        ("lifetime", Some(time)) => eval.ticks(time).map(Player::Lifetime),
        ("kills", Some(rate)) => rate_per_second(eval, rate).map(Player::Kills),
        ("damage", Some(rate)) => rate_per_second(eval, rate).map(Player::Damage),
        _ => unknown_player(eval, node, word),
    }
}

fn rate_per_second<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Ratio> {
    match eval.fixed(node, Unit::Rate)? {
        rate if rate < Ratio::ZERO => {
            eval.out_of_range(node, node.at(), rate, Unit::Rate, "cannot be negative")
        }
        rate => Some(rate * eval.units.tick_rate.into()),
    }
}

fn unknown_player<'a, T>(eval: &mut Evaluator<'a>, node: Node<'a>, word: &Name) -> Option<T> {
    let error =
        |at: Location| Code::UnknownWord.error(at, format!("{} is not a player", eval.quote(at)));
    let nearest = eval
        .speller
        .nearest(&word.text, PLAYERS)
        .filter(|_| !PLAYERS.contains(&word.text.as_str()));
    eval.fail(match nearest {
        Some(meant) => did_you_mean(error(node.site.at(word.span)), meant),
        None => error(node.at()).with_help(format!("a player is {PLAYER_FORMS}")),
    })
}
