// The parts that every view is made of. Text only ever enters the page as a text node.
"use strict";

const data = window.babelgapData;
const MISSING = "–";
const hasSeveralCorpora = new Set(data.boards.map((board) => board.corpus)).size > 1;

// Control characters, and those that override the direction of the text after them.
const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202d\u202e]/g;

// Make an element. An attribute that is false or undefined is left out, and one such as `onclick` is a listener.
// Children may be in nested lists. An empty or false one is left out, so `condition && child` can be given.
function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name === "style") {
      Object.assign(node.style, value);
    } else if (name.startsWith("on")) {
      node.addEventListener(name.slice("on".length), value);
    } else if (value !== undefined && value !== false) {
      node.setAttribute(name, value);
    }
  }
  const shownChildren = children.flat(Infinity).filter((child) => child || child === 0);
  node.append(...shownChildren.map(withoutControls));
  return node;
}

// Replace the control characters of a text. Any other child of an element is given back as it is.
function withoutControls(child) {
  return typeof child === "string" ? child.replace(CONTROLS, "\ufffd") : child;
}

// Give the cells of a board's direction, one for each model. A cell will do in place of its board.
function cellsOf(board) {
  return data.cells.filter((cell) => cell.corpus === board.corpus && cell.pair === board.pair);
}

// Give a model's rank on a board by one metric, with its range and cluster. It is undefined if the model has none.
function rankOn(board, metric, model) {
  return board.ranks.find((rank) => rank.metric === metric && rank.name === model);
}

// Tell whether a metric is the rate of one type of error.
function countsErrors(metric) {
  return data.metrics[metric].rate && !data.metrics[metric].higher;
}

// Write a value with its metric's number of decimals, or a dash if there is no value.
function formatScore(metric, value) {
  return value?.toFixed(data.metrics[metric].decimals) ?? MISSING;
}

function formatCount(count) {
  return count.toLocaleString("en");
}

function note(text) {
  return el("p", { class: "note" }, text);
}

// Make the prominent paragraph that answers a view's question.
function answer(...content) {
  return el("p", { class: "answer" }, content);
}

// Make a section that shows only its summary until it is opened.
function collapsed(summary, content) {
  return el("details", {}, el("summary", {}, summary), content);
}

// Put wide content in a named region that scrolls sideways, also by the keyboard.
function scrolling(title, content) {
  return el("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": title }, content);
}

function controls(...choices) {
  return el("div", { class: "controls" }, choices);
}

// Make a labelled menu that sets one key of the address. Each option is a value and its text.
// `changesFor` gives the keys that a value sets, where that is more than the one.
function choice(label, key, options, selected, changesFor = (value) => ({ [key]: value })) {
  const items = options.map(([value, text]) => {
    return el("option", { value, selected: String(value) === String(selected) }, text);
  });
  const onchange = (event) => goTo(changesFor(event.target.value));
  return el("label", {}, label, el("select", { id: `choose-${key}`, onchange }, items));
}

function metricChoice() {
  const options = Object.entries(data.metrics).map(([name, metric]) => [name, metric.label]);
  return choice("Metric", "metric", options, currentMetric());
}

// Make the menu of directions. With `offersAll`, it ends in an option for all of them at once.
function boardChoice({ offersAll = false } = {}) {
  const options = data.boards.map((board) => {
    const languages = `${board.source} → ${board.target}`;
    return [board.name, hasSeveralCorpora ? `${languages} (${board.corpus})` : languages];
  });
  if (!offersAll) return choice("Direction", "board", options, currentBoard().name);
  return choice("Direction", "board", [...options, [EVERY, "All"]], currentBoardName());
}

// Give a menu's option for each model that these cells have.
function modelOptions(cells) {
  const models = new Set(cells.map((cell) => cell.model));
  return [...models].map((model) => [model, model]);
}

// Let a long name wrap after a slash, a dash or an underscore, and nowhere else within a word.
function breakable(name) {
  return el("bdi", {}, name.split(/(?<=[/_])/).map((part, place) => [place > 0 && el("wbr"), part]));
}

// Make a labelled box that sets one key of the address to what is typed.
function searchBox(label, key) {
  const onchange = (event) => goTo({ [key]: event.target.value });
  const attributes = { id: key, type: "search", dir: "auto", value: state()[key] ?? "", onchange };
  return el("label", {}, label, el("input", attributes));
}

function latexLink(address) {
  if (!address) return null;
  const fileName = address.startsWith("data:") ? "table.tex" : "";
  return el("a", { class: "latex", href: address, download: fileName }, "LaTeX");
}
