// The site in Chromium, as a designer would use it. Screenshots go to target/screenshots.
// A link is checked against the desktop program that `cargo test` or `cargo build` has made.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import serve from "serve-handler";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const server = createServer((request, response) => serve(request, response, { public: here("../dist") }));
let browser, site;

before(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  site = `http://127.0.0.1:${server.address().port}/`;
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? String(execSync("which chromium")).trim() });
});
after(async () => {
  await browser?.close();
  server.close();
});

/** A browser profile of its own, on `address`. The test fails if the page errs, or sends anything anywhere. */
async function visit(context, address = site) {
  const profile = await browser.newContext({ viewport: { width: 1280, height: 720 }, permissions: ["clipboard-read", "clipboard-write"] });
  const [page, troubles] = [await profile.newPage(), []];
  page.setDefaultTimeout(+(process.env.PATIENCE ?? 120_000));
  page.on("pageerror", (error) => troubles.push(String(error)));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("request", (request) => (request.method() !== "GET" || !request.url().startsWith(site)) && troubles.push(request.url()));
  context.after(async () => {
    await page.screenshot({ path: here(`../../../target/screenshots/${context.name.split(":")[0]}.png`) });
    await profile.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(address);
  return page;
}

/** Waits for words on the screen, and gives them with their place. */
async function see(page, pattern) {
  const find = (pattern) => JSON.parse(globalThis.surefoot?.labels() ?? "[]").find(({ text }) => pattern.test(text));
  return (await page.waitForFunction(find, pattern, { polling: 50 })).jsonValue();
}

const frames = (page, count) => page.evaluate(async (count) => {
  while (count--) await new Promise(requestAnimationFrame);
}, count);

async function click(page, words) {
  await see(page, new RegExp(`^${words}$`));
  // A dialog finds its place on its second frame.
  await frames(page, 4);
  const { x, y } = await see(page, new RegExp(`^${words}$`));
  await page.mouse.click(x, y);
  await frames(page, 4);
}

async function press(page, key) {
  await page.keyboard.press(key);
  await frames(page, 4);
}

async function drop(page, files) {
  await see(page, /^File$/);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    files.forEach(([name, bytes]) => transfer.items.add(new File([new Uint8Array(bytes)], name)));
    return transfer;
  }, Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]));
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

/** The window takes no input while a scene is opening, so this waits for its `title`. */
async function openBundled(page, name, title) {
  await click(page, "Scenes…");
  await page.keyboard.type(name);
  await press(page, "Enter");
  await see(page, new RegExp(`^${title}$`));
  await frames(page, 4);
}

/** The share of the page whose colour passes `test`. */
async function shareOf(page, test) {
  const pixels = await page.evaluate(async (encoded) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0))]), { resizeWidth: 160, resizeHeight: 90 });
    const context = new OffscreenCanvas(160, 90).getContext("2d");
    context.drawImage(image, 0, 0);
    return [...new Uint32Array(context.getImageData(0, 0, 160, 90).data.buffer)];
  }, (await page.screenshot()).toString("base64"));
  return pixels.filter((pixel) => test(pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255)).length / pixels.length;
}

const ROWS = ["00000000000000000000", "00000000000000111000", "10000000110000000001", "11111111111111111111"];
const cave = (rows = ROWS) => `<map width="20" height="4" tilewidth="8" tileheight="8"><tileset firstgid="1" source="../art/rock.tsx"/>
  <layer name="Ground"><data encoding="csv">${[...rows.join("")]}</data></layer></map>`;
const ROCK = `<tileset name="rock" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="rock.png" width="8" height="8"/></tileset>`;

async function dropCave(page) {
  const png = await page.evaluate(async () => {
    const context = new OffscreenCanvas(8, 8).getContext("2d");
    context.fillStyle = "rgb(200 40 160)";
    context.fillRect(0, 0, 8, 8);
    return [...new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer())];
  });
  await drop(page, { "rock.png": png, "rock.tsx": ROCK, "cave.tmx": cave() });
  await see(page, /^27 cells or objects/);
}

const hasArt = async (page) => (await shareOf(page, (red, green, blue) => red > green + 60 && blue > green + 50)) > 0.005;

test("link: play by keys, and follow a copied link to the same tick and hash", async (context) => {
  const page = await visit(context);
  await openBundled(page, "playground", "Playground");
  await click(page, "Play by hand");
  await page.keyboard.down("d");
  await see(page, /^6\.00 m\/s/);
  await press(page, "Space");
  await page.keyboard.up("d");
  await press(page, "p");
  await press(page, ",");
  await press(page, "1");
  const tickAt = async (page) => (await see(page, /^tick \d+ .* s$/)).text.split(" ")[1];
  const tick = await tickAt(page);
  await press(page, "Shift+F9");
  await see(page, new RegExp(`^A link to tick ${tick} `));
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(page.url(), link);

  const other = await visit({ name: "followed", after: context.after.bind(context) }, link);
  await see(other, /^Playground$/);
  assert.equal(await tickAt(other), tick);
  await press(other, "1");
  await press(other, "End");
  const shown = (await see(other, /\b[0-9a-f]{16}\b/)).text.match(/[0-9a-f]{16}/)[0];
  const desktop = execFileSync(here("../../../target/debug/surefoot"), ["run", link, "--json"]);
  const [{ hash, position, events }] = JSON.parse(desktop).results;
  assert.equal(shown, hash);
  assert.ok(position[0] > 0.5 && events.some(({ kind }) => kind === "jump"), String(desktop));

  await other.goto(link.slice(0, -20));
  await see(other, /damaged or cut short/);
});

test("level: drop one with its tileset, tune it, reload, and download the scene", async (context) => {
  const page = await visit(context);
  await dropCave(page);
  assert.ok(await hasArt(page));
  await click(page, "Tune");
  await click(page, "Floaty");
  await click(page, "Import");
  await see(page, /^Save$/);
  await page.evaluate(async () => {
    const { readAll } = await import("./store.js");
    while (!(await readAll()).some(({ path }) => /recovery.*toml$/.test(path)));
  });

  const second = await page.context().newPage();
  await second.goto(site);
  await see(second, /^File$/);
  assert.doesNotMatch(await second.evaluate(() => globalThis.surefoot.labels()), /Restore/);
  await second.close();

  await page.reload();
  await click(page, "Restore");
  await see(page, /^cave$/);
  assert.ok(await hasArt(page));
  await drop(page, { "cave.tmx": cave(ROWS.with(0, "1".repeat(3).padEnd(20, "0"))) });
  await click(page, "Import");
  await see(page, /^30 cells or objects/);
  await click(page, "Save");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  assert.equal(download.suggestedFilename(), "cave.toml");
  assert.match(readFileSync(await download.path(), "utf8"), /level = "cave.tmx"[^]*\[motor\]/);
});

test("jobs: frames keep coming through a hunt and a search", async (context) => {
  const page = await visit(context);
  await openBundled(page, "playground", "Playground");
  await click(page, "As published");
  await press(page, "6");
  await click(page, "10M");
  await click(page, "Start hunt");
  await see(page, /^[1-9]\d* faults so far/);
  await click(page, "Stop");
  await click(page, "Open finding 1.1");
  await click(page, "Back");
  await press(page, "7");
  await see(page, /^SEARCHING/);
  await openBundled(page, "goals", "Goals");
  await see(page, /^SURFACES$/);
  await see(page, /^trap: [1-9]/);
});

test("course: the 3D view is drawn, and a picked mesh opens", async (context) => {
  const page = await visit(context);
  const picker = page.waitForEvent("filechooser");
  await see(page, /^File$/);
  await press(page, "Control+o");
  await (await picker).setFiles(here("../../../tests/released/0.1/tower.gltf"));
  await see(page, /^shed$/);
  await press(page, "b");
  await openBundled(page, "course", "Climbing course");
  await see(page, /climb rate \+1/);
  await press(page, "p");
  assert.ok((await shareOf(page, (red, green, blue) => red > green + 10 && green > blue + 10)) > 0.02, "brick walls");
});
