// The connection to the GM's computer, and this phone's seat.
"use strict";

const SILENCE_MS = 25000; // The server speaks at least every ten seconds.
const RETRY_MS = 1000;
const ANSWER_MS = 5000;

let sending = false;
let onlyWatching = false;
let stream, silence;

function drawSheet() {
  const { sheet } = state;
  const leave = state.seated && button(`Stop playing ${state.character}`, () => claim(""), { className: "quiet" });
  if (!sheet) return fill("#sheet", leave);
  const isOpen = Boolean($("#sheet details[open]"));
  const facts = el("dl", "", sheet.facts.map(([label, text]) => [el("dt", "", label), el("dd", "", text)]));
  const details = el("details", "", el("summary", "", "Your sheet"), facts, leave);
  details.open = isOpen;
  fill(
    "#sheet",
    el("ul", "", figure({ ...sheet.figure, acting: false, name: `${sheet.figure.name} · ${sheet.caption}` })),
    el(
      "ul",
      "chips",
      sheet.armor && el("li", "", sheet.armor),
      sheet.supplies.map((supply) => el("li", supply.low ? "low" : "", supply.text)),
    ),
    details,
  );
}

const claim = (character) => send({ do: "claim", character });

function seating() {
  if (state.character) {
    return [
      el("h3", "", `Asking the GM for ${state.character}…`, el("small", "", ` This is phone ${state.phone}.`)),
      button("Cancel", () => claim(""), { className: "quiet" }),
    ];
  }
  if (onlyWatching || !state.characters.length) return [];
  const choices = state.characters.map(({ name, taken }) => button(name, () => claim(name), { note: taken && "taken" }));
  const watch = button("Just watch", () => (onlyWatching = true), { className: "quiet" });
  return [el("h3", "", "Who are you playing?"), el("div", "row", choices, watch)];
}

function receive(next) {
  const before = state;
  state = { characters: [], moves: [], ...next };
  if (state.notice && state.notice !== before.notice) tell(state.notice);
  document.body.classList.toggle("seated", Boolean(state.seated));
  drawFight();
  drawSheet();
  receivePlay(before);
}

function send(request) {
  const post = new XMLHttpRequest();
  post.open("POST", "/act");
  post.timeout = ANSWER_MS;
  post.onloadend = () => {
    sending = false;
    if (post.status === 200) return settle();
    if (post.status) return tell(post.responseText);
    tell("No answer from the GM's computer. See whether it happened before you tap again.");
    connect();
  };
  sending = true;
  $("#notice").textContent = "";
  post.send(JSON.stringify(request));
}

function showConnection(problem) {
  $("#connection").textContent = problem;
  document.body.classList.toggle("offline", Boolean(problem));
}

function connectIn(delay) {
  clearTimeout(silence);
  silence = setTimeout(connect, delay);
}

function stop(why) {
  stream.close();
  clearTimeout(silence);
  showConnection(why);
}

function connect() {
  if (stream) stream.close();
  const own = (stream = new EventSource("/events"));
  connectIn(SILENCE_MS);
  own.onmessage = (event) => {
    showConnection("");
    connectIn(SILENCE_MS);
    receive(JSON.parse(event.data));
  };
  own.addEventListener("alive", () => connectIn(SILENCE_MS));
  own.addEventListener("closed", () => stop("The GM has stopped sharing."));
  own.onerror = () => {
    const wasRefused = own.readyState === EventSource.CLOSED;
    stop(wasRefused ? "Not let in. If this lasts, scan the GM's code again." : "Reconnecting…");
    connectIn(wasRefused ? 5 * RETRY_MS : RETRY_MS);
  };
}

document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("offline", () => {
  stop("Reconnecting…");
  connectIn(RETRY_MS);
});
connect();
