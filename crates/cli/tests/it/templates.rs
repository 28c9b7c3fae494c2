//! What the commands say about templates, and about rounds of several segments.

use insta::assert_snapshot;

use crate::sandbox::{Sandbox, repository};

const ROOMS: &str = "\
template wave(count) { spawn count bat { cap: 1 } }
template night(size) {
  segment dark repeat 2 {
    segment rest { for: 2s }
    segment fight { use wave(size * round) }
  }
}
template limit(most) {
  expect \"it is small\" { seeds: 1, check total <= most }
}
";

const CAVE: &str = "\
import \"rooms.wave\"
use night(1) as early
segment last { use wave(2), use wave(1) }
use limit(5)
";

fn cave() -> Sandbox {
    Sandbox::with_level(CAVE).file("rooms.wave", ROOMS)
}

#[test]
fn run_says_which_use_gave_each_order() {
    assert_snapshot!(cave().wave("run a.wave --lifetime 1s").ok());
}

#[test]
fn why_names_the_use_and_points_at_the_template_and_at_each_use() {
    let sandbox = cave();
    assert_snapshot!(sandbox.wave("why a.wave --at 5.5s --lifetime 1s").ok());
    let answers = sandbox
        .wave("why a.wave --at 0s --format json")
        .json_lines();
    let last = answers.last().unwrap();
    assert_eq!(
        [&last["use"], &last["file"], &last["used_at"][0]["file"]],
        ["last.wave#2", "rooms.wave", "a.wave"]
    );
}

#[test]
fn sim_measures_whole_rounds_and_points_at_both_places() {
    let sandbox = cave();
    let text = sandbox.wave("sim a.wave --seeds 1 --lifetime 1s").ok();
    let is_kept = |line: &&str| {
        ["segment", "  members", "  duration"]
            .iter()
            .any(|it| line.starts_with(it))
    };
    assert_snapshot!(Vec::from_iter(text.lines().filter(is_kept)).join("\n"));

    let page = sandbox.wave("sim a.wave --seeds 1 --html -").ok();
    let heading =
        r#"<h3 data-line="5" data-column="5" data-file="rooms.wave">segment early_fight</h3>"#;
    let used = r#"<p class="remark" data-line="2" data-column="1">used on line 2</p>"#;
    let row = page.split("<details").find(|row| row.contains(heading));
    assert!(row.is_some_and(|row| row.contains(used)), "{page}");
}

#[test]
fn a_shared_check_that_fails_is_shown_with_its_use() {
    let failed = cave().wave("test a.wave --line 4");
    assert_eq!(failed.status, 1);
    assert_snapshot!(failed.stderr);
}

#[test]
fn an_expectation_measures_a_whole_round_or_one_segment_of_it() {
    let text = "segment night repeat 8 {
  segment rest { for: 2s, spawn 1 owl }
  segment fight { for: 3s, spawn round bat, when round == 3 { goto dawn } }
  segment dawn { for: 1s }
}
expect \"a round\" { segment: night, round: 7, seeds: 1, check total == 8, check duration == 6s }
expect \"a jump keeps it\" { segment: night, round: 3, seeds: 1, check duration < 4s, check total == 4 }
expect \"a part\" { segment: fight, round: 7, seeds: 1, check total == 7, check duration == 3s }
expect \"each\" { segment: night, round: each, seeds: 1, check total(owl) == 1 }
expect \"each visit\" { segment: rest, seeds: 1, check duration == 2s }
expect \"all\" { segment: night, seeds: 1, check total == 44 }";
    let printed = Sandbox::with_level(text).wave("test a.wave").ok();
    assert!(printed.ends_with("6 passed, 0 failed\n"), "{printed}");
}

#[test]
fn the_example_campaign_meets_its_expectations_at_three_different_difficulties() {
    let (sandbox, levels) = (
        Sandbox::new(),
        repository().join("examples/campaign/levels"),
    );
    let [easy, normal, hard] = ["easy", "normal", "hard"].map(|name| {
        let options = format!("\"{}\" --set difficulty={name}", levels.display());
        let printed = sandbox.wave(&format!("test {options}")).ok();
        assert!(printed.ends_with("6 passed, 0 failed\n"), "{printed}");
        sandbox.wave(&format!("build {options} -o {name}")).ok();
        sandbox.read(&format!("{name}/3-throne.wavec"))
    });
    assert!(easy != normal && normal != hard && hard != easy);
}
