// A player's moves and dice.
"use strict";

const SETTLE_MS = 350; // The second half of a double tap must not land on whatever the first brought up.

const isAsked = ({ roll, moves }) => Boolean(roll || moves.length);
const titled = (word) => word.replace(/-/g, " ").replace(/^./, (letter) => letter.toUpperCase());

let draft = {}; // What has been tapped but not yet sent.
let lastSent = {}; // What Back returns to.
let entered = {}; // The faces of the roll that is being asked for.
let asking = "";
let drawn = "";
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
  if (entered.roll !== id) entered = { roll: id, faces: [], place: 0 };
  const { faces } = entered;
  const wanted = () => [...dice, ...dice.filter((_, index) => reroll && faces[index] === reroll)];
  const firstEmpty = () => wanted().findIndex((_, index) => !faces[index]);
  const answer = () => send({ do: "answer", roll: id, faces });
  const enter = (face) => {
    faces[entered.place] = face;
    faces.splice(wanted().length);
    if (wanted().length === 1) return answer();
    entered.place = firstEmpty();
    settle();
  };
  const { place } = entered;
  const sides = wanted()[place];
  const isSeveral = wanted().length > 1;
  const slots = wanted().map((die, index) =>
    button(String(faces[index] || "?"), () => (entered.place = index), { note: `d${die}`, pressed: index === place }),
  );
  const which = isSeveral ? `Die ${place + 1} of ${wanted().length}: tap` : "Tap";
  const again = place >= dice.length ? `Roll the ${reroll} again. ` : "";
  const keys = Array.from({ length: sides || 0 }, (_, index) => button(String(index + 1), () => enter(index + 1)));
  const last =
    isSeveral && firstEmpty() < 0
      ? button("Send", answer, { className: "main", note: faces.join(", ") })
      : button("Roll for me", () => send({ do: "answer", roll: id }), { className: "main", note: pool });
  return [
    el("h3", "", title),
    need && el("p", "need", need),
    isSeveral && el("div", "faces entered", slots),
    sides ? el("h2", "", `${again}${which} what your `, el("span", "die", `d${sides}`), " shows") : el("h2", "", "Tap a die to correct it"),
    sides && el("div", "faces", keys),
    el("div", "row", backButton(), last),
  ];
}

function goBack() {
  send({ do: "back" });
  draft = lastSent;
}

const backButton = () => state.back && button("Back", goBack, { className: "quiet" });

function choose(move, targets = [], words = []) {
  send({ do: "choose", moment: state.moment, move: move.label, targets, words });
  lastSent = draft;
  if (!move.by_default) draft = {};
}

function choosing(moves) {
  const isOffer = (move) => move.kind === "reaction" || move.kind === "offer";
  const atOnce = (move, className, note) =>
    button(move.purpose ? `${move.label}: ${move.purpose}` : move.label, () => choose(move), { className, note });
  const offers = moves.filter((move) => isOffer(move) && !move.targets.length);
  const turn = moves.filter((move) => move.kind === "turn");
  const others = moves.filter((move) => !offers.includes(move) && !turn.includes(move));
  const current = others.find((move) => move.label === draft.move) || others.find((move) => move.by_default);
  if (current && current.label !== draft.move) draft = { move: current.label };
  const labels = [...(current ? [] : [["", "Choose an action…"]]), ...others.map((move) => [move.label, move.label])];
  return [
    offers.length && [el("h2", "", "You may"), el("div", "row", offers.map((move) => atOnce(move, "main", move.note)))],
    others.length && picker("Move", labels, current ? current.label : "", (move) => (draft = { move })),
    current && aiming(current),
    turn.length && el("div", "row turn", turn.map((move) => atOnce(move, move === turn[turn.length - 1] ? "" : "quiet"))),
  ];
}

function aiming(move) {
  const chosen = (draft.chosen = draft.chosen || {});
  for (const heading of Object.keys(chosen)) {
    if (!(move.choices[heading] || []).includes(chosen[heading])) delete chosen[heading];
  }
  if (draft.targets) draft.targets = new Set(move.targets.filter((name) => draft.targets.has(name)));
  const words = Object.values(chosen);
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
  const rolled = state.rolled && el("p", "rolled", state.rolled);
  const waiting = state.waiting_for && el("h3", "", `Waiting for ${state.waiting_for}…`);
  if (state.roll) return [rolled, rolling(state.roll)];
  const remark = state.remark && !state.moves.length && el("h3", "", state.remark);
  return [rolled, waiting || remark, backButton(), choosing(state.moves), state.errands && errands(state.errands)];
}

function drawPlay() {
  fill("#play", state.seated ? playing() : seating());
  document.body.classList.toggle("asked", isAsked(state));
  $("#hand").classList.toggle("in-use", Boolean($("#play").firstChild || $("#last").firstChild));
  fitSides();
}

function receivePlay(before) {
  const stamp = state.errands && state.errands.stamp;
  const nowAsking = JSON.stringify([state.seated, state.character, state.roll, state.moves, state.waiting, stamp]);
  const isPicking = nowAsking === asking && Boolean($("select:focus, input:focus"));
  if (nowAsking !== asking) {
    asking = nowAsking;
    if (!state.moves.some((move) => move.label === draft.move)) draft = {};
    if (!state.errands || state.roll) errand = {};
    settle();
    const isCalledOn = isAsked(state) && !isAsked(before);
    if (isCalledOn || state.roll) scrollTo(0, 0);
    if (isCalledOn && navigator.vibrate) navigator.vibrate(120);
  }
  // A button that is drawn again under a thumb loses the tap.
  const nowDrawn = JSON.stringify(state);
  if (!isPicking && nowDrawn !== drawn) {
    drawn = nowDrawn;
    drawPlay();
  }
}
