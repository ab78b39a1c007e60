//! Distributed breadth-first search, in rounds.
//!
//! Each state belongs to one process, chosen by its hash, and only that process detects its
//! duplicates. In a round, each process expands part of its share of the current layer, and sends
//! the successors to their owners together with its own status. Every process receives every
//! status, so all agree on when a layer is complete and when to stop, without a coordinator.

use std::ops::Range;
use std::time::Instant;

use statewalk::{
    Cost, Encoding, Error, Halt, Monitor, SearchProblem, SolutionOf, Stats, Stop,
    for_each_successor, space_identity, start_states,
};

use crate::exchange::Message;
use crate::link::{Link, ROUND_TIME, Round};
use crate::shard::{Shard, owner};
use crate::trace::{self, Place};
use crate::{Cluster, status};

/// A round is due after this many bytes of successors, even in the middle of an expansion. That bounds the memory
/// in messages.
const ROUND_BYTES: usize = 1 << 20;
/// The clock is read after each state, and after this many of its successors.
const SUCCESSORS_PER_CHECK: usize = 16;
/// Memory is claimed for this many arriving states at a time, as if all were new.
const STATES_PER_CLAIM: usize = 64;

/// The fields of a status: the states that are left in the current layer, the size of a layer that was just
/// completed, and the id of a goal.
const WAITING: usize = status::OWN;
const LAYER: usize = status::OWN + 1;
const GOAL: usize = status::OWN + 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// Every state, past goals and dead ends.
    Explore,
    FewestSteps,
    /// The fewest steps, as long as all cost 1. Any other cost stops the search with [`Stop::Incomplete`].
    Cheapest,
}

/// What the processes found.
pub struct Layers<P: SearchProblem> {
    pub per_depth: Vec<u64>,
    pub solution: Option<SolutionOf<P>>,
    pub halt: Option<Halt>,
    pub total: Stats,
    /// What this process has claimed of its memory limit.
    pub bytes: usize,
}

struct Process<'r, 'o, P: SearchProblem, E> {
    problem: &'r P,
    monitor: &'r mut Monitor<'o, P>,
    encoding: E,
    aim: Aim,
    link: Link,
    shard: Shard,
    /// The ids of the current layer's states whose expansion is not finished.
    waiting: Range<usize>,
    /// The size of this process's part of a layer that was just completed, to report in the next round.
    new_layer: Option<usize>,
    /// The first goal in this shard.
    goal: Option<usize>,
    depth: usize,
    /// For each process, the states to send to it. For a solution, each is followed by its parent's id.
    outgoing: Vec<Vec<u8>>,
    outgoing_bytes: usize,
    encoded: Vec<u8>,
    last_round: Instant,
    has_ended: bool,
    /// Until the end, its halt is why this process must stop.
    found: Layers<P>,
}

impl<P: SearchProblem, E: Encoding<P::State>> Process<'_, '_, P, E> {
    /// Queues `state` to be sent to its owner.
    fn post(&mut self, state: &P::State, parent: u32) {
        let solves = self.aim != Aim::Explore;
        if solves && self.problem.is_dead_end(state) {
            return;
        }
        let canonical = solves.then(|| self.problem.canonical(state)).flatten();
        self.encoded.fill(0);
        self.encoding.encode(canonical.as_ref().unwrap_or(state), &mut self.encoded);
        let owner = owner(&self.encoded, self.outgoing.len());
        self.outgoing[owner].extend_from_slice(&self.encoded);
        if solves {
            self.outgoing[owner].extend_from_slice(&parent.to_le_bytes());
        }
        self.outgoing_bytes += self.shard.message_width();
        self.monitor.add_generated(1);
    }

    fn is_round_due(&self) -> bool {
        self.outgoing_bytes > ROUND_BYTES || self.last_round.elapsed() > ROUND_TIME
    }

    /// Expands waiting states until a round is due.
    fn expand_some(&mut self) -> Result<(), Halt> {
        while !self.waiting.is_empty() && !self.has_ended {
            let (id, mut count, mut has_other_costs) = (self.waiting.start, 0, false);
            let state = self.encoding.decode(self.shard.get(id));
            self.monitor.expand(&state)?;
            // `successors` cannot be interrupted, so those that come after the search has ended are dropped.
            for_each_successor(self.problem, &state, |_, next, cost| {
                has_other_costs |= cost != Cost::ONE;
                if !self.has_ended {
                    self.post(&next, id as u32);
                    count += 1;
                    let is_full = self.outgoing_bytes > ROUND_BYTES;
                    if is_full || count % SUCCESSORS_PER_CHECK == 0 && self.is_round_due() {
                        self.communicate();
                    }
                }
            })?;
            if has_other_costs && self.aim == Aim::Cheapest {
                return Err(Stop::Incomplete.into());
            }
            self.waiting.start += 1;
            if self.is_round_due() {
                break;
            }
        }
        Ok(())
    }

    /// Runs one round. If this process must then halt, runs another to tell the others.
    fn communicate(&mut self) {
        while !self.has_ended {
            let fields = [Some(self.waiting.len()), self.new_layer.take(), self.goal];
            let mut payload = |to: usize| std::mem::take(&mut self.outgoing[to]);
            let fields = fields.map(|field| field.map(|field| field as u64));
            let Round { messages, halt } =
                self.link.round(self.found.halt.take(), fields, &mut payload, self.monitor);
            self.outgoing_bytes = 0;
            self.found.halt = halt;
            self.has_ended = messages.is_empty() || self.ends_with(&messages);
            if !self.has_ended {
                self.found.halt = self.store_received(&messages).err().map(Halt::from);
            }
            if self.found.halt.is_none() {
                break;
            }
        }
        self.last_round = Instant::now();
    }

    /// Reads the statuses. If the search is over, traces any solution and closes the link.
    fn ends_with(&mut self, messages: &[Message]) -> bool {
        let layer = status::sum(messages, LAYER);
        // The rest of the layer before a goal may have a cheaper step to it.
        let is_proved = self.aim != Aim::Cheapest || layer.is_some();
        let place = |message: &Message| {
            Some(Place { process: message.from as u32, id: status::field(message, GOAL)? as u32 })
        };
        let goal = messages.iter().find_map(place).filter(|_| is_proved);
        self.found.per_depth.extend(layer.filter(|&size| size > 0));
        match goal {
            _ if matches!(self.found.halt, Some(Halt::Failed(_))) => {}
            Some(goal) => {
                let path = trace::path_to(goal, &self.shard, &mut self.link, self.monitor);
                let states = |path: Vec<Vec<u8>>| {
                    Vec::from_iter(path.iter().map(|bytes| self.encoding.decode(bytes)))
                };
                (self.found.solution, self.found.halt) = match path
                    .and_then(|path| trace::solution_along(self.problem, &states(path)))
                {
                    Ok(solution) => (Some(solution), None),
                    Err(halt) => (None, Some(halt)),
                };
            }
            None if layer == Some(0) => self.found.halt = None,
            None if self.found.halt.is_none() => return false,
            None => {}
        }
        self.link.close(self.monitor);
        true
    }

    /// Stores the new states among those received. Starts the next layer if every process has
    /// finished the current one.
    fn store_received(&mut self, messages: &[Message]) -> Result<(), Stop> {
        let (width, bytes_per_state) = (self.shard.message_width(), self.shard.bytes_per_state());
        for message in messages {
            for states in message.payload.chunks(STATES_PER_CLAIM * width) {
                let (known, count) = (self.shard.len(), states.len() / width);
                self.monitor.claim_bytes(count * bytes_per_state)?;
                self.shard.insert_all(states, message.from as u32)?;
                self.monitor.release_bytes((known + count - self.shard.len()) * bytes_per_state);
                self.monitor.note_stored(self.shard.len());
                if self.aim != Aim::Explore && self.goal.is_none() {
                    let is_goal = |&id: &usize| {
                        self.problem.is_goal(&self.encoding.decode(self.shard.get(id)))
                    };
                    self.goal = (known..self.shard.len()).find(is_goal);
                }
            }
        }
        if status::sum(messages, WAITING) == Some(0) {
            self.waiting = self.waiting.end..self.shard.len();
            self.new_layer = Some(self.waiting.len());
            if self.monitor.limits().depth == Some(self.depth) {
                return Err(Stop::DepthLimit(self.depth));
            }
            self.depth += 1;
        }
        self.monitor.check_clock()
    }
}

pub fn search<P: SearchProblem>(
    cluster: &Cluster,
    problem: &P,
    aim: Aim,
    monitor: &mut Monitor<'_, P>,
) -> Result<Layers<P>, Error> {
    let mut identity = space_identity(problem)?;
    if aim != Aim::Explore {
        identity = crate::subtrees::identity(problem)?;
    }
    let encoding =
        problem.encoding().ok_or_else(|| Error::Needs("an encoding on every call".to_owned()))?;
    let found = Layers {
        per_depth: Vec::new(),
        solution: None,
        halt: None,
        total: Stats::default(),
        bytes: 0,
    };
    let link = match Link::open(cluster, &format!("{aim:?}"), identity, monitor) {
        Ok(link) => link,
        Err(halt) => return Ok(Layers { halt: Some(halt), ..found }),
    };
    let mut process = Process {
        problem,
        monitor,
        aim,
        link,
        shard: Shard::new(encoding.width(), aim != Aim::Explore),
        waiting: 0..0,
        new_layer: None,
        goal: None,
        depth: 0,
        outgoing: vec![Vec::new(); cluster.hosts.len()],
        outgoing_bytes: 0,
        encoded: vec![0; encoding.width()],
        encoding,
        last_round: Instant::now(),
        has_ended: false,
        found,
    };
    if cluster.process == 0 {
        start_states(problem).iter().for_each(|start| process.post(start, trace::NO_PARENT));
    }
    while !process.has_ended {
        process.communicate();
        // A new layer is reported before it is expanded, so that no state beyond a goal is.
        if (aim == Aim::Explore || process.new_layer.is_none())
            && let Err(halt) = process.expand_some()
            && !process.has_ended
        {
            process.found.halt = Some(halt);
        }
    }
    Ok(Layers {
        total: process.link.total,
        bytes: process.shard.len() * process.shard.bytes_per_state(),
        ..process.found
    })
}
