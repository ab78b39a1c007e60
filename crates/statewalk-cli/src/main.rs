//! The `statewalk` command.

fn main() -> std::process::ExitCode {
    statewalk_cli::run()
}
