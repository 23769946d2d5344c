// The connection to the GM's computer, and this phone's seat.
"use strict";

const SILENCE_MS = 25000; // The server speaks at least every ten seconds.
const RETRY_MS = 1000;
const ANSWER_MS = 5000;
const PATIENCE_MS = 15000;
const TV = "(min-width: 1200px) and (orientation: landscape)";

let sending = false;
let hasEnded = false;
let stream, silence, lostAt;

function sheetSection({ heading, entries }) {
  const entry = ({ label, roll, text }) => [el("dt", "", label), el("dd", "", roll && el("b", "", `${roll} `), text)];
  return [el("h3", "", heading), el("dl", "", entries.map(entry))];
}

function drawSheet() {
  const { sheet } = state;
  const leave = state.seated && button(`Stop playing ${state.character}`, () => claim(""), { className: "quiet" });
  const mayJoin = isOnlyWatching() && !state.character && state.characters.length > 0;
  const join = mayJoin && button("Play a character", () => watchOnly(false), { className: "quiet join" });
  if (!sheet) return fill("#sheet", leave, join);
  const isOpen = Boolean($("#sheet details[open]"));
  const details = el("details", "", el("summary", "", "Your sheet"), sheet.sections.map(sheetSection), leave);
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

// The choice outlasts a reload. A screen as big as a TV's starts by watching, since nobody may be there to say so.
function isOnlyWatching() {
  const chosen = history.state;
  return chosen ? chosen.onlyWatching : matchMedia(TV).matches;
}

function watchOnly(onlyWatching) {
  history.replaceState({ onlyWatching }, "");
  drawSheet();
}

function seating() {
  if (state.character) {
    return [
      el("h3", "", `Asking the GM for ${state.character}…`, el("small", "", ` This is phone ${state.phone}.`)),
      button("Cancel", () => claim(""), { className: "quiet" }),
    ];
  }
  if (isOnlyWatching() || !state.characters.length) return [];
  const choices = state.characters.map(({ id, name, taken, state: how }) =>
    button(name, () => claim(id), { note: [how, taken && "taken"].filter(Boolean).join(", "), className: how && "quiet" }),
  );
  const watch = button("Just watch", () => watchOnly(true), { className: "quiet" });
  return [state.notice && el("p", "rolled", state.notice), el("h3", "", "Who are you playing?"), el("div", "row", choices, watch)];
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
  if (stream) stream.close();
  clearTimeout(silence);
  showConnection(why);
}

// A phone that slept through the end of sharing cannot tell that from a network that is down, so it keeps trying.
function retry(wasRefused) {
  lostAt = lostAt || Date.now();
  const isLong = Date.now() - lostAt >= PATIENCE_MS;
  if (wasRefused) stop("Not let in. If this lasts, scan the GM's code again.");
  else stop(isLong ? "The GM has stopped sharing, or is out of reach. Check the Wi-Fi, or scan the code again." : "Reconnecting…");
  connectIn(wasRefused || isLong ? 5 * RETRY_MS : RETRY_MS);
}

// A browser allows six connections to one address, so a tab that is out of sight gives its own up.
function connect() {
  if (hasEnded) return;
  if (stream) stream.close();
  clearTimeout(silence);
  if (document.hidden) return void (lostAt = 0);
  const own = (stream = new EventSource("/events"));
  const expectWithin = (delay) => {
    clearTimeout(silence);
    silence = setTimeout(retry, delay);
  };
  expectWithin(PATIENCE_MS);
  own.onmessage = (event) => {
    lostAt = 0;
    showConnection("");
    expectWithin(SILENCE_MS);
    receive(JSON.parse(event.data));
  };
  own.addEventListener("alive", () => expectWithin(SILENCE_MS));
  own.addEventListener("closed", () => {
    hasEnded = true;
    stop("The GM has stopped sharing.");
  });
  own.onerror = () => retry(own.readyState === EventSource.CLOSED);
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", () => hasEnded || retry(false));
connect();
