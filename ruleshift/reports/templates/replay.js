"use strict";
// A frame is a line of the log, a caption, and then pairs of a slot and what it now shows:
// a picture for a cell, and a text for any other slot.
const { frames, texts } = JSON.parse(document.getElementById("match").textContent);
const [slider, play, back, forth, speed, caption, pictures] =
  ["slider", "play", "back", "forth", "speed", "caption", "pictures"].map(id => document.getElementById(id));
const slots = [...document.querySelectorAll(".board .cell, .slot")];
const last = frames.length - 1, shown = [];
let now = 0, timer = null;

function show(frame) {
  now = Math.max(0, Math.min(last, frame));
  const wanted = [];
  for (let each = 0; each <= now; each++)
    for (let at = 2; at < frames[each].length; at += 2) wanted[frames[each][at]] = frames[each][at + 1];
  wanted.forEach((look, slot) => {
    if (shown[slot] === look) return;
    shown[slot] = look;
    if (slots[slot].matches(".cell")) slots[slot].replaceChildren(...pictures.children[look].cloneNode(true).childNodes);
    else slots[slot].textContent = texts[look];
  });
  slider.value = now;
  caption.textContent = `Line ${frames[now][0]}. ${texts[frames[now][1]]}`;
}

function stop() {
  clearInterval(timer);
  timer = null;
  play.textContent = "Play";
}

function start() {
  let reached = now === last ? 0 : now, then = performance.now();
  play.textContent = "Pause";
  timer = setInterval(() => {
    reached += (performance.now() - then) * speed.value / 1000;
    then = performance.now();
    show(Math.floor(reached));
    if (now === last) stop();
  }, 40);
}

play.addEventListener("click", () => timer === null ? start() : stop());
back.addEventListener("click", () => { stop(); show(now - 1); });
forth.addEventListener("click", () => { stop(); show(now + 1); });
slider.addEventListener("input", () => { stop(); show(slider.valueAsNumber); });
show(0);
