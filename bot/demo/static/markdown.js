// The part of Discord's markdown that cards use. Unlike CommonMark, it goes line by line.
import { element } from "./dom.js";

const DATE = { dateStyle: "medium" };
const TIME = { timeStyle: "short" };
const TIME_STYLES = { t: TIME, T: TIME, d: DATE, D: DATE };
const UNITS = { day: 86400, hour: 3600, minute: 60 };

const wrapped = (tag) => (found, channel) => element(tag, {}, inline(found[1], channel));
const INLINE = [
  [/\\([^\w\s]|_)/uy, (found) => found[1]],
  [/`([^`]+)`/y, (found) => code(found[1])],
  [/<@[!&]?(\d+)>/y, (found, channel) => mention(found[1], channel)],
  [/<t:(\d{1,12})(?::(\w))?>/y, (found, channel) => time(Number(found[1]) + channel.clock_lag, found[2])],
  [/\[([^\]\\]+)\]\(https:\/\/discord\.com\/channels\/\d+\/\d+\/(\d+)\)/y, (found) => jump(found[1], found[2])],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/y, wrapped("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/y, wrapped("u")],
  [/~~((?:\\.|[^\\])+?)~~/y, wrapped("s")],
  [/\*(?=\S)((?:\\.|[^\\*])+?)(?<=\S)\*/y, wrapped("em")],
  [/\b_((?:\\.|[^\\_])+?)_\b/y, wrapped("em")],
  [/[^][^\\`<*_~[]*/uy, (found) => found[0]],
];
const LINE_STARTS = { item: /^ *[-*] /, small: /^-# /, heading: /^#{1,3} /, quote: /^> / };

export function markdown(text, channel) {
  return text.split(/\n?```(?:\w*\n)?([^]*?)\n?```\n?/).map((part, index) => {
    if (index % 2) return element("pre", {}, part);
    return part ? part.split("\n").map((each) => line(each, channel)) : [];
  });
}

export function inline(text, channel) {
  const parts = [];
  for (let at = 0; at < text.length; ) {
    for (const [pattern, draw] of INLINE) {
      pattern.lastIndex = at;
      const found = pattern.exec(text);
      if (found) {
        at += found[0].length;
        parts.push(draw(found, channel));
        break;
      }
    }
  }
  return parts;
}

export function code(text) {
  const runs = /^\/[a-z]/.test(text) && !/:<[a-z]+>/.test(text);
  return element("code", { className: runs ? "command" : "" }, text);
}

function line(text, channel) {
  const [kind, start] = Object.entries(LINE_STARTS).find(([, start]) => start.test(text)) ?? ["", ""];
  return element("div", { className: `line ${kind}` }, inline(text.replace(start, ""), channel));
}

function jump(text, messageId) {
  return element("a", { href: `#message-${messageId}` }, text);
}

function mention(id, channel) {
  const className = id === channel.viewer_id ? "mention own" : "mention";
  return element("span", { className }, channel.names[id] ?? "@unknown");
}

function time(seconds, style) {
  const at = new Date(seconds * 1000);
  const text = style === "R" ? ago(at) : at.toLocaleString([], TIME_STYLES[style] ?? { ...DATE, ...TIME });
  return element("time", { dateTime: at.toISOString() }, text);
}

function ago(at) {
  const seconds = (at - Date.now()) / 1000;
  const [unit, length] = Object.entries(UNITS).find(([, length]) => Math.abs(seconds) >= length) ?? [];
  return unit ? new Intl.RelativeTimeFormat("en").format(Math.round(seconds / length), unit) : "just now";
}
