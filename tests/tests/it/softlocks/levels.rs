//! Small levels as a careless designer might write them. Each is meant to finish, and many do not.

use wavesmith_tests::generate::Generator;

type Choices = &'static [&'static str];

const DECLARATIONS: &str = "tick_rate: 10
signal go: false, signal n: 1
spots zone: [(90, 0)..(99, 9)]
kind ant { price: 1 }, kind bee { price: 3 }, kind king { price: 9, cost: 2 }, kind fly { price: 1 }
table mix { entry ant { weight: 3 }, entry bee }
table late { entry ant { while: time < 40s }, entry bee { while: round >= 2 or go } }
table packs { pick: shuffled, entry pack { squad { ant: 2, bee: 1 } }, entry more { table: mix } }
template rush(count) { spawn count ant as crowd { every: 1s }, when dead(crowd) { emit gone } }
";

/// What goes on beside the segments.
const BACKGROUND: Choices = &[
    "cap: 6",
    "cap: live(2 + 2 * n)",
    "spawn endless fly { every: 9s to 15s }",
    "at 0s every 20s { emit beat }",
    "when inside(zone) { emit seen }",
    "boss king { stage calm { spawn 2 ant { every: 2s } }, on death { emit boom } }",
    "boss king { stage calm { spawn 5 ant { every: 2s, while: not dead(king) } } }",
    "boss king { on death { spawn 2 bee } }",
];

/// Conditions that come true in most runs, or that the game can make true.
const LIKELY: Choices = &[
    "time >= 5s",
    "time >= 45s",
    "go",
    "n >= 3",
    "inside(zone)",
    "alive < 3",
    "alive(king) == 0",
    "held(alive(ant) == 0) >= 2s",
    "held(go) >= 2s",
    "time mod 10s < 3s",
    "not go",
];

const RISKY: Choices = &[
    "cleared",
    "not cleared",
    "time < 4s",
    "time < 30s",
    "dead(ant)",
    "dead(king)",
    "not dead(king)",
    "spawned(bee)",
    "alive(king) > 0",
    "alive >= 4",
    "killed(ant) >= 4",
    "killed(bee) < 2",
    "remaining <= 1",
    "distance >= 300",
    "round >= 2",
    "round < 3",
    "held(alive(ant) > 0) >= 5s",
    "chance(70%)",
];

const SOURCES: Choices = &[
    "1 king",
    "1 king",
    "3 ant",
    "8 ant",
    "2 * round bee",
    "2 to 5 bee",
    "2 [ant, bee]",
    "6 from mix",
    "6 from packs",
    "3 from late",
];

const FIELDS: Choices = &[
    "every: 1s",
    "every: 3s",
    "over: 10s",
    "delay: 4s",
    "cap: 3",
    "warn: 1s",
    "every: live(4s / max(n, 1))",
    "every: 1s, cap: live(6 - time / 1s)",
    "cap: live(n + 2)",
    "every: 2s, support: true",
];

const ACTIONS: Choices = &[
    "emit note",
    "dismiss ant",
    "scroll 0/s",
    "scroll 30/s",
    "set go: true",
    "weight mix.bee: 0",
    "goto finale",
];

pub fn text(dice: &mut Generator) -> String {
    let mut text = DECLARATIONS.to_owned();
    if dice.one_in(2) {
        text += &format!("{}\n", dice.one_of(BACKGROUND));
    }
    for index in 0..1 + dice.below(3) {
        let repeat = dice.one_of(&["", "", "", "repeat 3", "repeat 6"]);
        let body = if !repeat.is_empty() && dice.one_in(3) {
            format!(
                "segment rest{index} {{ for: 5s }}\nsegment fight{index} {{\n{}}}\n",
                body(dice)
            )
        } else {
            body(dice)
        };
        text += &format!("segment s{index} {repeat} {{\n{body}}}\n");
    }
    text + "segment finale { for: 1s }\n"
}

fn body(dice: &mut Generator) -> String {
    let mut lines = vec![spawn(dice)];
    lines.extend((0..dice.below(3)).map(|_| statement(dice)));
    lines.extend(dice.one_in(4).then(|| "scroll: 30/s".to_owned()));
    match dice.below(10) {
        0 => lines.push("for: 40s".to_owned()),
        1 => lines.push(format!("until: {}", condition(dice))),
        2 => lines.push(format!("until: cleared and {}", simple_condition(dice))),
        3 => lines.push("until: cleared or time >= 1min".to_owned()),
        _ => {}
    }
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

fn statement(dice: &mut Generator) -> String {
    match dice.below(16) {
        0..=3 => spawn(dice),
        4..=6 => format!("when {} {{ {} }}", condition(dice), action(dice)),
        7 => format!("whenever {} {{ {} }}", condition(dice), action(dice)),
        8 | 9 => format!("at {}s {{ {} }}", 1 + dice.below(20), action(dice)),
        10 => format!(
            "at 0s every 5s until {} {{ {} }}",
            condition(dice),
            action(dice)
        ),
        11 => format!(
            "if {} {{ {} }} else {{ {} }}",
            condition(dice),
            action(dice),
            action(dice)
        ),
        12 => format!("use rush({})", 2 + dice.below(6)),
        13 => format!(
            "spawn 12 from mix {{ spend: price, every: 1s{} }}",
            gate(dice)
        ),
        _ => format!(
            "phase p{} 0s.. {{ table: {}, rate: {}, total: 6{} }}",
            dice.below(1000),
            dice.one_of(&["mix", "mix", "packs", "late"]),
            dice.one_of(&["1/s", "20/min", "live(n * 1/s)", "2/s, spend: price"]),
            gate(dice)
        ),
    }
}

fn action(dice: &mut Generator) -> String {
    if dice.one_in(2) {
        spawn(dice)
    } else {
        dice.one_of(ACTIONS).to_owned()
    }
}

fn spawn(dice: &mut Generator) -> String {
    format!(
        "spawn {} {{ {}{} }}",
        dice.one_of(SOURCES),
        dice.one_of(FIELDS),
        gate(dice)
    )
}

fn gate(dice: &mut Generator) -> String {
    if dice.one_in(6) {
        format!(", while: {}", condition(dice))
    } else {
        String::new()
    }
}

fn condition(dice: &mut Generator) -> String {
    let first = simple_condition(dice);
    match dice.below(6) {
        0 => format!("{first} and {}", simple_condition(dice)),
        1 => format!("{first} or {}", simple_condition(dice)),
        _ => first.to_owned(),
    }
}

fn simple_condition(dice: &mut Generator) -> &'static str {
    let choices = if dice.one_in(2) { LIKELY } else { RISKY };
    dice.one_of(choices)
}
