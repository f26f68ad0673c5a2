// The search box: matches as one types, chosen by arrow keys or click.
import { address, el, fill, get } from "./common.js";

const [input, list] = [document.getElementById("query"), document.getElementById("matches")];
let matches = [], active = 0, asking = Promise.resolve();

const addressOf = (m) => m.kind === "value" ? address("value", { relation: m.relations[0], name: m.name }) : address("subject", { name: m.name });

function reset() {
  input.value = "";
  input.blur();
}

function go(to) {
  reset();
  location.hash = to;
}

function show(found, note) {
  [matches, active] = [found, 0];
  // A click would come after the input has lost its focus, and the list with it.
  fill(list, matches.map((m, i) => el("li", { id: `match-${i}`, role: "option", onmousedown: (event) => { event.preventDefault(); go(addressOf(m)); } },
    el("span", {}, m.name), m.kind === "value" && el("small", {}, m.relations[0]))), note && el("li.note", {}, note));
  list.hidden = list.children.length === 0;
  input.ariaExpanded = String(!list.hidden);
  highlight();
}

function highlight() {
  matches.forEach((_, i) => { list.children[i].ariaSelected = String(i === active); });
  input.setAttribute("aria-activedescendant", matches.length > 0 ? `match-${active}` : "");
}

async function ask() {
  const q = input.value;
  if (!/[^\s_]/.test(q)) return show([]);
  const answer = await get("search", { q, limit: 8 }).catch((error) => ({ matches: [], note: error.message }));
  if (q === input.value && document.activeElement === input) show(answer.matches, answer.matches.length === 0 && (answer.note ?? "No match. Press Enter for similar names."));
}

input.oninput = input.onfocus = () => { asking = ask(); };
input.onblur = () => show([]);
input.onkeydown = async (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && matches.length > 0) {
    event.preventDefault();
    active = (active + step + matches.length) % matches.length;
    highlight();
  } else if (event.key === "Escape") {
    input.blur();
  } else if (event.key === "Enter" && !event.isComposing && input.value.trim()) {
    await asking;
    go(matches.length > 0 ? addressOf(matches[active]) : address("subject", { name: input.value.trim() }));
  }
};

addEventListener("hashchange", reset);
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("textarea, input:not([type=checkbox])")) {
    event.preventDefault();
    input.focus();
  }
});
