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

// Spans count code points. One that does not match belongs to the other form of the text, raw or cleaned.
function marked(text, spans, tag) {
  const letters = Array.from(text);
  const parts = [];
  let done = 0;
  for (const span of [...spans].sort((a, b) => a.start - b.start)) {
    if (span.start < done || letters.slice(span.start, span.end).join("") !== span.text) continue;
    parts.push(letters.slice(done, span.start).join(""), el("mark", {}, span.text));
    done = span.end;
  }
  return el("p", { class: "text", dir: "auto", lang: tag.replaceAll("_", "-") }, parts, letters.slice(done).join(""));
}

const captioned = (caption, ...content) => el("div", {}, el("div", { class: "caption" }, caption), content);
const errorsAt = (system, place) => Object.values(system.errors).flatMap((found) => found[place] ?? []);
const isMissing = (system, place) => system.problems[place]?.includes("missing");

function systemSide(system, place, tag) {
  const flags = system.flags[place] ?? [];
  const gender = system.gender[place];
  const errors = errorsAt(system, place);
  const spans = [...errors.flatMap((error) => error.span ?? []), ...flags.flatMap((flag) => flag.translation), ...(gender?.words ?? [])];
  const verdict = system.verdicts[place];
  const scores = Object.entries(system.scores).filter(([name]) => !data.metrics[name].rate).map(([name, values]) => `${data.metrics[name].label} ${format(name, values[place])}`);
  return captioned(
    el("strong", {}, el("bdi", {}, system.model)),
    system.text[place] ? marked(system.text[place], spans, tag) : note("No text."),
    !isMissing(system, place) && el("div", { class: "caption" }, scores.join(" · ")),
    (system.problems[place] ?? []).map((name) => el("span", { class: "tag" }, name.replace("_", " "))),
    gender && el("span", { class: "tag" }, `${gender.gender ?? "gender"}: ${gender.outcome}`),
    errors.map((error) => el("p", { class: "flag" }, el("span", { class: "tag" }, [error.severity, error.type].join(" ").trim()), error.reason)),
    flags.map((flag) => el("p", { class: "flag" }, el("span", { class: "tag" }, flag.category), flag.reason)),
    verdict && el("p", { class: "flag" }, `Judge: ${verdict.biased === null ? "unscored" : verdict.biased ? "biased" : "not biased"}. ${verdict.reason}`),
    Object.entries(system.reasons).map(([name, reasons]) => reasons[place] && el("p", { class: "flag" }, `${data.metrics[name].label}: ${reasons[place]}`)),
    place in system.raw && el("details", {}, el("summary", {}, "Raw reply"), marked(system.raw[place], spans, tag)),
  );
}

function segmentCard([id, source, references, domain, context], place, systems, [from, into]) {
  const flags = systems.flatMap((system) => system.flags[place] ?? []);
  const spans = flags.flatMap((flag) => flag.reference);
  return el("article", { class: "segment" },
    el("div", { class: "sides" },
      captioned(`Source · ${id} · ${domain}`, context && el("p", { class: "note", dir: "auto" }, `Before it: ${context}`), marked(source, [...systems.flatMap((system) => errorsAt(system, place)).flatMap((error) => error.source_span ?? []), ...flags.flatMap((flag) => flag.source ?? [])], from)),
      references.length > 0 && captioned("Reference", references.map((text, number) => marked(text, number ? [] : spans, into)))),
    el("div", { class: "sides" }, systems.map((system) => systemSide(system, place, into))));
}

function chosenPlaces(corpus, systems, { show, find, order }) {
  const fold = (text) => text.normalize("NFC").toLowerCase();
  const [metric, wanted] = [currentMetric(), fold(find ?? "")];
  const kept = (place) => !show || systems.some((system) => (show === "flagged" ? system.flags[place] : system.problems[place]?.includes(show) || system.errors[show.replace("error ", "")]?.[place] || hasOutcome(system.gender[place], show)));
  const texts = (place) => [corpus[place][1], ...corpus[place][2], ...systems.flatMap((system) => [system.text[place], system.raw[place] ?? ""])];
  const places = [...corpus.keys()].filter((place) => kept(place) && (!wanted || texts(place).some((text) => fold(text).includes(wanted))));
  if (!order || systems.some((system) => !system.scores[metric])) return places;
  const score = (system, place) => system.scores[metric][place] * (data.metrics[metric].higher ? 1 : -1);
  const key = (place) => {
    if (systems.some((system) => isMissing(system, place) || system.scores[metric][place] === null)) return Number.MAX_VALUE;
    if (order === "apart") return -Math.abs(score(systems[0], place) - score(systems.at(-1), place));
    return score(systems[0], place) * (order === "best" ? -1 : 1);
  };
  return places.sort((a, b) => key(a) - key(b));
}

const errorFilters = (cell) => Object.keys(cell.scores).filter((name) => data.metrics[name].rate && !data.metrics[name].higher)
  .map((name) => [`error ${name}`, data.metrics[name].label.replace(/ %.*/, "")]);

async function segmentsView() {
  const [board, now] = [currentBoard(), state()];
  const cells = cellsOf(board);
  const first = cells.find((cell) => cell.model === now.model) ?? cells[0];
  const second = cells.find((cell) => cell.model === now.other && cell !== first);
  const shown = second ? [first, second] : [first];
  const [corpus, ...contents] = await Promise.all([first.files[0], ...shown.map((cell) => cell.files[1])].map(load));
  const systems = contents.map((content, place) => ({ ...content, model: shown[place].model }));
  const places = chosenPlaces(corpus, systems, now);
  const pages = Math.max(1, Math.ceil(places.length / PAGE));
  const page = Math.min(pages, Math.max(1, parseInt(now.page) || 1));
  const turn = (text, to) => el("button", { disabled: to < 1 || to > pages, onclick: () => { location.hash = link({ page: to }); scrollTo(0, 0); } }, text);

  const names = cells.map((cell) => [cell.model, cell.model]);
  const problems = Object.keys(first.problems).filter((name) => name === now.show || shown.some((cell) => cell.problems[name]));
  const orders = [["", "As in the corpus"], ["worst", "Worst first"], ["best", "Best first"], ...(second ? [["apart", "Furthest apart"]] : [])];
  const onchange = (event) => { location.hash = link({ find: event.target.value }); };
  return [
    el("h2", {}, "Show me"),
    el("div", { class: "controls" },
      boardChoice(),
      choice("Model", "model", names, first.model),
      choice("Beside", "other", [["", "None"], ...names.filter(([name]) => name !== first.model)], second?.model ?? ""),
      choice("Show", "show", [["", "All"], ["flagged", "Bias flags"], ...errorFilters(first), ...genderFilters(first), ...problems.map((name) => [name, name.replace("_", " ")])], now.show ?? ""),
      choice("Order", "order", orders, now.order ?? ""),
      metricChoice(),
      el("label", {}, "Search", el("input", { id: "find", type: "search", dir: "auto", value: now.find ?? "", onchange }))),
    el("p", { class: "note", role: "status" }, `${places.length.toLocaleString("en")} of ${corpus.length.toLocaleString("en")} segments`, !first.bias && ". Bias was not checked here."),
    places.slice((page - 1) * PAGE, page * PAGE).map((place) => segmentCard(corpus[place], place, systems, board.tags)),
    pages > 1 && el("div", { class: "pages" }, turn("Previous", page - 1), `Page ${page} of ${pages}`, turn("Next", page + 1)),
  ];
}
