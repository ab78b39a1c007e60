//! What every command shares: its limits, its output and its exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use serde::Serialize;
use statewalk::Limits;

use super::CommonOptions;
use super::in_order::{Emit, in_order};
use super::interrupt::Interrupt;
use crate::escape::printable;
use crate::job::{Ending, Job, Progress};
use crate::report::{JsonStats, Status, work_done};
use crate::{Input, Instance, memory};

/// The exit statuses from least to most severe. The most severe one recorded is returned.
const SEVERITY: [u8; 4] = [0, 1, 3, 2];

pub(crate) struct Context {
    pub puzzle: &'static str,
    pub input: Input,
    pub limits: Limits,
    pub json: bool,
    pub with_path: bool,
    pub colour: bool,
    /// Whether the last search may skip freeing its memory, because the process exits right after
    /// it.
    pub may_leak: bool,
    pub out: BufWriter<Box<dyn Write>>,
    #[cfg(feature = "cluster")]
    pub cluster: Option<statewalk_cluster::Cluster>,
    /// How many instances run side by side, and on how many threads each.
    at_once: usize,
    threads: usize,
    interrupt: Interrupt,
    status: u8,
}

impl Context {
    /// From here on, Ctrl-C or SIGTERM stops the searches, and a second Ctrl-C the program.
    pub fn new(
        puzzle: &'static str,
        input: Input,
        options: &CommonOptions,
        instances: usize,
        ends_process: bool,
    ) -> Self {
        let at_once = options.threads().min(instances).max(1);
        let threads = options.threads() / at_once;
        let (interrupt, mut limits) = (Interrupt::watch(ends_process), options.limits(at_once));
        limits.cancel = Some(interrupt.token.clone());
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let (json, with_path, out) =
            (options.json, !options.no_path, BufWriter::new(Box::new(io::stdout()) as _));
        Self {
            puzzle,
            input,
            limits,
            json,
            with_path,
            colour,
            may_leak: ends_process,
            out,
            #[cfg(feature = "cluster")]
            cluster: None,
            at_once,
            threads,
            interrupt,
            status: 0,
        }
    }

    /// Says what the input was read as, unless the output is JSON.
    pub fn print_reading(&mut self) -> io::Result<()> {
        let Some(reading) = self.input.remarks.summary().filter(|_| !self.json) else {
            return Ok(());
        };
        writeln!(self.out, "{}", printable(&reading))?;
        self.out.flush()
    }

    /// Does `work` on each instance and hands the results to `print` in order, until Ctrl-C.
    pub fn for_each<'i, T: Send>(
        &mut self,
        instances: &'i [Instance],
        work: impl Fn(&'i Instance, &Job<'_>) -> T + Sync,
        print: impl FnMut(&mut Self, &'i Instance, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.for_each_part(instances, |instance, job, emit| emit(work(instance, job), 0), print)
    }

    /// Like `for_each`, for results that may be large. `work` emits each part of its result as soon
    /// as it is ready, with its approximate size in bytes, so that few parts are held at once.
    pub fn for_each_part<'i, T: Send>(
        &mut self,
        instances: &'i [Instance],
        work: impl Fn(&'i Instance, &Job<'_>, &mut dyn FnMut(T, usize)) + Sync,
        mut print: impl FnMut(&mut Self, &'i Instance, T) -> io::Result<()>,
    ) -> io::Result<()> {
        let (limits, progress) = (self.search_limits(), Progress::on_terminal());
        #[cfg(feature = "cluster")]
        let cluster = self.cluster.clone();
        let stated_memory = self.limits.memory;
        let (progress, threads, may_leak) = (progress.as_ref(), self.threads, self.may_leak);
        let (interrupt, next) = (self.interrupt.token.clone(), AtomicUsize::new(0));
        let work_on_next = |emit: Emit<'_, T>| {
            // Check for cancellation before claiming a number. A claimed instance must run, or
            // later results would wait for it forever.
            let take = |number| (number == 0 || !interrupt.is_cancelled()).then_some(number + 1);
            let number = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).ok()?;
            let instance = instances.get(number)?;
            let job = Job {
                instance: &instance.name,
                limits: &limits,
                threads,
                progress,
                may_leak: may_leak && number + 1 == instances.len(),
                stated_memory,
                #[cfg(feature = "cluster")]
                cluster: cluster.as_ref(),
            };
            work(instance, &job, &mut |part, bytes| emit(number, part, bytes));
            Some(number)
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.at_once);
        let pool = (self.at_once > 1).then(|| pool.build().ok()).flatten();
        in_order(pool, work_on_next, |due| {
            if let Some(progress) = progress {
                progress.clear();
            }
            let printed = match due {
                Some((number, part)) => print(self, &instances[number], part),
                None => self.out.flush(),
            };
            // If the output fails, the running searches are of no use, so cancel them.
            printed.inspect_err(|_| interrupt.cancel())
        })
    }

    /// The limits for a search that begins now. It gets the memory that the process does not hold.
    pub fn search_limits(&self) -> Limits {
        let mut limits = self.limits.clone();
        limits.memory = limits.memory.map(|limit| limit.saturating_sub(memory::held_bytes()));
        limits
    }

    /// The memory that an output may still use. The limit applies to each of the concurrent
    /// searches.
    pub fn spare_bytes(&self) -> usize {
        self.limits.memory.map_or(usize::MAX, |limit| {
            limit.saturating_mul(self.at_once).saturating_sub(memory::held_bytes()).min(limit)
        })
    }

    /// Prints the result of `count`, `explore` or `check`: `fields` under `--json`, or else `text`.
    pub fn print_summary(
        &mut self,
        instance: &Instance,
        ending: &Ending,
        fields: impl Serialize,
        text: &str,
    ) -> io::Result<()> {
        #[derive(Serialize)]
        struct Line<'l, T> {
            instance: &'l str,
            status: &'l str,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<&'l str>,
            #[serde(flatten)]
            fields: T,
            stats: JsonStats,
        }
        let (reason, stats) = (ending.stopped.as_deref(), (&ending.stats).into());
        self.record(reason.map_or(Status::Solved, |_| Status::Stopped));
        if self.json {
            let status = reason.map_or("done", |_| "stopped");
            return self.print_json(&Line {
                instance: &instance.name,
                status,
                reason,
                fields,
                stats,
            });
        }
        let stopped = reason.map(|reason| {
            format!("{}: {reason}; so far ", self.styled(Status::Stopped.style(), "stopped"))
        });
        let work =
            self.styled(Style::new().dimmed(), format_args!("({})", work_done(&ending.stats)));
        writeln!(
            self.out,
            "{}: {}{text} {work}",
            printable(&instance.name),
            stopped.unwrap_or_default()
        )
    }

    /// Reports that the work on `instance` failed. The remaining instances still run.
    pub fn print_failure(&mut self, instance: &Instance, cause: impl Display) -> io::Result<()> {
        self.record(Status::Failed);
        let input = self.input.argument();
        self.tell(format_args!("error: {input}, instance {}: {cause}", instance.name))
    }

    pub fn print_json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, value)?;
        writeln!(self.out)
    }

    pub fn styled(&self, style: Style, text: impl Display) -> String {
        let style = if self.colour { style } else { Style::new() };
        format!("{style}{text}{style:#}")
    }

    /// Prints a line to standard error, after flushing the results that precede it.
    pub fn tell(&mut self, message: impl Display) -> io::Result<()> {
        self.out.flush()?;
        writeln!(io::stderr(), "{}", printable(&message.to_string()))
    }

    pub fn record(&mut self, status: Status) {
        let severity = |status: &u8| SEVERITY.iter().position(|other| other == status);
        self.status = std::cmp::max_by_key(self.status, status.exit_status(), severity);
    }

    pub fn finish(mut self) -> io::Result<u8> {
        self.out.flush()?;
        Ok(self.interrupt.status().unwrap_or(self.status))
    }
}
