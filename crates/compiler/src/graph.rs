//! Orders things that depend on each other, without recursion: a chain may be as long as the file.

/// The most members of a cycle that are kept, to name in a message.
const MAX_NAMED: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Ordering {
    /// Every node, after those that it depends on, but for the edges that close a cycle.
    pub order: Vec<usize>,
    pub cycles: Vec<Cycle>,
}

#[derive(Debug)]
pub(crate) struct Cycle {
    /// The node whose edge closes it.
    pub from: usize,
    /// Which of that node's edges does.
    pub edge: usize,
    /// Its first members, starting with the node that the edge leads to.
    pub members: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    /// At this depth of the path.
    Open(usize),
    Done,
}

/// `edges[node]` lists what `node` depends on.
pub(crate) fn dependency_order(edges: &[Vec<usize>]) -> Ordering {
    let mut ordering = Ordering::default();
    let mut visits = vec![Visit::Unseen; edges.len()];
    let mut path = Vec::new();
    for root in 0..edges.len() {
        if visits[root] == Visit::Unseen {
            visits[root] = Visit::Open(0);
            path.push((root, 0));
        }
        while let Some((node, next_edge)) = path.last_mut() {
            let (from, edge) = (*node, *next_edge);
            *next_edge += 1;
            let Some(&to) = edges[from].get(edge) else {
                visits[from] = Visit::Done;
                ordering.order.push(from);
                path.pop();
                continue;
            };
            match visits[to] {
                Visit::Unseen => {
                    visits[to] = Visit::Open(path.len());
                    path.push((to, 0));
                }
                Visit::Open(depth) => ordering.cycles.push(Cycle {
                    from,
                    edge,
                    members: path[depth..]
                        .iter()
                        .take(MAX_NAMED)
                        .map(|it| it.0)
                        .collect(),
                }),
                Visit::Done => {}
            }
        }
    }
    ordering
}

impl Cycle {
    /// "`a` needs `b`, which needs `a`", from the node whose edge closes it.
    pub fn describe<'n>(&self, verb: &str, name: impl Fn(usize) -> &'n str) -> String {
        let mut members = self.members.iter().map(|&it| format!("`{}`", name(it)));
        let first = members.next().filter(|_| self.members != [self.from]);
        let mut text = format!("`{}` {verb} ", name(self.from));
        text += first.as_deref().unwrap_or("itself");
        members.for_each(|member| text += &format!(", which {verb} {member}"));
        if self.members.last() != Some(&self.from) {
            text += ", and so on in a circle";
        }
        text
    }
}
