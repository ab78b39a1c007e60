//! `list`

use std::io::{self, Write};

use statewalk::strategies::Builtin;
use statewalk_baselines::Baseline;

use crate::plugin::Plugin;
use crate::report::table;

pub(crate) fn list(plugins: &[Plugin], out: &mut impl Write) -> io::Result<()> {
    let puzzles = plugins.iter().map(|plugin| [plugin.name, plugin.about].map(str::to_owned));
    writeln!(out, "{}\n", table(["Puzzles", ""], 0..0, puzzles))?;
    let builtin =
        Builtin::all().map(|strategy| [strategy.to_string(), strategy.summary().to_owned()]);
    let baselines = Baseline::all().map(|baseline| {
        [baseline.to_string(), "the pathfinding crate's, to compare with".to_owned()]
    });
    let own = plugins.iter().flat_map(|plugin| {
        plugin.strategies.iter().map(|name| [name.clone(), format!("only for {}", plugin.name)])
    });
    writeln!(out, "{}", table(["Strategies", ""], 0..0, builtin.chain(own).chain(baselines)))
}
