//! The command line: a command, then a puzzle, then its input.

use std::ffi::OsString;
use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use clap_complete::Shell;

use crate::commands::{COMMANDS, CommonOptions, Context, Failure, PuzzleCommand, list};
use crate::escape::printable;
use crate::plugin::Plugin;
use crate::{Input, InputError, Puzzle, variants};

/// A program with every command for each of its puzzles. The [crate's front page](crate) has an
/// example.
#[must_use = "an app does nothing until it is run"]
pub struct App {
    name: String,
    version: String,
    about: String,
    plugins: Vec<Plugin>,
}

impl App {
    /// A program with no puzzles yet.
    pub fn new(name: impl Into<String>, version: impl Into<String>) -> Self {
        let about = "Solves puzzles by state-space search, and compares strategies on them";
        Self {
            name: name.into(),
            version: version.into(),
            about: about.into(),
            plugins: Vec::new(),
        }
    }

    /// Sets the first line of `--help`.
    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    /// Adds a puzzle.
    ///
    /// # Panics
    /// If an earlier one has the same name.
    pub fn with<P: Puzzle>(mut self) -> Self {
        assert!(
            self.plugins.iter().all(|plugin| plugin.name != P::NAME),
            "two puzzles are named {}",
            P::NAME
        );
        self.plugins.push(Plugin {
            name: P::NAME,
            about: P::ABOUT,
            example: P::EXAMPLE,
            strategies: P::strategies().iter().map(|strategy| strategy.name()).collect(),
            input: P::INPUT,
            add_options: P::Options::augment_args,
            read: |input, matches| {
                P::read(input, &P::Options::from_arg_matches(matches).map_err(InputError::new)?)
            },
        });
        self
    }

    /// Runs the command in the process's arguments. Return the result from `main`.
    ///
    /// After Ctrl-C or SIGTERM it prints what is known. On Unix the process then dies of that
    /// signal as it exits, so that a shell's loop ends too.
    #[must_use = "this is the program's exit status"]
    pub fn run(self) -> ExitCode {
        self.execute(std::env::args_os(), true)
    }

    /// Like [`run`](Self::run), with these arguments, of which the first is the program's name.
    /// A program may call it any number of times.
    ///
    /// While a command runs, Ctrl-C and SIGTERM stop its searches. The program's own handlers are
    /// still called, and between commands both signals do what they did before the first. A
    /// program that installs its handlers through `signal-hook` should do so before that.
    #[must_use = "this is the program's exit status"]
    pub fn run_from(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        self.execute(arguments.into_iter().map(Into::into), false)
    }

    fn execute(self, arguments: impl Iterator<Item = OsString>, ends_process: bool) -> ExitCode {
        let arguments = Vec::from_iter(arguments);
        let status = match self.command().try_get_matches_from(&arguments) {
            Ok(matches) => self.dispatch(&arguments, &matches, ends_process),
            // clap reports `--help` and `--version` as errors too.
            Err(refusal) => {
                refusal.print().map(|()| refusal.exit_code() as u8).map_err(Failure::from)
            }
        };
        match status {
            Ok(status) => ExitCode::from(status),
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                ExitCode::SUCCESS
            }
            Err(failure) => {
                // If standard error cannot be written either, the exit status still reports the
                // failure.
                let _ = writeln!(io::stderr(), "error: {}", printable(&failure.to_string()));
                ExitCode::from(2)
            }
        }
    }

    fn dispatch(
        &self,
        arguments: &[OsString],
        matches: &ArgMatches,
        ends_process: bool,
    ) -> Result<u8, Failure> {
        let missing = || InputError::new("nothing to do");
        let (name, matches) = matches.subcommand().ok_or_else(missing)?;
        let Some(verb) = COMMANDS.iter().find(|verb| verb.name == name) else {
            let mut text = Vec::new();
            match matches.try_get_one::<Shell>("SHELL") {
                Ok(Some(&shell)) => {
                    clap_complete::generate(shell, &mut self.command(), &self.name, &mut text)
                }
                _ => list(&self.plugins, &mut text)?,
            }
            return Ok(io::stdout().write_all(&text).map(|()| 0)?);
        };
        let (name, matches) = matches.subcommand().ok_or_else(missing)?;
        let plugin = self.plugins.iter().find(|plugin| plugin.name == name);
        let plugin = plugin.ok_or_else(|| InputError::new("no such puzzle"))?;
        let mut input =
            Input::new(matches.get_one::<PathBuf>("INPUT").cloned().unwrap_or_default());
        let options = CommonOptions::from_arg_matches(matches).map_err(InputError::new)?;
        input.table_builder = options.table_builder();
        let instances = match matches.try_get_many::<String>(variants::OPTION) {
            Ok(Some(varied)) => variants::read(plugin, &mut input, varied, |added| {
                self.parse_with(arguments, added)
            }),
            _ => (plugin.read)(&input, matches),
        };
        // A doubt may be what explains an error.
        for warning in input.remarks.warnings() {
            writeln!(io::stderr(), "{}", printable(&warning))?;
        }
        let instances = instances?;
        if instances.is_empty() {
            return Err(
                InputError::new(format_args!("{} has no instances", input.argument())).into()
            );
        }
        let mut context = Context::new(plugin.name, input, &options, instances.len(), ends_process);
        (verb.run)(&instances, matches, &mut context)?;
        Ok(context.finish()?)
    }

    /// The puzzle's options, when those that are `added` override the user's `arguments`.
    fn parse_with(
        &self,
        arguments: &[OsString],
        added: &[String],
    ) -> Result<ArgMatches, InputError> {
        let end = arguments.iter().position(|word| word == "--").unwrap_or(arguments.len());
        let mut arguments = arguments.to_vec();
        arguments.splice(end..end, added.iter().map(OsString::from));
        let command = self.command().args_override_self(true);
        let mut matches = command.try_get_matches_from(arguments).map_err(|refusal| {
            let text = refusal.to_string();
            let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            InputError::new(Vec::from_iter(cause.split_whitespace()).join(" "))
        })?;
        while let Some((_, inner)) = matches.remove_subcommand() {
            matches = inner;
        }
        Ok(matches)
    }

    fn command(&self) -> Command {
        let shell = Arg::new("SHELL").required(true).value_parser(value_parser!(Shell));
        Command::new(&self.name)
            .version(&self.version)
            .about(&self.about)
            .after_help(self.examples("solve", &self.plugins))
            .subcommand_required(true)
            .arg_required_else_help(true)
            .subcommands(COMMANDS.iter().map(|verb| self.verb_command(verb)))
            .subcommand(Command::new("list").about("List the puzzles and the strategies"))
            .subcommand(
                Command::new("completions").about("Print a shell's completion script").arg(shell),
            )
    }

    fn verb_command(&self, verb: &PuzzleCommand) -> Command {
        let puzzles = self.plugins.iter().map(|plugin| {
            let stdin = if plugin.input.contains("file") { "; - is standard input" } else { "" };
            let help = format!("{}{stdin}", plugin.input);
            let input =
                Arg::new("INPUT").required(true).value_parser(value_parser!(PathBuf)).help(help);
            let command = Command::new(plugin.name).arg(input).next_help_heading("Puzzle options");
            let examples = self.examples(verb.name, std::slice::from_ref(plugin));
            without_clash_on_h((plugin.add_options)(command))
                .about(plugin.about)
                .long_about(None)
                .after_help(examples)
        });
        CommonOptions::augment_args((verb.add_options)(Command::new(verb.name)))
            .mut_args(|option| self.renamed_on_clash(option).global(true))
            .about(verb.about)
            .long_about(None)
            .after_help(self.examples(verb.name, &self.plugins))
            .subcommand_value_name("PUZZLE")
            .subcommand_help_heading("Puzzles")
            .disable_help_subcommand(true)
            .subcommand_required(true)
            .arg_required_else_help(true)
            .subcommands(puzzles)
    }

    /// Renames a shared flag to `--search-NAME` if any puzzle has a flag of that name, so that
    /// adding a shared flag never breaks a puzzle.
    fn renamed_on_clash(&self, option: Arg) -> Arg {
        let is_taken = |long: &&str| {
            self.plugins.iter().any(|plugin| {
                (plugin.add_options)(Command::new(""))
                    .get_arguments()
                    .any(|own| own.get_long() == Some(long))
            })
        };
        match option.get_long().filter(is_taken).map(|long| format!("search-{long}")) {
            Some(renamed) => option.long(renamed),
            None => option,
        }
    }

    fn examples(&self, verb: &str, plugins: &[Plugin]) -> String {
        let example = |plugin: &Plugin| {
            format!("\n  {} {verb} {} {}", self.name, plugin.name, plugin.example)
        };
        format!("Examples:{}", plugins.iter().map(example).collect::<String>())
    }
}

/// If the puzzle uses `-h` itself, removes the short form of `--help`.
fn without_clash_on_h(command: Command) -> Command {
    if command.get_arguments().all(|own| own.get_short() != Some('h')) {
        return command;
    }
    let help = Arg::new("statewalk.help").long("help").help("Print help").action(ArgAction::Help);
    command.disable_help_flag(true).arg(help)
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App").field("name", &self.name).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzles_flag_keeps_its_name() {
        let mut app = App::new("app", "1");
        app.plugins.push(Plugin {
            name: "pegs",
            about: "",
            example: "",
            strategies: Vec::new(),
            input: "",
            add_options: |command| command.arg(Arg::new("best").long("best").short('h')),
            read: |_, _| Ok(Vec::new()),
        });
        let matches = app
            .command()
            .get_matches_from("app solve pegs in --best mine --search-best 2".split(' '));
        let matches = matches.subcommand().unwrap().1.subcommand().unwrap().1;
        assert_eq!(matches.get_one::<String>("best").unwrap(), "mine");
        assert_eq!(matches.get_one::<u32>("statewalk.best"), Some(&2));
    }
}
