//! The `main` of an example that takes one file or none.

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use statewalk_plugin::Text;

/// Prints what `solve` makes of the file that is named, or else of the `sample`.
pub fn on_file(sample: &str, solve: fn(&Text) -> Result<String, Box<dyn Error>>) -> ExitCode {
    let answer = || match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [] => solve(&Text::new("the sample", sample)),
        [path] => solve(&Text::read(path)?),
        _ => Err("give one file, or none for a sample".into()),
    };
    match answer() {
        Ok(answer) => {
            // A reader that wants only the first line may have gone.
            let _ = writeln!(std::io::stdout(), "{answer}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
