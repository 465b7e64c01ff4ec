import { execFileSync } from "node:child_process";

/** A query's first column, by another build of SQLite than the product's. */
export function column(path, query) {
  const script = `import json, sqlite3, sys
print(json.dumps([row[0] for row in sqlite3.connect(sys.argv[1]).execute(sys.argv[2])]))`;
  return JSON.parse(execFileSync("python3", ["-c", script, path, query]));
}
