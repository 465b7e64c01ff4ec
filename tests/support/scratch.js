// A scratch home with a workspace in it, and the built `cuebook` run inside that home.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PATIENCE = Number(process.env.CUEBOOK_TEST_PATIENCE ?? 30_000);
export const TOKEN = "test-token";
const BUILT =
  process.env.CUEBOOK_BIN ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug");
export const CUEBOOK = join(BUILT, "cuebook");
export const STUDIO = join(BUILT, "cuebook-studio");

export class Scratch {
  home = realpathSync(mkdtempSync(join(tmpdir(), "cuebook-test-")));
  workspace = join(this.home, "test.cuebook");
  // Nothing else is inherited, so no variable can lead to the machine's own agents or settings.
  env = { HOME: this.home, PATH: join(this.home, "bin"), LANG: "C.UTF-8", CUEBOOK_TOKEN: TOKEN };
  #cleanups = [];

  /** Runs `cleanup` on `dispose`, the latest first. */
  defer(cleanup) {
    this.#cleanups.push(cleanup);
  }

  async dispose() {
    for (const cleanup of this.#cleanups.splice(0).reverse()) await cleanup();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  path(relative) {
    return join(this.home, relative);
  }

  write(relative, content) {
    mkdirSync(dirname(this.path(relative)), { recursive: true });
    writeFileSync(this.path(relative), content);
    return this.path(relative);
  }

  /** Gives `{ status, stdout, stderr }`, whether it succeeds or not. */
  run(args, input) {
    const options = { env: this.env, cwd: this.home, input, encoding: "utf8", maxBuffer: 2 ** 28 };
    return spawnSync(CUEBOOK, ["-w", this.workspace, ...args], options);
  }

  /** Gives the output, and throws if it fails. */
  cuebook(args, input) {
    const { status, stdout, stderr, error } = this.run(args, input);
    if (status !== 0) throw error ?? new Error(`cuebook ${args.join(" ")}: ${stderr}`);
    return stdout;
  }

  /** Writes files, by their paths in the folder format, and imports them. */
  author(files) {
    for (const [path, content] of Object.entries(files)) this.write(join("source", path), content);
    return this.cuebook(["import", this.path("source")]);
  }

  importSample(name) {
    return this.cuebook(["import", join(ROOT, "workspace-samples", name)]);
  }

  spawn(command, args, options = {}) {
    const child = spawn(command, args, {
      env: this.env,
      cwd: this.home,
      detached: true,
      ...options,
    });
    const closed = once(child, "exit");
    this.defer(async () => {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
      await closed;
    });
    return child;
  }

  /** Starts `cuebook serve --http` on a free port. Gives its URL and its process. */
  async serveHttp(...flags) {
    const child = this.spawn(CUEBOOK, [
      "-w",
      this.workspace,
      "serve",
      "--http",
      "127.0.0.1:0",
      ...flags,
    ]);
    let said = "";
    for await (const chunk of child.stderr.iterator({ destroyOnReturn: false })) {
      said += chunk;
      const url = said.match(/http:\S+\/mcp/)?.[0];
      if (url) return { url, child };
    }
    throw new Error(`The server did not start: ${said}`);
  }
}

export async function listenOnLoopback(server = createServer()) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

export async function freePort() {
  const server = await listenOnLoopback();
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Tries until `attempt` gives something truthy without throwing. */
export async function until(attempt, what = attempt.toString(), patience = PATIENCE) {
  const deadline = Date.now() + patience;
  for (let failure; ; await new Promise((done) => setTimeout(done, 25))) {
    try {
      const result = await attempt();
      if (result) return result;
    } catch (error) {
      failure = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`, { cause: failure });
  }
}
