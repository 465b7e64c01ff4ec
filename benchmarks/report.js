export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export function figure(value) {
  return value === undefined
    ? ""
    : Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 2 });
}

/** A ratio, marked if it is on the wrong side of its target. */
export function against(ratio, { least = 0, most = Infinity }) {
  return `${ratio.toFixed(ratio < 10 ? 2 : 0)}x${ratio < least || ratio > most ? " **missed**" : ""}`;
}

export function printTable(headings, rows) {
  const lines = [headings, headings.map(() => "---"), ...rows].map(
    (cells) => `| ${cells.join(" | ")} |`,
  );
  console.log(`${lines.join("\n")}\n`);
}
