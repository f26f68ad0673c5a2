// Scores for a pasted text. The form is kept in the address, whose fragment is sent to no server.
import { address, el, field, fill, get, post, problem, relationSelect } from "./common.js";
import { explainedRow, scoreHeading } from "./scores.js";

const example = {
  text: "Ann Roe was an Irish poet. Her six books of poems won many prizes, and her verse is read in schools. She also translated two novels, and worked for a year as a teacher.",
  values: "teacher\npoet\ntranslator\nastronaut",
};

// Values are parted by lines or, if there is one line, by commas.
const splitValues = (typed) => typed.trim().split(typed.trim().includes("\n") ? "\n" : ",").map((value) => value.trim()).filter(Boolean);

export async function tryText(parameters, model) {
  const given = (name) => parameters.get(name) ?? "";
  const results = el("section.card.results", { ariaLive: "polite" });
  const form = el("form.card", { onsubmit: submit, onkeydown: submitOnControlEnter },
    field("Text", el("textarea", { name: "text", rows: 8, value: given("text"), required: true, placeholder: "An article, an abstract or a few sentences about one subject" })),
    field("Values", el("textarea", { name: "values", rows: 4, value: given("values"), required: true }), "one on each line, or with commas"),
    el("div.pair", {}, field("Subject", el("input", { name: "subject", value: given("subject") }), "optional"),
      model.relations.length > 0 && field("Relation", relationSelect(model, given("relation")))),
    el("p.actions", {}, el("button.primary", {}, "Score"), el("button", { type: "button", id: "example", onclick: useExample }, "Use an example")));

  // A trained model has its own kind of values, so its example is one of its subjects.
  async function useExample() {
    const relation = model.relations.find((r) => r.name === form.elements.relation.value);
    const subject = relation?.known_subjects[Math.floor(Math.random() * relation.known_subjects.length)];
    const known = subject && await get("values", { relation: relation.name, subject }).catch(() => null);
    location.hash = address("try", known?.lead ? { relation: relation.name, text: known.lead, values: known.scores.map((s) => s.value).sort().join("\n") } : example);
  }

  function submitOnControlEnter(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  }

  function submit(event) {
    event.preventDefault();
    const next = address("try", [...new FormData(form)].filter(([, value]) => value));
    if (next !== location.hash) history.pushState(null, "", next);
    score().then(() => results.scrollIntoView({ block: "nearest" }));
  }

  async function score() {
    const request = Object.fromEntries(new FormData(form));
    try {
      const answer = await post("score", { ...request, values: splitValues(request.values), explain: true });
      const rows = answer.scores.sort((a, b) => b.raw - a.raw).map((s) => explainedRow(s.value, s.explanation));
      fill(results, scoreHeading(answer.subject || "Values"), el("ol", {}, rows));
    } catch (error) {
      fill(results, problem(error));
    }
  }

  if (given("text")) await score();
  else fill(results, el("p.empty", {}, "The scores will show here, with the sentences behind them."));
  return [el("h1", {}, "Try a text"), el("p.lead", {}, "Paste a text and some values, to see how primary each is for the text's subject."),
    el("div.columns", {}, form, results)];
}
