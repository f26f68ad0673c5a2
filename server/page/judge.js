// One subject at a time. The page moves on only once the server has the answer on disk.
import { address, el, fill, percent, post, problem, relationSelect } from "./common.js";
import { scoreHeading, scoreRow } from "./scores.js";
import { trainingCard } from "./training.js";

const goalStep = 30;
// S and U are for skip and undo.
const valueKeys = "1234567890abcdefghijklmnopqrtvwxyz";

export async function judge(parameters, model, signal) {
  const relation = parameters.get("relation") ?? model.relations[0].name;
  const storageKey = `answers of ${relation}`;
  // The answers of this tab, for undo. They outlast a reload.
  const answers = JSON.parse(sessionStorage.getItem(storageKey)) ?? [];
  const question = el("section.card.question", { tabIndex: -1 });
  const [message, progress, last] = [el("div"), el("section.card"), el("section.card.last", { ariaLive: "polite" })];
  let subject, boxes = [], busy = false;

  const guarded = (action) => async () => {
    if (busy) return;
    busy = true;
    question.ariaBusy = "true";
    fill(message);
    await action().catch((error) => fill(message, problem(error)));
    sessionStorage.setItem(storageKey, JSON.stringify(answers.slice(-100)));
    busy = false;
    question.ariaBusy = "false";
  };

  const save = guarded(async () => {
    const main = boxes.filter((box) => box.checked).map((box) => box.value);
    if (main.length === 0) throw new Error("pick a value first, or skip this subject");
    try {
      answers.push({ subject, main, ...await post("judge/vote", { relation, subject, main }) });
    } catch (error) {
      if (error.status !== 409) throw error;
      fill(message, problem(new Error(`${subject} had been judged elsewhere, and that judgment stands`)));
    }
    await ask();
  });
  const skip = guarded(() => ask());
  const undo = guarded(async () => {
    const answer = answers.at(-1);
    if (!answer) return;
    await post("judge/undo", { receipt: answer.receipt }).catch((error) => {
      if (error.status < 500) answers.pop();
      throw error;
    });
    answers.pop();
    await ask(answer.subject, answer.main);
  });

  const button = (tag, label, key, onclick, disabled) => el(tag, { onclick, disabled, id: label.toLowerCase() }, label, el("kbd", {}, key));

  async function ask(named, picked = []) {
    const { next, judged, left } = await post("judge/next", { relation, subject: named });
    subject = next?.subject;
    if (!signal.aborted) history.replaceState(null, "", address("judge", next ? { relation, subject } : { relation }));
    boxes = (next?.values ?? []).map((value) => el("input", { type: "checkbox", value, checked: picked.includes(value) }));
    fill(question, el("h2", {}, subject ?? "Nothing is left to judge"),
      el("p.text", {}, next?.lead ?? "Every subject that has text and several values has been judged."),
      next && el("fieldset", {}, el("legend", {}, `Main ${relation}`, el("small", {}, "pick one, or several that matter equally")),
        el("div.choices", {}, boxes.map((box, i) => el("label", {}, box, el("span", {}, box.value), valueKeys[i] && el("kbd", {}, valueKeys[i].toUpperCase()))))),
      el("p.actions", {}, button("button.primary", "Save", "Enter", save, !next), button("button", "Skip", "S", skip, !next),
        button("button", "Undo", "U", undo, answers.length === 0)));
    showProgress(judged, left);
    showLast(answers.at(-1));
    if (question.isConnected) {
      question.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }

  function showProgress(judged, left) {
    const goal = Math.min(Math.max(Math.ceil(judged / goalStep), 1) * goalStep, judged + left);
    fill(progress, el("p.count", {}, el("b", { id: "judged" }, judged), ` of ${goal} judged`),
      el("progress", { value: judged, max: goal, ariaLabel: "Subjects judged" }), el("p.note", {}, `Answers are saved to ${relation}.votes as you go.`));
  }

  function showLast(answer) {
    if (!answer) return fill(last, el("h2", {}, "The model's guess"), el("p.note", {}, "It stays hidden until you have answered, so that it cannot sway you."));
    const [best] = answer.guess;
    const agrees = answer.main.includes(best.value);
    const shown = answer.guess.filter((s, i) => i < 4 || answer.main.includes(s.value));
    fill(last, scoreHeading(answer.subject),
      el("ol", {}, shown.map((s) => el("li", {}, scoreRow([s.value, answer.main.includes(s.value) && el("span.yours", {}, "yours")], s)))),
      el(agrees ? "p.verdict.agrees" : "p.verdict", {}, agrees ? "The model agreed." : `The model would have said ${best.value}, at ${percent(best.main)}.`));
  }

  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const ownsKey = event.target.matches(key === "enter" ? "a, button, select, summary, #query" : "select, #query");
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || ownsKey || !question.isConnected) return;
    const box = key.length === 1 && !busy && boxes[valueKeys.indexOf(key)];
    const action = box ? () => { box.click(); box.focus(); } : { enter: save, s: skip, u: undo }[key];
    if (action) {
      event.preventDefault();
      action();
    }
  }, { signal });

  await ask(parameters.get("subject") ?? undefined);
  const select = Object.assign(relationSelect(model, relation), { ariaLabel: "Relation", onchange: () => { location.hash = address("judge", { relation: select.value }); } });
  return [el("div.title", {}, el("h1", {}, "Judge"), model.relations.length > 1 && select),
    el("div.judging", {}, el("div", {}, question, message), el("aside", {}, progress, last, trainingCard(relation, signal)))];
}
