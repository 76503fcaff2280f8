// What the pages add to plain HTML and htmx. Every form works without it.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (name, listener) => document.addEventListener(name, listener);

// The browser's time zone

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `harvestview_zone=${zone}; path=/; max-age=31536000; samesite=lax`;
window.addEventListener("load", () => {
  for (const field of all("select[data-browser-zone]")) {
    const option = [...field.options].find((option) => option.value === zone);
    // After Back, the browser has restored what was chosen.
    if (!option || option.selected || !field.selectedOptions[0].defaultSelected) continue;
    option.selected = true;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// Failed requests

const failure = document.getElementById("failure");
let failureIsFromPolling = false;
let inTouchAt = new Date();

function report(event, text) {
  failureIsFromPolling = event.detail.elt.matches("[data-poll]");
  const since = `This page has been out of touch since ${inTouchAt.toLocaleTimeString()}, and keeps trying.`;
  failure.querySelector("span").textContent = failureIsFromPolling ? `${text} ${since}` : text;
  failure.querySelector("a").hidden = event.detail.xhr.status !== 401;
  failure.hidden = false;
}

const REFUSALS = {
  401: "Your sign-in has expired. Sign in again in a new tab, then carry on here.",
  403: "That was refused: your account may not do it, or this page is too old. Reload it.",
  404: "What this page shows no longer exists.",
  413: "That is too large to send.",
};
on("htmx:responseError", (event) => {
  const { status } = event.detail.xhr;
  report(event, REFUSALS[status] ?? `The server answered with error ${status}.`);
});
on("htmx:sendError", (event) => report(event, "The server cannot be reached."));
on("htmx:timeout", (event) => report(event, "The server is not answering."));
on("htmx:beforeSwap", ({ detail }) => {
  if (!detail.isError) inTouchAt = new Date();
  // A poll that works says nothing about a click that failed.
  if (!detail.isError && (failureIsFromPolling || !detail.target.matches("[data-poll]"))) failure.hidden = true;
});
failure.querySelector("button").addEventListener("click", () => (failure.hidden = true));

// Signing in again in another tab replaces the token that this page was given.
function currentToken() {
  return document.cookie.match(/(?:^|; )harvestview_csrf=([^;]+)/)?.[1];
}
function refreshTokens() {
  const token = currentToken();
  if (token) for (const input of all("[name=csrfmiddlewaretoken]")) input.value = token;
}
window.addEventListener("focus", refreshTokens);

on("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get") {
    if (currentToken()) detail.headers["X-CSRFToken"] = currentToken();
  } else if (detail.elt.matches(".filters")) {
    for (const [name, value] of [...detail.formData]) if (value === "") detail.formData.delete(name);
  }
});

// Live regions. Changing only what differs keeps focus, selected text, ticks, open <details> and scroll.

const BROWSER_OWNED = new Set(["open", "tabindex"]);

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (BROWSER_OWNED.has(name)) continue;
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  const key = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
  const unmatched = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const index = unmatched.findIndex((candidate) => key(candidate) === key(child));
    return [index < 0 ? null : unmatched.splice(index, 1)[0], child];
  });
  for (const node of unmatched) node.remove();
  let place = old.firstChild;
  for (const [match, child] of pairs) {
    if (match) morph(match, child);
    // Moving an element would drop its focus, so white space in its way moves instead.
    while (match?.tagName && place !== match && place?.nodeType === Node.TEXT_NODE) place = place.nextSibling;
    if (match && match === place) place = place.nextSibling;
    else old.insertBefore(match ?? child, place);
  }
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const fresh = fragment.querySelector(`#${CSS.escape(target.id)}`);
    if (fresh) morph(target, fresh);
    return [target];
  },
});
document.body.setAttribute("hx-ext", "morph");

const nextPoll = new WeakMap();

async function poll(region) {
  nextPoll.set(region, Infinity);
  const url = region.dataset.url ?? location.pathname + location.search;
  // A failure is reported by the listeners above, and the next poll tries again.
  await htmx.ajax("GET", url, { source: region, target: region, swap: "morph" }).catch(() => {});
  nextPoll.delete(region);
}

on("htmx:beforeSwap", ({ detail }) => {
  // A poll that set out before the filters changed would bring back the old rows.
  const { elt, path } = detail.requestConfig;
  if (elt.matches("[data-poll]:not([data-url])") && path !== location.pathname + location.search) detail.shouldSwap = false;
});

setInterval(() => {
  if (document.hidden) return;
  for (const region of all("[data-poll]")) {
    if (!nextPoll.has(region)) nextPoll.set(region, Date.now() + region.dataset.poll * 1000);
    else if (nextPoll.get(region) <= Date.now()) poll(region);
  }
}, 200);

// After Back, the browser has put back what was typed, and whatever the server made of it is stale.
window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  for (const region of all("[data-poll]")) nextPoll.set(region, 0);
  htmx.trigger(document.body, "restored");
});

// Relative times, worded as the server words them, stay true on a page that has stopped polling.

const UNITS = { year: 365 * 86400, month: 30 * 86400, day: 86400, hour: 3600, minute: 60 };
const relativeTime = new Intl.RelativeTimeFormat("en");

setInterval(() => {
  for (const time of all("time.when")) {
    const ahead = (new Date(time.dateTime) - Date.now()) / 1000;
    const unit = Object.keys(UNITS).find((unit) => Math.abs(ahead) >= UNITS[unit]);
    const near = ahead > 1 ? "in under a minute" : "just now";
    time.firstChild.textContent = unit ? relativeTime.format(Math.round(ahead / UNITS[unit]), unit) : near;
  }
}, 30_000);

// Ticking rows

const boxesOf = (master) => all(`input[name="${master.dataset.selectAll}"]:enabled`, master.form ?? document);

function showSelection() {
  for (const master of all("[data-select-all]")) {
    const boxes = boxesOf(master);
    const ticked = boxes.filter((box) => box.checked).length;
    master.checked = ticked > 0 && ticked === boxes.length;
    master.indeterminate = ticked > 0 && ticked < boxes.length;
  }
}

on("change", ({ target }) => {
  if (target.matches("[data-select-all]")) for (const box of boxesOf(target)) box.checked = target.checked;
  showSelection();
});

// Forms

// Within a part of a form that has a button of its own, Enter presses that and does not save the whole.
on("keydown", (event) => {
  const part = event.key === "Enter" && event.target.matches("input") && event.target.closest("[data-enter]");
  if (!part) return;
  event.preventDefault();
  document.getElementById(part.dataset.enter).click();
});

// The result of trying a recipe says nothing of the recipe once that is edited.
on("input", ({ target }) => {
  const tried = target.matches(".editor :not(#trial-target)") && document.getElementById("tried");
  if (!tried) return;
  tried.remove();
  document.getElementById("trial-outdated").hidden = false;
});

// A preset ticks its boxes, and shows as chosen while exactly those are ticked.
const presetBoxes = () => all("#id_sources input, .action > .check input");
const isInPreset = (preset, box) => preset.dataset.ticks.split(" ").includes(box.name === "sources" ? box.value : box.name);

function showPreset() {
  for (const preset of all("[data-ticks]")) {
    preset.setAttribute("aria-pressed", presetBoxes().every((box) => box.checked === isInPreset(preset, box)));
  }
}

on("click", (event) => {
  const preset = event.target.closest("[data-ticks]");
  if (!preset) return;
  event.preventDefault();
  for (const box of presetBoxes()) box.checked = isInPreset(preset, box);
  document.getElementById("id_sources").dispatchEvent(new Event("input", { bubbles: true }));
});
on("input", showPreset);
window.addEventListener("pageshow", showPreset);

// Menus close on Escape and on a click elsewhere.

on("click", ({ target }) => {
  for (const menu of all(".menu[open]")) menu.open = menu.contains(target);
});
on("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of all(".menu[open]")) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// Whatever scrolls must be reachable by keyboard.

function markScrollers() {
  for (const box of all(".table, .scroll, pre")) {
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.tabIndex = 0;
  }
}

window.addEventListener("resize", markScrollers);
document.addEventListener("toggle", markScrollers, true);
on("htmx:afterSettle", markScrollers);
on("htmx:afterSettle", showSelection);
markScrollers();
