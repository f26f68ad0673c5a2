// The button that retrains, its progress, and the accuracy before and after.
import { counted, el, fill, get, percent, post, problem, sentence } from "./common.js";

const pollMilliseconds = 200;

// Wilson's 95% interval. The report's bootstrap is too narrow when nearly all of a few subjects are right.
function interval(share, n, z = 1.96) {
  const end = (sign) => (share + z * z / (2 * n) + sign * z * Math.sqrt(share * (1 - share) / n + z * z / (4 * n * n))) / (1 + z * z / n);
  return [end(-1), end(1)];
}

function figure(label, result) {
  const [low, high] = interval(result.top, result.ordered_subjects);
  const [range, point] = [el("i"), el("b")];
  Object.assign(range.style, { left: percent(low), right: percent(1 - high) });
  point.style.left = percent(result.top);
  return el("div.figure", {}, el("span", {}, label, el("small", {}, counted(result.ordered_subjects, result.model_labelled ? "model-labelled subject" : "subject"))),
    el("span", {}, el("strong", {}, percent(result.top)), el("small", {}, `${percent(low)} to ${percent(high)}`)), el("span.interval", {}, range, point));
}

// Before the first judgments, the model was the scorer that sees none.
function accuracy({ unjudged, before, after }) {
  if (!after) return el("p.note", {}, "Too few subjects are judged to measure accuracy. Judge some more.");
  return [unjudged && figure(before ? "Without judgments" : "Before", unjudged), before && figure("Before", before), figure("After", after),
    el("p.note", {}, "How often the model's first value is a main one, cross-validated, with 95% intervals. Where they overlap much, the difference may be chance.")];
}

export function trainingCard(relation, signal) {
  const body = el("div", { id: "training", ariaLive: "polite" });
  const button = el("button", { id: "retrain", onclick: () => follow(post("train")) }, "Retrain");
  let following = false;

  async function follow(request) {
    if (following) return;
    following = true;
    try {
      let status = await request;
      for (; status.running && !signal.aborted; status = await get("train")) {
        button.ariaDisabled = "true";
        fill(body, el("progress", { ariaLabel: "Training", ...status.share > 0 && status.share < 1 && { value: status.share } }),
          el("p.note", {}, `${sentence(status.task)} ${Math.floor(status.seconds)} s`));
        await new Promise((resolve) => setTimeout(resolve, pollMilliseconds));
      }
      if (status.error) throw new Error(status.error);
      const figures = status.accuracy?.find((a) => a.relation === relation);
      fill(body, figures ? [el("p.note", {}, `Trained in ${status.seconds.toFixed(1)} s, and in use now.`), accuracy(figures)]
        : el("p.note", {}, "Retrain to learn from your answers, and to see what they gained."));
    } catch (error) {
      fill(body, problem(error));
    }
    following = false;
    button.ariaDisabled = "false";
  }

  follow(get("train"));
  return el("section.card", {}, el("div.title", {}, el("h2", {}, "Accuracy"), button), body);
}
