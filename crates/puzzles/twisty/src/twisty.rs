//! The search problem.

use statewalk::{Actions, Backward, Encoding, Perimeter, SearchProblem, Successors, Walker};

use crate::rules::Tables;
use crate::shuffle::Shuffle;
use crate::{Position, Rules, Turn, TwistyError, cube_notation, scramble};

/// One scramble to solve, made by [`Rules::scrambled`]. Every turn costs one.
#[derive(Clone, Debug)]
pub struct Twisty<const N: usize = 32> {
    pub(crate) rules: Rules<N>,
    pub(crate) start: Position<N>,
}

impl<const N: usize> Rules<N> {
    /// The puzzle after the `moves`, which stand apart by spaces or commas. With none, it is solved.
    /// It may have rotations, brackets with a count, commutators, conjugates and `//` remarks. The built-in cubes also take
    /// wide turns and slices, and are then solved as they are held at the end.
    ///
    /// # Errors
    /// If a move is unknown, or leads to an illegal state.
    pub fn scrambled(&self, moves: &str) -> Result<Twisty<N>, TwistyError> {
        let (definition, mut start) = (&self.0.definition, self.0.solved);
        let mut written = scramble::expand(moves, &|word| definition.power_named(word).is_ok())?;
        if let Some(side) = definition.cube {
            written = cube_notation::face_turns(&written, side)?;
        }
        for (number, written @ (word, _)) in (1..).zip(written) {
            start = Shuffle::new(definition, &definition.move_written(written)?).apply(&start);
            if !self.0.is_legal(|| start) {
                return Err(TwistyError::IllegalMove(word.to_owned(), number));
            }
        }
        Ok(Twisty { rules: self.clone(), start })
    }
}

impl<const N: usize> Twisty<N> {
    /// The puzzle's rules.
    pub fn rules(&self) -> &Rules<N> {
        &self.rules
    }

    #[inline(always)]
    fn each_turn(&self, position: &Position<N>, mut visit: impl FnMut(bool, Turn, Position<N>)) {
        let tables = &*self.rules.0;
        for &turn in tables.all_turns() {
            let next = tables.turn(turn).shuffle.apply(position);
            visit(tables.is_legal(|| next), turn, next);
        }
    }
}

impl<const N: usize> SearchProblem for Twisty<N> {
    type State = Position<N>;
    type Action = Turn;
    type Cost = u32;

    fn start(&self) -> Position<N> {
        self.start
    }

    #[inline]
    fn is_goal(&self, position: &Position<N>) -> bool {
        *position == self.rules.0.solved
    }

    #[inline]
    fn successors(
        &self,
        position: &Position<N>,
        out: &mut impl Successors<Turn, Position<N>, u32>,
    ) {
        self.each_turn(position, |is_legal, turn, next| out.step_if(is_legal, turn, next));
    }

    #[inline(always)]
    fn heuristic(&self, position: &Position<N>) -> u32 {
        self.rules.0.perimeter.estimate(position)
    }

    #[inline(always)]
    fn perimeter(&self) -> Option<&Perimeter<Position<N>, u32>> {
        Some(&self.rules.0.perimeter)
    }

    fn known_unsolvable(&self) -> Option<String> {
        let Tables { definition, solved, .. } = &*self.rules.0;
        let all = || definition.turning_moves().map(|base| base.powers[0].clone()).collect();
        let allowed: Vec<_> = definition.allowed.clone().unwrap_or_else(all);
        let is_stuck = |&slot: &usize| {
            self.start.0[slot] != solved.0[slot] && !allowed.iter().any(|turn| turn.touches(slot))
        };
        let slot = (0..definition.slots()).find(is_stuck)?;
        let set = definition.set_of(slot);
        Some(format!(
            "slot {} of {} is wrong, and none of the moves allowed touches it",
            slot - set.slots.start + 1,
            set.name
        ))
    }

    fn walker(&self, start: Position<N>) -> Option<impl Walker<Turn, Position<N>, u32>> {
        Some(TwistyWalker { tables: &self.rules.0, position: start })
    }

    fn backward(&self) -> Option<impl Backward<Position<N>, u32>> {
        Some(self)
    }

    fn encoding(&self) -> Option<impl Encoding<Position<N>>> {
        Some(self)
    }
}

impl<const N: usize> Backward<Position<N>, u32> for Twisty<N> {
    fn goals(&self) -> Vec<Position<N>> {
        vec![self.rules.0.solved]
    }

    #[inline]
    fn predecessors(
        &self,
        position: &Position<N>,
        out: &mut impl Successors<(), Position<N>, u32>,
    ) {
        self.each_turn(position, |is_legal, _, previous| out.step_if(is_legal, (), previous));
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

impl<const N: usize> Encoding<Position<N>> for Twisty<N> {
    fn width(&self) -> usize {
        self.rules.0.definition.slots()
    }

    fn encode(&self, position: &Position<N>, bytes: &mut [u8]) {
        bytes.copy_from_slice(&position.0[..bytes.len()]);
    }

    fn decode(&self, bytes: &[u8]) -> Position<N> {
        Position(std::array::from_fn(|slot| bytes.get(slot).copied().unwrap_or(0)))
    }

    fn rules(&self) -> Vec<u8> {
        self.rules.0.definition.identity().into_bytes()
    }
}

#[derive(Clone, Copy)]
struct TwistyWalker<'t, const N: usize> {
    tables: &'t Tables<N>,
    position: Position<N>,
}

impl<const N: usize> TwistyWalker<'_, N> {
    #[inline(always)]
    fn offer(&self, turns: impl Iterator<Item = Turn>, out: &mut impl Actions<Turn, u32>) {
        for turn in turns {
            if self.tables.is_legal(|| self.tables.turn(turn).shuffle.apply(&self.position)) {
                out.step(turn);
            }
        }
    }
}

impl<const N: usize> Walker<Turn, Position<N>, u32> for TwistyWalker<'_, N> {
    fn can_revisit(&self) -> bool {
        true
    }

    #[inline]
    fn actions(&self, last: Option<&Turn>, out: &mut impl Actions<Turn, u32>) {
        let back = last.map(|&last| self.tables.turn(last).inverse);
        self.offer(self.tables.all_turns().iter().copied().filter(|&turn| Some(turn) != back), out);
    }

    #[inline(always)]
    fn unrepeated_actions(&self, last: Option<&Turn>, out: &mut impl Actions<Turn, u32>) {
        let followers = last.map(|&last| &self.tables.followers[self.tables.turn(last).family][..]);
        self.offer(followers.unwrap_or(self.tables.all_turns()).iter().copied(), out);
    }

    #[inline(always)]
    fn apply(&mut self, &turn: &Turn) {
        self.position = self.tables.turn(turn).shuffle.apply(&self.position);
    }

    #[inline]
    fn undo(&mut self, &turn: &Turn) {
        self.apply(&self.tables.turn(turn).inverse);
    }

    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.position == self.tables.solved
    }

    #[inline(always)]
    fn state(&self) -> Position<N> {
        self.position
    }

    #[inline(always)]
    fn snapshot(&self) -> Option<Self> {
        Some(*self)
    }
}
