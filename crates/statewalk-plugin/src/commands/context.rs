//! What a command runs in: its limits, its output and its exit status.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::sync_channel;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use serde::Serialize;
use statewalk::{CancelToken, Limits};

use super::progress::Progress;
use super::{CommonOptions, Ending, Job};
use crate::report::{JsonStats, Status, printable, work_done};
use crate::{Input, Instance};

const INTERRUPTED: u8 = 130;
/// Exit statuses, each outranking those before it.
const SEVERITY: [u8; 4] = [0, 1, 3, 2];

pub(crate) struct Context {
    pub puzzle: &'static str,
    pub input: Input,
    pub limits: Limits,
    pub json: bool,
    pub with_path: bool,
    pub colour: bool,
    pub out: BufWriter<Stdout>,
    /// How many instances run side by side, and on how many threads each.
    at_once: usize,
    threads: usize,
    interrupt: CancelToken,
    status: u8,
}

impl Context {
    /// From here on, the first Ctrl-C stops the searches and a second one the program.
    pub fn new(
        puzzle: &'static str,
        input: Input,
        options: &CommonOptions,
        instances: usize,
    ) -> Self {
        let at_once = options.threads().min(instances).max(1);
        let threads = options.threads() / at_once;
        let (interrupt, mut limits) = (CancelToken::new(), options.limits(at_once));
        limits.cancel = Some(interrupt.clone());
        let token = interrupt.clone();
        // This fails only where the host program has a handler of its own.
        let _ = ctrlc::set_handler(move || {
            if token.is_cancelled() {
                std::process::exit(INTERRUPTED.into());
            }
            token.cancel();
        });
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let (json, with_path, out) = (options.json, !options.no_path, BufWriter::new(io::stdout()));
        Self {
            puzzle,
            input,
            limits,
            json,
            with_path,
            colour,
            out,
            at_once,
            threads,
            interrupt,
            status: 0,
        }
    }

    /// Does `work` on each instance and hands the results to `print` in order, until Ctrl-C.
    pub fn for_each<'i, T: Send>(
        &mut self,
        instances: &'i [Instance],
        work: impl Fn(&'i Instance, &Job<'_>) -> T + Sync,
        mut print: impl FnMut(&mut Self, &'i Instance, T) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut limits, progress) = (self.limits.clone(), Progress::on_terminal());
        let stated_memory = limits.memory;
        limits.memory =
            stated_memory.map(|limit| limit.saturating_sub(super::options::input_bytes()));
        let (progress, threads, interrupt) =
            (progress.as_ref(), self.threads, self.interrupt.clone());
        let next = AtomicUsize::new(0);
        let work_on_next = || {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let is_wanted = number == 0 || !interrupt.is_cancelled();
            let (instance, is_last) =
                (instances.get(number).filter(|_| is_wanted)?, number + 1 == instances.len());
            Some((
                number,
                work(
                    instance,
                    &Job {
                        instance: &instance.name,
                        limits: &limits,
                        threads,
                        progress,
                        is_last,
                        stated_memory,
                    },
                ),
            ))
        };
        let at_once = self.at_once;
        let mut show = |number: usize, result| {
            progress.into_iter().for_each(Progress::clear);
            print(self, &instances[number], result)?;
            self.out.flush()
        };
        let pool =
            (at_once > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(at_once).build());
        let Some(Ok(pool)) = pool else {
            return std::iter::from_fn(work_on_next)
                .try_for_each(|(number, result)| show(number, result));
        };
        pool.in_place_scope(|scope| {
            let ((sender, results), work_on_next) = (sync_channel(at_once), &work_on_next);
            scope.spawn_broadcast(move |_, _| {
                drop(std::iter::from_fn(work_on_next).try_for_each(|done| sender.send(done)))
            });
            let (mut early, mut shown) = (BTreeMap::new(), 0);
            for (number, result) in results {
                early.insert(number, result);
                while let Some(result) = early.remove(&shown) {
                    // With nowhere to print, the searches under way are of no use.
                    show(shown, result).inspect_err(|_| interrupt.cancel())?;
                    shown += 1;
                }
            }
            Ok(())
        })
    }

    /// Prints the result of a command that finds no solution: `fields` as JSON, or else `text`.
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

    /// Reports work that failed, after which the next instance still gets its turn.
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

    /// Says something on standard error.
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
        Ok(if self.interrupt.is_cancelled() { INTERRUPTED } else { self.status })
    }
}
