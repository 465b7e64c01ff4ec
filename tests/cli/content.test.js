import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { expect } from "vitest";
import { CUEBOOK } from "../support/scratch.js";
import { test } from "../support/test.js";
import { expectFailure } from "./failure.js";

const FILES = {
  "prompts/greet.md":
    "---\ndescription: Greets\narguments: [{name: who, required: true}, {name: end, default: '!'}]\n---\nHi {{ who }}{{ end }}",
  "prompts/talk.md": "Ask\n<!-- assistant -->\nAnswer",
  "resources/status.yaml": "uri: t://status\ntitle: Status\nmimeType: application/json\ntext: '{}'",
  "resources/hello.yaml": "uri: t://hello/{name}\ntext: Hello {{ name }}",
  "resources/logo.yaml": "uri: t://logo\nfile: ../logo.bin",
  "resources/guide.yaml": "uri: t://guide\nlink: ../guide.md",
  "logo.bin": Buffer.of(0, 255, 10),
  "guide.md": "Guide",
};

test("list shows what is served, and warns of what is not", ({ scratch }) => {
  scratch.author(FILES);
  scratch.write("source/prompts/broken.md", "{% if");
  scratch.run(["import", "source"]);
  const { status, stdout, stderr } = scratch.run(["list"]);
  expect(status).toBe(0);
  expect(stdout.split("\n")).toEqual([
    "Prompts",
    "  greet <who> [end]  Greets",
    "  talk",
    "Resources",
    "  t://guide",
    "  t://logo",
    "  t://status  Status",
    "URI templates",
    "  t://hello/{name}",
    "",
  ]);
  expect(stderr).toContain("warning: prompt “broken”");
});

test("render fills in arguments", ({ scratch }) => {
  scratch.author(FILES);
  expect(scratch.cuebook(["render", "greet", "--arg", "who=a=张三"])).toBe("Hi a=张三!\n");
  expect(scratch.cuebook(["render", "talk"])).toBe(
    "<!-- user -->\nAsk\n\n<!-- assistant -->\nAnswer\n",
  );
  expect(JSON.parse(scratch.cuebook(["render", "greet", "--arg", "who=Li", "--json"]))).toEqual({
    description: "Greets",
    messages: [{ role: "user", content: { type: "text", text: "Hi Li!" } }],
  });
  expectFailure(scratch.run(["render", "nope"]), "no prompt named “nope”");
  expectFailure(scratch.run(["render", "greet"]), "“who” is required");
  expectFailure(scratch.run(["render", "greet", "--arg", "woh=Li"]), "there are who, end");
  expectFailure(scratch.run(["render", "talk", "--arg", "a=b"]), "takes no arguments");
  expectFailure(scratch.run(["render", "greet", "--arg", "who"]), "NAME=VALUE", 2);
});

test("read gives the exact bytes", ({ scratch }) => {
  scratch.author(FILES);
  expect(scratch.cuebook(["read", "t://hello/Li"])).toBe("Hello Li");
  const binary = spawnSync(CUEBOOK, ["-w", scratch.workspace, "read", "t://logo"], {
    env: scratch.env,
  });
  expect(binary.stdout).toEqual(FILES["logo.bin"]);
  expect(JSON.parse(scratch.cuebook(["read", "t://logo", "--json"])).contents[0].blob).toBe("AP8K");
  expectFailure(scratch.run(["read", "t://nope"]), "no resource at t://nope");
});

test("set takes text in any encoding, and files", ({ scratch }) => {
  scratch.author(FILES);
  for (const encoding of ["utf8", "utf16le"]) {
    scratch.cuebook(["set", "t://status"], Buffer.from(`\ufeff["绿 ${encoding}"]`, encoding));
    expect(scratch.cuebook(["read", "t://status"])).toBe(`["绿 ${encoding}"]`);
  }
  scratch.cuebook(["set", "t://logo"], Buffer.of(0, 1, 2));
  expect(JSON.parse(scratch.cuebook(["read", "t://logo", "--json"])).contents[0].blob).toBe("AAEC");
});

test("a refused set changes nothing", ({ scratch }) => {
  scratch.author(FILES);
  for (const [uri, input, cause] of [
    ["t://nope", "a", "no resource at t://nope"],
    ["t://status", "", "The input is empty"],
    ["t://status", Buffer.of(0, 255, 0, 0, 1), "binary"],
    ["t://status", JSON.stringify("x".repeat(9 * 2 ** 20)), "8 MB"],
    ["t://logo", Buffer.alloc(32 * 2 ** 20 + 1), "32 MB"],
    ["t://hello/{name}", "{% if", "never closed"],
    ["t://guide", "a", "write there instead"],
  ]) {
    expectFailure(scratch.run(["set", uri], input), cause);
  }
  expect(scratch.cuebook(["read", "t://status"])).toBe("{}");
  expect(scratch.cuebook(["read", "t://hello/Li"])).toBe("Hello Li");
  expect(readFileSync(scratch.path("source/guide.md"), "utf8")).toBe("Guide");
});

test("link serves a folder live, and can be pointed at another", ({ scratch }) => {
  scratch.write("Hand book/api/pay.md", "# Paying");
  scratch.write("Hand book/.env", "KEY=1");
  expect(scratch.cuebook(["link", "Hand book", "docs://book"])).toContain(
    "1 file is served, at docs://book/api/pay.md",
  );
  scratch.write("Hand book/api/pay.md", "# Paid");
  expect(scratch.cuebook(["read", "docs://book/api/pay.md"])).toBe("# Paid");
  expectFailure(scratch.run(["read", "docs://book/.env"]), "no file .env");

  scratch.write("moved/api/pay.md", "# Moved");
  const relinked = scratch.cuebook(["link", "moved", "docs://book/", "--description", "Ours"]);
  expect(relinked).toMatch(/in place of .*Hand book.*\nWorkspace: .*test.cuebook/);
  expect(scratch.cuebook(["read", "docs://book/api/pay.md"])).toBe("# Moved");
  expect(JSON.parse(scratch.cuebook(["list", "--json"])).resourceTemplates).toMatchObject([
    { description: "Ours" },
  ]);

  scratch.cuebook(["unlink", "docs://book"]);
  expect(scratch.cuebook(["list"])).toBe("Nothing is served yet.\n");
  expectFailure(scratch.run(["unlink", "docs://book"]), "Nothing is linked");
});

test("link names the symlinks that it leaves out, and list is readable in Chinese", ({
  scratch,
}) => {
  symlinkSync(scratch.write("docs/部署.md", "# One"), scratch.path("docs/last.md"));
  symlinkSync(scratch.write("NEWS.md", "# Two"), scratch.path("docs/news.md"));
  expect(scratch.run(["link", "docs", "d://a"]).stderr).toMatch(
    /^warning: .*news.md leads outside.*\n$/,
  );
  expect(scratch.cuebook(["list"])).toContain("  d://a/部署.md  One\n  d://a/last.md  One\n");
  expect(scratch.cuebook(["read", "d://a/部署.md"])).toBe("# One");
});

test("link refuses a missing path, a bad address and one that has content", ({ scratch }) => {
  scratch.author(FILES);
  const before = scratch.cuebook(["list"]);
  expectFailure(scratch.run(["link", "missing", "t://new"]), "Cannot read missing");
  expectFailure(scratch.run(["link", "source/guide.md", "guide"]), "scheme");
  expectFailure(scratch.run(["link", "source/guide.md", "t://status"]), "other content");
  expectFailure(scratch.run(["unlink", "t://status"]), "Nothing is linked");
  expect(scratch.cuebook(["list"])).toBe(before);
});
