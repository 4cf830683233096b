// The view of a cell's segments, which are loaded when first asked for.
"use strict";

const PAGE = 25;
const loading = new Map();
const arrivals = new Map();

window.babelgapLoaded = (name, content) => arrivals.get(name)(content);

function load(name) {
  if (!loading.has(name)) {
    loading.set(name, new Promise((resolve, reject) => {
      arrivals.set(name, resolve);
      document.head.append(el("script", { src: name, onerror: () => reject(new Error(`${name} is missing.`)) }));
    }));
  }
  return loading.get(name);
}

// A system's score for a segment, turned so that higher is better.
function merit({ place }, system) {
  const [metric, value] = [currentMetric(), system.scores[currentMetric()]?.[place]];
  return isMissing(system, place) || value === null || value === undefined ? undefined : value * (data.metrics[metric].higher ? 1 : -1);
}

function leadOf(row) {
  const lead = merit(row, row.systems[0]) - merit(row, row.systems.at(-1));
  return Number.isNaN(lead) ? undefined : lead;
}

const ORDERS = {
  loses: ["Where A loses most", leadOf],
  wins: ["Where A wins most", (row) => -leadOf(row)],
  apart: ["Furthest apart", (row) => -Math.abs(leadOf(row))],
  worst: ["Worst first", (row) => merit(row, row.systems[0])],
  best: ["Best first", (row) => -merit(row, row.systems[0])],
  corpus: ["As in the corpus", () => 0],
};

function passes(system, place, show) {
  const [kind, name] = [show.split(" ")[0], show.slice(show.indexOf(" ") + 1)];
  const findingsBy = (scorer) => findingsAt(system, place).filter((finding) => finding.scorer === scorer);
  if (kind === "flagged") return findingsBy("bias").length;
  if (kind === "flag") return findingsBy("bias").some((finding) => finding.category === name);
  if (kind === "error") return findingsBy(name).length;
  if (kind === "people") return chosenPeople(system, place, show).length;
  if (kind === "unscored") return !isMissing(system, place) && system.scores[currentMetric()]?.[place] === null;
  return hasOutcome(system.gender[place], show) || system.problems[place]?.includes(show);
}

function chosenRows(rows, { show, find }, order) {
  const fold = (text) => (text ?? "").normalize("NFC").toLowerCase();
  const texts = ({ segment, place, systems }) => [segment[1], ...segment[2], ...systems.flatMap((system) => [system.text[place], system.raw[place]])];
  const kept = rows.filter((row) => (!show || row.systems.some((system) => passes(system, row.place, show))) && (!find || texts(row).some((text) => fold(text).includes(fold(find)))));
  const keyed = kept.map((row) => [ORDERS[order][1](row), row]).map(([key, row]) => [Number.isFinite(key) ? key : Number.MAX_VALUE, row]);
  return keyed.sort(([a], [b]) => a - b).map(([, row]) => row);
}

function filtersOf(cells, show) {
  const own = (cell) => [
    ...(cell.bias ? [["flagged", "Bias flags"], ...Object.keys(cell.bias.categories).map((name) => [`flag ${name}`, `Bias: ${name}`])] : []),
    ...(cell.bias?.people ? Object.entries(PEOPLE).map(([label, name]) => [`people ${name}`, `People: ${label.toLowerCase()}`]) : []),
    ...Object.keys(cell.scores).filter((name) => data.metrics[name].rate && !data.metrics[name].higher).map((name) => [`error ${name}`, data.metrics[name].label.replace(/ %.*/, "")]),
    ...genderFilters(cell),
    ...Object.keys(cell.problems).filter((name) => cell.problems[name]).map((name) => [name, name.replace("_", " ")]),
  ];
  return new Map([["", "All"], ...(show ? [[show, show.replace("_", " ")]] : []), ...cells.flatMap(own)]);
}

// Each group is one cell, or two side by side.
async function segmentList(groups, usualOrder, offersMetric) {
  const now = state();
  const rows = (await Promise.all(groups.map(async (cells) => {
    const [corpus, ...contents] = await Promise.all([cells[0].files[0], ...cells.map((cell) => cell.files[1])].map(load));
    const systems = contents.map((content, place) => ({ ...content, model: cells[place].model }));
    const board = data.boards.find((each) => cellsOf(each).includes(cells[0]));
    return corpus.map((segment, place) => ({ segment, place, systems, board }));
  }))).flat();
  const orders = data.metric === null ? ["corpus"] : Object.keys(ORDERS).slice(groups[0].length > 1 ? 0 : 3);
  const order = orders.includes(now.order) ? now.order : usualOrder;
  const [chosen, filters] = [chosenRows(rows, now, order), filtersOf(groups.flat(), now.show)];
  const pages = Math.max(1, Math.ceil(chosen.length / PAGE));
  const page = Math.min(pages, Math.max(1, parseInt(now.page) || 1));
  const turn = (text, to) => el("button", { disabled: to < 1 || to > pages, onclick: () => { location.hash = link({ page: to }); document.querySelector("[role=status]").scrollIntoView(); } }, text);
  const active = (key, text) => now[key] && el("a", { class: "tag filter", href: link({ [key]: "" }), "aria-label": `Remove the filter ${text}` }, text, " ×");
  const onchange = (event) => { location.hash = link({ find: event.target.value }); };
  return [
    el("div", { class: "controls" },
      choice("Show", "show", [...filters], now.show ?? ""),
      choice("Order", "order", orders.map((name) => [name, ORDERS[name][0]]), order),
      offersMetric && metricChoice(),
      el("label", {}, "Search", el("input", { id: "find", type: "search", dir: "auto", value: now.find ?? "", onchange }))),
    el("div", { class: "summary" },
      el("span", { role: "status" }, `${chosen.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")} segments`),
      active("show", filters.get(now.show)), active("find", `“${now.find}”`),
      groups[0].length > 1 && el("span", {}, el("span", { class: "differs" }, "differing words"), " ", el("mark", {}, "errors and flags")),
      now.show?.startsWith("flag") && !groups.flat().some((cell) => cell.bias) && "Bias was not checked here."),
    chosen.slice((page - 1) * PAGE, page * PAGE).map(segmentCard),
    pages > 1 && el("div", { class: "pages" }, turn("Previous", page - 1), `Page ${page} of ${pages}`, turn("Next", page + 1)),
  ];
}

const modelOptions = (cells) => [...new Set(cells.map((cell) => cell.model))].map((name) => [name, name]);

async function segmentsView() {
  const now = state();
  const cells = now.board === EVERY ? data.cells : cellsOf(currentBoard());
  const model = now.model === EVERY || cells.some((cell) => cell.model === now.model) ? now.model : cells[0].model;
  const own = cells.filter((cell) => model === EVERY || cell.model === model);
  const second = own.length === 1 && cellsOf(own[0]).find((cell) => cell.model === now.other && cell !== own[0]);
  const list = await segmentList(second ? [[own[0], second]] : own.map((cell) => [cell]), "corpus", data.metric !== null);
  shownModels = { model };
  return [
    el("h2", {}, "Show me"),
    el("div", { class: "controls" },
      boardChoice(true),
      choice("Model", "model", [...modelOptions(cells), [EVERY, "All"]], model),
      own.length === 1 && choice("Beside", "other", [["", "None"], ...modelOptions(cellsOf(own[0])).filter(([name]) => name !== model)], second?.model ?? "")),
    list,
  ];
}
