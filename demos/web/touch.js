// What fingers need beyond the first, which the viewer takes for a mouse: a pinch, and keys.
"use strict";

// Each key's corner, column and row.
const keyPlaces = {
  A: ["left", 0, 0],
  S: ["left", 1, 0],
  D: ["left", 2, 0],
  Q: ["left", 0, 1],
  W: ["left", 1, 1],
  E: ["left", 2, 1],
  Space: ["right", 0, 0],
  F: ["right", 0, 1],
  Z: ["right", 1, 0],
  X: ["right", 1, 1],
};

// Shows the keys that a scene's help names, such as "W, S: throttle".
function showKeys(container, help) {
  const named = new Set(help.match(/\b(Space|[A-Z])(?=[,:])/g));
  container.replaceChildren();
  for (const [key, [corner, column, row]] of Object.entries(keyPlaces)) {
    if (!named.has(key)) continue;
    const button = container.appendChild(document.createElement("button"));
    button.textContent = key;
    button.className = corner;
    button.style.cssText = `--column: ${column}; --row: ${row}`;
    const send = (type) => {
      button.classList.toggle("held", type === "keydown");
      const keyCode = (key === "Space" ? " " : key).charCodeAt(0);
      window.dispatchEvent(new KeyboardEvent(type, { keyCode }));
    };
    button.onpointerdown = () => send("keydown");
    button.onpointerup = button.onpointercancel = button.onpointerleave = () => send("keyup");
    button.oncontextmenu = (event) => event.preventDefault();
  }
}

// Calls back with the factor by which two fingers have spread, and with how far their middle has
// moved, in heights of the canvas.
function onPinch(canvas, callback) {
  let last = null;
  const follow = (event) => {
    const [a, b] = event.targetTouches;
    const now = b && {
      gap: Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1),
      x: (a.clientX + b.clientX) / 2 / canvas.clientHeight,
      y: (a.clientY + b.clientY) / 2 / canvas.clientHeight,
    };
    const before = event.type === "touchmove" && last ? last : now;
    if (now) callback(now.gap / before.gap, now.x - before.x, now.y - before.y);
    last = now;
  };
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    canvas.addEventListener(type, follow);
  }
}
