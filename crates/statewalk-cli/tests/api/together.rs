//! Threads and machines for `solve`.

use statewalk::strategies::Backtracking;
use statewalk::{Error, Search, from_unit_successors};
use statewalk_cluster::Cluster;

#[test]
fn a_cluster_of_one_solves_and_counts() -> Result<(), Error> {
    let stairs = from_unit_successors(0, |&at| at + 1..=(at + 2).min(9)).with_goal(|&at| at == 9);
    let port = std::net::TcpListener::bind("127.0.0.1:0")
        .and_then(|port| port.local_addr())
        .map_err(Error::Io)?;
    let cluster = Cluster::new([port.to_string()], 0)?;
    assert_eq!(cluster.solve(Search::new(&stairs))?.solution().map(|path| path.cost()), Some(5));
    assert!(cluster.run(Search::new(&stairs), Backtracking)?.solution().is_some());
    assert_eq!(cluster.count(Search::new(&stairs))?.count, 55);
    assert_eq!(Search::new(&stairs).solve()?.stats.threads, 1);
    Ok(())
}
