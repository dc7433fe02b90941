// Requests to the judge. The token travels in their bodies, which no server logs.

const PATIENCE = 20_000;

export class Trouble extends Error {
  // `kind` is "lost" for no answer, or else the judge's own word: see adjudicator/web/app.py.
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

async function post(path, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response;
  let answer;
  try {
    response = await fetch(`api/${path}`, { ...options, signal: AbortSignal.timeout(PATIENCE) });
    answer = await response.json();
  } catch {
    throw new Trouble("lost", "The judge cannot be reached. Your draft is kept.");
  }
  if (!response.ok) throw new Trouble(answer.trouble, answer.message);
  return answer;
}

// The link leaves the address bar at once, so that it is not bookmarked or passed on by accident.
export function takeLink() {
  if (location.hash.length < 2) return;
  sessionStorage.clear();
  sessionStorage.link = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

async function openLink() {
  sessionStorage.removeItem("tab");
  const { token, since } = await post("open", { token: sessionStorage.link ?? "" });
  Object.assign(sessionStorage, { tab: token, since });
}

// The log number at which the news of the link's report begins.
export const linkNews = () => Number(sessionStorage.since);

export async function signIn() {
  if (!sessionStorage.tab) await openLink();
}

export async function ask(path, body = {}) {
  try {
    return await post(path, { ...body, token: sessionStorage.tab });
  } catch (trouble) {
    if (trouble.kind !== "dead" || path === "poll") throw trouble;
  }
  await openLink(); // The tab has been idle too long, but its link may still hold.
  return post(path, { ...body, token: sessionStorage.tab });
}

export const mailFreshLink = () => post("link", { token: sessionStorage.link });
