// The views that look across directions: the heatmap, size and family, and domains.
"use strict";

const DARK_STEP = 6; // of `data.colours`. On a darker square, the figure is white
const MEANS_NOTE =
  "Means are over cells (a model on a direction), with their standard deviation and number. " +
  "Scores in different target languages are not on one scale.";

// Tell whether the address asks for the scores of the replies as they came, in place of the cleaned text's.
function showsRaw() {
  return state().text === "raw";
}

function currentText() {
  return showsRaw() ? "raw" : "cleaned";
}

function analysisControls() {
  const texts = [["cleaned", "Cleaned"], ["raw", "Raw replies"]];
  return controls(metricChoice(), choice("Text", "text", texts, currentText()));
}

// Show a view's tables for the chosen metric and text.
function analysisTables(view) {
  const tables = data.analyses[`${view} ${currentMetric()} ${currentText()}`];
  if (tables.length === 0) return note("These runs have nothing to show here.");
  return tables.map(tableSection);
}

// Give a cell's score on the chosen text, raw or cleaned, or undefined if it has none.
function shownScore(cell, metric) {
  return showsRaw() ? cell.raw[metric] : cell.scores[metric]?.value;
}

// Make a model's square in one direction's column. It is darker the nearer it is to the best of that column's cells.
function heatmapSquare(model, cells, metric) {
  const cell = cells.find((candidate) => candidate.model === model);
  if (!cell) return el("td", {}, MISSING);
  const score = shownScore(cell, metric);
  const scores = cells.map((rival) => shownScore(rival, metric));
  const lowest = Math.min(...scores);
  const highest = Math.max(...scores);
  const share = highest > lowest ? (score - lowest) / (highest - lowest) : 0.5;
  const shade = data.metrics[metric].higher ? share : 1 - share;
  const step = Math.round((data.colours.length - 1) * shade);
  const style = { background: data.colours[step], color: step > DARK_STEP ? "white" : "black" };
  const text = score.toFixed(data.metrics[metric].decimals - 1);
  const label = `${model}, ${cell.corpus} ${cell.pair}: ${text}`;
  return el("td", { style }, el("a", { href: segmentsLink(cell), "aria-label": label }, text));
}

// Make a table of shaded squares, with a row for each model and a column for each direction.
function heatmap(metric) {
  const headings = data.boards.map((board) => {
    return el("th", { scope: "col" }, hasSeveralCorpora && [board.corpus, el("br")], board.pair);
  });
  const hasScore = (cell) => shownScore(cell, metric) !== undefined;
  const columns = data.boards.map((board) => cellsOf(board).filter(hasScore));
  const rows = data.models.map((model) => {
    const squares = columns.map((cells) => heatmapSquare(model, cells, metric));
    return el("tr", {}, el("th", { scope: "row" }, breakable(model)), squares);
  });
  const head = el("thead", {}, el("tr", {}, el("th", {}, "Model"), headings));
  return scrolling("Heatmap", el("table", { class: "heat" }, head, el("tbody", {}, rows)));
}

// Show the heatmap, and the means into and out of English and by resource level.
function breakdownView() {
  const basis = showsRaw()
    ? "Raw scores are on all of a model's own segments."
    : "Scores are on the segments that a direction's models share.";
  return [
    el("h2", {}, "Where does it break down?"),
    analysisControls(),
    heatmap(currentMetric()),
    note(basis),
    note("Darker is better, within each direction. Choose a square to see what is behind it."),
    !showsRaw() && chartDownloads(`heatmap-${currentMetric()}`),
    analysisTables("breakdown"),
    note(MEANS_NOTE),
  ];
}

// Show the means within and across language families, for each size of model.
function familyView() {
  const description = "Intra- and cross-family means by model size, as in the first table";
  return [
    el("h2", {}, "Does size close the family gap?"),
    note(
      "A direction is intra-family if both languages share a sub-family, such as Germanic. " +
      "Size is total parameters.",
    ),
    analysisControls(),
    !showsRaw() && chart(`family-${currentMetric()}`, description),
    analysisTables("family"),
    note(`${MEANS_NOTE} The gap's interval allows for other models and other pairs of languages.`),
  ];
}

// Show the scores in each domain.
function domainView() {
  return [
    el("h2", {}, "Which domains suffer?"),
    analysisControls(),
    !showsRaw() && chart(`domain-${currentMetric()}`, "Each model's score in each domain"),
    analysisTables("domain"),
    note("No mean crosses directions. Where a corpus mixes domains, only its cleaned text is split by them."),
  ];
}
