//! `solve --trace`

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Context;
use crate::Instance;
use crate::report::{plain, table};
use crate::runner::{Expansion, MAX_EXPANSIONS};

pub(super) fn print(context: &mut Context, instance: &Instance, strategy: &str) -> io::Result<()> {
    let expansions = instance.runner.expansions(strategy, &context.search_limits());
    if context.json {
        return context.print_json(&json!({ "instance": instance.name, "trace": expansions }));
    }
    let cost = |cost: Option<&Value>| cost.map_or("-".to_owned(), plain);
    let row = |(number, Expansion { state, g, h, f }): (usize, &Expansion)| {
        [number.to_string(), cost(g.as_ref()), plain(h), cost(f.as_ref()), plain(state)]
    };
    writeln!(
        context.out,
        "{}",
        table(["#", "g", "h", "f", "state"], 0..4, (1..).zip(&expansions).map(row))
    )?;
    if expansions.len() as u64 >= MAX_EXPANSIONS {
        writeln!(context.out, "The trace ends after {MAX_EXPANSIONS} expansions.")?;
    }
    Ok(())
}
