// The computer answers at least every two seconds.
const PATIENCE_MILLISECONDS = 5000;
// Of a text's full size. Below this it could not be read across a room, and is cut or broken instead.
const SMALLEST_SHARE = 0.5;
const drawn = {};
let board = null, refusal = "", speaks = false;

const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);

function badge(look, inverted) {
  const svg = copyOf("badge");
  svg.querySelector("circle").setAttribute("fill", inverted ? look.ink : look.colour);
  svg.querySelector("path").setAttribute("fill", inverted ? look.colour : look.ink);
  svg.querySelector("path").setAttribute("d", look.symbol);
  return svg;
}

function seat(each) {
  const row = copyOf("seat"), name = row.querySelector(".name");
  row.prepend(badge(each.badge));
  row.setAttribute("aria-label", each.text);
  row.classList.toggle("leads", each.leads);
  row.style.borderColor = each.to_play ? each.badge.colour : "";
  name.textContent = each.name;
  row.querySelector(".score").textContent = each.score;
  for (let bag = 0; bag < each.bags; bag++) row.querySelector(".bags").append(copyOf("bag"));
  return row;
}

function button(each) {
  const element = document.createElement("button");
  if (each.badge) element.append(badge(each.badge));
  element.append(each.text);
  element.onclick = () => tap(each.id);
  return element;
}

// Only what has changed is made anew, so that a button stays under the finger that is pressing it.
function fill(id, values, make) {
  const parent = byId(id), before = drawn[id] || [];
  drawn[id] = values.map((value) => JSON.stringify(value));
  values.forEach((value, index) => {
    if (index >= before.length) parent.append(make(value));
    else if (drawn[id][index] !== before[index]) parent.children[index].replaceWith(make(value));
  });
  while (parent.children.length > values.length) parent.lastChild.remove();
}

function shrink(element, fits) {
  element.classList.remove("smallest");
  for (let share = 1; share > SMALLEST_SHARE; share *= 0.9) {
    element.style.setProperty("--share", share);
    if (element.scrollWidth <= element.clientWidth && fits()) return;
  }
  element.classList.add("smallest");
}

// Names stay whole, and the banner leaves room for the call.
function fit() {
  const headline = byId("headline");
  shrink(headline, () => headline.clientHeight < 0.27 * Math.min(innerWidth, innerHeight));
  const news = byId("news");
  for (const id of ["call", "trouble", "detail"]) shrink(byId(id), () => news.scrollHeight <= news.clientHeight);
  const row = byId("seats").firstElementChild;
  if (row) byId("seats").style.setProperty("--row", `${Math.min(row.clientHeight, row.clientWidth / 3.6)}px`);
  document.querySelectorAll(".name").forEach((name) => shrink(name, () => true));
}

function draw() {
  write("headline", board.headline);
  write("detail", board.detail);
  write("call", board.call);
  write("trouble", refusal || board.trouble);
  write("question", board.question);
  byId("banner").style.background = board.badge ? board.badge.colour : "";
  byId("banner").style.color = board.badge ? board.badge.ink : "";
  byId("emblem").hidden = !board.badge;
  byId("asking").hidden = !board.question;
  byId("more").hidden = !board.more_buttons.length;
  if (byId("more").hidden) showMore(false);
  document.body.className = board.question ? "asks" : "";
  fill("emblem", board.badge ? [board.badge] : [], (look) => badge(look, true));
  fill("seats", board.seats, seat);
  fill("answers", board.answers, button);
  fill("buttons", board.buttons, button);
  fill("more-buttons", board.more_buttons, button);
  fit();
}

function showMore(isOpen) {
  byId("more-buttons").hidden = !isOpen;
  byId("more").setAttribute("aria-expanded", isOpen);
}

async function tap(id) {
  showMore(false);
  const answer = await ask(`${here}/tap?button=${id}`, PATIENCE_MILLISECONDS, { method: "POST" });
  if (!answer.json) complain(answer.text || LOST);
}

function complain(text) {
  refusal = text;
  write("trouble", text);
  setTimeout(() => (refusal = ""), 4000);
}

// Only with a voice of the device itself: an online one would send the players' names away.
function speak(text) {
  const tag = LANGUAGE.slice(0, 2);
  const voices = speechSynthesis.getVoices().filter((each) => each.localService && each.lang.startsWith(tag));
  const voice = voices.find((each) => each.default) || voices[0];
  speechSynthesis.cancel();
  if (!voice) return false;
  const utterance = new SpeechSynthesisUtterance(text);
  [utterance.voice, utterance.lang] = [voice, voice.lang];
  speechSynthesis.speak(utterance);
  return true;
}

async function follow() {
  for (let version = ""; ; ) {
    const answer = await ask(`${here}/board?after=${version}`, PATIENCE_MILLISECONDS);
    if (answer.json) {
      if (answer.json.language !== LANGUAGE) return location.reload();
      const isNews = version && answer.json.speech_number !== board.speech_number;
      board = answer.json;
      version = board.version;
      draw();
      if (speaks && isNews) speak(board.speech);
      continue;
    }
    // A television asks for permission again.
    if (answer.status === 403 && location.protocol === "http:") return location.replace("/");
    document.body.className = "stale";
    write("trouble", answer.text || LOST);
    if (answer.status === 403) return;
    if (answer.status === 0) version = "";
    await sleep(1000);
  }
}

byId("more").onclick = () => showMore(byId("more-buttons").hidden);
byId("voice").hidden = !window.speechSynthesis;
byId("voice").onclick = () => {
  // A browser speaks later only if it has first spoken on a tap.
  const wanted = !speaks;
  speaks = speak(wanted && board ? board.headline : "") && wanted;
  byId("voice").setAttribute("aria-pressed", speaks);
  if (wanted && !speaks) complain(NO_VOICE);
};
if (window.speechSynthesis) speechSynthesis.getVoices(); // Starts loading them.
addEventListener("resize", fit);
keepAwake(() => {});
follow();
