// The real studio on a display of its own, driven through WebKit's WebDriver.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { freePort, PATIENCE, STUDIO, until } from "./scratch.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
export const KEY = {
  backspace: "\uE003",
  tab: "\uE004",
  enter: "\uE007",
  shift: "\uE008",
  control: "\uE009",
  alt: "\uE00A",
  escape: "\uE00C",
  end: "\uE010",
  home: "\uE011",
  left: "\uE012",
  up: "\uE013",
  right: "\uE014",
  down: "\uE015",
  delete: "\uE017",
};

const program = (name) =>
  execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();

async function firstLine(stream) {
  return String((await once(stream, "data"))[0]).trim();
}

/** Starts an X server and a session bus, and gives the variables that lead to them. */
async function startDesktop(scratch) {
  const options = {
    env: { ...scratch.env, PATH: process.env.PATH },
    stdio: ["ignore", "pipe", "ignore"],
  };
  const display = scratch.spawn(
    "Xvfb",
    ["-displayfd", "1", "-screen", "0", "1600x1100x24", "-nolisten", "tcp"],
    options,
  );
  const bus = scratch.spawn("dbus-daemon", ["--session", "--nofork", "--print-address"], options);
  const [number, address] = await Promise.all([firstLine(display.stdout), firstLine(bus.stdout)]);
  return {
    DISPLAY: `:${number}`,
    DBUS_SESSION_BUS_ADDRESS: address,
    NO_AT_BRIDGE: "1",
    GTK_USE_PORTAL: "0",
    GIO_USE_VFS: "local",
  };
}

export class WebDriver {
  async start(scratch, args, env) {
    scratch.desktop ??= await startDesktop(scratch);
    const port = await freePort();
    this.env = { ...scratch.env, ...scratch.desktop, TAURI_WEBVIEW_AUTOMATION: "true", ...env };
    this.driver = scratch.spawn(program("WebKitWebDriver"), [`--port=${port}`], {
      env: this.env,
      stdio: "ignore",
    });
    this.base = `http://127.0.0.1:${port}`;
    await until(() => this.send("GET", "/status"), "WebDriver");
    const capabilities = {
      alwaysMatch: { "webkitgtk:browserOptions": { binary: this.binary ?? STUDIO, args } },
    };
    this.launchedAt = performance.now();
    this.base += `/session/${(await this.send("POST", "/session", { capabilities })).sessionId}`;
  }

  async send(method, path, body) {
    const response = await fetch(this.base + path, {
      method,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(2 * PATIENCE),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  get pid() {
    return Number(
      readFileSync(`/proc/${this.driver.pid}/task/${this.driver.pid}/children`, "utf8")
        .trim()
        .split(" ")[0],
    );
  }

  /** As `kill -9` does. */
  async kill() {
    const gone = once(this.driver, "exit");
    process.kill(-this.driver.pid, "SIGKILL");
    await gone;
  }

  /** Runs a function, which may be async, in the page. */
  evaluate(script, ...args) {
    return this.send("POST", "/execute/sync", {
      script: `return (${script}).apply(null, arguments)`,
      args,
    });
  }

  onElement(element, action, body = {}) {
    return this.send("POST", `/element/${element[ELEMENT]}/${action}`, body);
  }

  async perform(source) {
    await this.send("POST", "/actions", { actions: [source] });
  }

  pointer(...actions) {
    return this.perform({
      type: "pointer",
      id: "mouse",
      parameters: { pointerType: "mouse" },
      actions,
    });
  }

  /** Presses keys together, such as `KEY.control, "z"`. */
  press(...keys) {
    const actions = [
      ...keys.map((value) => ({ type: "keyDown", value })),
      ...keys.toReversed().map((value) => ({ type: "keyUp", value })),
    ];
    return this.perform({ type: "key", id: "keyboard", actions });
  }

  /** Types into whatever has the focus. */
  async type(text) {
    await this.onElement(await this.send("GET", "/element/active"), "value", {
      text: text.replaceAll("\n", KEY.enter),
    });
  }

  /** For what WebDriver cannot reach: native dialogs and menus. */
  xdotool(...args) {
    return execFileSync(program("xdotool"), args, { env: this.env, encoding: "utf8" }).trim();
  }

  async resize(width, height) {
    const size = () => this.evaluate(() => [innerWidth, innerHeight]);
    const window = this.xdotool("search", "--onlyvisible", "--name", "Cuebook$").split("\n")[0];
    await until(async () => {
      // The native menu bar takes its share of the height, once it has appeared.
      const outer = Number(this.xdotool("getwindowgeometry", window).match(/x(\d+)$/)[1]);
      const menuBar = outer - (await size())[1];
      this.xdotool("windowsize", window, String(width), String(height + menuBar), "sleep", "0.2");
      return menuBar > 0 && String(await size()) === `${width},${height}`;
    }, "the new size");
  }

  async screenshot(path) {
    mkdirSync(dirname(path), { recursive: true });
    // Without a GPU, WebKit's driver waits for the next painting, which a still page never has.
    await this.evaluate(() => void document.body.animate({ opacity: [1, 0.9999] }, 300));
    writeFileSync(path, Buffer.from(await this.send("GET", "/screenshot"), "base64"));
  }
}
