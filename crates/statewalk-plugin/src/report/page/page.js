"use strict";

const byText = new Intl.Collator(undefined, { numeric: true }).compare;

function sortBy(heading) {
  const ascending = heading.getAttribute("aria-sort") !== "ascending";
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const rows = [...body.rows].sort((one, other) => {
    const [a, b] = [one, other].map((row) => row.cells[heading.cellIndex]);
    const [x, y] = [a.dataset.value, b.dataset.value];
    // Rows without a number stay last in both directions.
    if ((x === undefined) !== (y === undefined)) return x === undefined ? 1 : -1;
    return (x === undefined ? byText(a.textContent, b.textContent) : x - y) * (ascending ? 1 : -1);
  });
  for (const row of rows) body.append(row);
}

function addMark(line) {
  const mark = document.createElementNS(line.namespaceURI, "circle");
  const { width, height } = line.ownerSVGElement.viewBox.baseVal;
  mark.setAttribute("r", Math.max(0.25, width / 90, height / 90));
  mark.setAttribute("fill", "#dc2626");
  line.after(mark);
  return mark;
}

function makeSteppable(solution) {
  const pictures = [...solution.querySelectorAll(".pictures > svg")];
  const captions = [...solution.querySelectorAll("li")];
  const slider = solution.querySelector("input");
  const line = pictures.length === 1 && pictures[0].querySelector("polyline");
  const mark = line && addMark(line);
  const show = (wanted) => {
    slider.value = wanted;
    const step = slider.valueAsNumber;
    const picture = Math.min(step, pictures.length - 1);
    pictures.forEach((svg, number) => (svg.style.display = number === picture ? "" : "none"));
    captions.forEach((caption, number) => (caption.hidden = number !== step));
    if (mark && step < line.points.length) {
      mark.setAttribute("cx", line.points[step].x);
      mark.setAttribute("cy", line.points[step].y);
    }
  };
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  solution.querySelector(".back").addEventListener("click", () => show(slider.valueAsNumber - 1));
  solution.querySelector(".next").addEventListener("click", () => show(slider.valueAsNumber + 1));
  show(0);
}

// An entry of the legend picks out its lines while it is pressed or pointed at.
function makeLegend(legend) {
  const entries = [...legend.children];
  const pick = (pointed) => {
    const picked = entries.filter((entry) => entry === pointed || entry.ariaPressed === "true");
    for (const line of legend.parentElement.querySelectorAll(".series")) {
      const isPicked = picked.some((entry) => entry.dataset.series === line.dataset.series);
      line.classList.toggle("dimmed", picked.length > 0 && !isPicked);
    }
  };
  for (const entry of entries) {
    entry.addEventListener("mouseenter", () => pick(entry));
    entry.addEventListener("mouseleave", () => pick());
    entry.addEventListener("click", () => {
      entry.ariaPressed = String(entry.ariaPressed !== "true");
      pick();
    });
  }
}

const FIRST_LEVEL = "?".charCodeAt(0);
const GROUND = { "#": [104, 113, 133, 255], "~": [110, 170, 240, 130] };

// Returns a function that paints the board as it was after a given number of expansions.
function painter(canvas, ground, shades) {
  const ends = canvas.dataset.ends.split(" ").map(Number);
  const levels = Uint8Array.from(canvas.dataset.blocks, (block) => block.charCodeAt(0) - FIRST_LEVEL);
  const colours = ends.map((_, level) => shades[Math.round((level * (shades.length - 1)) / Math.max(1, ends.length - 1))]);
  const route = canvas.parentElement.querySelector(".route");
  const empty = new ImageData(canvas.width, canvas.height);
  [...ground].forEach((kind, block) => kind in GROUND && empty.data.set(GROUND[kind], 4 * block));
  let painted;
  return (expansions) => {
    route.style.visibility = expansions >= Number(canvas.dataset.expanded) ? "" : "hidden";
    const reached = ends.filter((end) => end <= expansions).length;
    if (reached === painted) return;
    const image = new ImageData(empty.data.slice(), canvas.width);
    levels.forEach((level, block) => level > 0 && level <= reached && image.data.set(colours[level - 1], 4 * block));
    canvas.getContext("2d").putImageData(image, 0, 0);
    painted = reached;
  };
}

// One slider counts the expansions of every search, so the quicker ones are seen to end first.
function makePlayable(boards) {
  const [play, slider, output] = ["button", "input", "output"].map((tag) => boards.querySelector(tag));
  const bytes = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)).concat(255);
  const shades = boards.dataset.shades.split(" ").map(bytes);
  const canvases = [...boards.querySelectorAll("canvas")];
  const painters = canvases.map((canvas) => painter(canvas, boards.dataset.ground ?? "", shades));
  const lengths = canvases.map((canvas) => Number(canvas.dataset.expanded)).sort((a, b) => a - b);
  // The median search takes most of the slider, however long the longest is. The rest is geometric.
  const [median, longest] = [lengths[(lengths.length - 1) >> 1], lengths.at(-1)];
  const bend = Math.max(0.6, median / longest);
  const at = (share) => (share <= bend ? (median * share) / bend : median * (longest / median) ** ((share - bend) / (1 - bend)));
  const show = () => {
    const expansions = Math.round(at(slider.valueAsNumber / slider.max));
    output.value = `${expansions.toLocaleString("en")} expanded`;
    slider.setAttribute("aria-valuetext", output.value);
    painters.forEach((paint) => paint(expansions));
  };
  let timer;
  const pause = () => {
    timer = clearInterval(timer);
    play.textContent = "Play";
  };
  const advance = () => {
    slider.stepUp();
    show();
    if (slider.value === slider.max) pause();
  };
  play.addEventListener("click", () => {
    if (timer) return pause();
    if (slider.value === slider.max) slider.value = 0;
    play.textContent = "Pause";
    timer = setInterval(advance, 40);
  });
  slider.addEventListener("input", () => {
    pause();
    show();
  });
  show();
}

document.querySelectorAll("#boards").forEach(makePlayable);
document.querySelectorAll(".legend").forEach(makeLegend);
for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
document.querySelectorAll(".solution").forEach(makeSteppable);
