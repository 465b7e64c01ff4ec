// The studio as a user meets it: by the words on screen.
import { until } from "./scratch.js";
import { KEY, WebDriver } from "./webdriver.js";

export { KEY };

/** Runs in the page: the visible control with this label or text, in the topmost layer. */
function control(name, within) {
  const layers = [...document.querySelectorAll("[role=dialog], [role=menu], [role=listbox]")];
  const scopes = within ? [...document.querySelectorAll(within)] : [...layers.reverse(), document];
  const controls =
    "button, input, textarea, select, label, .pill, [role=textbox], [role=tab], [role=treeitem], [role=menuitem], [role=option]";
  const names = (element) => [
    element.getAttribute("aria-label"),
    element.innerText?.trim().split("\n")[0],
  ];
  const all = scopes.flatMap((scope) => [...scope.querySelectorAll(controls)]);
  const found = all.find(
    (element) =>
      names(element).includes(name) && element.getClientRects().length && !element.disabled,
  );
  found?.scrollIntoView({ block: "nearest" });
  return found;
}

export class Studio extends WebDriver {
  /** Opens the scratch workspace, or with `args: []` whatever a launch would. */
  static async open(scratch, { args = [scratch.workspace], port = 0, env = {}, binary } = {}) {
    const studio = new Studio();
    studio.binary = binary;
    scratch.studio = studio;
    await studio.start(scratch, args, { CUEBOOK_PORT: String(port), ...env });
    await studio.find(".status-bar, .empty");
    return studio;
  }

  find(selector) {
    return until(
      () => this.evaluate((selector) => document.querySelector(selector), selector),
      selector,
    );
  }

  control(name, within) {
    return until(() => this.evaluate(control, name, within), `the control “${name}”`);
  }

  /** `within` is a CSS selector. */
  async click(name, within) {
    const clicked = async () => {
      const element = await this.evaluate(control, name, within);
      return element && (await this.onElement(element, "click")) === null;
    };
    await until(clicked, `a click on “${name}”`);
  }

  async clickAt(element) {
    await this.pointer(
      { type: "pointerMove", origin: element, x: 0, y: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    );
  }

  /** Holds `element` over `target`, and gives a function that lets go. */
  async drag(element, target) {
    const to = (origin, y) => ({ type: "pointerMove", origin, x: 0, y });
    const pause = { type: "pause", duration: 150 };
    const down = { type: "pointerDown", button: 0 };
    await this.pointer(to(element, 0), down, to("pointer", 10), pause, to(target, 0), pause);
    return () => this.pointer({ type: "pointerUp", button: 0 });
  }

  /** By xdotool: after one of its own right clicks, WebKit's driver reports every button as that. */
  async rightClick(name) {
    const [x, y] = await this.evaluate(
      (element) => {
        const { x, y, height } = element.getBoundingClientRect();
        return [x + 40, y + height / 2 + outerHeight - innerHeight].map(Math.round).map(String);
      },
      await this.control(name),
    );
    this.xdotool("mousemove", x, y, "click", "3");
  }

  /** Replaces a field's text by typing. */
  async fill(name, text, within) {
    await this.click(name, within);
    await this.press(KEY.control, "a");
    await (text ? this.type(text) : this.press(KEY.backspace));
  }

  async choose(name, text, within) {
    const select = await this.control(name, within);
    await this.onElement(
      await this.evaluate(
        (select, text) => [...select.options].find((option) => option.text.trim() === text),
        select,
        text,
      ),
      "click",
    );
  }

  async focusIsOn(label) {
    await until(
      () =>
        this.evaluate(
          (label) => document.activeElement.getAttribute("aria-label") === label,
          label,
        ),
      `the focus on “${label}”`,
    );
  }

  text(selector = "body") {
    return this.evaluate(
      (selector) =>
        [...document.querySelectorAll(selector)].map((element) => element.innerText).join("\n"),
      selector,
    );
  }

  async shows(text, selector) {
    await until(
      async () => (await this.text(selector)).includes(text),
      `“${text}” in ${selector ?? "the window"}`,
    );
  }

  async saved() {
    await until(async () => (await this.text(".save-state")) === "Saved", "the save");
  }

  /** Runs a command from the palette. */
  async command(text) {
    await this.press(KEY.control, "k");
    await this.click(text, ".palette");
  }

  /** Opens an item from the tree. */
  async openItem(title) {
    await this.click(title, "[role=tree]");
    await until(
      () =>
        this.evaluate(
          (title) =>
            [...document.querySelectorAll(".item-header input")].some(
              (input) => input.value === title,
            ),
          title,
        ),
      title,
    );
  }

  async url() {
    return `http://${await until(async () => (await this.text(".status-bar")).match(/127\S+/)?.[0], "the endpoint")}`;
  }

  /** WebDriver cannot drag from another program, so this sends the event that Tauri would. */
  dropFiles(paths, selector) {
    return this.evaluate(
      (paths, selector) => {
        const { x, y } = document.querySelector(selector).getBoundingClientRect();
        const payload = { paths, position: { x: x + 5, y: y + 5 } };
        return __TAURI_INTERNALS__.invoke("plugin:event|emit", {
          event: "tauri://drag-drop",
          payload,
        });
      },
      paths,
      selector,
    );
  }

  /** Answers the system's file dialog, which `open` brings up. */
  async chooseFile(path, open) {
    const windows = () => this.xdotool("search", "--onlyvisible", "--name", ".").split("\n");
    const before = windows();
    await open();
    const dialog = await until(
      () => windows().find((window) => !before.includes(window)),
      "the file dialog",
    );
    this.xdotool("windowfocus", "--sync", dialog, "sleep", "0.5");
    this.xdotool("sleep", "0.5", "key", "ctrl+l", "ctrl+a");
    this.xdotool("type", "--delay", "25", path);
    await until(
      () =>
        !windows().includes(dialog) ||
        void this.xdotool("sleep", "0.5", "key", "Return", "sleep", "0.5"),
      "the dialog to close",
    );
  }
}
