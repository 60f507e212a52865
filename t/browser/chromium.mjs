// Drives one headless Chromium over a pipe, with the DevTools protocol.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const FLAGS = [
  "--headless",
  "--no-sandbox",
  "--disable-gpu",
  "--disable-dev-shm-usage",
  "--disable-background-networking",
  "--disable-component-update",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--remote-debugging-pipe",
];

class Page {
  constructor(browser, session) {
    this.send = (method, params) => browser.send(method, params, session);
    this.errors = [];
    this.requests = [];
  }

  hear(method, params) {
    if (method === "Runtime.exceptionThrown")
      this.errors.push(params.exceptionDetails.exception?.description);
    if (method === "Runtime.consoleAPICalled") this.errors.push(JSON.stringify(params.args));
    if (method === "Log.entryAdded") this.errors.push(params.entry.text);
    if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
    if (method === "Page.loadEventFired") this.loaded();
  }

  // Calls a function in the page once it has drawn, and returns its result.
  async call(action, ...args) {
    const expression = `new Promise(requestAnimationFrame).then(() => (${action})(...${JSON.stringify(args)}))`;
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", {
      expression,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  texts(selector) {
    return this.call(
      (all) => [...document.querySelectorAll(all)].map((element) => element.textContent),
      selector,
    );
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  // A real click, so that it fails on what is covered. `text` chooses among the matches.
  async click(selector, text = "", heldMs = 0) {
    const [x, y] = await this.call(
      (all, wanted) => {
        const element = [...document.querySelectorAll(all)].find(({ textContent }) =>
          textContent.includes(wanted),
        );
        element.scrollIntoView({ block: "nearest" });
        const box = element.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
      },
      selector,
      text,
    );
    for (const type of ["mouseMoved", "mousePressed", "mouseReleased"]) {
      if (type === "mouseReleased") await sleep(heldMs);
      await this.send("Input.dispatchMouseEvent", {
        type,
        x,
        y,
        button: type === "mouseMoved" ? "none" : "left",
        clickCount: 1,
      });
    }
  }

  async press(...keys) {
    for (const key of keys) await this.send("Input.dispatchKeyEvent", { type: "keyDown", key });
  }

  scrub(index) {
    return this.call((value) => {
      const range = document.querySelector("[type=range]");
      range.value = value;
      range.dispatchEvent(new Event("input"));
    }, index);
  }

  // Waits until a function in the page gives something true.
  async until(holds, ...args) {
    for (let frames = 0; frames < 1200; frames++) if (await this.call(holds, ...args)) return;
    throw new Error(`never true: ${holds} with ${args}`);
  }

  async screenshot() {
    await this.call(() => new Promise(requestAnimationFrame));
    return Buffer.from((await this.send("Page.captureScreenshot")).data, "base64");
  }
}

export class Chromium {
  constructor() {
    this.profile = mkdtempSync(join(tmpdir(), "chromium-"));
    this.child = spawn("chromium", [...FLAGS, `--user-data-dir=${this.profile}`], {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    this.waiting = new Map();
    this.pages = new Map();
    this.sent = 0;
    let rest = "";
    this.child.stdio[4].setEncoding("utf8").on("data", (chunk) => {
      const messages = (rest + chunk).split("\0");
      rest = messages.pop();
      for (const message of messages) this.receive(JSON.parse(message));
    });
  }

  receive({ id, result, error, method, params, sessionId }) {
    if (error) this.waiting.get(id).reject(new Error(error.message));
    else if (id) this.waiting.get(id).resolve(result);
    else this.pages.get(sessionId)?.hear(method, params);
  }

  send(method, params = {}, sessionId = undefined) {
    const id = ++this.sent;
    this.child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  // `media` holds features such as prefers-color-scheme. It closes the page before.
  async open(path, query = "", { media = {}, width = 1366, height = 768 } = {}) {
    if (this.targetId) await this.send("Target.closeTarget", { targetId: this.targetId });
    ({ targetId: this.targetId } = await this.send("Target.createTarget", { url: "about:blank" }));
    const { sessionId } = await this.send("Target.attachToTarget", {
      targetId: this.targetId,
      flatten: true,
    });
    const page = new Page(this, sessionId);
    for (const domain of ["Page", "Runtime", "Log", "Network"]) await page.send(`${domain}.enable`);
    await page.send("Emulation.setDeviceMetricsOverride", {
      width,
      height,
      deviceScaleFactor: 1,
      mobile: false,
    });
    await page.send("Emulation.setEmulatedMedia", {
      features: Object.entries(media).map(([name, value]) => ({ name, value })),
    });
    this.pages.set(sessionId, page);
    const loading = new Promise((resolve) => (page.loaded = resolve));
    await page.send("Page.navigate", { url: pathToFileURL(path) + query });
    await loading;
    return page;
  }

  async close() {
    this.send("Browser.close");
    await once(this.child, "exit");
    rmSync(this.profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
