//! A patchable save, restored across random edits.

use wavesmith::{Director, Fate, Level, Loss};
use wavesmith_compiler::{Sources, compile};
use wavesmith_tests::generate::Generator;

use super::{Match, TICKS, for_each_level, tick};

/// The text as words, numbers, and single other characters.
fn tokens(text: &str) -> Vec<String> {
    let characters: Vec<_> = text.chars().collect();
    let is_word = |it: &char| it.is_alphanumeric() || *it == '_';
    characters
        .chunk_by(|a, b| is_word(a) && is_word(b))
        .map(String::from_iter)
        .collect()
}

/// Renames about a third of the level's kinds, segments, camps, tables and signals.
fn rename_some(text: &str, level: &Level, dice: &mut Generator) -> String {
    let names = (level.kinds().map(|it| level.kind_name(it)))
        .chain(level.segments().map(|it| level.segment_name(it)))
        .chain(level.camps().map(|it| level.camp_name(it)))
        .chain(level.signals().map(|it| level.signal_name(it)))
        .chain((0..level.schedule().tables.len() as u32).map(|it| level.table_name(it)));
    let chosen: Vec<_> = names.filter(|_| dice.one_in(3)).collect();
    let renamed = tokens(text).into_iter().map(|it| {
        if chosen.contains(&it.as_str()) {
            it + "_new"
        } else {
            it
        }
    });
    renamed.collect()
}

/// Adds one to some of the numbers that follow `spawn`.
fn change_counts(text: &str, dice: &mut Generator) -> String {
    let mut tokens = tokens(text);
    for place in 2..tokens.len() {
        if let (true, Ok(count)) = (
            tokens[place - 2] == "spawn" && dice.one_in(2),
            tokens[place].parse::<u32>(),
        ) {
            tokens[place] = (count + 1).to_string();
        }
    }
    tokens.concat()
}

/// Removes a line, repeats one, changes a number, or takes a kind out of use.
fn edit_at_random(text: &str, dice: &mut Generator) -> String {
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let line = dice.below(lines.len() as u64) as usize;
    match dice.below(4) {
        // Everything that spawned one kind spawns another.
        3 => {
            let kind = format!(" k{}", dice.below(4));
            for line in lines.iter_mut().filter(|it| !it.starts_with("kind")) {
                *line = line.replace(&kind, " k2");
            }
        }
        0 => drop(lines.remove(line)),
        1 => lines.insert(line, lines[line].clone()),
        _ => lines[line] = lines[line].replacen(char::from(b'1' + dice.below(5) as u8), "7", 1),
    }
    lines.join("\n")
}

fn played(generated: &super::Generated, dice: &mut Generator) -> Match {
    let mut game = Match::new(generated, dice);
    (0..dice.below(TICKS)).for_each(|_| drop(game.step(dice)));
    game
}

/// `None` if the edit does not compile.
fn restored(game: &Match, text: &str) -> Option<(Director, Vec<Loss>)> {
    let mut director =
        Director::from_level(&compile(&Sources::new("patched.wave", text)).level?, 0);
    let losses = director
        .restore_patchable(&game.director.save_patchable())
        .unwrap();
    Some((director, losses))
}

#[test]
fn after_renames_it_plays_on_exactly_as_before() {
    for_each_level(31, 25, |generated, dice| {
        let mut game = played(generated, dice);
        let text = rename_some(&generated.text, &generated.level, dice);
        let (mut director, losses) = restored(&game, &text).unwrap();
        assert_eq!(losses, [], "{text}");
        for _ in 0..40 {
            let (calls, orders) = game.step(dice);
            assert_eq!(tick(&mut director, &calls), orders, "{text}");
        }
    });
}

#[test]
fn renames_with_new_counts_and_new_declarations_lose_nothing() {
    let mut tickets = 0;
    for_each_level(32, 25, |generated, dice| {
        let game = played(generated, dice);
        let text = change_counts(&rename_some(&generated.text, &generated.level, dice), dice);
        let text = format!("kind added {{ fresh: true }}\nsignal unread: 1s\n{text}");
        let Some((director, losses)) = restored(&game, &text) else {
            return;
        };
        assert_eq!(losses, [], "{text}");
        assert_eq!(
            (director.head_count(), director.load()),
            (game.director.head_count(), game.director.load())
        );
        for order in &game.player.living {
            let name = director
                .level()
                .kind_name(director.kind_of(order.ticket).unwrap());
            assert_eq!(
                name.trim_end_matches("_new"),
                generated.level.kind_name(order.kind),
                "{text}"
            );
            tickets += 1;
        }
    });
    assert!(tickets > 50, "only {tickets} tickets");
}

#[test]
fn after_any_edits_each_member_keeps_its_ticket_or_is_listed_as_lost() {
    let (mut cases, mut with_losses) = (0, 0);
    for_each_level(33, 25, |generated, dice| {
        let game = played(generated, dice);
        let mut text = rename_some(&generated.text, &generated.level, dice);
        for _ in 0..6 {
            let edited = edit_at_random(&text, dice);
            let Some((mut director, losses)) = restored(&game, &edited) else {
                continue;
            };
            text = edited;
            assert!(
                !losses
                    .iter()
                    .any(|it| matches!(it, Loss::Everything { .. })),
                "{losses:?}\n{text}"
            );
            let lost = losses.iter().map(|it| {
                if let Loss::Members { count, .. } = it {
                    *count
                } else {
                    0
                }
            });
            let lost: u64 = lost.sum();
            assert_eq!(
                director.head_count() + lost,
                game.director.head_count(),
                "{text}"
            );
            let refused = game
                .player
                .living
                .iter()
                .filter(|it| !director.report(it.ticket, Fate::Killed));
            assert!(refused.count() as u64 <= lost, "{text}");
            (0..20).for_each(|_| drop(tick(&mut director, &[])));
            director.restore(&director.save()).unwrap();
            (cases, with_losses) = (cases + 1, with_losses + usize::from(!losses.is_empty()));
        }
    });
    assert!(
        cases > 50 && with_losses > 5,
        "{cases} edits, {with_losses} with losses"
    );
}
