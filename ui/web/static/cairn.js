// Turns the buttons and forms in a panel's HTML into Gradio events.
//
//   data-action   the action to run, with a form's fields and the element's data-fields
//   data-panel    the panel that runs it, where that is another one
//   data-open     also bring that panel into view; with "beside", without leaving the chat
//   data-confirm  ask first
//   data-keep     a form that keeps what was typed when its panel is redrawn
//   data-refresh  redraw the panel every little while, for as long as this is in it

const panels = new Map();
const early = new Map();

function send(name, action, fields = {}, files = []) {
  const panel = panels.get(name);
  // Gradio puts a tab's panel on the page only once that tab is opened.
  if (!panel) return early.set(name, [action, fields, files]);
  // An action waits for the one before it, so that the two cannot overtake each other.
  if (panel.waiting) return panel.unsent.push([action, fields, files]);
  panel.waiting = true;
  panel.pending++;
  panel.element.setAttribute("aria-busy", "true");
  const { conversation } = panel.element.querySelector("[data-conversation]")?.dataset ?? {};
  panel.trigger("submit", { action, fields: { conversation, ...fields }, files });
}

function release(name) {
  const panel = panels.get(name);
  panel.waiting = false;
  if (panel.unsent.length) send(name, ...panel.unsent.shift());
}

function redrawIfIdle(name) {
  if (!panels.get(name).pending) send(name, "show");
}

function open(name, beside) {
  if (!beside) document.body.dataset.side = name === "chat" ? "talk" : "papers";
  if (name === "chat") return;
  document.body.dataset.tab = name;
  panels.get("header").trigger("select");
}

function begin(header) {
  const { firstSide = "papers", firstTab } = header.querySelector(".masthead")?.dataset ?? {};
  document.body.dataset.side = firstSide;
  if (firstTab) open(firstTab, true);
}

export function say(message) {
  send("chat", "say", { message });
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

async function act(home, source, form) {
  const { panel = home, action, confirm, fields: fixed } = { ...form?.dataset, ...source?.dataset };
  if (confirm && !window.confirm(confirm)) return;
  const fields = JSON.parse(fixed ?? "{}");
  const files = [];
  for (const [name, value] of form ? new FormData(form, source) : []) {
    if (!(value instanceof File)) fields[name] = value;
    else if (value.name) files.push(value);
  }
  const chooser = form?.querySelector("[data-limit]");
  if (chooser && files.reduce((sum, file) => sum + file.size, 0) > chooser.dataset.limit) {
    chooser.setCustomValidity(`Uploads are limited to ${chooser.dataset.limit / 1e6} MB in all.`);
    chooser.addEventListener("change", () => chooser.setCustomValidity(""), { once: true });
    return chooser.reportValidity();
  }
  if (source?.hasAttribute("data-open")) open(panel, source.dataset.open);
  send(panel, action, fields, await Promise.all(files.map(encoded)));
}

// Shows the latest turn from its top, and lets the next message go once its cards are there.
function followChat(chat) {
  const log = chat.element.querySelector("[role=log]");
  const turn = log?.querySelector(".turn:last-child");
  const key = `${log?.dataset.conversation}:${log?.childElementCount}`;
  if (chat.shown === key) return;
  if (log) log.scrollTop = turn ? turn.offsetTop - 12 : 0;
  if (turn?.querySelector(".waiting")) return;
  chat.shown = key;
  release("chat");
}

// Runs when an event has ended, whether or not it changed anything.
export function settled(name) {
  const panel = panels.get(name);
  if (--panel.pending) return;
  panel.element.removeAttribute("aria-busy");
  release(name);
  // The button that had the focus may be gone. On a phone, focus would raise the keyboard.
  const unfocused = name === "chat" && document.activeElement === document.body;
  if (unfocused && matchMedia("(pointer: fine)").matches) {
    document.querySelector("#composer textarea").focus();
  }
  clearTimeout(panel.timer);
  panel.timer = setTimeout(() => {
    if (panel.element.querySelector("[data-refresh]")) redrawIfIdle(name);
  }, 1500);
}

export function attach(name, element, trigger, watch) {
  const panel = { element, trigger, pending: 0, waiting: false, unsent: [] };
  panels.set(name, panel);
  element.addEventListener("click", (event) => {
    const source = event.target.closest("[data-action]:not(form, [type=submit])");
    if (source) act(name, source);
    source?.closest("details.menu")?.removeAttribute("open");
    const { side } = event.target.closest("button[data-side]")?.dataset ?? {};
    if (side) document.body.dataset.side = side;
  });
  element.addEventListener("keydown", (event) => {
    if (!event.target.matches("g[role=button]") || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    act(name, event.target);
  });
  element.addEventListener("submit", (event) => {
    if (!event.target.dataset.action) return;
    event.preventDefault();
    act(name, event.submitter, event.target);
  });
  watch("value", () => {
    if (name === "chat") followChat(panel);
    if (name === "header" && !document.body.dataset.side) begin(element);
    for (const form of element.querySelectorAll("form:not([data-keep])")) form.reset();
  });
  if (["header", "status", "chat"].includes(name)) return send(name, "show");
  if (early.has(name)) send(name, ...early.get(name));
  // Drawn afresh whenever its tab comes into view, since the chat may have changed the record.
  new IntersectionObserver(([entry]) => {
    if (entry.isIntersecting) redrawIfIdle(name);
  }).observe(element);
}

let signedIn;
async function closeIfSignedOut() {
  const now = await (await fetch("/signed-in")).json();
  signedIn ??= now;
  if (!now || now !== signedIn) location.assign("/");
}
closeIfSignedOut();
setInterval(closeIfSignedOut, 60_000);
addEventListener("focus", closeIfSignedOut);
