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

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
document.querySelectorAll(".solution").forEach(makeSteppable);
