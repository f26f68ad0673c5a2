// Scores as bars, and the evidence for them.
import { counted, el, percent } from "./common.js";

const maxScore = 7;

export const scoreHeading = (title) => el("div.row.heading", {}, el("h2", {}, title), el("span.scale", {}, `Score, 0 to ${maxScore}`),
  el("span.main", { title: "The probability that no other value is more primary" }, "Main"));

export function scoreRow(name, s) {
  const steps = Array.from({ length: maxScore }, (_, i) => el(i < s.score ? "i.on" : "i"));
  return el("div.row", {}, el("span.name", {}, name),
    el("span.steps", { role: "img", ariaLabel: `score of ${maxScore}:`, title: `Unrounded: ${s.raw.toFixed(2)}` }, steps),
    el("b.score", {}, s.score), el("span.main", {}, percent(s.main)));
}

// The matches are ranges of UTF-8 bytes.
function quote({ text, matches }) {
  const bytes = new TextEncoder().encode(text);
  const part = (start, end) => new TextDecoder().decode(bytes.subarray(start, end));
  let copied = 0;
  const parts = (matches ?? []).map(({ start, end }) => {
    const before = part(copied, start);
    copied = end;
    return [before, el("mark", {}, part(start, end))];
  });
  return el("blockquote", {}, parts, part(copied));
}

const clues = (title, list) => list?.length > 0 && [el("h3", {}, title), el("p.chips", {}, list.map((clue) => el("span", {}, clue.text)))];

function shares(e) {
  const signed = (points) => (points < 0 ? "−" : "+") + Math.abs(points).toFixed(2);
  const shown = (e.shares ?? []).filter((share) => Math.abs(share.points) >= 0.005);
  return [el("h3", {}, `How ${e.scorer} comes to ${e.raw.toFixed(2)}`),
    el("dl.shares", {}, shown.map((share) => el("div", {}, el("dt", {}, share.name), el("dd", {}, signed(share.points)))))];
}

export function explainedRow(name, e) {
  const [first, ...others] = e.witnesses ?? [];
  const summary = first ? `Named in ${counted(e.witness_count, "sentence")}` : "Not named in the text";
  return el("li.explained", {}, scoreRow(name, e), first && quote(first),
    e.like && el("p.note", {}, `This value is new to the relation. Did you mean ${e.like.join(", or ")}?`),
    el("details", {}, el("summary", {}, summary), others.map(quote), clues("Telling words", e.words), clues("Telling facts", e.facts), shares(e)));
}
