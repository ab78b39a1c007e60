//! Ctrl-C and SIGTERM stop a command's searches, so that it can print what is known.
//!
//! `signal-hook` calls the host program's handler as well as ours. It cannot restore a signal's
//! default action, so between commands our handler emulates that action.

#![allow(unsafe_code, reason = "no safe call runs a closure on a signal, or asks for its handler")]

use std::ffi::c_int;
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::SigId;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::{emulate_default_handler, exit, register, unregister};
use statewalk::CancelToken;

/// How many commands are running in this process.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// Each signal, and whether it still had its default, fatal action when the first command began.
static SIGNALS: LazyLock<[(c_int, bool); 2]> = LazyLock::new(|| {
    [SIGINT, SIGTERM].map(|signal| {
        let is_fatal = has_default_action(signal);
        let between_commands = move || {
            if is_fatal && RUNNING.load(SeqCst) == 0 {
                let _ = emulate_default_handler(signal);
            }
        };
        // SAFETY: the action reads an atomic and makes one call that is async-signal-safe.
        let _ = unsafe { register(signal, between_commands) };
        (signal, is_fatal)
    })
});

/// Cancels its token on a signal, until it is dropped.
pub(super) struct Interrupt {
    pub token: CancelToken,
    /// The last signal that came, or zero.
    received: Arc<AtomicI32>,
    actions: Vec<SigId>,
}

impl Interrupt {
    pub fn watch() -> Self {
        let (token, received) = (CancelToken::new(), Arc::new(AtomicI32::new(0)));
        let actions = SIGNALS.iter().filter_map(|&(signal, is_fatal)| {
            let (token, received) = (token.clone(), received.clone());
            let action = move || {
                // Only a second Ctrl-C exits at once. A second SIGTERM does not, because `timeout`
                // always sends two.
                if received.swap(signal, SeqCst) != 0 && signal == SIGINT && is_fatal {
                    exit(exit_status(signal).into());
                }
                token.cancel();
            };
            // SAFETY: the action writes two atomics, and `exit` is async-signal-safe.
            unsafe { register(signal, action) }.ok()
        });
        let actions = actions.collect();
        RUNNING.fetch_add(1, SeqCst);
        Self { token, received, actions }
    }

    /// The exit status, if a signal has come.
    pub fn status(&self) -> Option<u8> {
        Some(self.received.load(SeqCst)).filter(|&signal| signal != 0).map(exit_status)
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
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
fn has_default_action(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}

/// Windows cannot be asked for a signal's handler.
#[cfg(not(unix))]
fn has_default_action(_: c_int) -> bool {
    true
}
