// Cuebook beside the TypeScript SDK, FastMCP and bare rmcp: interleaved rounds, and their medians.
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { CUEBOOK, freePort, Scratch } from "../tests/support/scratch.js";
import { folderFiles, generate, LARGE } from "./content.js";
import { against, figure, median, printTable } from "./report.js";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const built = (name) => join(dirname(CUEBOOK), name);
const here = (path) => join(import.meta.dirname, "servers", path);

// `least` is the ratio that Cuebook aims for against the TypeScript SDK, and against bare rmcp.
const MEASURES = [
  {
    text: "Spawn to a complete `prompts/list`, ms",
    run: "start",
    lower: true,
    least: (items) => [10, items > 200 ? 2 : 0],
  },
  {
    text: "Peak memory after that list, MB",
    run: "start",
    field: "megabytes",
    lower: true,
    least: (items) => [5, items > 200 ? 2 : 0],
  },
  {
    text: "Peak memory after getting every prompt, MB",
    run: "pipes",
    field: "megabytes",
    lower: true,
    least: (items) => [5, items > 200 ? 2 : 0],
  },
  { text: "`prompts/get` a second, pipes", run: "pipes", least: () => [4, 0.8] },
  {
    text: "`prompts/get` a second, sockets",
    run: "sockets",
    floor: "pipes",
    least: () => [4, 0.8],
  },
  { text: "`prompts/get` a second, HTTP", run: "http", least: () => [8, 0.8] },
  { text: "Reads of 1 MB a second", run: "large", least: () => [3, 0.8] },
];

async function measure(items, scratch) {
  const content = generate(items);
  const json = scratch.write("content.json", JSON.stringify(content));
  scratch.author(folderFiles(content));
  const servers = {
    Cuebook: (http) => [CUEBOOK, "-w", scratch.workspace, "serve", ...(http ? ["--http"] : [])],
    "TypeScript SDK": () => [process.execPath, here("typescript.js"), json],
    FastMCP: () => [here(".venv/bin/python"), here("fast_mcp.py"), json],
    "Bare rmcp": () => [built("bare-rmcp"), json],
  };
  for (const name of process.env.SKIP?.split(",") ?? []) delete servers[name];

  // Requests go round every prompt, so that no cache of a few favourites can flatter the result.
  const values = { code: "let id = req.query(1);", focus: "security" };
  const gets = {
    method: "prompts/get",
    inFlight: 16,
    expected: `boundary.\\n${values.code}`,
    params: content.prompts.map(({ name }) => ({ name, arguments: values })),
  };
  const reads = {
    method: "resources/read",
    inFlight: 1,
    expected: LARGE.end,
    params: [{ uri: LARGE.uri }],
  };

  const results = Object.fromEntries(Object.keys(servers).map((name) => [name, {}]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const run of new Set(MEASURES.map(({ run }) => run))) {
      for (const [name, command] of Object.entries(servers)) {
        const plan = scratch.write(
          "plan.json",
          JSON.stringify({
            ...(run === "large" ? reads : gets),
            prompts: items / 2,
            port: await freePort(),
          }),
        );
        const output = execFileSync(
          built("load"),
          [run === "large" ? "pipes" : run, plan, ...command(run === "http")],
          { env: scratch.env, stdio: "pipe" },
        );
        results[name][run] = [...(results[name][run] ?? []), JSON.parse(output)];
      }
    }
  }
  return results;
}

for (const items of [200, 10_000]) {
  const scratch = new Scratch();
  const results = await measure(items, scratch).finally(() => scratch.dispose());
  const rows = MEASURES.map(({ text, run, floor = run, field = "value", lower, least }) => {
    const of = (name, run) => median(results[name][run].map((result) => result[field]));
    const ratios = [of("TypeScript SDK", run), of("Bare rmcp", floor)].map((other) =>
      lower ? other / of("Cuebook", run) : of("Cuebook", run) / other,
    );
    return [
      text,
      ...Object.keys(results).map((name) => figure(of(name, run))),
      ...ratios.map((ratio, index) => against(ratio, { least: least(items)[index] })),
    ];
  });
  printTable(
    [`${figure(items)} items`, ...Object.keys(results), "Against the SDK", "Against rmcp"],
    rows,
  );
}
