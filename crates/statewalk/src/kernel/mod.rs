//! The best-first loop of the built-in strategies, for a strategy of your own.
//!
//! You write a [`Frontier`], which decides the order of expansion. A [`SearchTree`] does the rest: it
//! expands states, detects duplicates, keeps the cheapest path to each state, and reopens a state
//! when a cheaper path appears. It also keeps every limit, can be resumed after a stop, and uses the
//! problem's index, dead ends and symmetry.
//!
//! This is all of A*. `examples/own_strategy.rs` is fringe search.
//!
//! ```
//! use statewalk::kernel::{Frontier, PriorityQueue, OpenState, SearchTree, StateId};
//! use statewalk::{Cost, Error, Guarantee, Limits, Run, Search, SearchProblem, Strategy};
//!
//! struct LowestF<C>(PriorityQueue<C>);
//!
//! impl<S, C: Cost> Frontier<S, C> for LowestF<C> {
//!     fn push(&mut self, open: OpenState<'_, S, C>) {
//!         self.0.push(&open, open.f, open.h);
//!     }
//!
//!     fn pop(&mut self) -> Option<StateId> {
//!         self.0.pop()
//!     }
//! }
//!
//! struct MyAStar;
//!
//! impl<P: SearchProblem> Strategy<P> for MyAStar {
//!     fn name(&self) -> String {
//!         "my-astar".into()
//!     }
//!
//!     fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
//!         let mut tree = SearchTree::new(problem, limits);
//!         let mut frontier = LowestF(PriorityQueue::new());
//!         Ok(Run::new(move |monitor| {
//!             let Some(goal) = tree.next_goal(&mut frontier, monitor)? else { return Ok(None) };
//!             Ok(Some(tree.solution(goal, Guarantee::Cheapest)?))
//!         }))
//!     }
//! }
//!
//! let doubling = statewalk::from_unit_successors(1, |&n| [n * 2, n + 1]).with_goal(|&n| n == 100);
//! assert_eq!(Search::new(&doubling).run(MyAStar)?.solution().map(|path| path.cost()), Some(8));
//! # Ok::<(), Error>(())
//! ```

mod frontier;
mod search_tree;

pub use frontier::{Frontier, OpenState, PriorityQueue, StateId};
pub use search_tree::SearchTree;
