// Requests to the server.

import { randomKey, recall, remember } from "./memory.js";

const TIMEOUT = 12000; // milliseconds
const RETRY_WINDOW = 2 * 60 * 1000; // milliseconds within which a request counts as a retry
const NO_ANSWER =
  "The server did not answer. Check that it is running, and that you are on its network.";

// A request that failed. If its `code` is "no-answer", the server may still have carried it out.
export class Refusal extends Error {
  constructor({ error, ...details }) {
    super(error);
    Object.assign(this, details);
  }
}

// Send a request and return its JSON reply, or throw a `Refusal`. It is a POST if it has a `body`.
// The request is given up after `timeout` milliseconds, or when `stop` is aborted.
export async function ask(path, body = undefined, timeout = TIMEOUT, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), timeout);
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  let response;
  let answer;
  try {
    const request = body === undefined ? {} : { ...post, body: JSON.stringify(body) };
    response = await fetch(`/api${path}`, { ...request, signal: stop.signal });
    answer = await response.json();
  } catch {
    throw new Refusal({ error: NO_ANSWER, code: "no-answer" });
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

// Send a request that creates something. If it is sent again after a lost reply, it carries the
// same random key, so the server creates the thing only once.
export async function askOnce(path, body = {}) {
  const tried = recall(`key:${path}`);
  const key = Date.now() - tried?.at < RETRY_WINDOW ? tried.key : randomKey();
  remember(`key:${path}`, { key, at: Date.now() });
  const answer = await ask(path, { key, ...body });
  remember(`key:${path}`, null);
  return answer;
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

// Start a background task with a POST to `path`, poll it until it ends, and return its result.
export async function resultOf(path, body, onProgress = () => {}, interval = 200) {
  const { id } = await ask(path, body);
  for (;;) {
    const answer = await ask(`${path}/${id}`);
    if (answer.refusal) throw new Refusal(answer.refusal);
    if (answer.result) return answer.result;
    await onProgress(answer);
    await pause(interval);
  }
}
