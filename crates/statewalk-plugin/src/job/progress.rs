//! One line on standard error while a search runs long.

use std::io::{self, IsTerminal};
use std::time::Duration;

use bytesize::ByteSize;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use statewalk::Stats;

use crate::escape::printable;

pub(super) const QUIET_TIME: Duration = Duration::from_millis(300);

pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub fn on_terminal() -> Option<Self> {
        let style = ProgressStyle::with_template("{wide_msg}").ok()?;
        io::stderr().is_terminal().then(|| Self(ProgressBar::new_spinner().with_style(style)))
    }

    pub fn show(&self, instance: &str, work: &str, stats: &Stats, forecast: &str) {
        if self.0.elapsed() >= QUIET_TIME {
            self.0.set_message(format!(
                "{} {work}: {forecast}{} expanded, {}, {:.1} s",
                printable(instance),
                HumanCount(stats.expanded),
                ByteSize(stats.peak_bytes),
                stats.elapsed.as_secs_f64()
            ));
        }
    }

    pub fn suspend(&self, print: impl FnOnce()) {
        self.0.suspend(print);
    }

    pub fn clear(&self) {
        if !self.0.message().is_empty() {
            self.0.set_message("");
            self.0.finish_and_clear();
        }
        self.0.reset();
    }
}
