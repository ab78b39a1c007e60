//! Wide turns, slices and rotations on the built-in cubes, whose definitions turn only outer faces.
//!
//! Each such move is some turns of outer faces and a rotation of the whole cube, which only renames the faces. The
//! names are made to fit the cube as it is held at the end of the scramble, since that is how it is then solved.

use crate::TwistyError;
use crate::scramble::{PRIMES, Written};

/// Opposite faces are three apart.
const FACES: [&str; 6] = ["U", "R", "F", "D", "L", "B"];
/// For the first three faces, how a rotation that follows that face moves the other four.
const CYCLES: [[usize; 4]; 3] = [[2, 4, 5, 1], [2, 0, 5, 3], [0, 1, 3, 4]];

/// A move that follows one face, in the quarter turns of three parts.
#[derive(Clone, Copy)]
struct Parts {
    face: usize,
    near: usize,
    far: usize,
    rotation: usize,
}

/// The first move of `word`, and the rest of it.
fn first_move(word: &str, side: usize) -> Option<(Parts, &str)> {
    let mut rest =
        word.strip_prefix('2').filter(|rest| rest.get(1..2) == Some("w")).unwrap_or(word).chars();
    let letter = rest.next()?;
    let (is_wide, rest) =
        rest.as_str().strip_prefix('w').map_or((false, rest.as_str()), |rest| (true, rest));
    let wide = [0, usize::from(side == 3), 1];
    let (face, [near, far, rotation]) = match ("URFDLB".find(letter), is_wide) {
        (Some(face), false) => (face, [1, 0, 0]),
        (Some(face), true) => (face, wide),
        (None, true) => return None,
        (None, false) => {
            let kinds = [
                ("urfdlb", wide),
                ("yxz", [0, 0, 1]),
                (if side == 3 { "  SEM" } else { "" }, [3, 1, 1]),
            ];
            kinds.into_iter().find_map(|(letters, parts)| Some((letters.find(letter)?, parts)))?
        }
    };
    let digits = rest.len() - rest.trim_start_matches(|mark: char| mark.is_ascii_digit()).len();
    let count = if digits == 0 {
        1
    } else {
        rest[..digits].parse::<usize>().ok().filter(|&count| count > 0)? % 4
    };
    let (count, rest) = rest[digits..]
        .strip_prefix(PRIMES)
        .map_or((count, &rest[digits..]), |rest| (3 * count, rest));
    Some((Parts { face, near: near * count, far: far * count, rotation: rotation * count }, rest))
}

/// The moves of `word`, which need no spaces between them.
fn moves_in(mut word: &str, side: usize) -> Option<Vec<Parts>> {
    let mut moves = Vec::new();
    while !word.is_empty() {
        let (parts, rest) = first_move(word, side)?;
        moves.push(parts);
        word = rest;
    }
    Some(moves)
}

/// The quarter turns of the definition's faces that `scramble` comes to, on the cube with this `side`.
pub(crate) fn face_turns(
    scramble: &[Written<'_>],
    side: usize,
) -> Result<Vec<Written<'static>>, TwistyError> {
    // The definition's face at each place, worked out from the last move back.
    let (mut held, mut turns) = ([0, 1, 2, 3, 4, 5], Vec::new());
    for &(word, is_undone) in scramble.iter().rev() {
        let known = if side == 3 {
            "U, R, F, D, L, B, Uw, u, M, E, S, x, y, z"
        } else {
            "U, R, F, D, L, B, x, y, z"
        };
        let mut moves = moves_in(word, side)
            .ok_or_else(|| TwistyError::UnknownMove(word.to_owned(), known.to_owned()))?;
        if !is_undone {
            moves.reverse();
        }
        for Parts { face, near, far, rotation } in moves {
            let [mut near, mut far, mut rotation] =
                [near, far, rotation].map(|count| count * if is_undone { 3 } else { 1 });
            // The 2x2x2 turns only its first three faces. Turning another is turning its opposite, and rotating.
            if side == 2 && held[face] >= 3 {
                far += near;
                rotation += std::mem::take(&mut near);
            }
            for (place, count) in [(face, near), ((face + 3) % 6, far)] {
                turns.extend(std::iter::repeat_n((FACES[held[place]], false), count % 4));
            }
            let (cycle, after) = (CYCLES[face % 3], held);
            let steps = if face < 3 { rotation } else { 3 * rotation };
            (0..4).for_each(|at| held[cycle[at]] = after[cycle[(at + steps) % 4]]);
        }
    }
    turns.reverse();
    Ok(turns)
}
