// Charts, drawn as elements of the page, so that they fill its width and follow its colours.
//
// A dot is a value with the low and the high end of its bar. report/board/chart_data.py describes the rest.
"use strict";

const LINE_COLOURS = 6; // in the style sheet

// Give a function that places a value, in per cent, on an axis from the least of these values to the greatest.
function axisOver(values) {
  const lowest = Math.min(...values);
  const highest = Math.max(...values);
  return (value) => (highest > lowest ? (100 * (value - lowest)) / (highest - lowest) : 50);
}

// Draw a dot on its bar.
function dotOnBar(dot, percentAt) {
  const [at, from, to] = dot.map(percentAt);
  const bar = el("i", { style: { left: `${from}%`, width: `${to - from}%` } });
  return el("span", { class: "range", "aria-hidden": "true" }, bar, el("b", { style: { left: `${at}%` } }));
}

function dotText([value, low, high], decimals) {
  const bar = high > low ? ` [${low.toFixed(decimals)}, ${high.toFixed(decimals)}]` : "";
  return value.toFixed(decimals) + bar;
}

// Draw a strip's panels on one axis. Each row has its name and its value, and its bar's ends on hover.
function stripPanels({ title, rows, panels }, decimals) {
  const percentAt = axisOver(Object.values(panels).flat().filter(Boolean).flat());
  function row(dot, place) {
    if (!dot) return el("div", { class: "dot" }, breakable(rows[place]), el("span"), MISSING);
    const hint = `${rows[place]}: ${dotText(dot, decimals)}`;
    const value = el("span", {}, dot[0].toFixed(decimals));
    return el("div", { class: "dot", title: hint }, breakable(rows[place]), dotOnBar(dot, percentAt), value);
  }
  return Object.entries(panels).map(([name, dots]) => {
    return el("section", {}, el("h4", {}, `${title} ${name}`.trim()), dots.map(row));
  });
}

// Join a line's points, whose places are in per cent of the panel.
function joiningLine(places, colour) {
  const [svg, line] = ["svg", "polyline"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("preserveAspectRatio", "none");
  line.setAttribute("class", colour);
  line.setAttribute("points", places.map(([x, y]) => `${x},${100 - y}`).join(" "));
  svg.append(line);
  return svg;
}

// Draw one direction's scores against a quantity. A point says its name on hover, on touch and by the keyboard.
function plotPanel(title, lines, { across, axis, decimals }) {
  const points = Object.values(lines).flat();
  const positions = points.map(([position]) => position);
  const ends = points.flatMap(([, dot]) => dot);
  const xAt = axisOver(positions);
  const yAt = axisOver(ends);
  const quantity = (value) => (Number.isInteger(value) ? formatCount(value) : String(Number(value.toPrecision(3))));
  const colourOf = (number) => `line${number % LINE_COLOURS}`;
  function marks(name, [position, dot], colour) {
    const [at, from, to] = dot.map(yAt);
    const left = `${xAt(position)}%`;
    const text = `${name}: ${axis} ${dotText(dot, decimals)}, ${across.toLowerCase()} ${quantity(position)}`;
    const hint = el("span", { class: xAt(position) > 50 && "leftward" }, text);
    return [
      el("i", { class: colour, style: { left, bottom: `${from}%`, height: `${to - from}%` } }),
      el("button", { class: `point ${colour}`, "aria-label": text, style: { left, bottom: `${at}%` } }, hint),
    ];
  }
  const drawn = Object.entries(lines).map(([name, line], number) => [
    joiningLine(line.map(([position, [value]]) => [xAt(position), yAt(value)]), colourOf(number)),
    line.map((point) => marks(name, point, colourOf(number))),
  ]);
  const ticks = (side, ...texts) => el("div", { class: `ticks ${side}` }, texts.map((text) => el("span", {}, text)));
  const key = Object.keys(lines).map((name, number) => el("span", {}, el("b", { class: colourOf(number) }), name));
  return el(
    "section",
    { class: "plot" },
    el("h4", {}, title),
    ticks("upright", Math.max(...ends).toFixed(decimals), Math.min(...ends).toFixed(decimals)),
    el("div", { class: "area" }, drawn),
    ticks("level", quantity(Math.min(...positions)), across, quantity(Math.max(...positions))),
    el("p", { class: "key" }, key),
  );
}

// Make the links to a chart's files, if the leaderboard has that chart.
function chartDownloads(name) {
  if (!data.images.includes(`charts/${name}.svg`)) return null;
  const pdf = el("a", { href: `charts/${name}.pdf` }, "PDF");
  const svg = el("a", { href: `charts/${name}.svg` }, "SVG");
  return note(["This chart as ", pdf, " or ", svg, "."]);
}

// Show a chart above the links to its files, if the leaderboard has it. Of a plot, only the chosen direction is shown.
function chart(name, description) {
  const content = data.charts[name];
  const direction = currentBoard().name;
  if (!content?.strips && !content?.panels[direction]) return null;
  const panels = content.strips
    ? content.strips.map((strip) => el("div", { class: "panels" }, stripPanels(strip, content.decimals)))
    : plotPanel(direction, content.panels[direction], content);
  return [el("figure", {}, el("figcaption", {}, `${description} (${content.axis})`), panels), chartDownloads(name)];
}
