//! Every workload under criterion, to compare one version of the code with the next.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for (name, case) in wavesmith_benches::CASES {
        let mut group = criterion.benchmark_group(*name);
        group.sampling_mode(SamplingMode::Flat);
        for mut workload in case().workloads {
            group.throughput(Throughput::Elements(workload.units));
            group.bench_function(workload.name.clone(), |bencher| {
                bencher.iter_custom(|runs| (0..runs).map(|_| workload.sample()).sum());
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
