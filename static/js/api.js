/** Calls to the HTTP API. */

/** @typedef {{status: number, body: any}} Answer A status of 0 means that no answer came. */

const PATIENCE_MS = 20_000;

/**
 * @param {string} url
 * @param {unknown} body A file, or what goes as JSON.
 * @returns {Promise<Answer>}
 */
export async function post(url, body, patience = PATIENCE_MS) {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: {
        "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json",
        "X-CSRFToken": csrfToken(),
      },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(patience),
    });
    return { status: response.status, body: await response.json() };
  } catch {
    return { status: 0, body: { message: "The site did not answer. Check your connection." } };
  }
}

/** Where to sign in and come back from. */
export function signInUrl() {
  return `/accounts/login/?next=${encodeURIComponent(location.pathname)}`;
}

function csrfToken() {
  // The cookie changes on signing in, which may have happened in another tab.
  return /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? document.body.dataset.csrf ?? "";
}
