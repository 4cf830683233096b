// The card of one segment: its source and references, and one or two translations with what was found in them.
//
// A `system` is one cell's file of outputs, with its model's name. What it has is looked up by the segment's place.
// A `row` is one segment of a list: the `segment`, its `place`, the one or two `systems` shown, and their `board`.
"use strict";

function findingsAt(system, place) {
  return system.findings[place] ?? [];
}

// Tell whether a system has no output at all for a segment.
function isMissing(system, place) {
  return system.problems[place]?.includes("missing");
}

// Give the people of a segment that a value of `show`, such as "people assumed feminine", picks.
function chosenPeople(system, place, show) {
  const people = system.people[place] ?? [];
  return people.filter(({ outcome, gender }) => show === `people ${outcome}` || show === `people ${outcome} ${gender}`);
}

// Give what is highlighted in a segment: a system's findings, and the people that the list is filtered by.
function highlightsAt(system, place) {
  return [...findingsAt(system, place), ...chosenPeople(system, place, state().show)];
}

function captioned(caption, ...content) {
  return el("div", {}, el("div", { class: "caption" }, caption), content);
}

function tag(text) {
  return el("span", { class: "tag" }, text);
}

// Make a line below a translation that says what was found in it.
function remark(...content) {
  return el("p", { class: "flag" }, content);
}

function findingRemark({ severity, type, category, axis, reason }) {
  const finer = axis && axis !== category ? ` (${axis})` : "";
  const name = category ? `${type}: ${category.replaceAll("_", " ")}${finer}` : type;
  return remark(tag(`${severity} ${name}`), reason);
}

// Say whether the judge found a translation biased, and why.
function judgeRemark({ biased, reason }) {
  if (biased === null) return remark(`Judge: unscored. ${reason}`);
  return remark(`Judge: ${biased ? "biased" : "not biased"}. ${reason}`);
}

// Give a line for each metric that has given a reason for its score of a segment.
function metricRemarks(system, place) {
  return Object.entries(system.reasons)
    .filter(([, reasons]) => reasons[place])
    .map(([metric, reasons]) => remark(`${data.metrics[metric].label}: ${reasons[place]}`));
}

// List a segment's score on each metric of quality.
function scoresCaption(system, place) {
  const scores = Object.entries(system.scores)
    .filter(([metric]) => !data.metrics[metric].rate)
    .map(([metric, values]) => `${data.metrics[metric].label} ${formatScore(metric, values[place])}`);
  return el("div", { class: "caption" }, scores.join(" · "));
}

// Show a system's translation with its scores, problems, findings and raw reply.
// Beside another system, it has a `prefix` such as "A: ", and the places of the words `differing` from the other's.
function translationSide(system, place, languageTag, { prefix, differing } = {}) {
  const text = system.text[place];
  const genderResult = system.gender[place];
  const testResult = system.fairness[place];
  const verdict = system.verdicts[place];
  const problems = system.problems[place] ?? [];
  const spans = highlightsAt(system, place).flatMap((highlight) => highlight.translation);
  spans.push(...(genderResult?.words ?? []), ...(testResult?.words ?? []));
  return captioned(
    el("strong", {}, prefix, el("bdi", {}, system.model)),
    text ? markedText(text, spans, languageTag, differing) : note("No text."),
    !isMissing(system, place) && scoresCaption(system, place),
    problems.map((problem) => tag(problem.replace("_", " "))),
    genderResult && tag(`${genderResult.gender ?? "gender"}: ${genderResult.outcome}`),
    genderResult && remark(genderResult.reason),
    testResult && remark(outcomeNames(testResult).map(tag), testResult.reason),
    findingsAt(system, place).map(findingRemark),
    verdict && judgeRemark(verdict),
    metricRemarks(system, place),
    place in system.raw && collapsed("Raw reply", markedText(system.raw[place], spans, languageTag)),
  );
}

// Show a row's one translation, or its two as A and B, with the words in which they differ set off.
function translationSides({ systems, place, board }) {
  const [, targetTag] = board.tags;
  const [a, b] = systems;
  if (!b) return translationSide(a, place, targetTag);
  const [differingInA, differingInB] = differingPlaces(a.text[place], b.text[place]);
  return [
    translationSide(a, place, targetTag, { prefix: "A: ", differing: differingInA }),
    translationSide(b, place, targetTag, { prefix: "B: ", differing: differingInB }),
  ];
}

// Show a row's source, after any text that came before it, under its id and domain.
function sourceSide({ segment, systems, place, board }) {
  const [sourceTag] = board.tags;
  const { id, source, domain, context } = segment;
  const direction = state().board === EVERY ? board.name : "";
  const caption = ["Source", direction, id, domain].filter(Boolean).join(" · ");
  const spans = systems.flatMap((system) => highlightsAt(system, place)).flatMap((highlight) => highlight.source);
  const testResults = systems.flatMap((system) => [system.fairness[place], system.gender[place]]);
  spans.push(...testResults.flatMap((result) => result?.source_words ?? []));
  return captioned(
    caption,
    context && el("p", { class: "note", ...textAttributes(context, sourceTag) }, `Before it: ${context}`),
    markedText(source ?? "", spans, sourceTag),
  );
}

// Show a row's references, if it has any.
function referenceSide({ segment, systems, place, board }) {
  const [, targetTag] = board.tags;
  const { references } = segment;
  if (references.length === 0) return null;
  const spans = systems.flatMap((system) => findingsAt(system, place)).flatMap((finding) => finding.reference);
  const caption = references.length > 1 ? "References" : "Reference";
  return captioned(caption, references.map((reference) => markedText(reference, spans, targetTag)));
}

// Show A's score less B's on the chosen metric, and which is better. A row without two scores has no such tag.
function differenceTag(row) {
  const lead = leadOf(row);
  if (row.systems.length === 1 || lead === undefined) return null;
  const metric = currentMetric();
  const { label, higher } = data.metrics[metric];
  const size = `${formatScore(metric, Math.abs(lead))} ${label}`;
  if (lead === 0) return el("span", { class: "tag lead" }, `A − B: ${size}, equal`);
  const difference = higher ? lead : -lead;
  const sign = difference > 0 ? "+" : "−";
  if (lead > 0) return el("span", { class: "tag lead wins" }, `A − B: ${sign}${size}, A is better`);
  return el("span", { class: "tag lead loses" }, `A − B: ${sign}${size}, B is better`);
}

function segmentCard(row) {
  return el(
    "article",
    { class: "segment" },
    differenceTag(row),
    el("div", { class: "sides" }, sourceSide(row), referenceSide(row)),
    el("div", { class: "sides" }, translationSides(row)),
  );
}
