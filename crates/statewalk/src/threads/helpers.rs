//! The threads behind a lookahead. They start with its first job, and end with the search loop's call.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, Scope};

use super::pool::locked;
use crate::Batch;
use crate::engine::lookahead::{Helpers, Job};
use crate::search::HelpedWork;
use crate::storage::Id;

type Generate<'g, A, S, C> = &'g (dyn Fn(&S, &mut Batch<A, S, C>) + Sync);

struct Board<'g, A, S, C> {
    generate: Generate<'g, A, S, C>,
    jobs: Mutex<Jobs<A, S, C>>,
    submitted: Condvar,
    finished: Condvar,
    /// It is set under the lock, so that no helper goes to sleep after it.
    is_closed: AtomicBool,
}

struct Jobs<A, S, C> {
    waiting: VecDeque<Job<A, S, C>>,
    done: Vec<Job<A, S, C>>,
    /// How many helpers are asleep, and whether the calling thread is. Waking nobody would still be a system call.
    sleepers: usize,
    is_awaited: bool,
    have_worked: usize,
}

struct Crew<'s, 'e, A, S, C> {
    scope: &'s Scope<'s, 'e>,
    board: &'e Board<'e, A, S, C>,
    threads: usize,
    has_started: bool,
}

/// Calls `work` with up to this many `threads`, the calling one included.
pub(super) fn help<A: Send, S: Send, C: Send>(
    threads: usize,
    generate: Generate<'_, A, S, C>,
    work: HelpedWork<'_, A, S, C>,
) {
    let (waiting, done) = (VecDeque::new(), Vec::new());
    let jobs = Jobs { waiting, done, sleepers: 0, is_awaited: false, have_worked: 0 };
    let board = Board {
        generate,
        jobs: jobs.into(),
        submitted: Condvar::new(),
        finished: Condvar::new(),
        is_closed: false.into(),
    };
    std::thread::scope(|scope| {
        work(&mut Crew { scope, board: &board, threads, has_started: false })
    });
}

fn wait<'m, T>(change: &Condvar, guard: MutexGuard<'m, T>) -> MutexGuard<'m, T> {
    change.wait(guard).unwrap_or_else(PoisonError::into_inner)
}

impl<A, S, C> Board<'_, A, S, C> {
    fn perform(&self, mut job: Job<A, S, C>) -> Job<A, S, C> {
        for (_, state, successors) in &mut job.expansions {
            if self.is_closed.load(Relaxed) {
                break;
            }
            let mut batch = Batch::new();
            batch.max_len = job.max_len;
            // One thread might never have expanded this state.
            let ended = catch_unwind(AssertUnwindSafe(|| (self.generate)(state, &mut batch)));
            *successors = ended.ok().map(|()| batch);
        }
        job
    }

    fn serve(&self) {
        let (mut jobs, mut has_worked) = (locked(&self.jobs), false);
        while !self.is_closed.load(Relaxed) {
            let Some(job) = jobs.waiting.pop_front() else {
                jobs.sleepers += 1;
                jobs = wait(&self.submitted, jobs);
                jobs.sleepers -= 1;
                continue;
            };
            jobs.have_worked += usize::from(!std::mem::replace(&mut has_worked, true));
            drop(jobs);
            let job = self.perform(job);
            jobs = locked(&self.jobs);
            jobs.done.push(job);
            if jobs.is_awaited {
                self.finished.notify_one();
            }
        }
    }
}

impl<A: Send, S: Send, C: Send> Helpers<A, S, C> for Crew<'_, '_, A, S, C> {
    fn threads(&self) -> usize {
        self.threads
    }

    fn have_worked(&self) -> usize {
        1 + locked(&self.board.jobs).have_worked
    }

    fn submit(&mut self, job: Job<A, S, C>) {
        let board = self.board;
        if !std::mem::replace(&mut self.has_started, true) {
            // If the system gives no threads, the calling one does the jobs.
            let start =
                |_: &usize| Builder::new().spawn_scoped(self.scope, || board.serve()).is_ok();
            self.threads = 1 + (1..self.threads).take_while(start).count();
        }
        let mut jobs = locked(&board.jobs);
        jobs.waiting.push_back(job);
        if jobs.sleepers > 0 {
            drop(jobs);
            board.submitted.notify_one();
        }
    }

    fn collect(&mut self, awaited: Option<Id>) -> Option<Job<A, S, C>> {
        let mut jobs = locked(&self.board.jobs);
        while jobs.done.is_empty() {
            let awaited = awaited?;
            let has_it =
                |job: &Job<A, S, C>| job.expansions.iter().any(|expansion| expansion.0 == awaited);
            let place = jobs.waiting.iter().position(has_it).unwrap_or(0);
            if let Some(job) = jobs.waiting.remove(place) {
                drop(jobs);
                return Some(self.board.perform(job));
            }
            jobs.is_awaited = true;
            jobs = wait(&self.board.finished, jobs);
            jobs.is_awaited = false;
        }
        jobs.done.pop()
    }
}

impl<A, S, C> Drop for Crew<'_, '_, A, S, C> {
    fn drop(&mut self) {
        if self.has_started {
            let _jobs = locked(&self.board.jobs);
            self.board.is_closed.store(true, Relaxed);
            self.board.submitted.notify_all();
        }
    }
}
