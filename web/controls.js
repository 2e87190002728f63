// Makes a control from the program's description of a setting.

import { element } from "./api.js";

/**
 * @typedef {object} Control
 * @property {string} name @property {string} group @property {string} key @property {string} kind
 * @property {string} value @property {string} default @property {string} help @property {string} unit
 * @property {number} min @property {number} max @property {string[]} words
 * @property {boolean} primary @property {boolean} changed
 *
 * @typedef {(value: string) => void} Setter
 * @typedef {{nodes: HTMLElement[], show: Setter}} Widget
 */

const STEPS = 200;

/**
 * A wide range gets a curved slider, which is finest near zero, where the useful values are.
 * @param {Control} control @param {Setter} set @returns {Widget}
 */
function numberWidget(control, set) {
  const span = control.max - control.min;
  const power = span > 5000 ? 4 : span > 5 ? 2 : 1;
  const curve = (/** @type {number} */ x, /** @type {number} */ by) => Math.sign(x) * Math.abs(x) ** by;
  const low = curve(control.min, 1 / power);
  const high = curve(control.max, 1 / power);
  const steps = control.kind === "integer" ? Math.min(STEPS, span) : STEPS;

  const field = element("input", { id: control.name, class: "value", autocomplete: "off" });
  const slider = element("input", { type: "range", class: "wide", max: `${steps}`, "aria-label": control.key });
  field.onchange = () => set(field.value.trim());
  slider.oninput = () => {
    const exact = curve(low + ((high - low) * slider.valueAsNumber) / steps, power);
    const rounded = control.kind === "integer" ? Math.round(exact) : Number(Number(exact.toFixed(3)).toPrecision(3));
    set(`${Math.min(control.max, Math.max(control.min, rounded))}`);
  };
  /** @type {Setter} */
  const show = (value) => {
    field.value = value;
    slider.setAttribute("aria-valuetext", `${value} ${control.unit}`);
    if (document.activeElement === slider) return;
    slider.valueAsNumber = ((curve(Number(value) || 0, 1 / power) - low) / (high - low || 1)) * steps;
  };
  return { nodes: [field, slider], show };
}

/** @param {Control} control @param {string[]} words @param {Setter} set @returns {Widget} */
function choiceWidget(control, words, set) {
  const buttons = words.map((word) => {
    const button = element("button", { value: word }, word);
    button.onclick = () => set(word);
    return button;
  });
  const group = { class: "wide choices", id: control.name, role: "group", "aria-label": control.key };
  return {
    nodes: [element("div", group, ...buttons)],
    show: (value) => buttons.forEach((button) => button.setAttribute("aria-pressed", String(button.value === value))),
  };
}

/** @param {Control} control @param {Setter} set @returns {Widget} */
function colourWidget(control, set) {
  const picker = element("input", { type: "color", id: control.name, class: "value" });
  picker.oninput = () => set(picker.value);
  return { nodes: [picker], show: (value) => (picker.value = value) };
}

/**
 * @param {Control} control @param {string[]} looks @param {(name: string, value: string) => void} send
 * @returns {{node: HTMLElement, update: (control: Control) => void}}
 */
export function makeControl(control, looks, send) {
  /** @type {Setter} */
  const set = (value) => {
    widget.show(value);
    send(control.name, value);
  };
  const widget =
    control.kind === "colour" ? colourWidget(control, set)
    : control.kind === "look" ? choiceWidget(control, looks, set)
    : control.kind === "choice" ? choiceWidget(control, control.words, set)
    : numberWidget(control, set);

  const words = control.key.replace(/_m?s$/, "").replaceAll("_", " ");
  const title = control.group === "lost" && control.primary ? `lost ${words}` : words;
  const label = element("label", { for: control.name }, `${title} `, element("span", {}, control.unit));
  const hint = `Back to the default, ${control.default}`;
  const reset = element("button", { class: "reset", title: hint, "aria-label": `${title}: ${hint}` }, "↺");
  reset.onclick = () => {
    reset.focus();
    set(control.default);
  };
  const node = element("div", { class: "control" }, label, ...widget.nodes, reset, element("p", {}, control.help));

  /** @param {Control} now */
  const update = (now) => {
    if (now.value !== node.dataset.value || !node.contains(document.activeElement)) widget.show(now.value);
    node.dataset.value = now.value;
    node.classList.toggle("changed", now.changed);
  };
  return { node, update };
}
