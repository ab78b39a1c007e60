//! Runs numbered tasks in parallel, and shows their results in task order.

use std::collections::BTreeMap;
use std::io;
use std::sync::mpsc::channel;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use rayon::ThreadPool;

/// Once the results waiting to be shown take this much memory, later tasks block when they emit.
const MAX_BACKLOG_BYTES: usize = 8 << 20;
/// What a result takes at least.
const LEAST_BYTES: usize = 512;
/// With nothing to show, the showing thread sleeps this long before it waits for a message. Quick
/// tasks then fill the channel without waking it, which would take longer than they do.
const NAP: Duration = Duration::from_millis(1);

/// Receives a task's number, one result, and that result's approximate size in bytes.
pub(super) type Emit<'e, T> = &'e mut dyn FnMut(usize, T, usize);

#[derive(Default)]
struct Backlog {
    /// The earliest unfinished task, whose results are shown as they arrive. It is blocked only
    /// while the channel holds results, so there is no deadlock.
    turn: usize,
    bytes: usize,
    /// How many results are in the channel, and how many tasks are waiting.
    unread: usize,
    blocked: usize,
    is_abandoned: bool,
}

/// Unblocks every task when it is dropped, so that an error or a panic leaves none waiting.
struct Abandon<'b>(&'b Gate);

impl Drop for Abandon<'_> {
    fn drop(&mut self) {
        self.0.update(|backlog| backlog.is_abandoned = true);
    }
}

#[derive(Default)]
struct Gate(Mutex<Backlog>, Condvar);

impl Gate {
    fn update(&self, change: impl FnOnce(&mut Backlog)) {
        let mut backlog = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut backlog);
        if backlog.blocked > 0 {
            self.1.notify_all();
        }
    }

    /// Waits until a result of task `number` may join the backlog.
    fn admit(&self, number: usize, bytes: usize) {
        let must_wait = |backlog: &mut Backlog| {
            let is_full = backlog.bytes.saturating_add(bytes) > MAX_BACKLOG_BYTES;
            is_full && (number != backlog.turn || backlog.unread > 0) && !backlog.is_abandoned
        };
        let mut backlog = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        backlog.blocked += 1;
        let mut backlog =
            self.1.wait_while(backlog, must_wait).unwrap_or_else(PoisonError::into_inner);
        backlog.blocked -= 1;
        backlog.unread += 1;
        backlog.bytes = backlog.bytes.saturating_add(bytes);
    }
}

/// Calls `run_next` until it returns `None`, and passes the results to `show` in task order.
/// `run_next` runs the next task, counting from 0, and returns its number. Without a pool, all
/// tasks run on this thread. `show` gets `None` before a wait, and should then flush. After an error
/// from `show`, nothing more is shown.
pub(super) fn in_order<T: Send>(
    pool: Option<ThreadPool>,
    run_next: impl Fn(Emit<'_, T>) -> Option<usize> + Sync,
    mut show: impl FnMut(Option<(usize, T)>) -> io::Result<()>,
) -> io::Result<()> {
    let Some(pool) = pool else {
        let mut shown = Ok(());
        while shown.is_ok() {
            let mut emit = |number, result, _| {
                if shown.is_ok() {
                    shown = show(Some((number, result))).and_then(|()| show(None));
                }
            };
            if run_next(&mut emit).is_none() {
                break;
            }
        }
        return shown;
    };
    let (gate, run_next) = (&Gate::default(), &run_next);
    pool.in_place_scope(|scope| {
        // `None` says that a task has ended.
        let (sender, messages) = channel();
        scope.spawn_broadcast(move |_, _| {
            let on_panic = Abandon(gate);
            let mut emit = |number, result, bytes: usize| {
                let bytes = bytes.max(LEAST_BYTES);
                gate.admit(number, bytes);
                drop(sender.send((number, Some((result, bytes)))));
            };
            while run_next(&mut emit).is_some_and(|number| sender.send((number, None)).is_ok()) {}
            std::mem::forget(on_panic);
        });
        let (_on_leaving, mut early, mut turn) = (Abandon(gate), BTreeMap::<_, Vec<_>>::new(), 0);
        let (mut read, mut freed) = (0, 0);
        loop {
            let mut received = messages.try_recv().ok();
            if received.is_none() || freed >= MAX_BACKLOG_BYTES / 8 {
                // While the backlog is full, results come one at a time, and a nap would delay each.
                let mut has_room = false;
                gate.update(|backlog| {
                    has_room = backlog.blocked == 0 && backlog.bytes < MAX_BACKLOG_BYTES / 2;
                    backlog.bytes = backlog.bytes.saturating_sub(freed);
                    backlog.turn = turn;
                    backlog.unread -= read;
                });
                if received.is_none() {
                    show(None)?;
                    if has_room {
                        std::thread::sleep(NAP);
                    }
                    received = messages.recv().ok();
                }
                read = 0;
                freed = 0;
            }
            let Some((number, message)) = received else { break };
            read += usize::from(message.is_some());
            early.entry(number).or_default().push(message);
            while let Some(due) = early.remove(&turn) {
                for message in due {
                    match message {
                        Some((result, bytes)) => {
                            freed =
                                show(Some((turn, result))).map(|()| bytes.saturating_add(freed))?
                        }
                        None => turn += 1,
                    }
                }
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn large_results_keep_their_order_and_do_not_pile_up() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let (next, emitted, mut shown) = (AtomicUsize::new(0), AtomicUsize::new(0), Vec::new());
        let run_next = |emit: Emit<'_, usize>| {
            let number = Some(next.fetch_add(1, SeqCst)).filter(|&number| number < 6)?;
            for part in 0..50 {
                emit(number, number * 50 + part, MAX_BACKLOG_BYTES / 2);
                emitted.fetch_add(1, SeqCst);
            }
            Some(number)
        };
        let show = |due: Option<(usize, usize)>| {
            shown.extend(due.map(|(_, result)| result));
            assert!(emitted.load(SeqCst) <= shown.len() + 2 + 3);
            Ok(())
        };
        in_order(Some(pool), run_next, show).unwrap();
        assert_eq!(shown, Vec::from_iter(0..300));
    }
}
