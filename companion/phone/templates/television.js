async function wait() {
  let ticket = "new";
  for (; ; await sleep(1000)) {
    const answer = await ask("/ask", 5000, { method: "POST", headers: { "X-Ticket": ticket } });
    write("trouble", answer.status === 0 ? LOST : answer.status === 503 ? answer.text : "");
    if (answer.status === 410) ticket = "new";
    if (!answer.json) continue;
    if (answer.json.key) return answer.json.key;
    if (answer.json.ticket) {
      ticket = answer.json.ticket;
      write("number", answer.json.number);
    }
  }
}

// A screen that was allowed on an earlier evening goes straight on.
async function enter() {
  let key = localStorage.getItem("key");
  if (!key || (await ask(`/scoreboard/${key}/board`, 5000)).status === 403) key = await wait();
  localStorage.setItem("key", key);
  location.replace(`/scoreboard/${key}`);
}

enter();
