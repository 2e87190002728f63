// The page: keeps the preview, the health and the controls in step with the piece.

import { element, get, post, request } from "./api.js";
import { makeControl } from "./controls.js";
import { lastPlayed, makePad } from "./pads.js";

/** @typedef {import("./controls.js").Control} Control */

/** @type {Record<string, string>} */
const GROUPS = { gesture: "Gesture", look: "This look", picture: "Picture", motion: "Motion", mosh: "Mosh", lost: "Lost regions" };
const PARTS = ["camera", "display", "config", "inputs", "power", "pictures"];

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);

/** Values that are waiting to be sent. A slider's later moves replace its earlier ones. */
const unsent = /** @type {Map<string, string>} */ (new Map());
const updaters = /** @type {Map<string, (control: Control) => void>} */ (new Map());
let layout = "";
let generation = -1;
let sending = 0;

/** @param {string} text @param {boolean} [isFault] */
function say(text, isFault = false) {
  byId("message").textContent = text;
  byId("message").className = isFault ? "fault" : "";
}

/** @param {string} action @param {() => object} [makeBody] */
async function act(action, makeBody) {
  sending++;
  await post(action, makeBody).then(say, (error) => say(error.message, true));
  if (--sending === 0) await refreshControls().catch(() => {});
}

/** @param {string} name @param {string} value */
function send(name, value) {
  const isWaiting = unsent.has(name);
  unsent.set(name, value);
  if (isWaiting) return;
  act("set", () => {
    const latest = unsent.get(name);
    unsent.delete(name);
    return { name, value: latest };
  });
}

/** @param {{gestures: {name: string, about: string}[], looks: string[], controls: Control[]}} page */
function layOut({ gestures, looks, controls }) {
  const scope = byId("scope").value;
  const open = [...document.querySelectorAll("#controls details[open]")].map((group) => group.id);
  const focused = document.activeElement?.closest(".choices")?.id;
  const choices = gestures.map(({ name }) => new Option(`${name} alone`, name, false, name === scope));
  byId("scope").replaceChildren(new Option("every gesture", ""), ...choices);
  byId("pads").replaceChildren(...gestures.map(makePad));

  /** @param {(control: Control) => boolean} wanted */
  const nodes = (wanted) =>
    controls.filter(wanted).map((control) => {
      const { node, update } = makeControl(control, looks, send);
      updaters.set(control.name, update);
      return node;
    });
  const groups = Object.entries(GROUPS).flatMap(([group, title]) => {
    const members = nodes((control) => control.group === group && !control.primary);
    const details = element("details", { id: `group-${group}` }, element("summary", {}, title), ...members);
    details.open = open.includes(details.id) || group === "look";
    return members.length ? [details] : [];
  });
  const first = nodes((control) => control.primary && control.kind !== "look");
  byId("controls").replaceChildren(...first, ...nodes((control) => control.kind === "look"), ...groups);
  return focused;
}

async function refreshControls() {
  const page = await get(`controls/${encodeURIComponent(byId("scope").value)}`);
  if (sending) return;
  const shape = JSON.stringify([page.gestures, page.looks, page.controls.map((/** @type {Control} */ c) => c.name)]);
  const focused = shape === layout ? undefined : layOut(page);
  layout = shape;
  generation = page.generation;
  for (const control of page.controls) updaters.get(control.name)?.(control);
  if (focused) byId(focused)?.querySelector('[aria-pressed="true"]')?.focus({ preventScroll: true });
  byId("motion").setAttribute("aria-pressed", String(page.view === "motion"));
  byId("save").textContent = page.unsaved ? `Save ${page.unsaved}` : "Save";
  byId("save").disabled = byId("revert").disabled = !page.unsaved;
}

/** @param {any} trigger @returns {string} */
function describeTrigger(trigger) {
  const level = trigger.stuck ? "stuck on" : trigger.active ? "on" : "off";
  const seen = trigger.presence === null ? "" : `, ${trigger.presence}% moving`;
  return `${level}${trigger.warming_up ? ", warming up" : ""}${seen}; fired ${trigger.firings}`;
}

async function refreshStatus() {
  const status = await get("status");
  const heat = status.temperature_c === null ? "" : ` · ${Math.round(status.temperature_c)} °C`;
  const calm = status.calming ? " · flash limit on" : "";
  byId("summary").textContent = `${status.gesture ?? "clean"} · ${Math.round(status.fps)} fps${heat}${calm}${status.ok ? "" : " · fault"}`;
  byId("summary").className = status.ok ? "" : "fault";

  /** @param {string} name @param {string} text @param {string} style */
  const row = (name, text, style) => [element("dt", {}, name), element("dd", { class: style }, text)];
  byId("parts").replaceChildren(
    ...status.triggers.flatMap((/** @type {any} */ t) => row(t.name, describeTrigger(t), t.stuck ? "fault" : t.active ? "on" : "")),
    ...PARTS.flatMap((part) => row(part, status[part].detail, status[part].ok ? "" : "fault")),
  );
  if (status.config.generation !== generation && !sending) await refreshControls();
}

async function refreshPreview() {
  const old = byId("preview").src;
  byId("preview").src = URL.createObjectURL(await (await request("preview")).blob());
  await byId("preview").decode().finally(() => URL.revokeObjectURL(old));
}

/** @param {() => Promise<void>} task @param {number} pauseMs @param {(error: Error) => void} onError */
async function repeat(task, pauseMs, onError) {
  const failed = !document.hidden && (await task().then(() => false, (error) => (onError(error), true)));
  setTimeout(() => repeat(task, pauseMs, onError), failed || document.hidden ? 1000 : pauseMs);
}

byId("scope").onchange = () => refreshControls();
byId("save").onclick = () => act("save");
byId("revert").onclick = () => act("revert");
byId("motion").onclick = () =>
  send("picture.view", byId("motion").getAttribute("aria-pressed") === "true" ? "normal" : "motion");
byId("save-gesture").onclick = () => {
  byId("base").textContent = byId("scope").value || lastPlayed;
  byId("naming").showModal();
};
byId("cancel").onclick = () => byId("naming").close();
byId("naming").onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  byId("naming").close();
  act("save-gesture", () => ({ name: byId("name").value.trim(), base: byId("base").textContent }));
};

repeat(refreshStatus, 250, (error) => {
  byId("summary").textContent = error.message;
  byId("summary").className = "fault";
});
repeat(refreshPreview, 40, () => byId("preview").removeAttribute("src"));
