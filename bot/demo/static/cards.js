// Draws a message, or a form, from the shapes of Discord's API.
import { element } from "./dom.js";
import { code, inline, markdown } from "./markdown.js";

const BUTTON = 2;
const MENU = 3;
const PARAGRAPH = 2;
const BUTTON_STYLES = { 1: "primary", 3: "success", 4: "danger" };

export function drawMessage(message, channel, play) {
  const on = message.id;
  const pictures = message.embeds.map((embed) => pictureOf(embed, message.files));
  const downloads = message.files.filter((file) => !pictures.includes(file));
  const commands = message.chat ? channel.message_commands : [];
  return element(
    "article",
    { id: `message-${on}`, className: message.private ? "private" : "" },
    element(
      "div",
      { className: "byline" },
      element("b", {}, message.by),
      message.action.startsWith("/") ? code(message.action) : element("span", {}, message.action),
    ),
    message.thinking && element("div", { className: "thinking" }, "Bendbars is thinking…"),
    message.content && element("div", { className: "content" }, markdown(message.content, channel)),
    message.embeds.map((embed, index) => drawEmbed(embed, pictures[index], channel)),
    downloads.map(({ url, name }) => element("a", { className: "file", href: url, download: name }, name)),
    message.components.map((row) => controls(row.components.map((each) => drawControl(each, on, play)))),
    commands.length && controls(commands.map((run) => element("button", { onclick: () => play({ run, on }) }, run))),
    message.private && element("div", { className: "only-you" }, "Only you can see this"),
  );
}

export function drawForm(form, { submit, cancel }) {
  const parts = form.components.map((part) => {
    const control = part.component ?? part.components[0];
    return { control, label: part.label ?? control.label, input: drawInput(control) };
  });
  const valueOf = ({ control, input }) => (control.type === MENU ? [input.value].filter(Boolean) : input.value);
  const onsubmit = () => submit(Object.fromEntries(parts.map((part) => [part.control.custom_id, valueOf(part)])));
  return element(
    "form",
    { method: "dialog", onsubmit },
    element("h2", {}, form.title),
    parts.map(({ label, input }) => element("label", {}, element("span", {}, label), input)),
    controls([
      element("button", { type: "button", onclick: cancel }, "Cancel"),
      element("button", { className: "primary" }, "Submit"),
    ]),
  );
}

const controls = (children) => element("div", { className: "controls" }, children);

function pictureOf(embed, files) {
  return files.find((file) => embed.image?.url.endsWith(`/${file.name}`));
}

function drawEmbed(embed, picture, channel) {
  const card = element(
    "section",
    { className: "card" },
    embed.title && element("h2", {}, inline(embed.title, channel)),
    embed.description && element("div", {}, markdown(embed.description, channel)),
    (embed.fields ?? []).map(({ name, value }) =>
      element("div", {}, element("h3", {}, inline(name, channel)), markdown(value, channel)),
    ),
    picture && element("img", { src: picture.url, alt: picture.description ?? picture.name }),
    embed.footer && element("small", {}, embed.footer.text),
  );
  if (embed.color) card.style.borderLeftColor = `#${embed.color.toString(16).padStart(6, "0")}`;
  return card;
}

function drawControl(control, on, play) {
  const { custom_id, label, disabled = false } = control;
  if (control.type === BUTTON) {
    const onclick = () => play({ click: custom_id, on, label, control: label });
    return element("button", { className: BUTTON_STYLES[control.style] ?? "", disabled, onclick }, label);
  }
  const pick = (options) =>
    play({
      pick: custom_id,
      on,
      control: control.placeholder,
      values: options.map(({ value }) => value),
      label: options.map(({ label }) => label).join(", "),
    });
  if (control.max_values > 1) return drawChecklist(control, pick);
  const menu = drawMenu(control);
  menu.onchange = () => {
    const option = control.options.find(({ value }) => value === menu.value);
    if (option) pick([option]);
    menu.value = "";
  };
  return Object.assign(menu, { disabled, ariaLabel: control.placeholder });
}

function drawMenu({ options, placeholder }) {
  return element(
    "select",
    {},
    element("option", { value: "" }, placeholder ?? "Choose"),
    options.map((option) => element("option", { value: option.value, selected: option.default }, textOf(option))),
  );
}

// A <select multiple> has no limit, and on a desktop it needs a key held down.
function drawChecklist({ options, placeholder, max_values }, pick) {
  const boxes = options.map(() => element("input", { type: "checkbox", onchange: update }));
  const rows = options.map((option, index) => element("label", {}, boxes[index], textOf(option)));
  const ticked = () => options.filter((_, index) => boxes[index].checked);
  const button = element("button", { className: "primary", onclick: send });
  const menu = element("details", {}, element("summary", {}, placeholder), element("div", {}, rows), button);

  function update() {
    const count = ticked().length;
    for (const box of boxes) box.disabled = !box.checked && count === max_values;
    button.disabled = !count;
    button.textContent = count ? `Confirm ${count}` : "Pick one or more";
  }
  function send() {
    pick(ticked());
    for (const box of boxes) box.checked = false;
    menu.open = false;
    update();
  }
  update();
  return menu;
}

const textOf = ({ label, description }) => (description ? `${label} · ${description}` : label);

function drawInput(control) {
  const required = control.required ?? true;
  if (control.type === MENU) return Object.assign(drawMenu(control), { required });
  return element(control.style === PARAGRAPH ? "textarea" : "input", {
    required,
    value: control.value ?? "",
    placeholder: control.placeholder ?? "",
    maxLength: control.max_length ?? 4000,
  });
}
