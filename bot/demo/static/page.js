// Joins the page's parts to the server, over one WebSocket that keeps actions in order.
import { drawForm } from "./cards.js";
import { pointAt, showChannel } from "./channel.js";
import { changed, clearNotices, setLine, showOffer, showRefusal, startComposer } from "./composer.js";
import { byId, element } from "./dom.js";
import { inline } from "./markdown.js";

const STOPPED = "The demo has stopped. Start it again, and open the address that it prints.";
const socket = new WebSocket(`ws://${location.host}/socket`);
const opened = new Promise((resolve) => (socket.onopen = resolve));
let unfinished = 0;

function ask(request) {
  opened.then(() => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(request)));
}

function play(action) {
  if (socket.readyState > WebSocket.OPEN) return showRefusal(STOPPED, action.line);
  unfinished += 1;
  byId("channel").ariaBusy = true;
  ask({ action });
}

function useControl(action) {
  clearNotices();
  play(action);
}

function viewAs(name) {
  sessionStorage.viewer = name;
  byId("channel").ariaBusy = true;
  clearNotices();
  ask({ view: name });
  changed();
}

function showMembers({ members, viewer }) {
  const choice = (name) => element("input", { type: "radio", name: "viewer", onchange: () => viewAs(name) });
  const list = byId("members");
  if (!list.children.length) list.append(...members.map((name) => element("label", {}, choice(name), name)));
  list.querySelectorAll("input")[members.indexOf(viewer)].checked = true;
}

// An unchanged tip keeps its nodes, so that a screen reader says it once, and moves the view no more.
function showTip({ words, control }, channel) {
  const tip = byId("tip");
  if (tip.dataset.words === words) return;
  tip.dataset.words = words;
  tip.replaceChildren(...(words ? [element("span", {}, inline(words, channel))] : []));
  if (control) pointAt(control);
}

function showForm(form) {
  const dialog = byId("form");
  const submit = (values) => useControl({ submit: values, label: form.title });
  dialog.replaceChildren(drawForm(form, { submit, cancel: () => dialog.close() }));
  dialog.showModal();
}

socket.onmessage = ({ data }) => {
  const { channel, tip, offer, refused, form, finished, line } = JSON.parse(data);
  if (channel) {
    showMembers(channel);
    showChannel(channel, useControl);
    showTip(tip, channel);
  }
  if (offer) showOffer(offer, line);
  if (refused) showRefusal(refused, line);
  if (form) showForm(form);
  if (finished) unfinished -= 1;
  if (channel || finished) byId("channel").ariaBusy = unfinished > 0;
};
socket.onclose = () => byId("notices").replaceChildren(element("p", {}, STOPPED));
document.onclick = ({ target }) => {
  if (target.matches("code.command") && getSelection().isCollapsed) setLine(target.textContent);
};

startComposer({ ask, play });
viewAs(sessionStorage.viewer ?? "");
if (matchMedia("(pointer: fine)").matches) byId("line").focus();
