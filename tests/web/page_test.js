// Drives build/web in headless Chromium, and saves pictures in build/browser. ./dev browser runs it.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { chromium } = require("playwright-core");

const site = path.join(process.env.BT_FLUID_BUILD, "web");
const pictures = path.join(process.env.BT_FLUID_BUILD, "browser");
const desktop = { viewport: { width: 800, height: 450 } };
const phone = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

// The plainest of hosts: it serves a folder below its root, and does not know WebAssembly's type.
const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
const server = http.createServer((request, response) => {
  const name = new URL(request.url, "http://localhost").pathname.replace("/demos/", "") || "index.html";
  if (!fs.readdirSync(site).includes(name)) return response.writeHead(404).end();
  response.setHeader("Content-Type", types[path.extname(name)] ?? "application/octet-stream");
  response.end(fs.readFileSync(path.join(site, name)));
});
let browser;

before(async () => {
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  browser = await chromium.launch({
    executablePath: process.env.BT_FLUID_CHROMIUM,
    args: ["--enable-unsafe-swiftshader"],
  });
});

after(async () => {
  await browser.close();
  server.close();
});

// Frames are drawn only when a test asks, because without a GPU each takes seconds.
function holdFrames() {
  const request = requestAnimationFrame.bind(window);
  let waiting = null;
  window.requestAnimationFrame = (callback) =>
    callback.name === "showFrame" ? (waiting = callback) : request(callback);
  window.drawFrames = async (count) => {
    for (let i = 0; i < count; ++i) await new Promise((drawn) => request(() => drawn(waiting())));
  };
}

async function load(t, query, device = desktop, prepare = async () => {}) {
  const page = await browser.newPage(device);
  page.setDefaultTimeout(120000);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => {
    if (!/GPU stall|Failed to load/.test(message.text())) complaints.push(message.text());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.addInitScript(holdFrames);
  await prepare(page);
  await page.goto(`http://127.0.0.1:${server.address().port}/demos/${query}`);
  return page;
}

const draw = (page, count = 1) => page.evaluate((frames) => drawFrames(frames), count);
const ask = (page, name) => page.evaluate((exported) => call(exported), name);
const timeOf = (page) => page.evaluate(() => viewer._sceneTime());
const picture = (page, name) => page.screenshot({ path: name && `${pictures}/${name}.png` });

async function open(...options) {
  const page = await load(...options);
  await page.waitForFunction(() => element("cover").hidden || element("progress").hidden);
  assert.ok(await page.isHidden("#cover"), await page.textContent("#status"));
  await draw(page, 2);
  return page;
}

// The number of colours in a new frame. One in which nothing was drawn has only the panels' few.
function coloursOf(page) {
  return page.evaluate(async () => {
    await drawFrames(1);
    const copy = new OffscreenCanvas(64, 64).getContext("2d");
    copy.drawImage(canvas, canvas.width * 0.3, 0, canvas.width * 0.3, canvas.height, 0, 0, 64, 64);
    return new Set(new Uint32Array(copy.getImageData(0, 0, 64, 64).data.buffer)).size;
  });
}

// Asserts that an act changes the picture of a paused scene, which otherwise stays as it is.
async function assertChangesPicture(page, act) {
  const first = await picture(page);
  await draw(page);
  assert.ok(first.equals(await picture(page)), "The picture changes by itself");
  await act();
  await draw(page, 2);
  assert.ok(!first.equals(await picture(page)), "The picture has not changed");
}

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(([fileName, contents]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([contents], fileName));
    return transfer;
  }, [name, text]);
  const opened = await page.evaluate(() => filesOpened);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  await page.waitForFunction((count) => filesOpened > count, opened);
  await draw(page);
}

test("the folder is under 5 MB", () => {
  const sizes = fs.readdirSync(site).map((name) => fs.statSync(path.join(site, name)).size);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 5e6, `The files have ${sizes} bytes`);
});

test("every scene runs", async (t) => {
  const page = await open(t, "?scene=none");
  const [, names] = (await page.textContent("#notice")).split("there are: ");
  const scenes = names.split(/, | or /);
  assert.ok(scenes.length >= 17, names);
  for (const scene of scenes) {
    const seconds = scene === "swarm" ? 2 : 12;
    await page.evaluate((query) => {
      history.pushState(null, "", query);
      dispatchEvent(new PopStateEvent("popstate"));
    }, `?scene=${scene}&seconds=${seconds}`);
    await draw(page);
    assert.ok((await coloursOf(page)) > 200, scene);
    assert.equal(await ask(page, "sceneName"), scene);
    assert.ok((await timeOf(page)) > seconds + 0.01, scene);
    assert.doesNotMatch(await ask(page, "sceneSummary"), /\bnan\b/i);
    await picture(page, scene);
  }
});

test("the address names the scene and its settings, and follows the panel", async (t) => {
  const page = await open(t, "?scene=crates&material=ice&utm_source=mail");
  assert.doesNotMatch(await ask(page, "sceneSummary"), /Iron/);
  await page.mouse.click(182, 44); // The arrow to the next scene.
  await draw(page, 3);
  assert.match(page.url(), /\?scene=shapes$/);
  await page.goBack();
  assert.equal(await ask(page, "sceneName"), "crates");
});

test("a wrong setting is named, and the scene opens without it", async (t) => {
  const page = await open(t, "?scene=inertia&colour=red");
  assert.match(await page.textContent("#notice"), /colour/);
  assert.equal(await ask(page, "sceneName"), "inertia");
});

test("keys, the mouse and the window's size reach the viewer", async (t) => {
  const page = await open(t, "?scene=inertia");
  await page.keyboard.press("p");
  await draw(page);
  const paused = await timeOf(page);
  await page.keyboard.press("n");
  await draw(page, 2);
  assert.ok(Math.abs((await timeOf(page)) - paused - 1 / 60) < 1e-6);

  await page.keyboard.press("h");
  await page.mouse.move(400, 30);
  await draw(page);
  await assertChangesPicture(page, () => page.mouse.wheel(0, 300));
  await assertChangesPicture(page, async () => {
    await page.mouse.down();
    await draw(page);
    await page.mouse.move(600, 60);
  });

  await page.setViewportSize({ width: 500, height: 300 });
  await draw(page);
  assert.deepEqual(await page.evaluate(() => [canvas.width, canvas.height]), [500, 300]);
});

test("fingers steer, orbit and zoom", async (t) => {
  const page = await open(t, "?scene=arcade", phone);
  const protocol = await page.context().newCDPSession(page);
  const touch = async (type, ...points) => {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await protocol.send("Input.dispatchTouchEvent", { type, touchPoints });
    await draw(page, 2);
  };
  assert.deepEqual(await page.evaluate(() => [canvas.width, canvas.clientWidth]), [720, 360]);
  assert.match(await ask(page, "sceneSummary"), /autopilot/i);
  const key = await page.getByRole("button", { name: "X", exact: true }).boundingBox();
  await touch("touchStart", [key.x + 9, key.y + 9]);
  await touch("touchEnd");
  assert.doesNotMatch(await ask(page, "sceneSummary"), /autopilot/i);
  await picture(page, "phone");

  await page.keyboard.press("p");
  await draw(page);
  await assertChangesPicture(page, async () => {
    await touch("touchStart", [100, 150]);
    await touch("touchMove", [160, 170]);
    await touch("touchEnd");
  });
  await assertChangesPicture(page, async () => {
    await touch("touchStart", [100, 150], [200, 150]);
    await touch("touchMove", [100, 150], [300, 150]);
    await touch("touchEnd");
  });
  for (const [name, x] of [["settings", 70], ["readouts", 190]]) {
    await assertChangesPicture(page, async () => {
      await touch("touchStart", [x, 60]);
      await touch("touchEnd");
    });
    await picture(page, `phone-${name}`);
  }
});

test("a dropped hull floats, a polar flies, and a bad file changes nothing", async (t) => {
  const page = await open(t, "?scene=inertia");
  await page.evaluate(() => history.replaceState(null, "", "?scene=inertia&up=y"));
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${i & 1 ? 8 : 0} ${i & 2 ? 1 : 0} ${i & 4 ? 3 : 0}`);
  const faces = ["1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6"];
  await drop(page, "Pråm 8 m.OBJ", [...corners, ...faces.map((face) => `f ${face}`)].join("\r\n"));
  assert.match(page.url(), /\?scene=hull&up=y$/);
  // Half of 8 × 1 × 3 m is under fresh water.
  assert.match(await ask(page, "sceneSummary"), /12000 kg|12\.0+ m³/);
  await picture(page, "dropped-hull");

  await drop(page, "bad.obj", "v 0 0 0\nf 1 2 3\n");
  assert.match(await page.textContent("#notice"), /bad\.obj.*line 2/);
  assert.match(await ask(page, "sceneSummary"), /Pråm/);

  await drop(page, "boat.stl", "solid boat\n");
  assert.match(await page.textContent("#notice"), /^boat\.stl: a hull must be a Wavefront OBJ/);

  await drop(page, "wing.csv", "alpha,CL,CD\n-8,-0.6,0.02\n0,0.25,0.01\n8,1.1,0.02\n14,1.5,0.04\n");
  assert.match(page.url(), /\?scene=flight$/);
  assert.ok(await page.isHidden("#notice"));
  await picture(page, "dropped-polar");
  await page.goBack();
  assert.match(await ask(page, "sceneSummary"), /Pråm/);
});

test("loading shows its progress", async (t) => {
  const page = await load(t, "", desktop, async (slow) => {
    const protocol = await slow.context().newCDPSession(slow);
    await protocol.send("Network.enable");
    await protocol.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 0,
      downloadThroughput: 1e6,
      uploadThroughput: -1,
    });
  });
  await page.waitForFunction(() => element("progress").value > 0.2);
  assert.match(await page.textContent("#status"), /Loading: \d\.\d MB/);
  await picture(page, "loading");
});

test("a browser without WebGL 2, and a host without the viewer, get a message", async (t) => {
  const noWebGl = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const noViewer = (page) => page.route("**/viewer.wasm", (route) => route.fulfill({ status: 404 }));
  for (const [prepare, words] of [[noViewer, "could not be loaded"], [noWebGl, "need WebGL 2"]]) {
    const page = await load(t, "", desktop, prepare);
    await page.getByText(words).waitFor();
    await picture(page, "message");
  }
});
