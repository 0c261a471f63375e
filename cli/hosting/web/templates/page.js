// The page shows what the table sends, and sends back what is tapped. It knows no rule.
import { TableSocket, newId } from "./socket.js";

const DOUBLE_TAP_MS = 350;
const MOST_TALK = 300; // lines
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const controls = byId("controls");
const talkField = byId("say").elements.talk;

const drawn = {}; // each part's HTML, by id
const drafts = {}; // what has been typed in the controls, by the field's name
const awaitingReceipt = new Map(); // by id
let isAfterATap = false;
let audio;

const table = new TableSocket(showUpdate, showConnection);

// Drawing

function showUpdate({ receipts = {}, parts = {}, talk = {}, stage, bell }) {
  keepingTheTalkInPlace(() => {
    for (const [id, wasTaken] of Object.entries(receipts)) {
      awaitingReceipt.get(id)?.onReceipt(wasTaken);
      awaitingReceipt.delete(id);
    }
    const hadEnding = drawn.ending;
    drawParts(parts);
    addTalk(talk);
    if (stage) showStage(stage, drawn.ending !== hadEnding);
  });
  if (bell) ring();
}

function drawParts(parts) {
  const cardsBefore = new Set(all("[data-card]").map((card) => card.dataset.card));
  for (const [id, html] of Object.entries(parts)) {
    if (html === drawn[id]) continue;
    const focused = byId(id).contains(document.activeElement) && document.activeElement;
    byId(id).innerHTML = drawn[id] = html;
    for (const card of all("[data-card]", byId(id))) {
      card.classList.toggle("new", !cardsBefore.has(card.dataset.card));
    }
    if (id === "controls") restoreControls(focused);
  }
}

function restoreControls(focused) {
  const field = controls.querySelector("input");
  if (field && field.name in drafts) fill(field, drafts[field.name]);
  if (focused) (field && field.name === focused.name ? field : controls).focus();
  enableControls();
}

function enableControls() {
  for (const button of all("button", controls)) {
    button.disabled = isAfterATap || table.state !== "open";
  }
  const isAsked = table.state === "open" && controls.querySelector("[data-line='?']");
  document.title = isAsked ? "Your turn" : "Blackjack";
}

// An ending opens by itself, and makes way when the next game begins.
function showStage(stage, hasAnotherEnding) {
  if (stage === document.body.dataset.stage && !hasAnotherEnding) return;
  document.body.dataset.stage = stage;
  if (drawn.ending && stage !== "playing") open("result");
  else byId("result").close();
}

function showConnection(state) {
  const hasLostTheTable = (one) => ["unreachable", "old"].includes(one);
  const hadLostIt = hasLostTheTable(document.body.dataset.connection);
  document.body.dataset.connection = state;
  enableControls();
  if (hasLostTheTable(state) && drawn.places && !all("dialog[open]").length) open("tally");
  if (state === "open" && hadLostIt) byId("tally").close();
  for (const [id, { message }] of awaitingReceipt) {
    if (message.question) awaitingReceipt.delete(id);
    else table.send(message);
  }
}

// A sheet leaves the controls in sight, so that nobody misses their turn behind one.
function open(id) {
  const dialog = byId(id);
  const focused = document.activeElement;
  for (const other of all("dialog[open]")) other.close();
  if (id === "leaving") return dialog.showModal();
  dialog.show();
  dialog.scrollTop = 0;
  (focused.matches("input") ? focused : dialog).focus({ preventScroll: true });
}

// Talk

function addTalk(lines) {
  const said = byId("said");
  for (const [id, html] of Object.entries(lines)) {
    if (byId(id)) continue;
    said.insertAdjacentHTML("beforeend", html);
    said.lastElementChild.id = id;
  }
}

let followsTheTalk = true;
const showTheLatestTalk = () => (byId("talk").scrollTop = byId("talk").scrollHeight);

function keepingTheTalkInPlace(change) {
  const log = byId("talk");
  if (log.clientHeight) followsTheTalk = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  change();
  if (!followsTheTalk) return;
  while (byId("said").childElementCount > MOST_TALK) byId("said").firstElementChild.remove();
  showTheLatestTalk();
}

// Until the table has said it, a line waits under the talk. If it is refused, it goes back.
function say(text) {
  const waiting = byId("unsaid").appendChild(document.createElement("p"));
  waiting.textContent = text;
  showTheLatestTalk();
  sendLine(`say ${text}`, null, (wasTaken) => {
    if (!wasTaken && talkField.value) return waiting.classList.add("refused");
    if (!wasTaken) talkField.value = text;
    waiting.remove();
  });
}

// Sending

// An answer goes with its question's id, so a late one answers nothing, and it is never resent.
function sendLine(line, question, onReceipt) {
  const message = { line, question, id: newId() };
  awaitingReceipt.set(message.id, { message, onReceipt });
  table.send(message);
}

function answer(line, from, field) {
  if (isAfterATap || table.state !== "open") return;
  const question = Number(from.closest("[data-question]").dataset.question);
  sendLine(line, question, (wasTaken) => wasTaken && delete drafts[field?.name]);
  isAfterATap = true;
  enableControls();
  setTimeout(() => {
    isAfterATap = false;
    enableControls();
  }, DOUBLE_TAP_MS);
}

function goHome() {
  byId("going").hidden = table.state === "open";
  sendLine("q", null, () => (byId("going").hidden = true));
}

function fill(field, value) {
  if (field.value !== value) field.value = value;
  drafts[field.name] = value;
  for (const echo of all("[data-echo]", field.form)) echo.textContent = value;
}

// The sound

function ring() {
  if (isMuted()) return;
  navigator.vibrate?.(80);
  if (!audio) return;
  for (const [index, hertz] of [660, 990].entries()) {
    const start = audio.currentTime + index * 0.11;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = hertz;
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  }
}

// Reading it throws where cookies are blocked.
const stored = (() => {
  try {
    return localStorage ?? {};
  } catch {
    return {};
  }
})();
const isMuted = () => stored.muted === "true";
const showMuted = () => byId("mute").setAttribute("aria-pressed", isMuted());

// A browser lets a page make sound only from a tap, and a phone takes that back when it locks.
function allowSound() {
  audio ??= window.AudioContext && new AudioContext();
  audio?.resume().catch(() => {});
}

// The clipboard's own interface needs https, and copying a selection doesn't.
function copy(field, button) {
  field.select();
  field.setSelectionRange(0, field.value.length);
  button.nextElementSibling.value = document.execCommand("copy") ? "Copied" : "Copy it by hand";
}

// Taps and keys

document.addEventListener("click", ({ target, detail: clicks }) => {
  allowSound();
  const button = target.closest("button");
  if (button?.dataset.amount || all("[data-away]").length) table.send({ typing: true });
  if (!button) return;
  const { line, amount, opens, copies, reconnects } = button.dataset;
  if (line !== undefined) answer(line, button);
  if (amount) fill(button.form.elements.bet, amount);
  if (opens) byId(opens).open ? byId(opens).close() : open(opens);
  if (copies) copy(byId(copies), button);
  if (reconnects !== undefined) table.reopen();
  if (button.id === "go-home") goHome();
  if (button.id === "mute") {
    stored.muted = String(!isMuted());
    showMuted();
    ring();
  }
  // So that Enter then bets, and doesn't press this button again.
  if (clicks && (amount || button.id === "mute")) controls.focus();
});

for (const dialog of all("dialog")) {
  dialog.addEventListener("close", () => document.activeElement.closest("header") && controls.focus());
}

controls.addEventListener("submit", (event) => {
  event.preventDefault();
  const field = event.target.querySelector("input");
  answer(field.value, field, field);
});

byId("say").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = talkField.value.trim();
  talkField.value = "";
  if (text) say(text);
});

document.addEventListener("input", ({ target }) => {
  if (controls.contains(target)) fill(target, target.value);
  table.send({ typing: true });
});

controls.addEventListener("focusin", ({ target }) => target.name === "bet" && target.select());

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || byId("leaving").open) return;
  allowSound();
  if (key === "Escape") {
    for (const sheet of all("dialog[open]")) sheet.close();
    return controls.focus();
  }
  if (target.matches(key === "Enter" ? "input, textarea, button" : "input, textarea")) return;
  const field = controls.querySelector("input");
  const button = all("[data-key]").find((one) => one.dataset.key.toLowerCase() === key.toLowerCase());
  if (field && (field.name === "bet" ? /^\d$/ : /^\S$/).test(key)) {
    field.focus(); // and the key is typed there
  } else if (button?.offsetParent) {
    event.preventDefault();
    button.click();
  }
});

new ResizeObserver(() => followsTheTalk && showTheLatestTalk()).observe(byId("talk"));
showMuted();
