// Loads the viewer, and keeps it in step with the window, the address and dropped files.
"use strict";

const element = (id) => document.getElementById(id);
const canvas = element("canvas");
const longestHeadStart = 120; // Seconds. The page is frozen while they are simulated.

let viewer = null;
let shownScene = null;
let hasTouch = matchMedia("(pointer: coarse)").matches;

// Calls a function of exports.cpp that returns text.
function call(name, ...values) {
  const types = values.map((value) => typeof value);
  return viewer.ccall(name, "string", types, values);
}

function mustCall(name, ...values) {
  const error = call(name, ...values);
  if (error) throw new Error(error);
}

function showNotice(text) {
  element("notice").textContent = text;
  element("notice").hidden = !text;
}

function stop(text) {
  viewer = null;
  element("status").textContent = text;
  element("progress").hidden = true;
  element("cover").hidden = false;
}

// Returns the name of the graphics processor, or throws if the viewer cannot draw.
function checkGraphics() {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) {
    throw new Error(
      "These demos need WebGL 2, which this browser lacks or has turned off. " +
        "Turn on its hardware acceleration, or use a current Chrome, Firefox or Safari.",
    );
  }
  if (!gl.getExtension("EXT_color_buffer_float") && !gl.getExtension("EXT_color_buffer_half_float")) {
    throw new Error("These demos need a WebGL 2 that can draw into floating-point textures.");
  }
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  return gl.getParameter(info ? info.UNMASKED_RENDERER_WEBGL : gl.RENDERER);
}

// The bytes are read here so that there is progress to show, and the host's media type is free.
async function download(name) {
  const response = await fetch(name).catch(() => null);
  if (!response?.ok) {
    throw new Error(`${name} could not be loaded. Serve this folder over HTTP, with all its files.`);
  }
  // The length of a compressed response is not that of its contents.
  const isCompressed = response.headers.has("Content-Encoding");
  const total = isCompressed ? 0 : Number(response.headers.get("Content-Length"));
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      loaded += chunk.length;
      element("status").textContent = `Loading: ${(loaded / 1e6).toFixed(1)} MB`;
      if (total > 0) element("progress").value = loaded / total;
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

// Hands the viewer the settings in the address.
function passOptions() {
  for (const [key, value] of new URLSearchParams(location.search)) {
    // Other sites add the last two kinds to a link that is shared there.
    if (!/^(scene|seconds|utm_.*|.*clid)$/.test(key)) call("setOption", key, value);
  }
}

// A wrong setting leaves the scene's defaults, and a wrong name gives the first scene.
function openFromAddress() {
  const address = new URLSearchParams(location.search);
  const name = address.get("scene") ?? "";
  passOptions();
  // Going back or forward can lead to a file that was opened. A reload loses the files.
  const path = history.state?.path;
  const hasFile = path && viewer.FS.analyzePath(path).exists;
  let error = hasFile ? call("openFile", path) : call("openScene", name);
  if (error && call("openScene", name)) mustCall("openScene", "");
  const seconds = Number(address.get("seconds"));
  if (seconds >= 0 && seconds <= longestHeadStart) {
    mustCall("simulateUntil", seconds);
  } else {
    error ||= `seconds is '${address.get("seconds")}'; it must be from 0 to ${longestHeadStart}`;
  }
  showNotice(error);
  noteScene();
}

function noteScene() {
  shownScene = call("sceneName");
  document.title = `${shownScene} · bt_fluid`;
  showKeys(element("keys"), call("sceneHelp"));
  element("open").hidden = shownScene !== "hull" && shownScene !== "flight";
}

let filesOpened = 0;

async function openFile(file) {
  if (!viewer || !file) return;
  const megabytes = viewer.ccall("maxFileMegabytes", "number");
  if (file.size > megabytes * 2 ** 20) {
    return showNotice(`${file.name} is over ${megabytes} MB; export a coarser mesh.`);
  }
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return showNotice(`${file.name} could not be read. Is it a folder?`);
  // A scene reads its file again when it restarts, so a bad one must not replace a good one.
  const folder = `file-${++filesOpened}`;
  const path = `${folder}/${file.name}`;
  viewer.FS.mkdir(folder);
  viewer.FS.writeFile(path, new Uint8Array(bytes));
  passOptions();
  const error = call("openFile", path);
  showNotice(error.replace(`${folder}/`, ""));
  if (error) return viewer.FS.unlink(path);
  noteScene();
  // The address keeps a hull's options, for the next file.
  const address = new URLSearchParams({ scene: shownScene });
  for (const [key, value] of new URLSearchParams(location.search)) {
    if (viewer.ccall("sceneHasOption", "boolean", ["string"], [key])) address.set(key, value);
  }
  history.pushState({ path }, "", `?${address}`);
}

// The viewer cannot draw into a window of no size.
const windowSize = () => [Math.max(innerWidth, 1), Math.max(innerHeight, 1)];

function showFrame() {
  if (!viewer) return;
  mustCall("showFrame", ...windowSize(), hasTouch);
  element("cover").hidden = true;
  element("keys").hidden = !hasTouch;
  if (call("sceneName") !== shownScene) {
    noteScene();
    showNotice("");
    history.pushState(null, "", `?scene=${shownScene}`);
  }
  requestAnimationFrame(showFrame);
}

function listen() {
  addEventListener("popstate", openFromAddress);
  addEventListener("dragover", (event) => event.preventDefault());
  // This comes before GLFW's own listener, which would delete the file once it has been read.
  addEventListener(
    "drop",
    (event) => {
      event.preventDefault();
      event.stopPropagation();
      openFile(event.dataTransfer.files[0]);
    },
    { capture: true },
  );
  element("open").onchange = ({ target }) => {
    openFile(target.files[0]);
    target.value = "";
    target.blur();
  };
  element("notice").onclick = () => showNotice("");
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    hasTouch = event.pointerType !== "mouse";
    canvas.setPointerCapture(event.pointerId); // A drag goes on outside the window.
  };
  canvas.addEventListener("webglcontextlost", () =>
    stop("The browser has taken the graphics processor away. Reload the page."),
  );
  onPinch(canvas, (...change) => call("pinch", ...change));
}

async function start() {
  const drawsInSoftware = /SwiftShader|llvmpipe|Software/i.test(checkGraphics());
  const wasmBinary = await download("viewer.wasm");
  if (!WebAssembly.validate(wasmBinary)) {
    throw new Error("These demos need WebAssembly with SIMD and exceptions. Update the browser.");
  }
  element("status").textContent = "Starting";
  viewer = await createViewer({ canvas, wasmBinary });
  openFromAddress();
  mustCall("openWindow", ...windowSize(), !drawsInSoftware);
  noteScene();
  listen();
  showFrame();
}

addEventListener("error", (event) => stop(`The demo has stopped: ${event.message}`));
start().catch((error) => stop(error.message));
