// The start, a subject's values, and a value's subjects.
import { address, counted, el, get, problem, subjectLink, valueLink } from "./common.js";
import { explainedRow, scoreHeading, scoreRow } from "./scores.js";

const pageSize = 25;
const maxRank = 1000;

export function start(_, model) {
  const card = (r) => el("section.card", {}, el("h2", {}, r.name),
    el("p.note", {}, `${counted(r.subjects, "subject")}, ${counted(r.values, "value")}`),
    el("h3", {}, "Subjects with much text"), el("p.chips", {}, r.known_subjects.map(subjectLink)),
    el("h3", {}, "Common values"), el("p.chips", {}, r.common_values.map((name) => valueLink(r.name, name))));
  return [el("h1", {}, "How much does a fact matter?"),
    el("p.lead", {}, "Search for a subject to see its values scored from 0 to 7, with the sentences behind each. Or start from one of these."),
    el("div.columns", {}, model.relations.map(card))];
}

export async function subject(parameters, model) {
  const name = parameters.get("name") ?? "";
  const results = await Promise.allSettled(model.relations.map((r) => get("explain", { subject: name, relation: r.name })));
  const errors = results.map((result) => result.reason).filter(Boolean);
  const lists = results.map((result) => result.value?.explanations).filter(Boolean);
  const fault = errors.find((error) => error.status !== 404);
  if (fault) throw fault;
  if (lists.length === 0) {
    const like = [...new Set(errors.flatMap((error) => error.like ?? []))];
    return [el("h1", {}, name), el("p.lead", {}, "The knowledge base has no values for this name. You can ",
      el("a", { href: address("try", { subject: name }) }, "score a text about it"), "."),
    like.length > 0 && [el("h3", {}, "Did you mean"), el("p.chips", {}, like.map(subjectLink))]];
  }
  const [[{ relation, evidence }]] = lists;
  const about = await get("values", { subject: name, relation });
  const amounts = [evidence.article_sentences && `an article of ${counted(evidence.article_sentences, "sentence")}`,
    evidence.sentences && `${counted(evidence.sentences, "mention")}`, evidence.facts && counted(evidence.facts, "fact")].filter(Boolean);
  const card = (list) => el("section.card", {}, scoreHeading(list[0].relation), el("ol", {}, list.map((e) => explainedRow(valueLink(e.relation, e.value), e))));
  return [el("h1", {}, about.subject), about.lead && el("p.lead.clamped", {}, about.lead),
    el("p.note", {}, amounts.length > 0 ? `Scored from ${amounts.join(", ")}.` : "There is no text or fact about this subject, so its scores are guesses."),
    el("div.columns", {}, lists.map(card))];
}

export async function value(parameters) {
  const [relation, name] = [parameters.get("relation") ?? "", parameters.get("name") ?? ""];
  const page = (offset) => get("subjects", { relation, value: name, offset, limit: pageSize });
  const first = await page(0);
  const list = el("ol.ranked");
  const more = el("button", { onclick: () => showMore().catch((error) => more.replaceWith(problem(error))) }, "Show more");
  const add = ({ subjects }) => {
    list.append(...subjects.map((s) => el("li", {}, scoreRow([subjectLink(s.subject), s.narrower && el("small", {}, ` as ${s.narrower}`)], s))));
    more.hidden = list.children.length >= Math.min(first.total, maxRank);
  };
  async function showMore() {
    const shown = list.children.length;
    const next = await page(shown);
    if (shown !== list.children.length) return;
    add(next);
    list.children[shown]?.querySelector("a").focus();
  }
  add(first);
  return [el("h1", {}, first.value),
    el("p.lead", {}, `The ${relation || "value"} of ${counted(first.total, "subject")}. Among equal scores, the best known come first.`),
    el("section.card.narrow", {}, scoreHeading("Top subjects"), list, more)];
}
