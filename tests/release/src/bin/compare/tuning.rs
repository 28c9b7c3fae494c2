//! Small levels in which nearly everything is running, and nearly every field gets edited.
//!
//! Random edits of a large level seldom touch what is running, which is where a reload has work to do.

use wavesmith_release_check::Dice;

/// `«a|b»` is a choice, and `«|a»` may be left out.
const PATTERNS: &[&str] = &[
    // Spawns
    "cap: «6|12|40|8 + dial|20 + dial»
    signal dial: «1|2»
    kind a { cost: «1|2|0», hp: «3|1 to 9» }
    kind b
    spots gates: «[0, 1]|[2]|[(1, 1), (50, 0)]»
    table t { entry a { weight: «1|5» }, entry b «|{ count: 2 }» }
    «|spawn 4 b { every: 9t }»
    spawn «3|20|60|20 to 40|30 * dial» «a|a|b|from t|[a, b]» «|as x|as y» {
      «every: 1t|every: 4t|every: 30t|every: 2t to 9t|over: 60t|over: 200t»
      «|batch: 2|batch: 1 to 3»
      «|cap: 4|cap: 9»
      «||delay: 20t|while: dial > 0|support: true»
      «|spots: gates|near: 0..20|ring { radius: 5 }»
      «|with { hp: dial * 2 }|with { hp: dial to 9, luck: dial }»
    }
    «|spawn endless b { every: 7t }|spawn 12 a { batch: 4 }»
    «|at 10t { checkpoint q }|at 10t { checkpoint r }»",
    // Rules
    "tick_rate: «10|10|10|20»
    signal dial: «0|1|2»
    «|signal spare: 3»
    table t { entry a { weight: «1|4» }, entry b }
    spawn endless from t { every: 9t }
    at «0t|3t|8t|15t|22t|40t» «|every 3t|every 12t|every 4t times 5|every 4t times 30|every 2t until dial > 1» { emit «e|e|f» }
    «when|whenever|whenever» «dial > 0|alive > 1|time > 5t» «|every 3t|every 9t|every 2t times 9|every 2t times 20» { spawn «1|2» «a|a|b» }
    «|at 5t { emit g }|at 12t { emit g }|at 20t { emit g }|at 30t every 5t { emit g }»
    whenever «alive < 3|dial == 1|chance(10%)» { «set dial: 2|weight t.a: 9|dismiss b|scroll 3/s|emit h { n: dial }» }
    at «4t|6t|25t» { «checkpoint q|checkpoint q|checkpoint r», emit after { n: «1|dial» } }",
    // Segments
    "signal dial: 1
    table t { entry a, entry b { weight: «1|3» } }
    «|segment zeroth { for: 6t }»
    segment «first|first|first|opening» «|repeat 2|repeat 5|repeat 1 to 4» {
      «|for: 10t|for: 40t|for: 10t to 50t|until: cleared|until: distance > 3»
      «|cap: 3|cap: 8|cap: 4 + dial»
      scroll: «6/s|30/s|0/s -> 60/s over 30t»
      «|phase p for 30t { table: t, rate: 20/s }|phase p for 30t { table: t, rate: 9/s, total: 4 }»
      «|lull 5t..15t|cycle { length: 3t, every: 8t }»
      spawn «2|9|3 * round» a { every: «2t|8t» }
      «|checkpoint q|at 7t { checkpoint q }»
    }
    segment second «|repeat forever» { for: «5t|30t», spawn «1|4» «a|b» «|{ every: 3t }» }
    «|segment last { spawn 1 c }»",
    // Camps and bosses
    "table t { entry a { cap: «2|9» }, entry «b|b|c» «|{ count: 2 }» }
    «|camp other { table: t, slots: 1, respawn: 5t }»
    camp «den|den|den|lair» { table: t, slots: «1|2|4», respawn: «2t|20t|5t to 30t» «|, leash { tether: 3, break: 9 }» }
    kind a, kind b, kind c, kind king
    kind queen
    boss «king|king|king|queen» {
      stage calm { at «0t|9t» every «4t|11t» { spawn «1|3» a { every: «2t|9t» } } }
      «|stage wary when time > 12t { emit wary }»
      stage «angry|angry|angry|mad» when «time > 6t|time > 30t|alive < 4» { at 2t every 6t times «3|9» { emit roar } }
      «|on death { spawn 6 b { every: 5t } }|on death { emit fell, spawn 9 b { every: 3t } }»
    }
    at 0t every 20t { spawn 1 king, spawn 1 queen }
    «|at 8t { checkpoint q }»",
    // A plain schedule, which one choice makes scripted
    "overlap: true
    cap: «5|12|40»
    «|table other { entry z }»
    table t {
      «|entry first»
      entry a { weight: «1|5», cost: «1|2» «||, id: 77» }
      «entry b|entry b { from: 30t }|entry b { id: 78 }|entry c»
    }
    «|phase early for 40t { table: t, rate: 9/s }»
    phase «p|p|p|q» «0t|20t»..«50t|300t» {
      table: t, rate: «6/s|30/s|5/s -> 40/s»
      «|jitter: 40%|group: 2»
      «|lull 9t after 3 spawns|lull 2t to 20t on clear»
      «|||||total: 9|total: 30»
    }
    «|lull 10t..25t|cycle { length: 3t, every: 8t }»",
];

/// A level and `edits` edits of it, each of which changes a few choices.
pub fn versions(edits: usize, dice: &mut Dice) -> Vec<String> {
    let mut pieces = dice.one_of(PATTERNS).split('«');
    let start = pieces.next().unwrap_or_default();
    let choices = pieces.filter_map(|piece| piece.split_once('»'));
    let choices: Vec<(Vec<_>, _)> = choices
        .map(|(options, after)| (options.split('|').collect(), after))
        .collect();
    let mut chosen: Vec<_> = choices
        .iter()
        .map(|(options, _)| dice.one_of(options))
        .collect();
    let odds = dice.one_of(&[3, 6, 10]);
    let next = |_| {
        let mut text = start.to_owned();
        for ((options, after), chosen) in choices.iter().zip(&mut chosen) {
            if dice.one_in(odds) {
                *chosen = dice.one_of(options);
            }
            text.extend([*chosen, after]);
        }
        text
    };
    (0..=edits).map(next).collect()
}
