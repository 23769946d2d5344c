// Draws the fight, whole, from each snapshot. Text only ever goes in as text nodes, so a name is never markup.
// The page's scripts share one scope, and keep to what Chromium 63 has, since a TV's browser is never updated.
"use strict";

const OUT = 5;

const $ = (selector) => document.querySelector(selector);
const present = (part) => (Array.isArray(part) ? [].concat(...part.map(present)) : part ? [part] : []);

let state = { moves: [] };
let noticeTimer;

function el(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...present(children));
  return node;
}

function fill(selector, ...children) {
  $(selector).textContent = "";
  $(selector).append(...present(children));
}

function tell(text) {
  $("#notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("#notice").textContent = ""), 5000);
}

function figure({ name, word, wound, conditions, acting, hp, max_hp }) {
  const hasNumbers = max_hp !== null && wound !== OUT;
  const filled = el("i");
  filled.style.width = `${(100 * hp) / max_hp}%`;
  return el(
    "li",
    `figure wound-${wound}${acting ? " acting" : ""}`,
    el("span", "name", name),
    el("span", "health", hasNumbers ? `${hp}/${max_hp}` : word),
    hasNumbers && el("span", "bar", filled),
    conditions.length && el("span", "conditions", conditions.join(", ")),
  );
}

function drawFight() {
  const { view } = state;
  const isMine = (name) => state.seated && name === state.character;
  document.title = isMine(view.acting) ? "Your turn!" : view.title || "The fight";
  fill("#phase", [view.order.length && view.phase, view.title].filter(Boolean).join(" · "));
  fill(
    "#turn",
    el("b", "", isMine(view.acting) ? "Your turn" : view.acting ? `${view.acting} is up` : view.phase),
    view.up_next && el("small", "", `Next: ${isMine(view.up_next) ? "you" : view.up_next}`),
  );
  fill("#order", view.order.map((place) => el("li", place.side + (place.acting ? " acting" : ""), place.name)));
  fill("#party ul", view.party.map(figure));
  fill("#foes ul", view.foes.map(figure));
  fill("#story ul", view.story.map((line) => el("li", line.tone + (line.latest ? " latest" : ""), line.text)));
  fill("#last", state.seated && view.headline);
  for (const part of ["party", "foes", "story"]) $(`#${part}`).hidden = !view[part].length;
}

function fitSides() {
  for (const side of [$("#party"), $("#foes")]) {
    for (const [shrink, columns] of [[1, 1], [0.85, 1], [0.7, 1], [0.6, 1], [0.6, 2], [0.45, 2], [0.35, 3]]) {
      side.style.setProperty("--shrink", shrink);
      side.style.setProperty("--columns", columns);
      if (side.scrollHeight <= side.clientHeight) break;
    }
  }
}

addEventListener("resize", fitSides);
