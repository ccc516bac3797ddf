// The second half of a double tap must not press whatever the first has put under the finger.
const CONTROLS = "main :is(button, select, summary, a, code.command), #rows div, #chips button, dialog :is(button, select)";
// The longest double click that systems allow by default, in milliseconds.
const TOO_SOON = 500;
const places = new WeakMap();
let lastPress = -Infinity;

export function noteMoves({ byUser = false } = {}) {
  for (const control of document.querySelectorAll(CONTROLS)) {
    const { x, y } = control.getBoundingClientRect();
    const old = places.get(control);
    const stayed = old && (byUser || Math.hypot(x - old.x, y - old.y) < 1);
    places.set(control, { x, y, since: stayed ? old.since : performance.now() });
  }
}

function ignoreIfTooSoon(event) {
  const place = places.get(event.target.closest(CONTROLS));
  // A key's click has no count.
  if (!place || !event.detail) return;
  if (performance.now() - Math.max(place.since, lastPress) < TOO_SOON) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") lastPress = performance.now();
}

// A menu opens on mousedown, which a tap also sends.
for (const type of ["mousedown", "click"]) addEventListener(type, ignoreIfTooSoon, true);
// The page's own scrolling has been noted by the time that its event comes.
addEventListener("scroll", () => noteMoves({ byUser: true }), true);
new MutationObserver(() => noteMoves()).observe(document.body, { childList: true, subtree: true });
