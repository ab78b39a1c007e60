//! What some best-first searches add to the loop. Each is a [`Policy`](super::Policy).

mod closest;
mod depths;
mod dominance;
mod early_goal;
mod incumbent;
mod layers;
mod rewards;

pub(crate) use closest::Closest;
pub(crate) use depths::Depths;
pub(crate) use dominance::DominancePruning;
pub(crate) use early_goal::EarlyGoal;
pub(crate) use incumbent::Incumbent;
pub(crate) use layers::Layers;
pub(crate) use rewards::RewardChecks;
