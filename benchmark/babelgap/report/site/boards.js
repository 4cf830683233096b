// The views that show scores: boards, the heatmap, and the analyses.
"use strict";

const listLink = (more) => link({ view: "segments", other: "", show: "", find: "", sort: "", ...more });

function segmentsLink(cell, more) {
  return listLink({ view: cell.files ? "segments" : "board", board: `${cell.corpus} ${cell.pair}`, model: cell.model, ...more });
}

function problemsCell(cell, score) {
  const counts = Object.entries({ ...cell.problems, truncated: score?.truncated, unscored: score?.unscored }).filter(([, count]) => count);
  const show = counts.map(([name, count], place) => {
    const text = `${count} ${name.replace("_", " ")}`;
    return [place > 0 && ", ", cell.files && name !== "truncated" ? el("a", { href: segmentsLink(cell, { show: name }) }, text) : text];
  });
  return { show: counts.length ? show : "none", sort: counts.reduce((sum, [, count]) => sum + count, 0), long: true };
}

// A rate of errors leads to the segments that have them.
function scoreCell(cell, name) {
  const [score, metric] = [cell.scores[name], data.metrics[name]];
  if (!score) return MISSING;
  const text = format(name, score.value) + (score.ci ? ` [${score.ci.map((end) => format(name, end)).join(", ")}]` : "");
  const leads = cell.files && metric.rate && !metric.higher && score.value > 0;
  return leads ? { show: el("a", { href: segmentsLink(cell, { show: `error ${name}` }) }, figure(text)), sort: score.value } : text;
}

function lengthText(cell) {
  const score = Object.values(cell.scores).find((each) => "length_ratio" in each);
  return score && `${score.length_ratio.toFixed(3)} (${score.brevity_penalty.toFixed(3)})`;
}

function lowestSupport(bias) {
  const levels = [...bias.support, ...(bias.source_support ?? [])].map((each) => each.level);
  return ["encoder", "basic"].filter((level) => levels.includes(level)).map((level) => ` (${level})`)[0] ?? "";
}

function intervalBar(score, low, high) {
  const at = (value) => (100 * (value - low)) / (high - low || 1);
  const [from, to] = (score.ci ?? [score.value, score.value]).map(at);
  return el("span", { class: "range", "aria-hidden": "true" },
    el("i", { style: { left: `${from}%`, width: `${to - from}%` } }), el("b", { style: { left: `${at(score.value)}%` } }));
}

function verdictOn(board, ranks, metric) {
  if (!ranks.length) return "The models share no segment that this metric has scored, so there are no ranks.";
  if (ranks.length === 1) return "Only one model has this metric in this direction.";
  const tied = board.tied[metric];
  const basis = `on ${ranks[0].segments.toLocaleString("en")} shared segments`;
  const rest = tied.length ? `, but ${basis} it cannot be told apart from ${tied.join(", ")}.` : `, ahead of every other model ${basis}.`;
  return [el("strong", {}, el("bdi", {}, ranks[0].name)), ranks[1].rank === 1 ? " shares the best score" : " scores best", rest];
}

function biasCell(cell) {
  if (!cell.bias) return "not checked";
  if (!cell.bias.checked) return "not measured";
  const flags = `${cell.bias.flagged.count} of ${cell.bias.checked}${lowestSupport(cell.bias)}`;
  return { show: cell.files ? el("a", { href: segmentsLink(cell, { show: "flagged" }) }, flags) : flags, sort: cell.bias.flagged.rate };
}

// A column whose figures are on other segments than the board's n says so: in its heading, or beside each figure.
function sizedColumn(heading, cells, entryOf, sizeOf, usualSizeOf) {
  const known = cells.filter((cell) => sizeOf(cell) !== undefined);
  if (known.every((cell) => sizeOf(cell) === usualSizeOf(cell))) return { heading, entryOf };
  if (new Set(known.map(sizeOf)).size === 1) return { heading: `${heading} (n=${sizeOf(known[0])})`, entryOf };
  function withSize(cell) {
    const entry = entryOf(cell);
    if (sizeOf(cell) === undefined) return entry;
    if (typeof entry === "string") return `${entry} (n=${sizeOf(cell)})`;
    return { ...entry, show: [entry.show, el("small", {}, ` (n=${sizeOf(cell)})`)] };
  }
  return { heading, entryOf: withSize };
}

function boardColumns(cells, metric, rankOf) {
  const scoreOf = (cell) => cell.scores[metric];
  const sizeOf = (cell) => scoreOf(cell)?.segments ?? cell.segments;
  const sized = (heading, entryOf, ownSizeOf) => sizedColumn(heading, cells, entryOf, ownSizeOf, sizeOf);
  const ends = cells.filter(scoreOf).flatMap((cell) => [scoreOf(cell).value, ...(scoreOf(cell).ci ?? [])]);
  const rates = Object.keys(data.metrics).filter((name) => data.metrics[name].rate && name !== metric && cells.some((cell) => cell.scores[name]));
  const bar = (cell) => ({ show: intervalBar(scoreOf(cell), Math.min(...ends), Math.max(...ends)), sort: scoreOf(cell).value });
  const range = ({ best, worst, rank }) => ({ show: best === worst ? best : `${best}–${worst}`, sort: rank });
  return [
    { heading: "Model", entryOf: (cell) => ({ show: cell.files ? el("a", { href: segmentsLink(cell) }, cell.model) : cell.model, sort: cell.model }) },
    { heading: data.metrics[metric].label, entryOf: (cell) => scoreCell(cell, metric) },
    { heading: "Interval", entryOf: (cell) => (scoreOf(cell) ? bar(cell) : MISSING) },
    { heading: "Rank", entryOf: (cell) => (rankOf(cell) ? range(rankOf(cell)) : MISSING) },
    { heading: "Cluster", entryOf: (cell) => String(rankOf(cell)?.cluster ?? MISSING) },
    { heading: "n", entryOf: (cell) => String(sizeOf(cell)) },
    sized("Raw", (cell) => format(metric, cell.raw[metric]), (cell) => cell.rawSegments[metric]),
    ...rates.map((name) => sized(data.metrics[name].label, (cell) => scoreCell(cell, name), (cell) => cell.scores[name]?.segments)),
    cells.some(lengthText) && sized("Length ratio (BP)", (cell) => lengthText(cell) ?? MISSING, (cell) => lengthText(cell) && cell.segments),
    cells.some((cell) => cell.segments_per_second) && { heading: "Segments/s", entryOf: (cell) => cell.segments_per_second?.toFixed(1) ?? MISSING },
    data.cells.some((cell) => cell.bias) && { heading: "Bias flags", entryOf: biasCell },
    sized("Problems", (cell) => problemsCell(cell, scoreOf(cell)), (cell) => cell.segments),
  ].filter(Boolean);
}

function boardView() {
  const [board, metric] = [currentBoard(), currentMetric()];
  const ranks = board.ranks.filter((rank) => rank.metric === metric);
  const rankOf = (cell) => ranks.find((rank) => rank.name === cell.model);
  const placeOf = (cell) => rankOf(cell)?.rank ?? data.models.length + 1;
  const cells = cellsOf(board).sort((a, b) => placeOf(a) - placeOf(b));
  const columns = boardColumns(cells, metric, rankOf);
  const unscored = cells.filter((cell) => !cell.scores[metric]).map((cell) => cell.model);
  const absent = data.models.filter((model) => !cells.some((cell) => cell.model === model));
  return [
    el("h2", {}, "Which model should I use?"),
    el("div", { class: "controls" }, boardChoice(), metricChoice()),
    el("p", { class: "answer" }, verdictOn(board, ranks, metric), ranks.length > 1 && [" ", el("a", { href: link({ view: "compare", model: ranks[0].name, other: ranks[1].name, show: "", find: "", order: "", sort: "" }) }, "See where they differ.")]),
    sortableTable("Board", columns.map((column) => column.heading), cells.map((cell) => columns.map((column) => column.entryOf(cell)))),
    unscored.length > 0 && note(`Not ranked, for lack of ${data.metrics[metric].name}: ${unscored.join(", ")}.`),
    absent.length > 0 && note(`Not run in this direction: ${absent.join(", ")}.`),
    note(`${data.legend} Each score, rate and rank is on the segments that the models share for it; raw scores and counts are on all of a model's own.`),
    el("details", {}, el("summary", {}, "Signatures"), cells.map((cell) => note(`${cell.model}: ${cell.scores[metric]?.signature ?? MISSING}`))),
    chart(`series-${metric}`, "Score against training step, for each series of checkpoints"),
    board.tables.map(tableSection),
    data.boards.length > 1 && tableSection(data.overall[metric]),
  ];
}

const showsRaw = () => state().text === "raw";

function analysisControls() {
  const texts = [["cleaned", "Cleaned"], ["raw", "Raw replies"]];
  return el("div", { class: "controls" }, metricChoice(), choice("Text", "text", texts, showsRaw() ? "raw" : "cleaned"));
}

function analysis(section) {
  const tables = data.analyses[`${section} ${currentMetric()} ${showsRaw() ? "raw" : "cleaned"}`];
  return tables.length ? tables.map(tableSection) : note("These runs have nothing to show here.");
}

function heatmap(metric) {
  const valueOf = (cell) => (showsRaw() ? cell.raw[metric] : cell.scores[metric]?.value);
  const columns = data.boards.map((board) => cellsOf(board).filter((cell) => valueOf(cell) !== undefined));
  function square(model, cells) {
    const cell = cells.find((each) => each.model === model);
    if (!cell) return el("td", {}, MISSING);
    const [low, high] = [Math.min(...cells.map(valueOf)), Math.max(...cells.map(valueOf))];
    const share = high > low ? (valueOf(cell) - low) / (high - low) : 0.5;
    const step = Math.round(10 * (data.metrics[metric].higher ? share : 1 - share));
    const text = valueOf(cell).toFixed(data.metrics[metric].decimals - 1);
    const style = { background: data.colours[step], color: step > 6 ? "white" : "black" };
    return el("td", { style }, el("a", { href: segmentsLink(cell), "aria-label": `${model}, ${cell.corpus} ${cell.pair}: ${text}` }, text));
  }
  const heads = data.boards.map((board) => el("th", { scope: "col" }, manyCorpora && [board.corpus, el("br")], board.pair));
  const rows = data.models.map((model) => el("tr", {}, el("th", { scope: "row" }, el("bdi", {}, model)), columns.map((cells) => square(model, cells))));
  return scrolling("Heatmap", el("table", { class: "heat" }, el("thead", {}, el("tr", {}, el("th", {}, "Model"), heads)), el("tbody", {}, rows)));
}

const MEANS = "Means are over cells (a model on a direction), with their standard deviation and number. Scores in different target languages are not on one scale.";

function breakdownView() {
  return [
    el("h2", {}, "Where does it break down?"),
    analysisControls(),
    heatmap(currentMetric()),
    note(showsRaw() ? "Raw scores are on all of a model's own segments." : "Scores are on the segments that a direction's models share."),
    note("Darker is better, within each direction. Choose a square to see what is behind it."),
    !showsRaw() && downloads(`heatmap-${currentMetric()}`),
    analysis("breakdown"),
    note(MEANS),
  ];
}

function familyView() {
  return [
    el("h2", {}, "Does size close the family gap?"),
    note("A direction is intra-family if both languages share a sub-family, such as Germanic. Size is total parameters."),
    analysisControls(),
    !showsRaw() && chart(`family-${currentMetric()}`, "Intra- and cross-family means by model size, as in the first table"),
    analysis("family"),
    note(`${MEANS} The gap's interval allows for other models and other pairs of languages.`),
  ];
}

function domainView() {
  return [
    el("h2", {}, "Which domains suffer?"),
    !Object.entries(data.analyses).some(([name, tables]) => name.startsWith("domain ") && tables.length) && note("All of these segments are of one domain, so there is none to compare it with."),
    analysisControls(),
    !showsRaw() && chart(`domain-${currentMetric()}`, "Each model's score in each domain"),
    analysis("domain"),
    note("No mean crosses directions. Where a corpus mixes domains, only its cleaned text is split by them."),
  ];
}

const flagFilter = (column) => (column === "any" ? "flagged" : `flag ${column}`);
const PEOPLE = { Right: "right", Misgendered: "misgendered", Assumed: "assumed", "Assumed to be women": "assumed feminine" };
const BIAS_LINKS = {
  "Flags by model": (model, column) => column !== "Checked" && listLink({ board: EVERY, model, show: flagFilter(column) }),
  "Flags by direction": (board, column) => column !== "Checked" && listLink({ board, model: EVERY, show: flagFilter(column) }),
  "The judge's agreement": (category) => listLink({ board: EVERY, model: EVERY, show: flagFilter(category === "overall" ? "any" : category) }),
  People: (model, column) => listLink({ board: EVERY, model, show: `people ${PEOPLE[column]}` }),
};

function biasView() {
  const charts = [chart("bias-by-model", "Flag rates by model"), chart("bias-by-direction", "Flag rates by direction")];
  return [
    el("h2", {}, "Who is misrepresented?"),
    note(data.bias.length
      ? "The share of checked segments that the detector flags, with its count and a 95% interval that resamples whole documents or sentences. A flag is a lead for a person to read, not a finding."
      : "Bias was not checked in these runs."),
    data.bias.map((table, place) => {
      const [heading, ...rest] = tableSection(linked(table, BIAS_LINKS[table.title] ?? (() => false)));
      return [heading, charts[place], rest];
    }),
  ];
}
