const here = location.pathname.replace(/\/$/, "");
const byId = (id) => document.getElementById(id);
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Names are only ever put in as text.
function write(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

// Gives {status, json} or {status, text}. The status is 0 where the computer did not answer in time.
async function ask(path, milliseconds, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), milliseconds);
  try {
    const response = await fetch(path, Object.assign({ signal: patience.signal }, options));
    const status = response.status;
    return response.ok ? { status, json: await response.json() } : { status, text: await response.text() };
  } catch (error) {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

// The browser lets go of the lock whenever the page is hidden, and Safari may want a tap first.
function keepAwake(tell) {
  let lock = null;
  async function request() {
    if (document.hidden || (lock && !lock.released)) return;
    try {
      lock = await navigator.wakeLock.request("screen");
      tell(true);
    } catch (error) {
      tell(false);
    }
  }
  document.addEventListener("visibilitychange", request);
  document.addEventListener("click", request);
  request();
}
