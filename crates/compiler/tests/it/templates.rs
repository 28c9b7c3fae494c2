//! What templates compile to. Their errors are in `cases/templates.wave`.

use wavesmith::authoring::Item;
use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::SymbolKind;

use crate::support::Project;

/// Names are no part of a fingerprint, so this holds whatever the private ones are called.
#[track_caller]
fn assert_same(with_templates: &str, written_out: &str) {
    let [left, right] = [with_templates, written_out].map(|text| {
        let project = Project::of(text);
        assert_eq!(project.report(), "");
        project.compile().level.unwrap()
    });
    assert_eq!(left.fingerprint(), right.fingerprint());
    let kinds = |level: &wavesmith::Level| {
        Vec::from_iter(level.kinds().map(|it| level.kind_name(it).to_owned()))
    };
    assert_eq!(kinds(&left), kinds(&right));
}

#[test]
fn a_parameter_stands_for_a_name_wherever_one_goes() {
    assert_same(
        "signal alarm: false, spots gate: (0, 0)..(9, 9)
        template all(foe, mobs, place, flag, exit, sound, tag, who, mark) {
          table mobs { entry foe { tags: [tag] }, entry other { kind: foe } }
          boss foe { stage angry when health(foe) < 50% { emit sound } }
          segment fight {
            phase p for 9s { table: mobs, rate: 1/s, tags: tag }
            spawn 2 [foe, rat] as who { spots: place }
            when inside(place) and not flag { set flag: true, weight mobs.foe: 3, checkpoint mark }
            when reached(mark) { dismiss who, goto exit }
            next: exit
          }
        }
        use all(ogre, den, gate, alarm, last, roar, big, guards, door)
        segment last { until: dead(guards) and reached(door), spawn 1 from den }",
        "signal alarm: false, spots gate: (0, 0)..(9, 9)
        table den { entry ogre { tags: [big] }, entry other { kind: ogre } }
        boss ogre { stage angry when health(ogre) < 50% { emit roar } }
        segment fight {
          phase p for 9s { table: den, rate: 1/s, tags: big }
          spawn 2 [ogre, rat] as guards { spots: gate }
          when inside(gate) and not alarm { set alarm: true, weight den.ogre: 3, checkpoint door }
          when reached(door) { dismiss guards, goto last }
          next: last
        }
        segment last { until: dead(guards) and reached(door), spawn 1 from den }",
    );
}

#[test]
fn each_use_has_its_own_spawns_phases_and_constants() {
    assert_same(
        "const half: 100, table t { entry bat }
        template room(size) {
          const half: size / 2
          phase trickle for 5s { table: t, rate: 1/s }
          spawn half bat as first
          when dead(first) and dead(trickle) { spawn size bat }
        }
        segment s { spawn half rat as first, use room(4), use room(6), until: dead(first) }",
        "table t { entry bat }
        segment s {
          spawn 100 rat as first
          phase a for 5s { table: t, rate: 1/s }, spawn 2 bat as x, when dead(x) and dead(a) { spawn 4 bat }
          phase b for 5s { table: t, rate: 1/s }, spawn 3 bat as y, when dead(y) and dead(b) { spawn 6 bat }
          until: dead(first)
        }",
    );
}

#[test]
fn an_argument_means_what_it_does_at_the_use() {
    assert_same(
        "const n: 3, const gap: 2s
        template inner(n, wait, gap: gap * n) { spawn n bat as first { every: gap }, when wait { emit go } }
        template outer(gap) { spawn n rat as first { every: gap }, use inner(n + 1, dead(first)) }
        use outer(1s)",
        "spawn 3 rat as a { every: 1s }, spawn 4 bat as b { every: 8s }, when dead(a) { emit go }",
    );
}

#[test]
fn a_use_may_give_fields_to_any_block() {
    assert_same(
        "template pace(gap) { every: gap, cap: 2 }, template limit() { cap: 9 }, template mobs() { entry bat }
        use limit(), table t { use mobs(), use limit() }, spawn 5 from t { use pace(1s to 2s) }",
        "cap: 9, table t { entry bat, cap: 9 }, spawn 5 from t { every: 1s to 2s, cap: 2 }",
    );
}

const NIGHTS: &str = "template retreat() { when alarm { goto build } }
template night(size) {
  signal alarm: false
  segment build { for: 5s }
  segment fight { spawn size bat as wave, checkpoint dawn, use retreat() }
}
template week() { use night(1) as monday, use night(2), when monday_alarm { set alarm: true } }
template room() { spawn 1 rat as first }
use week() as early
use night(3)
segment last { use room(), use room(), use room() as back, until: early_monday_alarm }";

#[test]
fn as_prefixes_what_is_public_and_private_names_say_which_use_they_are_in() {
    let project = Project::of(NIGHTS);
    assert_eq!(project.report(), "");
    let level = project.blueprint();
    assert_eq!(
        Vec::from_iter(level.signals.iter().map(|it| &it.name)),
        ["early_monday_alarm", "early_alarm", "alarm"]
    );
    assert_eq!(
        Vec::from_iter(level.checkpoints.iter()),
        ["early_monday_dawn", "early_dawn", "dawn"]
    );
    assert_eq!(
        Vec::from_iter(level.segments.iter().map(|it| &it.name))[..3],
        ["early_monday_build", "early_monday_fight", "early_build"]
    );
    assert_eq!(
        Vec::from_iter(level.labels.iter()),
        [
            "early.monday.wave",
            "early.night.wave",
            "night.wave",
            "last.room.first",
            "last.room#2.first",
            "last.back.first"
        ]
    );
}

#[test]
fn the_source_map_gives_the_template_and_the_uses_of_a_part() {
    let project = Project::of("import \"lib.wave\"\nsegment cellar { use room(2) }").with(
        "lib.wave",
        "template wave(n) { spawn n bat }\ntemplate room(n) { use wave(n) }",
    );
    let (sources, map) = (project.sources(), project.compile().internal.map);
    let spawn = map.get(Item::Spawn(0)).unwrap();
    assert_eq!(Some(spawn.head.file), sources.files().nth(1));
    assert_eq!(sources.slice(spawn.head), "spawn n bat");
    let uses: Vec<_> = map
        .uses_around(spawn)
        .map(|it| (&*it.name, sources.slice(it.at)))
        .collect();
    assert_eq!(
        uses,
        [
            ("cellar.room.wave", "use wave(n)"),
            ("cellar.room", "use room(2)")
        ]
    );
}

#[test]
fn a_parameter_is_its_own_name_to_an_editor_even_if_nothing_uses_its_template() {
    for last_line in ["use room(2, foes: crypt)", ""] {
        let text = format!(
            "table crypt {{ entry bat }}\ntemplate room(n, foes) {{ spawn n from foes, spawn 1 from crypt }}\n{last_line}"
        );
        let names = Project::of(&text).compile().internal.names;
        let at = |needle: &str| -> Vec<_> {
            let occurrences = names.at(FileId::ROOT, text.find(needle).unwrap() + 1);
            occurrences
                .map(|it| {
                    (
                        names.symbol(it.symbol).kind,
                        names.references(it.symbol).count(),
                    )
                })
                .collect()
        };
        let count = if last_line.is_empty() { 2 } else { 3 };
        assert_eq!(at("foes,"), [(SymbolKind::Parameter, count)]);
        assert_eq!(at("crypt }"), [(SymbolKind::Table, count)]);
    }
}

/// `count` templates, each of which uses the next `times` times.
fn tower(count: usize, times: usize, wrap: fn(String) -> String) -> String {
    let template = |it| {
        format!(
            "template t{it}() {{ {} }}\n",
            wrap(format!("use t{}(), ", it + 1).repeat(times))
        )
    };
    String::from_iter((0..count).map(template)) + &format!("template t{count}() {{ emit a }}\n")
}

#[test]
fn what_would_be_too_large_is_one_error_before_anything_is_written_out() {
    for (text, excess) in [
        (tower(10, 10, |it| it) + "use t0()", "more than 300,000"),
        (tower(10, 10, |it| it), "more than 300,000"),
        (
            tower(4, 10, |it| it) + &"use t0()\n".repeat(100),
            "the level would have more than 300,000",
        ),
        (
            tower(5000, 1, |it| it) + "use t0()",
            "uses more than 32 deep",
        ),
        (
            tower(20, 1, |it| format!("if true {{ if true {{ {it} }} }}")) + "use t0()",
            "blocks nested more than 32 deep",
        ),
    ] {
        let diagnostics = Project::of(&text).compile().diagnostics;
        assert!(
            matches!(&diagnostics[..], [only] if only.code == "over-limit" && only.message.contains(excess)),
            "{diagnostics:#?}"
        );
    }
}

#[test]
fn the_deepest_uses_fit_the_promised_stack() {
    let text = tower(31, 1, |it| format!("if true {{ {it} }}")) + "use t0()";
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    assert_eq!(
        thread
            .spawn(move || Project::of(&text).report())
            .unwrap()
            .join()
            .unwrap(),
        ""
    );
}
