//! The search problem.

use statewalk::{Backward, Encoding, SearchProblem, StateIndex, Successors};

use crate::moves::{MOVES, NEEDED_SIDE, SIDES};
use crate::{Board, Cell, Move, RobotError};

/// Where the robot is; [`Robot::cells`] unpacks it.
// Twice the row-major number of its top or left cell, plus one if it is vertical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose(u32);

/// A board with a start and a goal.
#[derive(Clone, Debug)]
pub struct Robot {
    board: Board,
    start: Pose,
    goal: Cell,
    /// The poses that cover the goal, padded with `NOWHERE`.
    goal_poses: [Pose; 4],
    /// One byte for each cell: four bits for its horizontal pose, then four for its vertical one. A
    /// bit is set if the robot can shift toward that one of the `SIDES`.
    open_sides: Vec<u8>,
    /// For each orientation, what each of the `MOVES` adds to a pose, with wrapping.
    offsets: [[u32; 8]; 2],
}

const NOWHERE: Pose = Pose(u32::MAX);

impl Robot {
    /// From (0,0),(0,1) to the bottom-right corner.
    ///
    /// # Errors
    /// If the start is on a wall or off the board.
    pub fn new(board: Board) -> Result<Self, RobotError> {
        let corner = (board.rows() - 1, board.columns() - 1);
        Self::between(board, [(0, 0), (0, 1)], corner)
    }

    /// From the two cells of `start` to `goal`. A goal on a wall is unsolvable.
    ///
    /// # Errors
    /// If a cell is off the board, or the start's cells are not free and adjacent.
    pub fn between(board: Board, mut start: [Cell; 2], goal: Cell) -> Result<Self, RobotError> {
        start.sort_unstable();
        let [first, second] = start;
        [first, second, goal].into_iter().try_for_each(|cell| board.check_inside(cell))?;
        if distance(first, second) != 1 {
            return Err(RobotError::NotAdjacent(first, second));
        }
        if let Some(&wall) = start.iter().find(|&&cell| !board.is_free(cell)) {
            return Err(RobotError::StartOnWall(wall));
        }
        let pack = |cells: [Cell; 2]| pack(cells, board.columns());
        let (row, column) = goal;
        let [in_row, in_column] = placements(goal);
        let left = placements((row, column.wrapping_sub(1)))[0];
        let above = placements((row.wrapping_sub(1), column))[1];
        let goal_poses = [in_row, in_column, left, above].map(|cells| {
            if cells.iter().all(|&cell| board.is_free(cell)) { pack(cells) } else { NOWHERE }
        });
        let offsets = [0, 1].map(|orientation| {
            let from = placements((1, 1))[orientation];
            MOVES[orientation].map(|action| pack(action.landing(from)).0.wrapping_sub(pack(from).0))
        });
        let (start, open_sides) = (pack(start), open_sides(&board));
        Ok(Self { board, start, goal, goal_poses, open_sides, offsets })
    }

    /// The maze.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cell to reach.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// The two cells that `pose` covers, top or left first.
    #[inline]
    pub fn cells(&self, pose: Pose) -> [Cell; 2] {
        let (number, columns) = (pose.0 / 2, self.board.columns() as u32);
        placements(((number / columns) as usize, (number % columns) as usize))[pose.0 as usize % 2]
    }

    /// Calls `visit` for all eight moves, with whether the move is legal and the resulting pose.
    /// The pose is meaningless if the move is not legal.
    #[inline(always)]
    fn each_move(&self, pose: Pose, mut visit: impl FnMut(bool, Move, Pose)) {
        let orientation = pose.0 as usize % 2;
        let sides = self.open_sides[pose.0 as usize / 2] >> (4 * orientation);
        for (number, offset) in self.offsets[orientation].into_iter().enumerate() {
            let possible = sides >> NEEDED_SIDE[number] & 1 == 1;
            visit(possible, MOVES[orientation][number], Pose(pose.0.wrapping_add(offset)));
        }
    }
}

/// The cells of the horizontal and of the vertical pose whose top or left cell is `first`.
#[inline]
fn placements(first: Cell) -> [[Cell; 2]; 2] {
    let (row, column) = first;
    [[first, (row, column.wrapping_add(1))], [first, (row.wrapping_add(1), column)]]
}

fn pack([first, second]: [Cell; 2], columns: usize) -> Pose {
    debug_assert!(first < second && distance(first, second) == 1);
    Pose(((first.0 * columns + first.1) * 2 + second.0 - first.0) as u32)
}

#[inline]
fn distance(from: Cell, to: Cell) -> usize {
    from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
}

/// Works a row at a time on a copy of the board with a border of walls, so that the compiler can use
/// vector instructions.
fn open_sides(board: &Board) -> Vec<u8> {
    let (columns, stride) = (board.columns(), board.columns() + 3);
    let mut is_free = vec![0_u8; stride * (board.rows() + 3)];
    for (padded, walls) in is_free[stride + 1..].chunks_mut(stride).zip(board.wall_rows()) {
        padded.iter_mut().zip(walls).for_each(|(cell, &is_wall)| *cell = u8::from(!is_wall));
    }
    let mut sides = vec![0; board.rows() * columns];
    for (row, bits) in sides.chunks_mut(columns).enumerate() {
        for (orientation, cells) in placements((row + 1, 1)).into_iter().enumerate() {
            for (side, to) in SIDES[orientation].into_iter().enumerate() {
                let [one, other] = cells
                    .map(|cell| to.of(cell))
                    .map(|(row, column)| &is_free[row * stride + column..]);
                for ((bits, one), other) in bits.iter_mut().zip(one).zip(other) {
                    *bits |= (one & other) << (4 * orientation + side);
                }
            }
        }
    }
    sides
}

impl SearchProblem for Robot {
    type State = Pose;
    type Action = Move;
    type Cost = u32;

    fn start(&self) -> Pose {
        self.start
    }

    #[inline]
    fn is_goal(&self, pose: &Pose) -> bool {
        self.goal_poses.iter().fold(false, |found, goal| found | (goal == pose))
    }

    #[inline(always)]
    fn successors(&self, &pose: &Pose, out: &mut impl Successors<Move, Pose, u32>) {
        self.each_move(pose, |possible, action, next| out.step_if(possible, action, next));
    }

    /// The Manhattan distance from the robot's nearer cell to the goal. It is admissible, because
    /// no move reduces it by more than one.
    #[inline]
    fn heuristic(&self, &pose: &Pose) -> u32 {
        let [first, second] = self.cells(pose);
        distance(first, self.goal).min(distance(second, self.goal)) as u32
    }

    fn known_unsolvable(&self) -> Option<String> {
        let why = if self.board.is_free(self.goal) { "is walled in" } else { "is a wall" };
        (self.goal_poses == [NOWHERE; 4]).then(|| format!("the goal {:?} {why}", self.goal))
    }

    fn index(&self) -> Option<impl StateIndex<Pose>> {
        Some(PoseIndex(2 * self.open_sides.len()))
    }

    fn encoding(&self) -> Option<impl Encoding<Pose>> {
        Some(self)
    }

    fn backward(&self) -> Option<impl Backward<Pose, u32>> {
        Some(self)
    }
}

struct PoseIndex(usize);

impl StateIndex<Pose> for PoseIndex {
    #[inline]
    fn size(&self) -> usize {
        self.0
    }

    #[inline]
    fn index_of(&self, pose: &Pose) -> usize {
        pose.0 as usize
    }

    #[inline]
    fn state_at(&self, index: usize) -> Option<Pose> {
        Some(Pose(index as u32))
    }
}

impl Backward<Pose, u32> for Robot {
    fn goals(&self) -> Vec<Pose> {
        self.goal_poses.into_iter().filter(|&pose| pose != NOWHERE).collect()
    }

    /// Every move is reversible, so the predecessors are the successors.
    #[inline]
    fn predecessors(&self, &pose: &Pose, out: &mut impl Successors<(), Pose, u32>) {
        self.each_move(pose, |possible, _, previous| out.step_if(possible, (), previous));
    }
}

impl Encoding<Pose> for Robot {
    fn width(&self) -> usize {
        4
    }

    fn encode(&self, state: &Pose, bytes: &mut [u8]) {
        bytes.copy_from_slice(&state.0.to_be_bytes());
    }

    fn decode(&self, bytes: &[u8]) -> Pose {
        Pose(bytes.try_into().map_or(0, u32::from_be_bytes))
    }

    fn rules(&self) -> Vec<u8> {
        let squares = (0..self.board.rows())
            .flat_map(|row| (0..self.board.columns()).map(move |column| (row, column)));
        format!("robot {}", self.board.columns())
            .bytes()
            .chain(squares.map(|cell| self.board.is_free(cell).into()))
            .collect()
    }
}
