const BEST_QUALITY = 0.85, WORST_QUALITY = 0.55;
// An upload that takes longer than this lowers the rate to under eight frames a second.
const SLOW_MILLISECONDS = 125;
const RETRY_MILLISECONDS = 500;
const video = byId("picture");
const canvas = document.createElement("canvas");
const page = sessionStorage.getItem("page") || Math.random().toString(36).slice(2);
sessionStorage.setItem("page", page);

let track = null, opening = false, denied = false;
let newest = null; // The one frame that may wait. A later one replaces it, so nothing queues.
let uploading = false, turnedAway = false, takesOver = false;
let quality = BEST_QUALITY, due = 0, failures = 0;

function tell(status, level, advice) {
  write("status", status);
  byId("status").className = level;
  write("advice", advice || "");
}

function sayAway(reason) {
  newest = null;
  ask(`${here}/away?page=${page}&reason=${reason}`, UPLOAD_MILLISECONDS, { method: "POST", keepalive: true });
}

function sayBusy() {
  if (document.hidden) return;
  tell(WORDS.busy, "bad", WORDS.busyAdvice);
  sayAway("busy");
}

async function openCamera() {
  if (opening || denied || document.hidden) return;
  if (track && track.readyState === "live") {
    if (video.paused) video.play().catch(() => {});
    return;
  }
  opening = true;
  try {
    const wish = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wish });
    track = video.srcObject.getVideoTracks()[0];
    track.onmute = track.onended = sayBusy;
  } catch (error) {
    denied = error.name === "NotAllowedError";
    byId("again").hidden = !denied;
    if (denied) {
      tell(WORDS.denied, "bad", WORDS.deniedAdvice);
      sayAway("denied");
    } else sayBusy();
  }
  opening = false;
}

// toDataURL, because Chrome puts toBlob off until it is idle, which with a live video can take seconds.
function jpeg() {
  const width = video.videoWidth, height = video.videoHeight;
  const zoom = Math.min(1, MOST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const size = [Math.floor(width * zoom), Math.floor(height * zoom)];
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, size[0], size[1]);
  const url = canvas.toDataURL("image/jpeg", quality);
  const text = atob(url.slice(url.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

// Called for each new picture, so a camera that has stopped sends nothing.
function onPicture() {
  video.requestVideoFrameCallback(onPicture);
  const now = performance.now(), step = 1000 / rate;
  if (now < due - step / 4 || turnedAway || document.hidden || track.muted || !video.videoWidth) return;
  due = Math.max(due, now - step / 2) + step;
  const angle = screen.orientation ? screen.orientation.angle : window.orientation;
  newest = { query: `page=${page}&taken=${performance.timeOrigin + now}&angle=${angle}`, body: jpeg() };
  if (!uploading) upload();
}

async function upload() {
  uploading = true;
  while (newest && !turnedAway) {
    const frame = newest, began = performance.now();
    newest = null;
    const path = `${here}/frame?${frame.query}${takesOver ? "&take-over" : ""}`;
    const answer = await ask(path, UPLOAD_MILLISECONDS, { method: "POST", body: frame.body });
    const isSlow = answer.status === 413 || performance.now() - began > SLOW_MILLISECONDS;
    quality = Math.max(WORST_QUALITY, Math.min(BEST_QUALITY, quality + (isSlow ? -0.02 : 0.005)));
    show(answer);
    if (!answer.json) {
      due = performance.now() + RETRY_MILLISECONDS;
      newest = null;
    }
  }
  uploading = false;
}

function show(answer) {
  failures = answer.status ? 0 : failures + 1;
  if (answer.json) {
    const aim = answer.json;
    [rate, takesOver] = [aim.rate, false];
    if (track.muted) return;
    if (aim.status) tell(aim.status, aim.level, aim.advice);
    else tell(WORDS.ready, "good", WORDS.readyAdvice);
  } else if (answer.status === 0) {
    // A browser forgets an accepted certificate in time, and only a reload lets it ask again.
    tell(WORDS.lost, "bad", WORDS.lostAdvice + (failures > 20 ? ` ${WORDS.certificate}` : ""));
  } else {
    tell(answer.text, "bad");
    turnedAway = answer.status === 403 || (answer.status === 409 && !takesOver);
    byId("take-over").hidden = !turnedAway || answer.status === 403;
  }
}

byId("take-over").onclick = () => {
  [turnedAway, takesOver] = [false, true];
  byId("take-over").hidden = true;
};
byId("again").onclick = () => location.reload();
document.addEventListener("visibilitychange", () => (document.hidden ? sayAway("hidden") : openCamera()));
keepAwake((isAwake) => (byId("sleepy").hidden = isAwake));
video.requestVideoFrameCallback(onPicture);
openCamera();
setInterval(openCamera, 1000);
