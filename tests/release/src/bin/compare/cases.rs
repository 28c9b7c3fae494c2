//! The families of cases. A family and a seed decide a case.

use std::ops::Range;

use wavesmith::Level;
use wavesmith_release_check::{Case, Dice, Input};
use wavesmith_tests::generate::{Generator, Style};
use wavesmith_tests::levels;

use crate::edits::{self, NEW_WORDS};
use crate::tuning;

/// Each place where a name can stand, with `@` for the name.
const NAME_USES: &[&str] = &[
    "spawn 2 @",
    "kind @ { hp: 3 }\nkind b extends @\nspawn 2 @\nwhen alive(@) < 2 { spawn 1 [b, @] }",
    "kind @\nboss @ { stage a { }, stage b when health(@) < 50% { emit b } }\nspawn 1 @",
    "const @: 3\nspawn @ a { batch: @ - 1, every: @ * 1t }\nwhen time > (@) * 1t { spawn min(@, 2) a }",
    "const @: 2t\nat @ every @ times 2 { spawn 1 a { delay: @, with { x: @ } } }",
    "signal @: 1\nwhenever @ > 1 { spawn @ a\nset @: @ - 1 }",
    "signal @: true\nat 1t { if @ { spawn 1 a }\nif not (@) { emit b { @: @ } } }",
    "kind a { @: 3 }\nspawn 1 a { with { @: 1 to 9 } }",
    "kind a { @ { b: 1 }, c { @: 2s } }\nspawn 1 a",
    "kind a { mode: @, modes: [@, b] }\nspawn 1 a { with { other: @ } }\nemit b { mode: @ }",
    "kind a { @: \"text\" }\nkind b extends a { @: @ }\nspawn 1 b",
    "table @ { entry a }\nphase p for 2s { table: @, rate: 9/s }\nspawn 2 from @",
    "table t { entry @ { tags: @ } }\nphase p for 2s { table: t, tags: @, rate: 9/s }\nat 5t { weight t.@: 2 }",
    "table t { entry a }\nphase @ for 2s { table: t, rate: 9/s }\nwhen alive(@) > 1 { dismiss @ }",
    "table t { entry a }\ncamp @ { table: t, slots: 2, respawn: 3t }\nwhen alive(@) < 2 { emit b }",
    "table @ { entry a }\nspawn 2 @\nspawn 2 from @\nwhen alive(@) < 2 { emit b }",
    "segment a { for: 3t, next: @ }\nsegment @ { spawn 1 b\nat 9t { goto @ } }",
    "spawn 2 a as @\nwhen spawned(@) or dead(@) { emit @\ncheckpoint @ }",
    "checkpoint @\nwhen reached(@) { emit @ { a: 1 } }",
    "spots @: [(1, 2), (3, 4)]\nspawn 2 a { spots: @ }\nwhen inside(@) { emit b }",
    "kind a\nboss a { stage @ { emit b } }\nspawn 1 a",
];

#[derive(Clone, Copy)]
pub enum Family {
    /// The release's own levels.
    File,
    /// A word of a later release, used as a name.
    Word,
    /// A generated level in the language, and edits of it.
    Script,
    /// A small level that is edited again and again while it runs.
    Tuning,
    /// A generated plain schedule, and edits of it.
    Schedule,
    /// A file or a generated level with a careless change.
    Mutant,
}

impl Family {
    const ALL: [Self; 6] = [
        Self::Script,
        Self::Tuning,
        Self::Schedule,
        Self::File,
        Self::Word,
        Self::Mutant,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Word => "word",
            Self::Script => "script",
            Self::Tuning => "tuning",
            Self::Schedule => "schedule",
            Self::Mutant => "mutant",
        }
    }
}

pub struct Cases {
    corpus: Vec<Input>,
    /// The part of the corpus that is text and compiles.
    sound: Vec<Input>,
}

impl Cases {
    pub fn new(corpus: Vec<Input>) -> Self {
        let sound = corpus.iter().filter(|it| compiles(it)).cloned().collect();
        Self { corpus, sound }
    }

    /// The seeds to run of each family. `only` is a family's name, or `FAMILY-SEED`.
    pub fn select(
        &self,
        only: Option<&str>,
        count: u64,
    ) -> Result<Vec<(Family, Range<u64>)>, String> {
        let all = Family::ALL.map(|family| match family {
            Family::File => (family, 0..self.corpus.len() as u64),
            Family::Word => (family, 0..(NEW_WORDS.len() * NAME_USES.len()) as u64),
            Family::Script | Family::Tuning => (family, 0..count),
            Family::Schedule => (family, 0..count.div_ceil(2)),
            Family::Mutant => (family, 0..count.saturating_mul(3)),
        });
        let Some(only) = only else {
            return Ok(all.into());
        };
        let chosen =
            all.into_iter()
                .find_map(|(family, seeds)| match only.strip_prefix(family.name())? {
                    "" => Some((family, seeds)),
                    seed => {
                        let seed = u64::from(seed.strip_prefix('-')?.parse::<u32>().ok()?);
                        Some((family, seed..seed + 1))
                    }
                });
        let names = Family::ALL.map(Family::name).join(", ");
        Ok(vec![chosen.ok_or(format!(
            "no case is called `{only}`; try one of {names}, or script-7"
        ))?])
    }

    pub fn make(&self, family: Family, seed: u64) -> Case {
        let (dice, index) = (&mut Dice(!seed), seed as usize);
        let (ticks, versions) = match family {
            Family::File => {
                let input = self.corpus[index % self.corpus.len()].clone();
                (400, with_edits(input, 1, dice))
            }
            Family::Word => {
                let text = NAME_USES[index / NEW_WORDS.len() % NAME_USES.len()];
                (
                    30,
                    vec![Input::text(
                        text.replace('@', NEW_WORDS[index % NEW_WORDS.len()]),
                    )],
                )
            }
            Family::Script => (dice.one_of(&[8, 25, 50, 90]), script(seed, dice)),
            Family::Tuning => {
                let versions = tuning::versions(8, dice).into_iter().map(Input::text);
                let (sound, refused): (Vec<_>, Vec<_>) = versions.partition(compiles);
                (
                    dice.one_of(&[3, 8, 20]),
                    if sound.is_empty() { refused } else { sound },
                )
            }
            Family::Schedule => (dice.one_of(&[30, 100]), schedule(seed, dice)),
            Family::Mutant => (20, vec![self.mutant(seed, dice)]),
        };
        Case {
            seed,
            ticks,
            versions,
        }
    }

    fn mutant(&self, seed: u64, dice: &mut Dice) -> Input {
        let mut input = match dice.below(8) {
            0 => Input::text(levels::text(&mut Generator::new(Style::Everyday, seed))),
            1 | 2 => self.corpus[dice.below(self.corpus.len())].clone(),
            _ => self.sound[dice.below(self.sound.len())].clone(),
        };
        if let Input::Source { text, .. } = &mut input {
            for _ in 0..dice.one_of(&[1, 1, 1, 2]) {
                *text = edits::mutate(text, dice).unwrap_or_else(|| text.clone());
            }
        }
        input
    }
}

fn compiles(input: &Input) -> bool {
    input
        .sources()
        .is_some_and(|it| !wavesmith_compiler::compile(&it).has_errors())
}

fn script(seed: u64, dice: &mut Dice) -> Vec<Input> {
    let mut generator = Generator::new(Style::Everyday, seed);
    let mut versions = with_edits(Input::text(levels::level(&mut generator).text), 3, dice);
    // Sometimes the last reload is to another level altogether.
    match dice.below(16) {
        0..=2 => versions.push(Input::text(levels::level(&mut generator).text)),
        3 => versions.push(Input::Schedule(generator.schedule())),
        _ => {}
    }
    versions
}

/// The level, and up to `count` edits in succession, each of which the release compiles.
fn with_edits(input: Input, count: usize, dice: &mut Dice) -> Vec<Input> {
    let donor = levels::text(&mut Generator::new(
        Style::Everyday,
        dice.below(1 << 30) as u64,
    ));
    let mut versions = vec![input];
    for _ in 0..3 * count {
        if versions.len() > count {
            break;
        }
        let mut edited = versions[versions.len() - 1].clone();
        if let Input::Source { text, .. } = &mut edited {
            for _ in 0..dice.one_of(&[1, 1, 2, 4]) {
                *text = edits::edit(text, &donor, dice).unwrap_or_else(|| text.clone());
            }
        }
        if compiles(&edited) {
            versions.push(edited);
        }
    }
    versions
}

fn schedule(seed: u64, dice: &mut Dice) -> Vec<Input> {
    let style = dice.one_of(&[
        Style::Everyday,
        Style::Everyday,
        Style::Everyday,
        Style::Crowded,
        Style::Extreme,
    ]);
    let mut generator = Generator::new(style, seed);
    // The game starts at tick 0, so that is where things must happen.
    generator.epoch = 0;
    let (mut schedule, donor) = (generator.schedule(), generator.schedule());
    if dice.one_in(6) {
        generator.endanger(&mut schedule);
    }
    let mut versions = vec![Input::Schedule(schedule.clone())];
    for _ in 0..3 {
        let mut edited = schedule.clone();
        if edits::edit_schedule(&mut edited, &donor, dice).is_some()
            && Level::from_schedule(edited.clone()).is_ok()
        {
            versions.push(Input::Schedule(edited.clone()));
            schedule = edited;
        }
    }
    if dice.one_in(12) {
        versions.push(Input::text(levels::level(&mut generator).text));
    }
    versions
}
