// The page shows what the table sends, and sends back what is tapped. It knows no rule.
const address = `ws://${location.host}${document.currentScript.dataset.socket}`;
const byId = (id) => document.getElementById(id);
const controls = byId("controls");
const DOUBLE_TAP_MS = 400;
const RETRY_MS = 1000;
let socket;
let isOver = false;

function connect() {
  if (isOver || socket?.readyState <= WebSocket.OPEN) return;
  socket = new WebSocket(address);
  socket.onopen = () => {
    byId("offline").hidden = true;
    byId("news").replaceChildren(); // the latest talk is sent again
  };
  socket.onmessage = (event) => show(JSON.parse(event.data));
  socket.onclose = () => {
    byId("offline").hidden = isOver;
    setTimeout(connect, RETRY_MS);
  };
}

function show({ parts = {}, news, bell, over }) {
  const cards = () => [...document.querySelectorAll(".card")];
  const before = new Set(cards().map((card) => card.dataset.key));
  for (const [id, html] of Object.entries(parts)) {
    const hadFocus = byId(id).contains(document.activeElement);
    byId(id).innerHTML = html;
    if (hadFocus) byId(id).focus();
  }
  for (const card of cards()) card.classList.toggle("new", !before.has(card.dataset.key));
  if (news) addNews(news);
  if (bell) navigator.vibrate?.(80);
  if (over) document.body.classList.toggle("over", (isOver = true));
}

function addNews(html) {
  const log = byId("news");
  const last = log.lastElementChild;
  log.insertAdjacentHTML("beforeend", html);
  const first = last ? last.nextElementSibling : log.firstElementChild;
  while (log.childElementCount > 200) log.firstElementChild.remove();
  log.scrollTop = first.offsetTop;
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

// A line goes with the id of the question that was showing, so a late one answers nothing.
function sendLine(line, from) {
  const question = Number(from.closest("[data-question]")?.dataset.question) || null;
  send({ line, question });
  if (!question) return;
  controls.disabled = true;
  setTimeout(() => {
    controls.disabled = false;
    if (document.activeElement === document.body) controls.focus();
  }, DOUBLE_TAP_MS);
}

function typed(field) {
  const echo = field.form.querySelector("[data-echo]");
  if (echo) echo.textContent = field.value;
  send({ typing: true });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { line, amount, opens } = button?.dataset ?? {};
  if (line !== undefined) sendLine(line, button);
  if (opens) byId(opens).showModal();
  if (amount) {
    button.form.elements.line.value = amount;
    typed(button.form.elements.line);
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method === "dialog") return;
  event.preventDefault();
  sendLine((form.dataset.before ?? "") + form.elements.line.value, form);
  if (form.dataset.before) form.reset();
});

document.addEventListener("input", ({ target }) => typed(target));
addEventListener("resize", () => (byId("news").scrollTop = byId("news").scrollHeight));
document.addEventListener("visibilitychange", connect);
connect();
