//! Plays one seed of a scenario, doing for the director what a game would do.

mod announced;
mod costs;
mod interactive;
mod live_orders;
mod live_signals;
mod player;
mod property_sums;
mod replay;
mod step;
mod tracker;

use wavesmith::{Director, Event, Fate, Kind, Region, Segment, Source, SpawnOrder, Spots};

use crate::Scenario;
use crate::calls::TimedCall;
use announced::AnnouncedOrders;
pub(crate) use costs::Costs;
pub use interactive::Members;
use live_orders::LiveOrders;
pub(crate) use live_signals::LiveSignal;
use player::PlayerModel;
pub(crate) use property_sums::Summed;
pub use step::Step;
pub use tracker::Boundary;
use tracker::PartTracker;

/// One run of a [`Scenario`].
#[derive(Clone, Debug)]
pub struct Playthrough<'a> {
    director: Director,
    /// The next tick to play. It counts the game's steps, so it differs from the director's once a call has moved that.
    now: u64,
    scenario: &'a Scenario,
    calls_left: &'a [TimedCall],
    /// A recording holds every report, so the simulated game makes none.
    is_recording: bool,
    /// Whether the director had the checksum with which the recording ends.
    ended_alike: Option<bool>,
    ignored_calls: usize,
    player: PlayerModel<'a>,
    live_signals: &'a [LiveSignal],
    live_orders: LiveOrders<'a>,
    /// The tick of the first order, which is the oldest where nothing can die.
    first_spawn: Option<u64>,
    announced: AnnouncedOrders,
    /// Whether anything can die. If not, orders are only counted, so that memory does not grow.
    members_can_die: bool,
    points: &'a [[i32; 3]],
    regions: Vec<Region>,
    parts: PartTracker,
    /// `None` unless lulls are watched.
    quiet: Option<bool>,
    held: bool,
    /// The tick at which the level finished.
    finished: Option<u64>,
    saves: Vec<Vec<u8>>,
    refused: Vec<Source>,
    remarks: Vec<String>,
    orders: Vec<SpawnOrder>,
    /// For each of `orders`, the tick on which it was announced, or else that on which it came.
    decided: Vec<u64>,
    costs: &'a Costs,
    /// The segment that started last.
    segment: Option<Segment>,
    work: u64,
    work_limit: u64,
}

impl<'a> Playthrough<'a> {
    pub(crate) fn new(scenario: &'a Scenario, seed: u64) -> Self {
        let (level, calls) = (scenario.level(), scenario.calls());
        let recording = calls.recording();
        let mut director = Director::from_level(level, scenario.seed_played(seed));
        for &(signal, value) in scenario.signals().iter().filter(|_| recording.is_none()) {
            director.set_signal(signal, value);
        }
        if let Some((segment, round)) = scenario.first_segment() {
            director.start_at(segment, round);
        }
        let player = PlayerModel::new(scenario);
        Self {
            director,
            now: recording.map_or(0, |it| it.start),
            scenario,
            calls_left: &calls.0,
            is_recording: recording.is_some(),
            ended_alike: None,
            ignored_calls: 0,
            members_can_die: !player.is_idle()
                || scenario.is_interactive
                || !calls.0.is_empty()
                || !level.blueprint().is_plain(),
            player,
            live_orders: LiveOrders::new(level.kinds().len(), &scenario.summed),
            live_signals: &scenario.live_signals,
            first_spawn: None,
            points: &[],
            regions: Vec::new(),
            parts: PartTracker::new(level),
            quiet: None,
            held: false,
            finished: None,
            saves: Vec::new(),
            refused: Vec::new(),
            remarks: Vec::new(),
            orders: Vec::new(),
            decided: Vec::new(),
            announced: AnnouncedOrders::default(),
            costs: &scenario.costs,
            segment: None,
            work: scenario.costs.start,
            work_limit: scenario.work_limit,
        }
    }

    /// Counts the start and the end of a lull as changes.
    #[must_use]
    pub fn watching_lulls(self) -> Self {
        Self {
            quiet: Some(false),
            ..self
        }
    }

    /// The director, for its queries.
    pub fn director(&self) -> &Director {
        &self.director
    }

    /// The next tick to play. Unlike the director's clock, it goes on counting after a restart or a restore.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// How many ticks it has played. The tick on which the level finished counts only if more followed.
    pub fn length(&self) -> u64 {
        let now = self.now;
        now - u64::from(self.finished.is_some_and(|tick| tick + 1 == now))
    }

    /// How many calls so far were about a ticket or a name of which nothing was alive.
    pub fn ignored_calls(&self) -> usize {
        self.ignored_calls
    }

    /// The work so far: one for each tick that was not slept through, and for each thing that
    /// the director had to look at on it, and a few for each order and event. Many rules, long formulas and large
    /// tables make each of those count for more.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Whether it has reached the scenario's limit on work, and so plays no further.
    pub fn is_out_of_work(&self) -> bool {
        self.work >= self.work_limit
    }

    /// The spots that the simulated game offers at present.
    pub fn spots(&self) -> Spots<'_> {
        Spots {
            points: self.points,
            regions: &self.regions,
        }
    }

    /// Plays up to the next tick on which anything may have changed, and gives that tick. Gives
    /// `None` once `limit` ticks have been played, or it is out of work.
    #[inline(always)]
    pub fn next_change(&mut self, limit: u64) -> Option<Step<'_>> {
        let tick = self.play_next_change(limit)?;
        Some(self.step(tick))
    }

    /// It is apart so that a caller's copy of the above only has to gather the parts of a step that it reads.
    fn play_next_change(&mut self, limit: u64) -> Option<u64> {
        if self.is_out_of_work() {
            return None;
        }
        self.skip_idle_ticks(limit);
        let tick = Some(self.now).filter(|&tick| tick < limit)?;
        self.play(tick);
        Some(tick)
    }

    /// Jumps to a round of a segment on the next tick.
    pub(crate) fn start_at(&mut self, segment: Segment, round: u32) {
        self.director.start_at(segment, round);
    }

    /// Whether nothing more will happen unless the game calls, with a player who kills everything.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.director.next_wake() == u64::MAX && self.director.head_count() == 0
    }

    pub(crate) fn has_announced_members(&self) -> bool {
        !self.announced.is_empty()
    }

    /// Whether the run has had a member of this kind.
    pub(crate) fn has_spawned(&self, kind: Kind) -> bool {
        self.live_orders.has_spawned[kind.index()]
    }

    /// For each order that has living members, oldest first: its source, their number and age, and the
    /// player's effort so far.
    pub(crate) fn living(&self) -> impl Iterator<Item = (Source, u32, u64, u128)> {
        let now = self.now;
        (self.live_orders.living())
            .map(move |it| (it.source, it.left, now - it.spawn_tick, it.effort_spent))
    }

    /// The ticket number and the living members of each order; `None` if nothing can die, so that orders are not kept.
    pub(crate) fn living_tickets(&self) -> Option<impl Iterator<Item = (u64, u32)>> {
        let living = self
            .live_orders
            .living()
            .map(|it| (it.ticket.number(), it.left));
        self.members_can_die.then_some(living)
    }

    /// Makes the kills that the player would make just before the next tick, so that the director's
    /// queries take them into account.
    pub(crate) fn apply_due_kills(&mut self) {
        self.player
            .advance(self.now, &mut self.live_orders, &mut self.director);
    }

    /// Plays the next tick on which the director is awake. Unlike [`next_change`](Self::next_change),
    /// it does not stop earlier for a call, a kill or the boundary of a part.
    pub(crate) fn play_next_wake(&mut self) -> Step<'_> {
        let tick = self.in_steps(self.director.next_wake());
        self.sleep_until(tick);
        self.play(tick);
        self.step(tick)
    }

    #[inline(always)]
    fn step(&self, tick: u64) -> Step<'_> {
        Step {
            tick,
            director: &self.director,
            saves: &self.saves,
            refused: &self.refused,
            remarks: &self.remarks,
            boundaries: &self.parts.boundaries,
            events: self.director.events(),
            orders: &self.orders,
            decided: &self.decided,
            has_announced: !self.announced.is_empty(),
            alive: self.director.head_count(),
            alive_by_kind: &self.live_orders.alive_by_kind,
            load: self.director.load(),
            held_by_a_cap: self.held,
            quiet: self.quiet == Some(true),
            finished: self.finished.is_some(),
            oldest_spawn: match self.members_can_die {
                true => self.live_orders.oldest().map(|(_, it)| it.spawn_tick),
                false => self.first_spawn,
            },
            sums: &self.live_orders.sums,
            parts: &self.parts,
        }
    }

    #[inline]
    fn skip_idle_ticks(&mut self, limit: u64) {
        if self.live_signals.iter().any(|it| it.is_due(&self.director)) {
            return;
        }
        let next_call = self.calls_left.first().map_or(u64::MAX, |call| call.tick);
        let due = [
            self.in_steps(self.director.next_wake().min(self.parts.next_due())),
            self.player.next_due(&self.live_orders),
            next_call,
        ];
        let mut until = due.into_iter().fold(limit, u64::min);
        // During a lull nothing counts as held by a cap, but the director may sleep through the lull's
        // start and end. Stop at both, so that the change is seen.
        if self.quiet.is_some() || self.held {
            if self
                .quiet
                .is_some_and(|quiet| quiet != self.director.is_quiet())
            {
                return;
            }
            until = until.min(self.in_steps(self.director.next_quiet_change()));
        }
        self.sleep_until(until);
    }

    /// A coming tick of the director's clock, as one of the game's steps.
    fn in_steps(&self, tick: u64) -> u64 {
        match tick {
            u64::MAX => tick,
            _ => self
                .now
                .saturating_add(tick.saturating_sub(self.director.now())),
        }
    }

    fn sleep_until(&mut self, step: u64) {
        let before = self.director.now();
        self.director
            .sleep_until(before.saturating_add(step.saturating_sub(self.now)));
        self.now += self.director.now() - before;
    }

    #[inline(always)]
    fn play(&mut self, tick: u64) {
        self.parts.boundaries.clear();
        let dismissed = if self.is_recording {
            0
        } else {
            self.director.dismissed().len()
        };
        for position in 0..dismissed {
            let ticket = self.director.dismissed()[position];
            while self.report(ticket.number(), Fate::Despawned) {}
        }
        self.player
            .advance(tick, &mut self.live_orders, &mut self.director);
        if !self.scenario.calls().0.is_empty() {
            self.saves.clear();
            self.remarks.clear();
            self.refused.clear();
            self.apply_calls(tick);
        }
        for signal in self.live_signals {
            signal.apply(&mut self.director);
        }
        self.quiet = self.quiet.map(|_| self.director.is_quiet());

        let level_tick = self.director.now();
        self.now = tick.saturating_add(1);
        self.director.tick(
            &Spots {
                points: self.points,
                regions: &self.regions,
            },
            &mut self.orders,
        );
        let output = self.orders.len() + self.director.events().len();
        if output > 0 {
            self.take_output(tick);
        } else {
            self.decided.clear();
        }
        if self.scenario.counts_from_director {
            self.director
                .alive_by_kind(&mut self.live_orders.alive_by_kind);
        }
        self.parts.update(&self.director, level_tick);
        self.work += self
            .costs
            .of_tick(self.segment, self.director.workload(), output);
        self.held = self.director.is_held_by_cap();
        if self.finished.is_none() && self.director.is_finished() {
            self.finished = Some(tick);
        }
    }

    /// Members count as alive once they are announced, but the player meets them only when their order comes.
    #[inline(never)]
    fn take_output(&mut self, tick: u64) {
        for event in self.director.events() {
            match *event {
                Event::Incoming { order, .. } => {
                    self.live_orders.count(&order);
                    self.announced.add(order, tick);
                }
                Event::SegmentStarted { segment, .. } => self.segment = Some(segment),
                _ => {}
            }
        }
        self.decided.clear();
        (self.live_orders.sums).add_orders(&self.orders, &self.director, self.members_can_die);
        for order in &self.orders {
            self.first_spawn.get_or_insert(tick);
            let announced = self.announced.take(order.ticket.number());
            self.decided.push(announced.map_or(tick, |it| it.tick));
            if announced.is_none() {
                self.live_orders.count(order);
            }
            if self.members_can_die {
                let hp = self.player.hp_of(order.ticket, &self.director);
                self.live_orders.push(order.into(), tick, hp);
            }
        }
        for ticket in self.director.dismissed() {
            if let Some(cancelled) = self.announced.take(ticket.number()) {
                self.live_orders.uncount(&cancelled.order);
            }
        }
    }

    /// Reports one member of the order with this ticket number; false if it has none left.
    fn report(&mut self, ticket: u64, fate: Fate) -> bool {
        if let Some(cancelled) = self.announced.take(ticket) {
            self.live_orders.uncount(&cancelled.order);
            return self.director.report(cancelled.order.ticket, fate);
        }
        let Some((order_index, order)) = self.live_orders.find(ticket) else {
            return false;
        };
        self.director.report(order.ticket, fate);
        match fate {
            Fate::Split(children @ 1..) => self.live_orders.add_members(order_index, children - 1),
            _ => drop(self.live_orders.remove(order_index, 1)),
        }
        true
    }
}
