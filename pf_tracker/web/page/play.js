// A player's moves and dice.
"use strict";

const SETTLE_MS = 350; // The second half of a double tap must not land on whatever the first brought up.

const isAsked = ({ roll, moves }) => Boolean(roll || moves.length);
const titled = (word) => word.replace(/-/g, " ").replace(/^./, (letter) => letter.toUpperCase());

let draft = {}; // What has been tapped but not yet sent.
let asking = "";
let settleTimer;

function button(label, tap, { note, className, pressed } = {}) {
  const node = el("button", className, el("span", "", label), note && el("small", "", note));
  if (pressed !== undefined) node.setAttribute("aria-pressed", pressed);
  node.onclick = () => {
    if (sending || $("#play").classList.contains("settling")) return;
    tap();
    drawPlay();
  };
  return node;
}

function picker(label, options, value, pick) {
  const node = el("select", "", options.map(([key, text]) => new Option(text, key)));
  node.setAttribute("aria-label", label);
  node.value = value;
  node.onchange = () => {
    pick(node.value);
    drawPlay();
  };
  return node;
}

function settle() {
  $("#play").classList.add("settling");
  clearTimeout(settleTimer);
  settleTimer = setTimeout(() => $("#play").classList.remove("settling"), SETTLE_MS);
}

function rolling({ id, title, need, dice, pool, reroll }) {
  const faces = (draft.faces = draft.faces || []);
  const wanted = () => [...dice, ...dice.filter((_, index) => reroll && faces[index] === reroll)];
  const enter = (face) => {
    faces.push(face);
    if (faces.length === wanted().length) send({ do: "answer", roll: id, faces: faces.splice(0) });
  };
  const sides = wanted()[faces.length];
  const which = wanted().length > 1 ? `Die ${faces.length + 1} of ${wanted().length}: tap` : "Tap";
  const again = faces.length >= dice.length ? `Roll the ${reroll} again. ` : "";
  const keys = Array.from({ length: sides }, (_, index) => button(String(index + 1), () => enter(index + 1)));
  const back = faces.length
    ? button(`Clear ${faces.join(", ")}`, () => faces.splice(0), { className: "quiet" })
    : state.back && button("Back", () => send({ do: "back" }), { className: "quiet" });
  return [
    el("h3", "", title),
    need && el("p", "need", need),
    el("h2", "", `${again}${which} what your `, el("span", "die", `d${sides}`), " shows"),
    el("div", "faces", keys),
    el("div", "row", back, button("Roll for me", () => send({ do: "answer", roll: id }), { className: "main", note: pool })),
  ];
}

function choose(move, targets = [], words = []) {
  send({ do: "choose", moment: state.moment, move: move.label, targets, words });
}

function choosing(moves) {
  const isOffer = (move) => move.kind === "reaction" || move.kind === "offer";
  const atOnce = (move, className, note) => button(move.label, () => choose(move), { className, note });
  const offers = moves.filter((move) => isOffer(move) && !move.targets.length);
  const turn = moves.filter((move) => move.kind === "turn");
  const others = moves.filter((move) => !offers.includes(move) && !turn.includes(move));
  const current = others.find((move) => move.label === draft.move) || others[0];
  const labels = others.map((move) => [move.label, move.label]);
  return [
    offers.length && [el("h2", "", "You may"), el("div", "row", offers.map((move) => atOnce(move, "main", move.note)))],
    current && [picker("Move", labels, current.label, (move) => (draft = { move })), ...aiming(current)],
    turn.length && el("div", "row turn", turn.map((move) => atOnce(move, move === turn[turn.length - 1] ? "" : "quiet"))),
  ];
}

function aiming(move) {
  const chosen = (draft.chosen = draft.chosen || {});
  const words = Object.values(chosen).filter(Boolean);
  const pickers = Object.entries(move.choices).map(([heading, all]) => {
    const options = [["", `${heading}…`], ...all.map((word) => [word, titled(word)])];
    return picker(heading, options, chosen[heading] || "", (word) => (chosen[heading] = word));
  });
  const looks = new Map([...state.view.party, ...state.view.foes].map((seen) => [seen.name, seen]));
  const health = (seen) => seen && (seen.max_hp === null ? seen.word : `${seen.hp}/${seen.max_hp}`);
  const several = draft.targets;
  const aim = (name) => (several ? several.delete(name) || several.add(name) : choose(move, [name], words));
  const targets = move.targets.map((name) =>
    button(name, () => aim(name), { note: health(looks.get(name)), pressed: several && several.has(name) }),
  );
  const more = move.several && !several && button("Several…", () => (draft.targets = new Set()), { className: "quiet" });
  const go = () => choose(move, [...(several || [])], words);
  return [
    move.note && el("small", "", move.note),
    pickers.length && el("div", "pair", pickers),
    targets.length && el("h2", "", several ? "Tap each target" : "Tap a target"),
    targets.length && el("div", "pair", targets, more),
    ((several && several.size) || !targets.length) && button(`Go: ${move.label}`, go, { className: "main" }),
  ];
}

function playing() {
  if (state.roll) return rolling(state.roll);
  if (state.waiting) return [el("h3", "", "Waiting for the others' dice…")];
  if (state.moves.length) return choosing(state.moves);
  return state.remark ? [el("h3", "", state.remark)] : [];
}

function drawPlay() {
  fill("#play", state.seated ? playing() : seating());
  document.body.classList.toggle("asked", isAsked(state));
  $("#hand").classList.toggle("in-use", Boolean($("#play").firstChild || $("#last").firstChild));
  fitSides();
}

function receivePlay(before) {
  const nowAsking = JSON.stringify([state.seated, state.character, state.roll, state.moves, state.waiting]);
  const isPicking = nowAsking === asking && Boolean($("select:focus"));
  if (nowAsking !== asking) {
    [asking, draft] = [nowAsking, {}];
    settle();
    const isCalledOn = isAsked(state) && !isAsked(before);
    if (isCalledOn || state.roll) scrollTo(0, 0);
    if (isCalledOn && navigator.vibrate) navigator.vibrate(120);
  }
  if (!isPicking) drawPlay();
}
