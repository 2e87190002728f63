// The buttons that play gestures. The program lets go unless it keeps hearing that one is down.

import { element, post } from "./api.js";

const HEARTBEAT_MS = 400;

let pressed = "";
let latched = "";
export let lastPlayed = "mosh";

function tell() {
  lastPlayed = pressed || latched || lastPlayed;
  for (const button of document.querySelectorAll(".pad button")) {
    const down = button.classList.contains("hold") ? pressed : latched;
    button.setAttribute("aria-pressed", String(button.getAttribute("data-gesture") === down));
  }
  const name = pressed || latched;
  return post("hold", () => ({ name })).catch(() => {
    latched = "";
  });
}

/** @param {string} name */
function press(name) {
  if (name === pressed) return;
  pressed = name;
  tell();
}

/** @param {{name: string, about: string}} gesture @returns {HTMLElement} */
export function makePad({ name, about }) {
  const state = (/** @type {string} */ down) => ({ "data-gesture": name, "aria-pressed": String(down === name) });
  const hold = element("button", { class: "hold", title: about, ...state(pressed) }, name);
  const latch = element("button", { class: "latch", "aria-label": `Latch ${name}`, ...state(latched) }, "∞");
  hold.onpointerdown = (event) => {
    hold.setPointerCapture(event.pointerId);
    press(name);
  };
  hold.onkeydown = (event) => {
    if (event.key === " " || event.key === "Enter") press(name);
  };
  hold.onpointerup = hold.onpointercancel = hold.onkeyup = hold.onblur = () => {
    if (pressed === name) press("");
  };
  hold.oncontextmenu = (event) => event.preventDefault();
  latch.onclick = () => {
    latched = latched === name ? "" : name;
    tell();
  };
  return element("div", { class: "pad" }, hold, latch);
}

document.addEventListener("visibilitychange", () => {
  if (!pressed && !latched) return;
  pressed = latched = "";
  tell();
});

async function beat() {
  if (pressed || latched) await tell();
  setTimeout(beat, HEARTBEAT_MS);
}
beat();
