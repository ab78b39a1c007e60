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
document.title = [
  "rising " + rising.every((cost, row) => row === 0 || rising[row - 1] <= cost),
  "falling " + (falling[0] > falling.at(-1)),
  "curves " + document.querySelectorAll("#plot .series").length,
  "redrawn " + (shown(".pictures svg").length === 1 && shown(".pictures svg")[0] !== before),
  shown(".solution li").map((caption) => caption.textContent),
].join("; ");
</script>"##;

#[test]
fn the_table_sorts_and_the_solution_steps() {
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
    let expected =
        "<title>rising true; falling true; curves 3; redrawn true; 1 of 11: right [[0,1],[0,2]]";
    assert!(
        dom.contains(expected),
        "{:.400}\n{:.400}",
        dom,
        String::from_utf8_lossy(&output.stderr)
    );
}
