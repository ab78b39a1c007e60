//! Ctrl-C and SIGTERM stop a command's searches, so that it can print what is known.
//!
//! `signal-hook` calls the host program's handler as well as ours. It cannot restore a signal's
//! default action, so between commands our handler emulates that action.
//!
//! A process that a signal has interrupted should die of that signal in the end: a shell breaks off
//! its loop or script only then. A signal that the parent has set to be ignored stays ignored.

#![allow(unsafe_code, reason = "no safe call runs a closure on a signal, or asks for its handler")]

use std::ffi::c_int;
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::SigId;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::{emulate_default_handler, register, unregister};
use statewalk::CancelToken;

/// How many commands are running in this process.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// What a signal did before the first command began.
#[derive(Clone, Copy, PartialEq)]
enum Disposition {
    Fatal,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix can be asked"))]
    Ignored,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix can be asked"))]
    Handled,
}

/// The signals that are not ignored, and for each whether it was fatal.
static SIGNALS: LazyLock<Vec<(c_int, bool)>> = LazyLock::new(|| {
    let mut signals = Vec::new();
    for signal in [SIGINT, SIGTERM] {
        let disposition = disposition(signal);
        if disposition == Disposition::Fatal {
            let between_commands = move || {
                if RUNNING.load(SeqCst) == 0 {
                    let _ = emulate_default_handler(signal);
                }
            };
            // SAFETY: the action reads an atomic and makes one call that is async-signal-safe.
            let _ = unsafe { register(signal, between_commands) };
        }
        if disposition != Disposition::Ignored {
            signals.push((signal, disposition == Disposition::Fatal));
        }
    }
    signals
});

/// Cancels its token on a signal, until it is dropped.
pub(super) struct Interrupt {
    pub token: CancelToken,
    /// The last signal that came, or zero.
    received: Arc<AtomicI32>,
    actions: Vec<SigId>,
    /// Whether the process exits when the command ends.
    ends_process: bool,
}

impl Interrupt {
    pub fn watch(ends_process: bool) -> Self {
        let (token, received) = (CancelToken::new(), Arc::new(AtomicI32::new(0)));
        let actions = SIGNALS.iter().filter_map(|&(signal, is_fatal)| {
            let (token, received) = (token.clone(), received.clone());
            let action = move || {
                // Only a second Ctrl-C kills at once. A second SIGTERM does not, because `timeout`
                // always sends two.
                if received.swap(signal, SeqCst) != 0 && signal == SIGINT && is_fatal {
                    let _ = emulate_default_handler(signal);
                }
                token.cancel();
            };
            // SAFETY: the action writes two atomics, and its one call is async-signal-safe.
            unsafe { register(signal, action) }.ok()
        });
        let actions = actions.collect();
        RUNNING.fetch_add(1, SeqCst);
        Self { token, received, actions, ends_process }
    }

    /// The exit status, if a signal has come.
    pub fn status(&self) -> Option<u8> {
        Some(self.received.load(SeqCst)).filter(|&signal| signal != 0).map(exit_status)
    }

    /// If a fatal signal has come, makes the process die of it as it exits. That is after `main`
    /// has returned, so the program still prints and cleans up.
    #[cfg(unix)]
    fn die_at_exit(&self) {
        static FATAL_SIGNAL: AtomicI32 = AtomicI32::new(0);
        extern "C" fn die() {
            let _ = emulate_default_handler(FATAL_SIGNAL.load(SeqCst));
        }
        let signal = self.received.load(SeqCst);
        if SIGNALS.contains(&(signal, true)) && FATAL_SIGNAL.swap(signal, SeqCst) == 0 {
            // SAFETY: `die` takes no arguments and does not unwind.
            unsafe { libc::atexit(die) };
        }
    }

    /// Only Unix tells a death by signal from an exit status.
    #[cfg(not(unix))]
    fn die_at_exit(&self) {}
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        if self.ends_process {
            self.die_at_exit();
        }
        RUNNING.fetch_sub(1, SeqCst);
        for &action in &self.actions {
            unregister(action);
        }
    }
}

/// The status that a shell reports for a process that `signal` has ended.
fn exit_status(signal: c_int) -> u8 {
    128 + signal as u8
}

#[cfg(unix)]
fn disposition(signal: c_int) -> Disposition {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    let handler = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        (libc::sigaction(signal, std::ptr::null(), &mut action) == 0).then_some(action.sa_sigaction)
    };
    match handler {
        Some(libc::SIG_DFL) => Disposition::Fatal,
        Some(libc::SIG_IGN) => Disposition::Ignored,
        _ => Disposition::Handled,
    }
}

/// Windows cannot be asked for a signal's handler.
#[cfg(not(unix))]
fn disposition(_: c_int) -> Disposition {
    Disposition::Fatal
}
