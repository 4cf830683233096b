// A text with its errors, its flags and the words in which it differs from another marked. Places count code points.
"use strict";

const RIGHT_TO_LEFT_LETTER = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Thaa}\p{sc=Syrc}\p{sc=Nkoo}\p{sc=Adlm}]/u;
const RIGHT_TO_LEFT_LANGUAGE = /^(ar|arb|he|fa|ur|ps|sd|ug|yi|dv|ckb)\b|-(Arab|Hebr)/;
const MOST_WORD_PAIRS = 1e6; // comparing longer texts would stall the page

// Give a text's `lang` and `dir`. A browser would go by the first letter, which may be a brand's.
function textAttributes(text, languageTag) {
  const lang = languageTag.replaceAll("_", "-");
  const words = text.match(/\p{L}+/gu) ?? [];
  const rightToLeftWords = words.filter((word) => RIGHT_TO_LEFT_LETTER.test(word)).length;
  const isMostlyRightToLeft = rightToLeftWords > words.length / 2;
  const fitsItsLanguage = rightToLeftWords > 0 && RIGHT_TO_LEFT_LANGUAGE.test(lang);
  return { lang, dir: isMostlyRightToLeft || fitsItsLanguage ? "rtl" : "auto" };
}

// Split a text into words and punctuation marks, each with its `text`, `start` and `end`. Spaces are left out.
function wordsOf(text) {
  const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
  const words = [];
  let start = 0;
  for (const { segment } of segmenter.segment(text)) {
    const end = start + Array.from(segment).length;
    if (segment.trim()) words.push({ text: segment, start, end });
    start = end;
  }
  return words;
}

// Give every place that lies in one of these spans or words.
function placesIn(spans) {
  const places = new Set();
  for (const { start, end } of spans) {
    for (let place = start; place < end; place++) places.add(place);
  }
  return places;
}

// Give a table whose item [i][j] is the length of the longest common subsequence of a from i on and b from j on.
function commonLengths(a, b) {
  const lengths = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      if (a[i].text === b[j].text) {
        lengths[i][j] = lengths[i + 1][j + 1] + 1;
      } else {
        lengths[i][j] = Math.max(lengths[i + 1][j], lengths[i][j + 1]);
      }
    }
  }
  return lengths;
}

// Give, for each of two texts, the places of the words that are not in their longest common subsequence.
function differingPlaces(textA, textB) {
  const a = wordsOf(textA);
  const b = wordsOf(textB);
  if (a.length * b.length > MOST_WORD_PAIRS) return [new Set(), new Set()];
  const lengths = commonLengths(a, b);
  const onlyInA = [];
  const onlyInB = [];
  let i = 0;
  let j = 0;
  while (i < a.length && j < b.length) {
    if (a[i].text === b[j].text) {
      i++;
      j++;
    } else if (lengths[i + 1][j] >= lengths[i][j + 1]) {
      onlyInA.push(a[i]);
      i++;
    } else {
      onlyInB.push(b[j]);
      j++;
    }
  }
  return [placesIn(onlyInA.concat(a.slice(i))), placesIn(onlyInB.concat(b.slice(j)))];
}

// Cut the places from `from` up to `to` into runs, in each of which a test holds everywhere or nowhere.
function runsOf(from, to, test) {
  const runs = [];
  let start = from;
  while (start < to) {
    const holds = test(start);
    let end = start + 1;
    while (end < to && test(end) === holds) end++;
    runs.push({ start, end, holds });
    start = end;
  }
  return runs;
}

// Show the letters from `from` up to `to`, with those that differ set off. A space between two of them is too.
function withDifferences(letters, from, to, differing) {
  function differs(place) {
    const joinsDifferingWords = letters[place] === " " && differing.has(place - 1) && differing.has(place + 1);
    return differing.has(place) || joinsDifferingWords;
  }
  return runsOf(from, to, differs).map(({ start, end, holds }) => {
    const text = letters.slice(start, end).join("");
    return holds ? el("span", { class: "differs" }, text) : text;
  });
}

// Make a paragraph of a text, with these spans highlighted and the places in `differing` set off.
function markedText(text, spans, languageTag, differing = new Set()) {
  const letters = Array.from(text);
  // A span that does not match belongs to another reference, or to the text's other form.
  const matchingSpans = spans.filter((span) => letters.slice(span.start, span.end).join("") === span.text);
  const highlighted = placesIn(matchingSpans);
  const runs = runsOf(0, letters.length, (place) => highlighted.has(place));
  const content = runs.map(({ start, end, holds }) => {
    const words = withDifferences(letters, start, end, differing);
    return holds ? el("mark", {}, words) : words;
  });
  return el("p", { class: "text", ...textAttributes(text, languageTag) }, content);
}
