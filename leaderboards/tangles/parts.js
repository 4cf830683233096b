// The parts that every view is made of. Text only ever enters the page as a text node.
"use strict";

const data = window.babelgapData;
const MISSING = "–";
const EVERY = "*";
let shownModels = {};

const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202d\u202e]/g;
const inert = (child) => (typeof child === "string" ? child.replace(CONTROLS, "\ufffd") : child);

function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name === "style") Object.assign(node.style, value);
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0).map(inert));
  return node;
}

// The address holds the whole state, so that a view can be linked to and the back button works.
function state() {
  return { view: "board", ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

function link(changes) {
  const entries = Object.entries({ ...state(), page: "", ...changes }).filter(([, value]) => value !== "");
  return `#${new URLSearchParams(entries)}`;
}

const pin = (changes) => history.replaceState(null, "", link({ page: state().page ?? "", ...changes }));
const currentMetric = () => (Object.hasOwn(data.metrics, state().metric) ? state().metric : data.metric);
// Older links name a direction by its place.
const namedBoard = () => data.boards.find((board, place) => [board.name, String(place)].includes(state().board));
const currentBoard = () => namedBoard() ?? data.boards[0];
const cellsOf = (board) => data.cells.filter((cell) => cell.corpus === board.corpus && cell.pair === board.pair);
const format = (metric, value) => value?.toFixed(data.metrics[metric].decimals) ?? MISSING;
const note = (text) => el("p", { class: "note" }, text);
const manyCorpora = new Set(data.boards.map((board) => board.corpus)).size > 1;

function choice(label, key, options, selected) {
  const onchange = (event) => { location.hash = link({ [key]: event.target.value }); };
  const items = options.map(([value, text]) => el("option", { value, selected: String(value) === String(selected) }, text));
  return el("label", {}, label, el("select", { id: `choose-${key}`, onchange }, items));
}

function metricChoice() {
  return choice("Metric", "metric", Object.entries(data.metrics).map(([name, each]) => [name, each.label]), currentMetric());
}

function boardChoice(every) {
  const name = (board) => `${board.source} → ${board.target}${manyCorpora ? ` (${board.corpus})` : ""}`;
  const options = [...data.boards.map((board) => [board.name, name(board)]), ...(every ? [[EVERY, "All"]] : [])];
  return choice("Direction", "board", options, every && state().board === EVERY ? EVERY : currentBoard().name);
}

// A figure, with its interval or deviation in a quieter type.
function figure(text) {
  const parts = /^([-+]?[\d.]+%?)( [[±(].*)$/.exec(text);
  return parts ? [parts[1], el("small", {}, parts[2])] : text;
}

// A cell is a string, or {show, sort, long}. What is missing sorts last, whichever way.
function sortableTable(title, header, rows) {
  const cells = rows.map((row) => row.map((cell, column) => {
    if (typeof cell !== "string") return cell;
    const number = column && /^[-+]?\d/.test(cell);
    return { show: column ? figure(cell) : cell, sort: cell === MISSING ? undefined : number ? parseFloat(cell) : cell, long: cell.length > 60 };
  }));
  const lines = cells.map((row) => el("tr", {}, row.map((cell, column) =>
    column ? el("td", { class: cell.long && "long" }, cell.show) : el("th", { scope: "row" }, el("bdi", {}, cell.show)))));
  const body = el("tbody", {}, lines);
  const heads = header.map((name, column) => el("th", { scope: "col" }, el("button", { onclick: () => choose(column) }, name)));
  const sortKey = (column, sign) => `${title}|${header[column]}|${sign > 0 ? "up" : "down"}`;
  header.forEach((_, column) => [1, -1].forEach((sign) => state().sort === sortKey(column, sign) && sortBy(column, sign)));

  function choose(column) {
    const sign = heads[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    pin({ sort: sortKey(column, sign), metric: currentMetric() ?? "", board: state().board === EVERY ? EVERY : currentBoard().name });
    sortBy(column, sign);
  }

  function sortBy(column, sign) {
    heads.forEach((head) => head.removeAttribute("aria-sort"));
    heads[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const order = [...cells.keys()].sort((one, other) => {
      const [a, b] = [cells[one][column].sort, cells[other][column].sort];
      if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
      return sign * (typeof a === "number" && typeof b === "number" ? a - b : String(a).localeCompare(String(b)));
    });
    body.append(...order.map((place) => lines[place]));
  }
  return scrolling(title, el("table", { class: header.length > 7 && title !== "Board" && "stacked" }, el("thead", {}, el("tr", {}, heads)), body));
}

const scrolling = (title, table) => el("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": title }, table);

// `target` gives the address behind a figure, if it has one.
function linked(table, target) {
  const rows = table.rows.map((row, place) => row.map((text, column) => {
    const href = column && parseFloat(text) > 0 && data.cells[0].files && target(row[0], table.header[column], place, column);
    return href ? { show: el("a", { href }, figure(text)), sort: parseFloat(text) } : text;
  }));
  return { ...table, rows };
}

function tableSection(table) {
  const notes = table.notes.map(note);
  return [
    el("h3", {}, table.title),
    sortableTable(table.title, table.header, table.rows),
    notes.length > 1 ? el("details", {}, el("summary", {}, "What these figures cover"), notes) : notes,
  ];
}

const hasChart = (name) => data.charts.includes(`charts/${name}.svg`);
const downloads = (name) => hasChart(name) && el("p", { class: "note" }, "This chart as ", el("a", { href: `charts/${name}.pdf` }, "PDF"), " or ", el("a", { href: `charts/${name}.svg` }, "SVG"), ".");
const chart = (name, description) => hasChart(name) && [scrolling(description, el("img", { src: `charts/${name}.svg`, alt: description })), downloads(name)];
