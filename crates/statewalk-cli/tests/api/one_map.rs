//! Landmarks, and repairing distances.

use statewalk::{
    Cost, Halt, Landmarks, Limits, Search, SearchProblem, WithLandmarks, from_unit_successors,
};

#[test]
fn landmarks_and_updates() -> Result<(), Halt> {
    let line = |end: u8| {
        from_unit_successors(0, move |&at: &u8| [at.saturating_sub(1), end.min(at + 1)])
            .with_reversible_moves([0])
    };
    let landmarks: Landmarks<u8, u32> = Search::new(&line(9)).landmarks(4)?;
    let shared: Box<dyn Send + Sync> = Box::new(landmarks.clone());
    drop(shared);
    let trip: WithLandmarks<_> = line(9).with_landmarks(&landmarks, 7);
    assert_eq!((trip.heuristic(&2), landmarks.stats().expanded), (5, 10));
    assert_eq!((5.surplus_over(3), 3.0.surplus_over(5.0)), (Some(2), Some(0.0)));
    let mut field = Search::new(&line(9)).distances_to_goals()?;
    field.update(&line(10), [10])?;
    assert!(field.update_within(&line(11), [11], Limits::new())?);
    assert_eq!(field.cost(&11), Some(11));
    Ok(())
}
