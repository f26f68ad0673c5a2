// Shows the view that the address's fragment names, so that links can be shared and Back works.
import { el, fill, get, problem } from "./common.js";
import { start, subject, value } from "./explore.js";
import { judge } from "./judge.js";
import "./search.js";
import { tryText } from "./try.js";

const main = document.querySelector("main");
let leaving = new AbortController();

function choose(name, model) {
  if (name === "try" || model.relations.every((r) => r.subjects === 0)) return [tryText, "to-try"];
  if (name === "judge" && model.judging) return [judge, "to-judge"];
  return [name === "subject" ? subject : name === "value" ? value : start, "to-explore"];
}

async function render(signal) {
  const [, name, query] = location.hash.match(/^#\/(\w*)\??(.*)/) ?? [];
  const model = await get("model");
  const hasSubjects = model.relations.some((r) => r.subjects > 0);
  const shown = { "search": hasSubjects, "to-explore": hasSubjects, "to-judge": model.judging, "to-report": model.report };
  for (const [id, show] of Object.entries(shown)) document.getElementById(id).hidden = !show;
  const [view, tab] = choose(name, model);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.id === tab ? "page" : null;
  return view(new URLSearchParams(query), model, signal);
}

async function navigate() {
  leaving.abort();
  const { signal } = leaving = new AbortController();
  main.ariaBusy = "true";
  const content = await render(signal).catch((error) => [el("h1", {}, "This cannot be shown"), problem(error)]);
  if (signal.aborted) return;
  fill(main, content);
  main.ariaBusy = "false";
  document.title = `${main.querySelector("h1").textContent} · triplescore`;
  if (document.activeElement.id !== "query") main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", navigate);
navigate();
