// The list of messages, which keeps the newest answer in view.
import { drawMessage } from "./cards.js";
import { byId, element } from "./dom.js";
import { noteMoves } from "./presses.js";

const view = byId("channel");
const list = byId("messages");
let drawn = new Map();
let viewer = null;
// While following, the view is at the end, or at the top of an answer too tall to fit.
let following = true;
let answerId = null;
// A change of size scrolls too, and must not end the following.
let touched = false;
// The control that a tip has asked for. It stays in view until the next answer, or the user's own scrolling.
let pointedAt = null;

export function showChannel(channel, play) {
  const afresh = channel.viewer !== viewer;
  const before = afresh ? new Map() : drawn;
  viewer = channel.viewer;
  drawn = new Map(channel.messages.map((message) => [message.id, redrawn(message, before, channel, play)]));
  for (const [id, { node }] of before) if (!drawn.has(id)) node.remove();
  if (afresh) list.replaceChildren();
  for (const { node } of drawn.values()) if (!node.isConnected) list.append(node);
  byId("waiting").replaceChildren(...channel.waiting.map((text) => element("div", {}, `Sending ${text}`)));

  const fresh = channel.messages.filter(({ id }) => !before.has(id));
  if (fresh.length) {
    following = true;
    pointedAt = null;
    answerId = (afresh ? fresh.at(-1) : fresh[0]).id;
  }
  follow();
}

export function pointAt(control) {
  pointedAt = control;
  following = true;
  follow();
}

// An unchanged message keeps its node, and with it the focus and any open menu.
function redrawn(message, before, channel, play) {
  const json = JSON.stringify(message);
  const old = before.get(message.id);
  if (old?.json === json) return old;
  const node = drawMessage(message, channel, play);
  old?.node.replaceWith(node);
  return { json, node };
}

function follow() {
  if (!following) return;
  view.scrollTop = drawn.get(answerId)?.node.offsetTop ?? view.scrollHeight;
  if (pointedAt) reveal(pointedAt);
  touched = false;
}

// Once the control has been used and is gone, its message holds the result.
function reveal({ on, label }) {
  const message = drawn.get(on)?.node;
  if (!message) return;
  const controls = [...message.querySelectorAll("button, select, summary")];
  const control = controls.find((each) => (each.ariaLabel ?? each.textContent) === label);
  (control ?? message).scrollIntoView({ block: "nearest" });
}

for (const input of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  view.addEventListener(input, () => (touched = true), { passive: true });
}
view.onscroll = () => {
  if (!touched) return;
  following = view.scrollHeight - view.scrollTop - view.clientHeight < 2;
  answerId = pointedAt = null;
};
const sizes = new ResizeObserver(() => {
  follow();
  noteMoves();
});
for (const each of [view, list, byId("waiting")]) sizes.observe(each);
