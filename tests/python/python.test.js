import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { MODERN, WAYS } from "../support/clients.js";
import { CUEBOOK } from "../support/scratch.js";
import { test } from "../support/test.js";

const PYTHON = join(import.meta.dirname, ".venv/bin/python");
const SCRIPT = join(import.meta.dirname, "read_all.py");

/** The tour's clock differs from one read to the next. */
const timeless = (value) =>
  JSON.parse(JSON.stringify(value).replaceAll(/It is \d{4}-[^"]+/g, "It is now"));

test.for(["tour", "team", "api-docs-zh"])(
  "the Python client reads all of %s",
  async (sample, { scratch }) => {
    scratch.importSample(sample);
    const { url } = await scratch.serveHttp();
    const [got, ...others] = WAYS.map(({ transport, era }) => {
      const server = transport === "http" ? [url] : [CUEBOOK, "-w", scratch.workspace, "serve"];
      const args = [SCRIPT, era === "modern" ? "auto" : "legacy", ...server];
      const { version, ...items } = JSON.parse(execFileSync(PYTHON, args, { env: scratch.env }));
      expect(version).toBe(era === "modern" ? MODERN : "2025-11-25");
      return timeless(items);
    });
    for (const other of others) expect(other).toEqual(got);

    const cli = (...args) => timeless(JSON.parse(scratch.cuebook([...args, "--json"])));
    const { prompts, resources } = cli("list");
    expect(Math.min(prompts.length, resources.length)).toBeGreaterThan(0);
    for (const { name } of prompts) {
      const { values, messages } = got.prompts[name];
      const args = Object.entries(values).flatMap((pair) => ["--arg", pair.join("=")]);
      expect(messages).toEqual(cli("render", name, ...args).messages);
    }
    for (const uri of new Set([
      ...resources.map(({ uri }) => uri),
      ...Object.keys(got.resources),
    ])) {
      expect(got.resources[uri]).toEqual(cli("read", uri).contents);
    }
  },
);
