// Talks to `moshbox tune`. Addresses are relative, so each one carries the token.

/** @param {string} path @param {RequestInit} [options] @returns {Promise<Response>} */
export async function request(path, options) {
  const signal = /** @type {any} */ (AbortSignal).timeout(8000); // newer than Debian's TypeScript
  const response = await fetch(`api/${path}`, { signal, ...options }).catch(() => {
    throw new Error("No answer. Is moshbox tune still running?");
  });
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type") === "application/json";
  throw new Error(isJson ? (await response.json()).message : await response.text());
}

/** @param {string} path @returns {Promise<any>} */
export const get = async (path) => (await request(path)).json();

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Actions are sent one at a time, in order, and each body is made only when its turn comes.
 * @param {string} action @param {() => object} [makeBody] @returns {Promise<string>} its message
 */
export function post(action, makeBody = () => ({})) {
  const send = () => request(action, { method: "POST", body: JSON.stringify(makeBody()) });
  const sent = last.then(send, send);
  last = sent;
  return sent.then(async (response) => (await response.json()).message);
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
