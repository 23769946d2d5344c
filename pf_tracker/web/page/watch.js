// Draws the fight, whole, from each snapshot. Text only ever goes in as text nodes, so a name is never markup.
// The page's scripts share one scope, and keep to what Chromium 63 has, since a TV's browser is never updated.
"use strict";

const OUT = 5;
const CROWD = 12;
const SMALLEST_TEXT_PX = 14;
const SHRINKS = [1, 0.9, 0.8, 0.72, 0.64, 0.56, 0.5, 0.44];
const WIDTHS = ["1fr", "2.4fr", "3.4fr"]; // Of a side in one, two and three columns.
const COLUMN_EMS = 13; // A narrower column would break names.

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
    el("b", "", isMine(view.acting) ? "Your turn" : view.acting ? `${view.acting}'s turn` : view.phase),
    view.up_next && el("small", "", `Next: ${isMine(view.up_next) ? "you" : view.up_next}`),
  );
  fill("#order", view.order.map((place) => el("li", place.side + (place.acting ? " acting" : ""), place.name)));
  document.body.classList.toggle("crowded", view.order.length > CROWD);
  const acting = $("#order .acting");
  if (acting) $("#order").scrollLeft = acting.offsetLeft - $("#order").clientWidth / 3;
  fill("#party ul", view.party.map(figure));
  fill("#foes ul", view.foes.map(figure));
  fill("#story ul", view.story.map((line) => el("li", line.tone + (line.latest ? " latest" : ""), line.text)));
  fill("#last", state.seated && view.headline);
  for (const part of ["party", "foes", "story"]) $(`#${part}`).hidden = !view[part].length;
}

// Gives a side the largest text at which all of it shows, taking width for more columns before it shrinks.
function fit(side) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const arrange = (shrink, columns) => {
    side.style.setProperty("--shrink", shrink);
    side.style.setProperty("--columns", columns);
    $("main").style.setProperty(`--${side.id}-width`, WIDTHS[columns - 1]);
    return columns === 1 || side.clientWidth / columns >= COLUMN_EMS * shrink * rem;
  };
  let tightest = [1, 1];
  for (const shrink of SHRINKS.filter((shrink) => shrink * rem >= SMALLEST_TEXT_PX)) {
    for (const columns of side.querySelectorAll("li").length > CROWD ? [1, 2, 3] : [1]) {
      if (!arrange(shrink, columns)) break;
      if (side.scrollHeight <= side.clientHeight) return;
      tightest = [shrink, columns];
    }
  }
  arrange(...tightest);
}

function fitSides() {
  // Each side's width depends on the other's, so the party is fitted again to what the foes have left.
  for (const side of ["#party", "#foes", "#party"]) fit($(side));
}

addEventListener("resize", fitSides);
