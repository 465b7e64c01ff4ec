// The benchmark's content, as JSON for the other servers and as a workspace for Cuebook.

const WORDS =
  "review change test error input value branch commit release policy service deploy alert metric cache index query token session account payment refund schema migration rollback incident owner timeline customer latency".split(
    " ",
  );
const CONDITIONAL = " Check every input that crosses a trust boundary.";
const ARGUMENTS = [
  { name: "code", description: "The code to review", required: true },
  { name: "focus", description: "What to look at", required: false },
];

export const LARGE = { uri: "bench://large", end: "the end of the large one" };

/** The same words for the same seed, in lines. */
export function prose(bytes, seed) {
  let [text, state] = ["", seed + 1];
  for (let count = 1; text.length < bytes; count++) {
    state = (state * 48271) % 2147483647;
    text += WORDS[state % WORDS.length] + (count % 12 ? " " : ".\n");
  }
  return text.trim();
}

/** Half are 1 KB prompts with two arguments and a condition, half 4 KB resources; one is 1 MB. */
export function generate(items) {
  const half = Array.from({ length: items / 2 }, (_, index) => index);
  const prompts = half.map((n) => ({
    name: `prompt-${n}`,
    description: prose(60, n),
    opening: prose(900, n),
  }));
  const resources = half.map((n) => ({
    uri: `bench://doc/${n}`,
    name: `doc-${n}`,
    description: prose(60, items + n),
    text: prose(4096, n),
  }));
  Object.assign(resources[0], { uri: LARGE.uri, text: `${prose(2 ** 20, 0)} ${LARGE.end}` });
  return { arguments: ARGUMENTS, conditional: CONDITIONAL, prompts, resources };
}

/** By path in the folder format. JSON is YAML. */
export function folderFiles({ prompts, resources }) {
  const prompt = ({ name, description, opening }) => [
    `prompts/${name}.md`,
    `---\n${JSON.stringify({ description, arguments: ARGUMENTS })}\n---\n${opening} {{ focus }}.{% if focus == "security" %}${CONDITIONAL}{% endif %}\n{{ code }}\n`,
  ];
  const resource = ({ name, ...rest }) => [`resources/${name}.yaml`, JSON.stringify(rest)];
  return Object.fromEntries([...prompts.map(prompt), ...resources.map(resource)]);
}
