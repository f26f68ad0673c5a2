// What all views use. Strings become text nodes here, and the page's policy forbids any other way in.

export function el(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = Object.assign(document.createElement(name), properties);
  if (classes.length > 0) element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

// fill replaces an element's children, and leaves out those that are false or absent.
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
}

async function call(path, options) {
  // An address with a user name and password in it cannot be fetched from.
  const url = new URL(`v1/${path}`, location.origin + location.pathname);
  const response = await fetch(url, options).catch(() => {
    throw new Error("the server does not answer; check that it is still running");
  });
  const body = await response.json().catch(() => ({ error: `the server's answer is cut short (${response.status})` }));
  if (body.error && !response.ok) throw Object.assign(new Error(body.error), { status: response.status, like: body.like });
  return body;
}

export const get = (path, parameters = {}) => call(`${path}?${new URLSearchParams(parameters)}`);
export const post = (path, body = {}) => call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

export const address = (view, parameters) => `#/${view}?${new URLSearchParams(parameters)}`;
export const subjectLink = (name) => el("a", { href: address("subject", { name }) }, name);
export const valueLink = (relation, name) => el("a", { href: address("value", { relation, name }) }, name);

export const percent = (share) => `${Math.round(100 * share)}%`;
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
export const problem = (error) => el("p.problem", { role: "alert" }, sentence(error.message));
export const field = (label, control, hint) => el("label.field", {}, el("span", {}, label, hint && el("small", {}, hint)), control);

export function relationSelect(model, chosen) {
  return el("select", { name: "relation" }, model.relations.map((r) => el("option", { value: r.name, selected: r.name === chosen }, r.name)));
}
