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

function verdictOn(board, ranks) {
  const leaders = ranks.filter((rank) => rank.best === 1).map((rank) => rank.name);
  if (ranks.length < 2) return ranks.length ? "Only one model has this direction." : "Not every model has this metric, so there are no ranks.";
  const basis = `on ${(ranks[0].segments ?? board.segments).toLocaleString("en")} shared segments`;
  const rest = leaders.length > 1 ? `, but ${basis} it cannot be told apart from ${leaders.slice(1).join(", ")}.` : `, ahead of every other model ${basis}.`;
  return [el("strong", {}, el("bdi", {}, ranks[0].name)), ranks[1].rank === 1 ? " shares the best score" : " scores best", rest];
}

function boardView() {
  const [board, metric] = [currentBoard(), currentMetric()];
  const ranks = board.ranks.filter((rank) => rank.metric === metric);
  const rankOf = (cell) => ranks.find((rank) => rank.name === cell.model);
  const cells = cellsOf(board).filter((cell, _, all) => cell.scores[metric] || !all.some((each) => each.scores[metric])).sort((a, b) => (rankOf(a)?.rank ?? 0) - (rankOf(b)?.rank ?? 0));
  const ends = cells.flatMap((cell) => [cell.scores[metric]?.value, ...(cell.scores[metric]?.ci ?? [])]);
  const rates = Object.keys(data.metrics).filter((name) => data.metrics[name].rate && name !== metric && cells.some((cell) => cell.scores[name]));
  const lengths = cells.some(lengthText);
  const checked = data.cells.some((cell) => cell.bias);
  const timed = cells.some((cell) => cell.segments_per_second);
  const rows = cells.map((cell) => {
    const [score, rank, flags] = [cell.scores[metric], rankOf(cell), cell.bias?.checked && `${cell.bias.flagged.count} of ${cell.bias.checked}${lowestSupport(cell.bias)}`];
    return [
      { show: cell.files ? el("a", { href: segmentsLink(cell) }, cell.model) : cell.model, sort: cell.model },
      scoreCell(cell, metric),
      score ? { show: intervalBar(score, Math.min(...ends), Math.max(...ends)), sort: score.value } : MISSING,
      rank ? { show: rank.best === rank.worst ? rank.best : `${rank.best}–${rank.worst}`, sort: rank.rank } : MISSING,
      rank ? String(rank.cluster) : MISSING,
      format(metric, cell.raw[metric]),
      String(rank ? rank.segments ?? board.segments : cell.segments),
      ...rates.map((name) => scoreCell(cell, name)),
      ...(lengths ? [lengthText(cell) ?? MISSING] : []),
      ...(timed ? [cell.segments_per_second?.toFixed(1) ?? MISSING] : []),
      ...(checked ? [{ show: flags ? (cell.files ? el("a", { href: segmentsLink(cell, { show: "flagged" }) }, flags) : flags) : cell.bias ? "not measured" : "not checked", sort: cell.bias?.flagged.rate ?? undefined }] : []),
      problemsCell(cell, score),
    ];
  });
  const header = ["Model", data.metrics[metric]?.label ?? "Score", "Interval", "Rank", "Cluster", "Raw", "n", ...rates.map((name) => data.metrics[name].label), ...(lengths ? ["Length ratio (BP)"] : []), ...(timed ? ["Segments/s"] : []), ...(checked ? ["Bias flags"] : []), "Problems"];
  return [
    el("h2", {}, "Which model should I use?"),
    el("div", { class: "controls" }, boardChoice(), metricChoice()),
    el("p", { class: "answer" }, verdictOn(board, ranks), ranks.length > 1 && [" ", el("a", { href: link({ view: "compare", model: ranks[0].name, other: ranks[1].name, show: "", find: "", order: "", sort: "" }) }, "See where they differ.")]),
    sortableTable("Board", header, rows),
    note(`${data.legend} n counts the segments that the models share for the chosen metric. Each score, rate and rank is on those that they share for it; raw scores and counts are on all of a model's own.`),
    el("details", {}, el("summary", {}, "Signatures"), cells.map((cell) => note(`${cell.model}: ${cell.scores[metric]?.signature ?? MISSING}`))),
    chart(`series-${metric}`, "Score against training step, for each series of checkpoints"),
    board.tables.map(tableSection),
    data.boards.length > 1 && metric && tableSection(data.overall[metric]),
    data.failures.map(tableSection),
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
    note(`${MEANS} The gap's interval is Welch's, which takes cells as independent.`),
  ];
}

function domainView() {
  return [
    el("h2", {}, "Which domains suffer?"),
    !data.charts.some((name) => name.includes("domain-")) && note("All of these segments are of one domain, so there is none to compare it with."),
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
      ? "The share of checked segments that the detector flags, with its 95% interval and count. A flag is a lead for a person to read, not a finding."
      : "Bias was not checked in these runs."),
    data.bias.map((table, place) => {
      const [heading, ...rest] = tableSection(linked(table, BIAS_LINKS[table.title] ?? (() => false)));
      return [heading, charts[place], rest];
    }),
  ];
}
