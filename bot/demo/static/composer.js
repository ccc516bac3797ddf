// The box in which a line is typed, with its suggestions and notices.
import { byId, element } from "./dom.js";
import { code } from "./markdown.js";

const MOST_MEGABYTES = 20;
const box = byId("line");
const picker = byId("file");
let link;
let rows = [];
let chips = [];
let marked = -1;
let sending = Promise.resolve();

export function startComposer(toServer) {
  link = toServer;
  box.oninput = changed;
  box.onkeydown = pressed;
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    send();
  };
  // Tapping a suggestion must not close a phone's keyboard.
  for (const id of ["rows", "chips"]) byId(id).onmousedown = (event) => event.preventDefault();
}

export function setLine(line) {
  box.value = line;
  box.focus();
  changed();
}

export function changed() {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
  rows = chips = [];
  byId("offer").ariaBusy = true;
  link.ask({ suggest: box.value });
}

export function showOffer(offer, line) {
  if (line !== box.value) return;
  ({ rows, chips } = offer);
  marked = -1;
  byId("rows").replaceChildren(
    ...rows.map(({ label, detail, line }) =>
      element("div", { role: "option", onclick: () => setLine(line) }, element("b", {}, label), element("span", {}, detail)),
    ),
  );
  byId("rows").scrollTop = 0;
  byId("chips").replaceChildren(
    ...chips.map(({ label, detail, line }) => element("button", { title: detail, onclick: () => setLine(line) }, label)),
  );
  byId("hint").textContent = offer.hint;
  picker.hidden = !offer.takes_file;
  if (picker.hidden) picker.value = "";
  byId("offer").ariaBusy = false;
}

// A refused line goes back into the box, unless the next is already being typed there.
export function showRefusal(cause, line = "") {
  const restored = line && !box.value;
  const kept = line && !restored && code(line);
  byId("notices").append(element("p", {}, element("b", {}, "Not sent. "), `${cause} `, kept));
  if (restored) setLine(line);
}

export function clearNotices() {
  byId("notices").replaceChildren();
}

function pressed(event) {
  if (event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const first = rows[Math.max(marked, 0)] ?? (chips.length === 1 ? chips[0] : null);
  if (step && rows.length) mark(step > 0 ? (marked + 1) % rows.length : (marked > 0 ? marked : rows.length) - 1);
  else if (event.key === "Tab" && !event.shiftKey && first) setLine(first.line);
  else if (event.key === "Escape") showOffer({ rows: [], chips: [], hint: "", takes_file: !picker.hidden }, box.value);
  else if (event.key === "Enter" && rows[marked]) setLine(rows[marked].line);
  else if (event.key === "Enter") send();
  else return;
  event.preventDefault();
}

function mark(index) {
  marked = index;
  [...byId("rows").children].forEach((row, each) => (row.ariaSelected = each === index));
  byId("rows").children[index].scrollIntoView({ block: "nearest" });
}

function send() {
  // As in Discord's box, an option holds no line breaks.
  const line = box.value.replace(/\s*\n\s*/g, " ").trim();
  const [file] = picker.files;
  if (!line) return;
  clearNotices();
  if (file?.size > MOST_MEGABYTES * 2 ** 20) return showRefusal(`A file has at most ${MOST_MEGABYTES} MB.`);
  box.value = "";
  changed();
  // Reading a file takes a moment, and the next line must not overtake it.
  sending = sending
    .then(async () => link.play({ line, file: file && { name: file.name, base64: await base64Of(file) } }))
    .catch(() => showRefusal("That file cannot be read.", line));
}

function base64Of(file) {
  return new Promise((resolve, onerror) => {
    const reader = Object.assign(new FileReader(), { onerror });
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.readAsDataURL(file);
  });
}
