use wavesmith::{Entry, Level, ONE, Phase, Ramp, Schedule, Table};
use wavesmith_sim::{Page, Player, Playtests, Scenario};

/// The most bytes held at once, while simulating and drawing on one thread.
fn peak_bytes(ticks: u64, seeds: u32) -> u64 {
    let phase = Phase {
        rate: Ramp::flat(600 * ONE),
        rate_jitter: ONE / 2,
        ..Phase::new(0, u64::MAX, 0)
    };
    let tables = vec![Table::new(vec![Entry::new(1, 1), Entry::new(2, 1)])];
    let level = Level::from_schedule(Schedule {
        tables,
        phases: vec![phase],
        ..Schedule::default()
    })
    .unwrap();
    let scenario = Scenario::new(&level)
        .with_length(ticks)
        .with_player(Player::Lifetime(60))
        .unwrap();
    let simulate = || {
        let report = scenario.simulate(seeds, &|| ());
        Page {
            title: "",
            scenario: &scenario,
            report: &report,
            playtests: &Playtests::default(),
            seed: 0,
            locate: &|_| None,
        }
        .to_html(&|| ());
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    pool.install(|| allocation_counter::measure(simulate).bytes_max)
}

#[test]
fn memory_does_not_grow_with_ticks_times_seeds() {
    let (small, large) = (peak_bytes(2250, 10), peak_bytes(18_000, 80));
    assert!(
        small > 10_000 && large < 2 * small,
        "{small} bytes grew to {large}"
    );
}
