//! The one table from names to strategies.

use std::fmt;
use std::str::FromStr;

use super::{
    AStar, AnytimeAStar, Auto, Backtracking, Beam, Bfs, Bidirectional, BranchAndBound, Cabs, Dfs,
    Dijkstra, Discrepancy, DynamicProgramming, Greedy, IdaStar, Iddfs, Restarts, WeightedAStar,
    WithTable,
};
use crate::problem::Absent;
use crate::{Error, Limits, Run, SearchProblem, Strategy};

/// A built-in strategy chosen at run time: by `into` from its type, or by `parse` from its name. In a
/// name, a parameter follows a colon.
///
/// ```
/// use statewalk::{Search, strategies::Builtin, unit_problem};
///
/// let strategy: Builtin = "weighted-astar:1.5".parse()?;
/// let line = unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 9);
/// assert!(Search::new(&line).run(strategy)?.solution().is_some());
/// assert_eq!(strategy.to_string(), "weighted-astar:1.5");
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Builtin(pub(crate) BuiltinKind);

/// How a strategy reads the text after the colon.
trait Parameter: Default {
    fn with(_text: &str) -> Result<Self, String> {
        Err("it takes no parameter".to_owned())
    }
}

impl Parameter for WeightedAStar {
    fn with(text: &str) -> Result<Self, String> {
        let weight = text.parse().map_err(|_| "the weight must be a number, such as 1.5")?;
        Self::with_weight(weight).validated().map_err(|error| error.to_string())
    }
}

impl Parameter for AnytimeAStar {
    fn with(text: &str) -> Result<Self, String> {
        WeightedAStar::with(text).map(Self)
    }
}

impl Parameter for Beam {
    fn with(text: &str) -> Result<Self, String> {
        let width = text.parse().map_err(|_| "the width must be a whole number")?;
        Self::with_width(width).validated().map_err(|error| error.to_string())
    }
}

impl Parameter for Cabs {
    fn with(text: &str) -> Result<Self, String> {
        Beam::with(text).map(Self)
    }
}

/// `SEED` or `SEED:SIZE`.
impl Parameter for WithTable<Restarts> {
    fn with(text: &str) -> Result<Self, String> {
        let (seed, size) = split_at_colon(text);
        let seed = seed.parse().map_err(|_| "the seed must be a whole number")?;
        Ok(Self { strategy: Restarts::with_seed(seed), states: size.map(table_size).transpose()? })
    }
}

macro_rules! sized_tables {
    ($($strategy:ident)*) => {$(
        impl Parameter for WithTable<$strategy> {
            fn with(text: &str) -> Result<Self, String> {
                Ok($strategy.with_table(table_size(text)?))
            }
        }

        impl From<$strategy> for Builtin {
            fn from(strategy: $strategy) -> Self {
                WithTable { strategy, states: None }.into()
            }
        }
    )*};
}

sized_tables!(Dfs Backtracking Discrepancy Iddfs IdaStar BranchAndBound);

impl From<Restarts> for Builtin {
    fn from(strategy: Restarts) -> Self {
        WithTable { strategy, states: None }.into()
    }
}

fn table_size(text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| "the table's size must be a number of states".to_owned())
}

fn split_at_colon(text: &str) -> (&str, Option<&str>) {
    text.split_once(':').map_or((text, None), |(before, after)| (before, Some(after)))
}

impl Parameter for Auto {}
impl Parameter for Bfs {}
impl Parameter for Bidirectional {}
impl Parameter for Dijkstra {}
impl Parameter for AStar {}
impl Parameter for Greedy {}
impl Parameter for DynamicProgramming {}

macro_rules! table {
    ($($strategy:ident($type:ty): $summary:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum BuiltinKind {
            $($strategy($type),)*
        }

        $(impl From<$type> for Builtin {
            fn from(strategy: $type) -> Self {
                Self(BuiltinKind::$strategy(strategy))
            }
        })*

        impl Builtin {
            /// Every built-in strategy, with its default parameter.
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self(BuiltinKind::$strategy(Default::default())),)*].into_iter()
            }

            /// What the strategy does, in a line.
            pub fn summary(self) -> &'static str {
                match self.0 {
                    $(BuiltinKind::$strategy(_) => $summary,)*
                }
            }

            fn with(self, text: &str) -> Result<Self, String> {
                Ok(Self(match self.0 {
                    $(BuiltinKind::$strategy(_) => BuiltinKind::$strategy(Parameter::with(text)?),)*
                }))
            }

            fn label(&self) -> String {
                // Names do not depend on the problem, so any will do. A trait object would make this
                // crate compile every strategy for it.
                match &self.0 {
                    $(BuiltinKind::$strategy(strategy) => Strategy::<Absent>::name(strategy),)*
                }
            }

            fn strategy<P: SearchProblem>(&self) -> &dyn Strategy<P> {
                match &self.0 {
                    $(BuiltinKind::$strategy(strategy) => strategy,)*
                }
            }
        }
    };
}

table! {
    Dfs(WithTable<Dfs>): "depth first with a visited set; any solution",
    Backtracking(WithTable<Backtracking>): "depth first with memory for one path; any solution",
    Restarts(WithTable<Restarts>): "backtracking, restarted in orders varied by a seed; any solution",
    Discrepancy(WithTable<Discrepancy>): "depth first, straying ever more from the first choices; any solution",
    Iddfs(WithTable<Iddfs>): "iterative deepening; fewest steps in little memory",
    Bfs(Bfs): "breadth first; fewest steps",
    Bidirectional(Bidirectional): "cheapest solution, searched from both ends without a heuristic",
    Dijkstra(Dijkstra): "cheapest solution, without a heuristic",
    AStar(AStar): "cheapest solution, guided by the heuristic",
    WeightedAStar(WeightedAStar): "quicker than astar; within the weight (default 2) times the cheapest",
    AnytimeAStar(AnytimeAStar): "ever better solutions, from the weight (default 2) down to the cheapest",
    Greedy(Greedy): "follows the heuristic alone; any solution",
    Beam(Beam): "astar on the best states at each depth (default 1000); may miss every solution",
    IdaStar(WithTable<IdaStar>): "cheapest solution, guided by the heuristic, in little memory",
    BranchAndBound(WithTable<BranchAndBound>): "depth first under the best solution so far; ends with the cheapest",
    Cabs(Cabs): "ever better solutions from beams of doubling width (default 1); ends with the cheapest",
    DynamicProgramming(DynamicProgramming): "cheapest solution where every path ends; expands each state once",
    Auto(Auto): "cheapest solution, by whichever of these suits the problem",
}

impl<P: SearchProblem> Strategy<P> for Builtin {
    fn name(&self) -> String {
        self.to_string()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        self.strategy().begin(problem, limits)
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.label())
    }
}

impl FromStr for Builtin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, parameter) = split_at_colon(text);
        // Textbooks call it uniform-cost search.
        let name = if name == "ucs" { "dijkstra" } else { name };
        let Some(strategy) = Self::all().find(|strategy| strategy.to_string() == name) else {
            let names: Vec<_> = Self::all().map(|strategy| strategy.to_string()).collect();
            let message = format!("no strategy is named {name:?}; there are {}", names.join(", "));
            return Err(Error::InvalidStrategy(message));
        };
        let refuse = |why| Error::InvalidStrategy(format!("strategy {text:?}: {why}"));
        parameter.map_or(Ok(strategy), |parameter| strategy.with(parameter).map_err(refuse))
    }
}
