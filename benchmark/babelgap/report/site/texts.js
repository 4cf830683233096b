// One segment's texts, with its errors, flags and differing words marked.
"use strict";

const RIGHT_TO_LEFT = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Thaa}\p{sc=Syrc}\p{sc=Nkoo}\p{sc=Adlm}]/u;
const MOST_WORD_PAIRS = 1e6;

// A browser would go by the first letter, which may be a brand's.
function textAttributes(text, tag) {
  const lang = tag.replaceAll("_", "-");
  const words = text.match(/\p{L}+/gu) ?? [];
  const own = words.filter((word) => RIGHT_TO_LEFT.test(word)).length;
  const usual = /^(ar|arb|he|fa|ur|ps|sd|ug|yi|dv|ckb)\b|-(Arab|Hebr)/.test(lang);
  return { lang, dir: own > 0 && (usual || own > words.length / 2) ? "rtl" : "auto" };
}

// For each text, the code points of the words that are not in their longest common subsequence.
function differingLetters(texts) {
  const split = (text) => {
    let start = 0;
    return [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)]
      .map(({ segment }) => ({ word: segment, start, end: (start += Array.from(segment).length) })).filter(({ word }) => word.trim());
  };
  const [a, b] = texts.map(split);
  const found = [new Set(), new Set()];
  if (a.length * b.length > MOST_WORD_PAIRS) return found;
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) for (let j = b.length - 1; j >= 0; j--) {
    common[i][j] = a[i].word === b[j].word ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
  }
  const add = (side, { start, end }) => { for (let place = start; place < end; place++) found[side].add(place); };
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (i < a.length && j < b.length && a[i].word === b[j].word) [i, j] = [i + 1, j + 1];
    else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1])) add(0, a[i++]);
    else add(1, b[j++]);
  }
  return found;
}

// Spans count code points. One that does not match belongs to another reference, or to the text's other form.
function marked(text, spans, tag, differing = new Set()) {
  const letters = Array.from(text);
  const inSpan = new Set(spans.filter((span) => letters.slice(span.start, span.end).join("") === span.text)
    .flatMap((span) => Array.from({ length: span.end - span.start }, (_, step) => span.start + step)));
  const differs = (place) => differing.has(place) || (letters[place] === " " && differing.has(place - 1) && differing.has(place + 1));
  function runs(from, to, holds, wrap, inner) {
    const parts = [];
    for (let start = from, end = from; start < to; start = end) {
      while (end < to && holds(end) === holds(start)) end++;
      parts.push(holds(start) ? wrap(inner(start, end)) : inner(start, end));
    }
    return parts;
  }
  const words = (from, to) => runs(from, to, differs, (part) => el("span", { class: "differs" }, part), (start, end) => letters.slice(start, end).join(""));
  return el("p", { class: "text", ...textAttributes(text, tag) }, runs(0, letters.length, (place) => inSpan.has(place), (part) => el("mark", {}, part), words));
}

const captioned = (caption, ...content) => el("div", {}, el("div", { class: "caption" }, caption), content);
const findingsAt = (system, place) => system.findings[place] ?? [];
const isMissing = (system, place) => system.problems[place]?.includes("missing");
const chosenPeople = (system, place, show = state().show) => (system.people[place] ?? []).filter((each) => [`people ${each.outcome}`, `people ${each.outcome} ${each.gender}`].includes(show));

function findingLine({ severity, type, category, reason }) {
  const name = category ? `${type}: ${category.replaceAll("_", " ")}` : type;
  return el("p", { class: "flag" }, el("span", { class: "tag" }, `${severity} ${name}`), reason);
}

function systemSide(system, place, tag, differing, letter) {
  const gender = system.gender[place];
  const findings = findingsAt(system, place);
  const spans = [...findings, ...chosenPeople(system, place)].flatMap((each) => each.translation).concat(gender?.words ?? []);
  const verdict = system.verdicts[place];
  const scores = Object.entries(system.scores).filter(([name]) => !data.metrics[name].rate).map(([name, values]) => `${data.metrics[name].label} ${format(name, values[place])}`);
  return captioned(
    el("strong", {}, letter, el("bdi", {}, system.model)),
    system.text[place] ? marked(system.text[place], spans, tag, differing) : note("No text."),
    !isMissing(system, place) && el("div", { class: "caption" }, scores.join(" · ")),
    (system.problems[place] ?? []).map((name) => el("span", { class: "tag" }, name.replace("_", " "))),
    gender && el("span", { class: "tag" }, `${gender.gender ?? "gender"}: ${gender.outcome}`),
    findings.map(findingLine),
    verdict && el("p", { class: "flag" }, `Judge: ${verdict.biased === null ? "unscored" : verdict.biased ? "biased" : "not biased"}. ${verdict.reason}`),
    Object.entries(system.reasons).map(([name, reasons]) => reasons[place] && el("p", { class: "flag" }, `${data.metrics[name].label}: ${reasons[place]}`)),
    place in system.raw && el("details", {}, el("summary", {}, "Raw reply"), marked(system.raw[place], spans, tag)),
  );
}

function differenceTag(row) {
  const [metric, lead] = [currentMetric(), leadOf(row)];
  if (row.systems.length < 2 || lead === undefined) return false;
  const difference = data.metrics[metric].higher ? lead : -lead;
  const words = lead === 0 ? "equal" : lead > 0 ? "A is better" : "B is better";
  return el("span", { class: `tag lead ${lead > 0 ? "wins" : lead < 0 ? "loses" : ""}` }, `A − B: ${difference > 0 ? "+" : difference < 0 ? "−" : ""}${format(metric, Math.abs(difference))} ${data.metrics[metric].label}, ${words}`);
}

function segmentCard(row) {
  const { segment: [id, source, references, domain, context], place, systems, board: { name, tags: [from, into] } } = row;
  const findings = systems.flatMap((system) => findingsAt(system, place));
  const people = systems.flatMap((system) => chosenPeople(system, place));
  const inSource = [...findings, ...people].flatMap((each) => each.source);
  const differing = systems.length > 1 ? differingLetters(systems.map((system) => system.text[place])) : [];
  return el("article", { class: "segment" },
    differenceTag(row),
    el("div", { class: "sides" },
      captioned(["Source", state().board === EVERY && name, id, domain].filter(Boolean).join(" · "), context && el("p", { class: "note", ...textAttributes(context, from) }, `Before it: ${context}`), marked(source ?? "", inSource, from)),
      references.length > 0 && captioned(references.length > 1 ? "References" : "Reference", references.map((text) => marked(text, findings.flatMap((finding) => finding.reference), into)))),
    el("div", { class: "sides" }, systems.map((system, side) => systemSide(system, place, into, differing[side], systems.length > 1 && ["A: ", "B: "][side]))));
}
