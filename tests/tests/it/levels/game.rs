//! A stand-in game. It plays each level four ways at once, and they must agree.

use std::fmt::Debug;

use wavesmith::{Director, Event, Fate, Level, Ratio, SpawnOrder, Spots};
use wavesmith_compiler::{Format, Sources, compile, render_all};

/// After this many ticks, the saving twin skips most of the ticks on which nothing happens.
const CLOSELY_WATCHED: u64 = 1000;

pub fn level(text: &str) -> Level {
    level_from(&Sources::new("level.wave", text))
}

pub fn level_from(sources: &Sources) -> Level {
    let compilation = compile(sources);
    compilation.level.unwrap_or_else(|| {
        let errors = render_all(&compilation.diagnostics, sources, Format::Short);
        panic!("{errors}\n{}", sources.text(Default::default()))
    })
}

/// A game in which nothing dies unless the test says so.
pub fn idle(text: &str) -> Game {
    Game::new(&level(text), 0)
}

/// A game in which each member dies before the next tick.
pub fn instant(text: &str) -> Game {
    idle(text).lifetime(1)
}

#[derive(Clone)]
pub struct Game {
    pub level: Level,
    /// As compiled, from the binary asset, from JSON, and restored from a save before each tick.
    directors: [Director; 4],
    lifetime: Option<u64>,
    stirred: bool,
    pub points: Vec<[i32; 3]>,
    /// One item for each member, oldest first, with the tick that it came on.
    pub living: Vec<(u64, SpawnOrder)>,
    pub orders: Vec<(u64, SpawnOrder)>,
    /// Each order that an `Event::Incoming` told of, with the tick of that event.
    pub announced: Vec<(u64, SpawnOrder)>,
    events: Vec<(u64, String)>,
}

impl Game {
    pub fn new(level: &Level, seed: u64) -> Self {
        let binary = Level::from_bytes(&level.to_bytes()).unwrap();
        let json = Level::from_json(&level.to_json()).unwrap();
        Self {
            directors: [level, &binary, &json, level].map(|it| Director::from_level(it, seed)),
            level: level.clone(),
            lifetime: None,
            stirred: false,
            points: Vec::new(),
            living: Vec::new(),
            orders: Vec::new(),
            announced: Vec::new(),
            events: Vec::new(),
        }
    }

    pub fn lifetime(mut self, ticks: u64) -> Self {
        self.lifetime = Some(ticks);
        self
    }

    pub fn lifetime_from_now(&mut self, ticks: u64) -> &mut Self {
        self.lifetime = Some(ticks);
        self
    }

    pub fn director(&self) -> &Director {
        &self.directors[0]
    }

    pub fn now(&self) -> u64 {
        self.director().now()
    }

    /// Makes one call on every director.
    #[track_caller]
    pub fn call<T: PartialEq + Debug>(&mut self, call: impl Fn(&mut Director) -> T) -> T {
        self.stirred = true;
        let now = self.now();
        let [compiled, binary, json, restored] = self.directors.each_mut().map(call);
        assert_eq!(compiled, binary, "the asset differs on tick {now}");
        assert_eq!(compiled, json, "the JSON differs on tick {now}");
        assert_eq!(compiled, restored, "the save differs on tick {now}");
        compiled
    }

    pub fn run(&mut self, ticks: u64) -> &mut Self {
        self.run_to(self.now() + ticks)
    }

    /// Runs every tick before this one.
    pub fn run_to(&mut self, tick: u64) -> &mut Self {
        while self.now() < tick {
            self.tick();
        }
        self
    }

    #[track_caller]
    pub fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        while !is_done(self) {
            assert!(self.now() < 100_000, "it never came: {}", self.log());
            self.tick();
        }
        self
    }

    #[track_caller]
    pub fn finish(&mut self) -> &mut Self {
        self.run_until(|game| game.director().is_finished())
    }

    fn tick(&mut self) {
        let now = self.now();
        let expired = |&&(born, _): &&(u64, _)| self.lifetime.is_some_and(|it| born + it <= now);
        let count = self.living.iter().take_while(expired).count();
        for (_, order) in self.living.drain(..count).collect::<Vec<_>>() {
            assert!(self.call(|it| it.report(order.ticket, Fate::Killed)));
        }
        if now < CLOSELY_WATCHED || self.stirred || now.is_multiple_of(499) {
            let save = self.directors[3].save();
            assert!(save == self.director().save(), "saves differ on tick {now}");
            self.directors[3] = Director::from_level(&self.level, now);
            self.directors[3].restore(&save).unwrap();
        }
        let points = self.points.clone();
        let (orders, events, _) = self.call(|director| {
            let mut orders = Vec::new();
            director.tick(&Spots::points(&points), &mut orders);
            let dismissed = director.dismissed().to_vec();
            (orders, director.events().to_vec(), dismissed)
        });
        self.stirred = !orders.is_empty() || !events.is_empty();
        if self.stirred {
            self.call(|director| {
                let properties = orders.iter().map(|order| director.properties(order));
                format!("{:?}", (director.progress(), Vec::from_iter(properties)))
            });
        }
        for event in events {
            self.events.push((now, self.words(event)));
            if let Event::Incoming { order, .. } = event {
                self.announced.push((now, order));
            }
        }
        for order in orders {
            self.orders.push((now, order));
            self.living.extend((0..order.count).map(|_| (now, order)));
        }
    }

    fn words(&self, event: Event) -> String {
        let name = self.level.name_in(event).unwrap_or_default();
        match event {
            Event::SegmentStarted { round: 1, .. } => format!("start {name}"),
            Event::SegmentStarted { round, .. } => format!("start {name} {round}"),
            Event::SegmentEnded { .. } => format!("end {name}"),
            Event::Stage { .. } => format!("stage {name}"),
            Event::Checkpoint { .. } => format!("checkpoint {name}"),
            Event::Restarted { .. } => format!("restart {name}"),
            Event::Scroll { to, over: 0, .. } => format!("scroll {to}"),
            Event::Scroll { from, to, over, .. } => format!("scroll {from} to {to} over {over}"),
            Event::Emit { payload, .. } => {
                let properties = self.director().payload(payload);
                let numbers = properties.iter().filter_map(|(_, it)| it.as_number());
                numbers.fold(name.into(), |words, number| format!("{words} {number}"))
            }
            Event::Dismiss { .. } => format!("dismiss {name}"),
            Event::Waiting { bound, .. } => format!("waiting {bound:?}"),
            Event::Incoming { order, delay, .. } => {
                format!(
                    "incoming {} {} in {delay}",
                    order.count,
                    self.level.kind_name(order.kind)
                )
            }
            Event::Finished => "finished".into(),
            _ => panic!("{event:?} has no words"),
        }
    }

    /// Reports the oldest members of a kind.
    #[track_caller]
    pub fn report(&mut self, count: usize, kind: &str, fate: Fate) -> &mut Self {
        let kind = self.level.kind(kind).unwrap();
        for _ in 0..count {
            let oldest = self.living.iter().position(|(_, it)| it.kind == kind);
            self.report_member(oldest.expect("no such member is alive"), fate);
        }
        self
    }

    /// Reports the member at an index of `living`.
    #[track_caller]
    pub fn report_member(&mut self, index: usize, fate: Fate) -> &mut Self {
        let member = self.living.remove(index);
        assert!(self.call(|it| it.report(member.1.ticket, fate)));
        if let Fate::Split(children) = fate {
            (0..children).for_each(|_| self.living.insert(index, member));
        }
        self
    }

    #[track_caller]
    pub fn kill(&mut self, count: usize, kind: &str) -> &mut Self {
        self.report(count, kind, Fate::Killed)
    }

    pub fn kill_all(&mut self) -> &mut Self {
        while !self.living.is_empty() {
            self.report_member(0, Fate::Killed);
        }
        self
    }

    /// Reports the health, in percent, of the oldest member of a kind.
    pub fn hurt(&mut self, kind: &str, percent: u32) -> &mut Self {
        let kind = self.level.kind(kind).unwrap();
        let &(_, order) = self.living.iter().find(|it| it.1.kind == kind).unwrap();
        assert!(self.call(|it| it.report_health(order.ticket, percent * 3, 300)));
        self
    }

    pub fn signal(&mut self, name: &str, value: impl Into<Ratio>) -> &mut Self {
        let (signal, value) = (self.level.signal(name).unwrap(), value.into());
        self.call(|it| it.set_signal(signal, value)).unwrap();
        self
    }

    pub fn focus(&mut self, focus: [i32; 3]) -> &mut Self {
        self.call(|it| it.set_focus(focus));
        self
    }

    /// The orders of a kind, with their ticks.
    pub fn of(&self, kind: &str) -> impl Iterator<Item = (u64, SpawnOrder)> {
        let kind = self.level.kind(kind).unwrap();
        (self.orders.iter().copied()).filter(move |(_, order)| order.kind == kind)
    }

    pub fn total(&self, kind: &str) -> u32 {
        self.of(kind).map(|(_, order)| order.count).sum()
    }

    /// How many members came from one tick up to another.
    pub fn total_in(&self, ticks: impl std::ops::RangeBounds<u64>) -> u32 {
        let orders = self.orders.iter().filter(|(tick, _)| ticks.contains(tick));
        orders.map(|(_, order)| order.count).sum()
    }

    /// Each tick on which a kind came, and how many.
    pub fn batches(&self, kind: &str) -> Vec<(u64, u32)> {
        let orders: Vec<_> = self.of(kind).collect();
        let ticks = orders.chunk_by(|a, b| a.0 == b.0);
        ticks
            .map(|tick| (tick[0].0, tick.iter().map(|it| it.1.count).sum()))
            .collect()
    }

    /// The ticks on which a kind came.
    pub fn times(&self, kind: &str) -> Vec<u64> {
        self.batches(kind).into_iter().map(|it| it.0).collect()
    }

    /// The ticks of an event, as the log words it.
    pub fn when(&self, event: &str) -> Vec<u64> {
        let events = self.events.iter().filter(|(_, words)| words == event);
        events.map(|&(tick, _)| tick).collect()
    }

    /// The names of the kinds of all orders, joined. It suits kinds that are single letters.
    pub fn kinds(&self) -> String {
        let orders = self.orders.iter();
        orders.map(|it| self.level.kind_name(it.1.kind)).collect()
    }

    /// A property of each living member.
    pub fn numbers(&self, name: &str) -> Vec<Option<Ratio>> {
        let number = |order| self.director().properties(order).get(name)?.as_number();
        self.living.iter().map(|it| number(&it.1)).collect()
    }

    pub fn positions(&self) -> Vec<[i32; 3]> {
        self.orders.iter().map(|it| it.1.position).collect()
    }

    /// Each tick's events and then its members, as in `0: start a, 2 grunt | 5: end a, finished`.
    pub fn log(&self) -> String {
        let batches = self
            .orders
            .chunk_by(|a, b| (a.0, a.1.kind) == (b.0, b.1.kind));
        let batches = batches.map(|batch| {
            let count: u32 = batch.iter().map(|it| it.1.count).sum();
            let (tick, order) = batch[0];
            (
                tick,
                format!("{count} {}", self.level.kind_name(order.kind)),
            )
        });
        let mut items: Vec<_> = self.events.iter().cloned().chain(batches).collect();
        items.sort_by_key(|item| item.0);
        let ticks = items.chunk_by(|a, b| a.0 == b.0).map(|tick| {
            let words: Vec<_> = tick.iter().map(|item| item.1.as_str()).collect();
            format!("{}: {}", tick[0].0, words.join(", "))
        });
        ticks.collect::<Vec<_>>().join(" | ")
    }

    /// Holds the log so far to `expected`, and begins a fresh one.
    #[track_caller]
    pub fn saw(&mut self, expected: &str) -> &mut Self {
        assert_eq!(self.log(), expected);
        self.forget()
    }

    pub fn forget(&mut self) -> &mut Self {
        self.orders.clear();
        self.events.clear();
        self
    }
}
