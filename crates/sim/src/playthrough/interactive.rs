//! Lets a person take part in a run, between its ticks: as a game's calls would, but not known beforehand.

use wavesmith::authoring::LivingOrder;
use wavesmith::{Fate, Kind, Loss, Ratio, Signal, Source, Ticket};

use super::Playthrough;
use crate::Scenario;

/// The living members of one order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Members {
    /// The order's ticket.
    pub ticket: Ticket,
    /// What they are.
    pub kind: Kind,
    /// What gave them.
    pub source: Source,
    /// How many are alive.
    pub count: u32,
    /// The tick on which they came.
    pub spawn_tick: u64,
    /// If the player is wearing one of them down, the share of it that is left.
    pub health: Option<f64>,
}

/// All of these need a scenario that is [`interactive`](Scenario::interactive).
impl<'a> Playthrough<'a> {
    /// The orders that have living members, oldest first. Those that are only announced are left out.
    pub fn members(&self) -> impl Iterator<Item = Members> {
        let last_tick = self.now.saturating_sub(1);
        let living = self.live_orders.living().enumerate();
        living.map(move |(position, it)| Members {
            ticket: it.ticket,
            kind: it.kind,
            source: it.source,
            count: it.left,
            spawn_tick: it.spawn_tick,
            health: (position == 0)
                .then(|| self.player.share_left(it, last_tick))
                .flatten(),
        })
    }

    /// Whether an order has been announced, and is still to come.
    pub fn is_announced(&self, ticket: Ticket) -> bool {
        self.announced.contains(ticket.number())
    }

    /// Kills one member of the order whose ticket has this number. Returns false if it has none.
    pub fn kill(&mut self, ticket: u64) -> bool {
        self.apply_due_kills();
        self.report(ticket, Fate::Killed)
    }

    /// Sets a signal from the next tick on.
    pub fn set_signal(&mut self, signal: Signal, value: Ratio) {
        self.director.set_signal(signal, value);
    }

    /// Moves the focus from the next tick on.
    pub fn set_focus(&mut self, focus: [i32; 3]) {
        self.director.set_focus(focus);
    }

    /// Offers these spots from the next tick on.
    pub fn offer(&mut self, points: &'a [[i32; 3]]) {
        self.points = points;
    }

    /// The run as it goes on after a [reload](wavesmith::Director::reload) of the level of `edited`, and what was lost.
    /// It offers no spots. `None` if nothing could be kept.
    pub fn reloaded<'b>(&self, edited: &'b Scenario) -> Option<(Playthrough<'b>, Vec<Loss>)> {
        let mut old = self.clone();
        old.apply_due_kills();
        let losses = old.director.reload(edited.level());
        if matches!(losses[..], [Loss::Everything { .. }]) {
            return None;
        }
        let mut new = Playthrough::new(edited, 0);
        new.director = old.director;
        new.now = old.now;
        new.player.start_at(old.now);
        for it in old.live_orders.living() {
            let Some(kind) = new.director.kind_of(it.ticket) else {
                continue;
            };
            let order = LivingOrder {
                ticket: it.ticket,
                // Only deaths that are reported by entry need it.
                entry: u32::MAX,
                kind,
                count: it.left,
                source: new.director.source_of(it.ticket).unwrap_or(Source::Unknown),
            };
            let hp = new.player.hp_of(it.ticket, &new.director);
            new.live_orders.push(order, it.spawn_tick, hp);
        }
        if let (Some((_, was)), Some((_, &is))) =
            (old.live_orders.oldest(), new.live_orders.oldest())
            && was.ticket == is.ticket
            && let Some(left) = old.player.share_left(was, old.now)
        {
            new.live_orders
                .set_oldest_effort(new.player.effort_to_leave(&is, left));
        }
        new.announced = old.announced;
        new.announced.refresh(&new.director);
        new.director
            .alive_by_kind(&mut new.live_orders.alive_by_kind);
        new.parts.follow_jump(&new.director);
        new.finished = old.finished.filter(|_| new.director.is_finished());
        Some((new, losses))
    }
}
