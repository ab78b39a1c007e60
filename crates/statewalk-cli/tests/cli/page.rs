//! The HTML page, in headless Chromium.

use std::process::Command;

use crate::shell::{MAZE, Shell};

/// Uses the page as a reader would, and leaves what it saw in the title.
const READER: &str = r##"<script>
const costs = () => [...document.querySelectorAll("#searches tbody tr")].map((row) => row.cells[3].textContent);
const shown = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
const heading = document.querySelectorAll("#searches th")[3];
heading.click();
const rising = costs().map(Number);
heading.click();
const falling = costs().map(Number);
const before = shown(".pictures svg")[0];
document.querySelector(".next").click();
const slider = document.querySelector("#moment");
const painted = (moment) => {
  slider.value = moment;
  slider.dispatchEvent(new Event("input"));
  const pixels = (canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  return [...document.querySelectorAll("canvas")].map((canvas) => pixels(canvas).filter((byte, at) => at % 4 === 3 && byte).length);
};
const [walls, half, all] = [0, 100, 200].map(painted);
document.title = [
  "boards " + [walls, all.every((count, board) => count >= half[board] && half[board] > walls[board])],
  "depths " + document.querySelectorAll("#depths .chart").length,
  "rising " + rising.every((cost, row) => row === 0 || rising[row - 1] <= cost),
  "falling " + (falling[0] > falling.at(-1)),
  "curves " + document.querySelectorAll("#plot .series").length,
  "redrawn " + (shown(".pictures svg").length === 1 && shown(".pictures svg")[0] !== before),
  shown(".solution li").map((caption) => caption.textContent),
].join("; ");
</script>"##;

#[test]
fn the_searches_play_the_table_sorts_and_the_solution_steps() {
    let shell = Shell::with(&[("<b>maze", MAZE)]);
    assert_eq!(
        shell.run("compare robot <b>maze --strategies dfs,bfs,greedy --html page.html").status,
        0
    );
    let page = shell.read("page.html");
    assert!(page.contains("&lt;b&gt;maze") && !page.contains("src="));

    let browser = ["chromium", "chromium-browser", "google-chrome"]
        .into_iter()
        .find(|name| Command::new(name).arg("--version").output().is_ok());
    let Some(browser) = browser else {
        assert!(std::env::var_os("STATEWALK_REQUIRE_BROWSER").is_none(), "Chromium is not on PATH");
        return eprintln!("Chromium is not on PATH, so the page's script was not run");
    };
    let probe = shell.0.path().join("probe.html");
    std::fs::write(&probe, page + READER).unwrap();
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let output = Command::new(browser)
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update", "--dump-dom"])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", shell.0.path().join("profile").display()))
        .arg(probe)
        .output()
        .unwrap();
    let dom = String::from_utf8_lossy(&output.stdout);
    let expected = "<title>boards 7,7,7,true; depths 3; rising true; falling true; curves 3; redrawn true; 1 of 11: right [[0,1],[0,2]]";
    assert!(
        dom.contains(expected),
        "{:.400}\n{:.400}",
        dom,
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn a_large_search_makes_a_small_page() {
    let map = format!(
        "type octile\nheight 900\nwidth 900\nmap\n{}",
        (".".repeat(900) + "\n").repeat(900)
    );
    let shell = Shell::with(&[("map", &map)]);
    let line = "compare grid map --start 0,0 --goal 899,450 --strategies bfs,anytime-astar";
    assert_eq!(shell.run(&format!("{line} --time-limit 60s --html page.html")).status, 0);
    let page = shell.read("page.html");
    assert!(page.len() < 2 << 20, "{} bytes", page.len());
    assert_eq!(page.matches("<canvas").count(), 2);
    assert!(page.contains("Solution and bound over time"));
}

#[test]
fn a_drawing_can_show_the_expanded_cells() {
    let shell = Shell::with(&[("maze", MAZE)]);
    assert_eq!(shell.run("solve robot maze --svg plain.svg").status, 0);
    assert_eq!(shell.run("solve robot maze --svg order.svg --expanded").status, 0);
    let has_first_colour = |name| shell.read(name).contains("#fae868");
    assert_eq!(["plain.svg", "order.svg"].map(has_first_colour), [false, true]);
    shell.run("solve robot maze --expanded").assert_refused("--svg");
}
