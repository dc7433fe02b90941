// Requests to the judge. The page's address names the game, and the browser's cookie the person.

const PATIENCE = 20_000;

export class Trouble extends Error {
  // `kind` is "lost" for no answer, or else the judge's own word: see adjudicator/web/app.py.
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

export async function ask(path, body = {}) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  let response;
  let answer;
  try {
    response = await fetch(`api/${path}`, { ...options, signal: patience.signal });
    answer = await response.json();
  } catch {
    throw new Trouble("lost", "The judge cannot be reached. No tap is taken until it is back.");
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Trouble(answer.trouble, answer.message);
  return answer;
}
