//! Problems that ask for the least cost.

use statewalk::{SearchProblem, from_successors};

use super::methods::{Rules, rules};
use super::{CaseResult, Inputs, State, measure, members, numbers};

#[derive(Clone, Copy)]
enum Method {
    Memoised,
    Dijkstra,
    Bfs,
}

pub fn problem<S: State, I: IntoIterator<Item = (S, u32)>>(
    rules: &Rules<S, impl Fn(&S) -> I + Sync, impl Fn(&S) -> bool + Sync>,
) -> impl SearchProblem<State = S, Cost = u32> + Sync {
    from_successors(rules.start.clone(), &rules.steps).with_goal(&rules.is_goal)
}

fn against<S: State, I: IntoIterator<Item = (S, u32)>>(
    inputs: &Inputs,
    method: Method,
    rules: Rules<S, impl Fn(&S) -> I + Sync, impl Fn(&S) -> bool + Sync>,
) -> CaseResult {
    let textbook = || match method {
        Method::Memoised => rules.memoised(u32::min),
        Method::Dijkstra => rules.astar(|_| 0),
        Method::Bfs => rules.bfs(),
    };
    measure(inputs, problem(&rules), |cost| cost, textbook)
}

pub fn edit_distance(inputs: &Inputs) -> CaseResult {
    const END: (usize, usize) = (1000, 900);
    let (one, other) = (numbers(31, END.0, 0..26), numbers(32, END.1, 0..26));
    let steps = |&(i, j): &(usize, usize)| {
        let change = ((i + 1, j + 1), u32::from(one.get(i) != other.get(j)));
        let edits = [change, ((i + 1, j), 1), ((i, j + 1), 1)];
        edits.into_iter().filter(|(to, _)| to.0 <= END.0 && to.1 <= END.1)
    };
    against(inputs, Method::Memoised, rules((0, 0), steps, |&at| at == END))
}

pub fn change(inputs: &Inputs) -> CaseResult {
    let steps = |&due: &u32| {
        let coins = [419, 367, 186, 83, 41, 17, 7].into_iter();
        coins.filter_map(move |coin| Some((due.checked_sub(coin)?, 1)))
    };
    against(inputs, Method::Memoised, rules(200_000, steps, |&due| due == 0))
}

/// A state is a city and those that are left, of which the first comes last.
pub fn tour(inputs: &Inputs) -> CaseResult {
    let (xs, ys) = (numbers(33, 17, 0..1000), numbers(34, 17, 0..1000));
    let distance = |a: usize, b: usize| {
        f64::hypot(xs[a].abs_diff(xs[b]).into(), ys[a].abs_diff(ys[b]).into()) as u32
    };
    let distances = &Vec::from_iter((0..17 * 17).map(|pair| distance(pair / 17, pair % 17)));
    let steps = |&(at, left): &(u8, u32)| {
        members(if left == 1 { 1 } else { u64::from(left & !1) })
            .map(move |to| ((to as u8, left ^ 1 << to), distances[usize::from(at) * 17 + to]))
    };
    against(inputs, Method::Memoised, rules((0, (1 << 17) - 1), steps, |&(_, left)| left == 0))
}

/// A line costs the square of the room that it leaves.
pub fn line_breaking(inputs: &Inputs) -> CaseResult {
    const WORDS: usize = 50_000;
    let lengths = &numbers(35, WORDS, 2..13);
    let steps = |&first: &usize| {
        (first..WORDS).scan(72_u32, move |room, word| {
            *room = room.checked_sub(lengths[word])?;
            Some((word + 1, *room * *room))
        })
    };
    against(inputs, Method::Memoised, rules(0, steps, |&first| first == WORDS))
}

/// A state is the set of the jobs that are left, and the time.
pub fn tardiness(inputs: &Inputs) -> CaseResult {
    let (lengths, dues) = (&numbers(36, 18, 1..100), &numbers(37, 18, 100..500));
    let weights = &numbers(38, 18, 1..10);
    let steps = |&(left, now): &(u32, u32)| {
        members(left.into()).map(move |job| {
            let end = now + lengths[job];
            ((left ^ 1 << job, end), weights[job] * end.saturating_sub(dues[job]))
        })
    };
    against(inputs, Method::Memoised, rules(((1 << 18) - 1, 0), steps, |&(left, _)| left == 0))
}

/// Each step covers the lowest element that is left.
pub fn set_cover(inputs: &Inputs) -> CaseResult {
    let (elements, prices) = (numbers(39, 90 * 4, 0..32), &numbers(40, 90, 10..100));
    let as_set = |chunk: &[u32]| chunk.iter().fold(0_u32, |set, element| set | 1 << element);
    let sets = &Vec::from_iter(elements.chunks(4).map(as_set));
    let steps = |&left: &u32| {
        let covering = (0..90).filter(move |&set| sets[set] & left & left.wrapping_neg() != 0);
        covering.map(move |set| (left & !sets[set], prices[set]))
    };
    against(inputs, Method::Memoised, rules(u32::MAX, steps, |&left| left == 0))
}

/// It goes straight for at most three cells. A state is a cell, a direction and the length of its run.
pub fn cart(inputs: &Inputs) -> CaseResult {
    const SIDE: i16 = 141;
    let losses = &numbers(41, 141 * 141, 1..10);
    let steps = |&(x, y, facing, run): &(i16, i16, u8, u8)| {
        [(facing, run + 1), ((facing + 1) % 4, 1), ((facing + 3) % 4, 1)].into_iter().filter_map(
            move |(facing, run)| {
                let (x, y) = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)][usize::from(facing)];
                let is_allowed = run <= 3 && x.min(y) >= 0 && x.max(y) < SIDE;
                is_allowed.then(|| ((x, y, facing, run), losses[(y * SIDE + x) as usize]))
            },
        )
    };
    let cart = rules((0, 0, 0, 0), steps, |&(x, y, ..)| x.min(y) == SIDE - 1);
    against(inputs, Method::Dijkstra, cart)
}

/// One or two cross a bridge with the torch, at the pace of the slower.
pub fn torch(inputs: &Inputs) -> CaseResult {
    const ALL: u64 = (1 << 14) - 1;
    let times = &numbers(42, 14, 1..60);
    let steps = |&(across, is_torch_across): &(u64, bool)| {
        let with_torch = if is_torch_across { across } else { ALL ^ across };
        members(with_torch).flat_map(move |one| {
            members(with_torch >> one << one).map(move |other| {
                ((across ^ (1 << one | 1 << other), !is_torch_across), times[one].max(times[other]))
            })
        })
    };
    against(inputs, Method::Dijkstra, rules((0, false), steps, |&(across, _)| across == ALL))
}

/// A state is a remainder. Appending a zero is free, and adding one costs one.
pub fn digit_sum(inputs: &Inputs) -> CaseResult {
    const DIVISOR: u32 = 999_999;
    let steps = |&rest: &u32| [(rest * 10 % DIVISOR, 0), ((rest + 1) % DIVISOR, 1)];
    against(inputs, Method::Dijkstra, rules(1, steps, |&rest| rest == 0))
}

/// A state has the set of the discs on each peg.
pub fn hanoi(inputs: &Inputs) -> CaseResult {
    const DISCS: u16 = (1 << 9) - 1;
    let steps = |&pegs: &[u16; 4]| {
        (0..16).filter_map(move |pair| {
            let (from, to, mut pegs) = (pair / 4, pair % 4, pegs);
            let disc = pegs[from] & pegs[from].wrapping_neg();
            let fits = pegs[from].trailing_zeros() < pegs[to].trailing_zeros();
            pegs[from] ^= disc;
            pegs[to] ^= disc;
            fits.then_some((pegs, 1))
        })
    };
    against(inputs, Method::Bfs, rules([DISCS, 0, 0, 0], steps, |pegs| pegs[3] == DISCS))
}

/// Four rows of five lights. A press switches a light and its neighbours.
pub fn lights_out(inputs: &Inputs) -> CaseResult {
    let are_near = |a: u32, b: u32| (a / 5).abs_diff(b / 5) + (a % 5).abs_diff(b % 5) <= 1;
    let cross = |cell| (0..20).filter(|&other| are_near(cell, other)).map(|other| 1 << other).sum();
    let crosses: &[u32] = &Vec::from_iter((0..20).map(cross));
    let steps = |&lit: &u32| crosses.iter().map(move |cross| (lit ^ cross, 1));
    against(inputs, Method::Bfs, rules((1 << 20) - 1, steps, |&lit| lit == 0))
}

/// Each blizzard moves one cell a minute, and wraps around. The top left cell is sheltered.
pub fn blizzards(inputs: &Inputs) -> CaseResult {
    const WIDTH: i32 = 300;
    const HEIGHT: i32 = 60;
    let winds = &numbers(43, (WIDTH * HEIGHT) as usize, 0..5);
    let wind =
        |x: i32, y: i32| winds[(y.rem_euclid(HEIGHT) * WIDTH + x.rem_euclid(WIDTH)) as usize];
    let is_calm = move |&(x, y, time): &(i32, i32, i32)| {
        let origins = [(x - time, y), (x + time, y), (x, y - time), (x, y + time)];
        let is_spared = || (0..).zip(origins).all(|(direction, (x, y))| wind(x, y) != direction);
        (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) && ((x, y) == (0, 0) || is_spared())
    };
    let steps = |&(x, y, time): &(i32, i32, i32)| {
        let cells = [(x + 1, y), (x, y + 1), (x, y), (x - 1, y), (x, y - 1)].into_iter();
        cells.map(move |(x, y)| (x, y, time + 1)).filter(is_calm).map(|next| (next, 1))
    };
    let estimate = |&(x, y, _): &(i32, i32, i32)| (WIDTH - 1 - x + HEIGHT - 1 - y) as u32;
    let valley = rules((0, 0, 0), steps, |state| estimate(state) == 0);
    measure(
        inputs,
        problem(&valley).with_heuristic(estimate),
        |cost| cost,
        || valley.astar(estimate),
    )
}
