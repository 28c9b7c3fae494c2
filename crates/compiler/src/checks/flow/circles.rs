//! Waits that go round in a circle.

use std::collections::{HashMap, HashSet};

use wavesmith::authoring::Op;

use super::waits::{Holder, MAX_FOLLOWED, Wait};
use super::{Flow, Source};
use crate::graph::dependency_order;
use crate::words::quoted;
use crate::{Code, Diagnostic, Location};

impl<'l> Flow<'_, 'l, '_> {
    pub(super) fn circles(&self, stuck: &[Wait<'l>]) -> Vec<Diagnostic> {
        let places: HashMap<_, _> = stuck
            .iter()
            .enumerate()
            .map(|(place, wait)| (wait.holds_up, place))
            .collect();
        let (mut edges, mut steps) = (Vec::new(), Vec::<Vec<_>>::new());
        for wait in stuck {
            let needs = self.hopeless_steps(wait).flat_map(|(op, at)| {
                let holders = self.holders(op).into_iter();
                holders
                    .filter_map(|holder| places.get(&holder))
                    .map(move |&place| (place, at))
            });
            let (to, at): (Vec<_>, _) = needs.unzip();
            edges.push(to);
            steps.push(at);
        }
        let mut reported = HashSet::new();
        let mut found = Vec::new();
        for cycle in dependency_order(&edges).cycles {
            if cycle.members.iter().any(|member| reported.contains(member)) {
                continue;
            }
            reported.extend(cycle.members.iter().copied());
            let links = cycle.members.windows(2).filter_map(|pair| {
                let edge = edges[pair[0]].iter().position(|&to| to == pair[1])?;
                Some(steps[pair[0]][edge])
            });
            let mut links: Vec<_> = links.chain([steps[cycle.from][cycle.edge]]).collect();
            links.sort_unstable();
            found.extend(links.pop().map(|last| self.circle(last, &links)));
        }
        found
    }

    fn circle(&self, last: Location, others: &[Location]) -> Diagnostic {
        let text = |at| quoted(self.checker.text(at));
        let message = match others {
            [] => format!(
                "{} waits for something that can only happen after it",
                text(last)
            ),
            _ => {
                let all = crate::words::list(others.iter().copied().chain([last]).map(text), "and");
                format!("{all} wait for each other in a circle")
            }
        };
        let error = Code::WaitCircle.error(last, message).with_help(
            "one of them has to start without waiting: start it with the segment, or with `at`",
        );
        others.iter().fold(error, |error, &other| {
            error.with_label(other, "this waits too")
        })
    }

    /// What stands between now and a step holding.
    fn holders(&self, op: Op) -> Vec<Holder> {
        match op {
            Op::Reached(checkpoint) => {
                let sites = self.checkpoint_sites[checkpoint].iter();
                sites
                    .take(MAX_FOLLOWED)
                    .map(|&site| Holder::Site(site))
                    .collect()
            }
            Op::Dead(subject) | Op::Spawned(subject) => (self.givers(subject).take(MAX_FOLLOWED))
                .flat_map(|source| match source {
                    Source::Spawn(spawn) => {
                        vec![Holder::Site(self.spawn_sites[spawn]), Holder::Spawn(spawn)]
                    }
                    _ => Vec::new(),
                })
                .collect(),
            _ => Vec::new(),
        }
    }
}
