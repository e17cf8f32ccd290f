// Asking the server.

import { randomKey, recall, remember } from "./memory.js";

const PATIENCE = 12000; // milliseconds
const A_RETRY = 2 * 60 * 1000;
const NO_ANSWER =
  "The server did not answer. Check that it is running, and that you are on its network.";

// With the code "no-answer", nobody knows whether the request was carried out.
export class Refusal extends Error {
  constructor({ error, ...details }) {
    super(error);
    Object.assign(this, details);
  }
}

// Aborting `stop` gives up on the request, as running out of `patience` does.
export async function ask(
  path,
  body = undefined,
  patience = PATIENCE,
  stop = new AbortController(),
) {
  const timer = setTimeout(() => stop.abort(), patience);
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

// For a request that makes something. Sent again after a lost reply, it has the same key.
export async function askOnce(path, body = {}) {
  const tried = recall(`key:${path}`);
  const key = Date.now() - tried?.at < A_RETRY ? tried.key : randomKey();
  remember(`key:${path}`, { key, at: Date.now() });
  const answer = await ask(path, { key, ...body });
  remember(`key:${path}`, null);
  return answer;
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

// Starts a task with a POST to `path`, and asks after it until it has its result.
export async function resultOf(path, body, onProgress = () => {}, between = 200) {
  const { id } = await ask(path, body);
  for (;;) {
    const answer = await ask(`${path}/${id}`);
    if (answer.refusal) throw new Refusal(answer.refusal);
    if (answer.result) return answer.result;
    await onProgress(answer);
    await pause(between);
  }
}
