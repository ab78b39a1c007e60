//! Draws a solution's path along the top row, and under each of its nodes the neighbours that have
//! not been drawn yet.

use std::collections::HashMap;

use petgraph::graph::{DiGraph, NodeIndex};
use statewalk_plugin::{Fill, Picture};

const MAX_STEPS: usize = 40;
const MAX_SIDE_NODES: usize = 5;

pub(super) fn layers<'g, N, E>(
    graph: &DiGraph<N, E>,
    path: &[NodeIndex],
    name: impl Fn(NodeIndex) -> &'g str,
) -> Option<Picture> {
    if path.len() > MAX_STEPS {
        return None;
    }
    let mut places: HashMap<_, _> =
        path.iter().enumerate().map(|(step, &node)| (node, (0, 2 * step))).collect();
    let mut nodes = path.to_vec();
    for (step, &node) in path.iter().enumerate() {
        let before = nodes.len();
        for side in graph.neighbors(node) {
            if nodes.len() - before < MAX_SIDE_NODES && !places.contains_key(&side) {
                nodes.push(side);
                places.insert(side, (2 * (nodes.len() - before), 2 * step + 1));
            }
        }
    }
    let rows = places.values().map(|place| place.0 + 1).max()?;
    let mut picture = Picture::new(rows, 2 * path.len(), |_| Fill::Blank);
    for node in nodes {
        picture.set_fill(places[&node], Fill::Free);
        picture.set_label(places[&node], format_args!("{:.12}", name(node)));
        graph
            .neighbors(node)
            .filter_map(|next| places.get(&next))
            .for_each(|&next| picture.add_link(places[&node], next));
    }
    picture.add_route(path.iter().map(|node| places[node]));
    Some(picture)
}
