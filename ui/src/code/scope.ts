// The names that a template can use, and making new ones.
import { useMemo } from "react";
import { useEditing } from "../draft/context";
import type { Argument, Tag } from "../host/bindings";

export type Scope = {
  variables: Argument[];
  /** Only a prompt can gain an argument from its text. */
  declare?: (argument: Argument) => void;
};

export function newArgument(name: string, rest: Partial<Argument> = {}): Argument {
  return {
    name,
    description: "",
    type: "text",
    required: false,
    default: "",
    choices: [],
    ...rest,
  };
}

export function useScope(): Scope {
  const {
    draft,
    item: { body },
    preview,
  } = useEditing();
  const declared = body.kind === "prompt" ? body.arguments : null;
  const columns = body.kind === "resource" && body.known.rows.length > 0 ? body.known.columns : [];
  const names = [...(preview?.variables ?? []), ...columns.map((column) => `row.${column}`)].join(
    "\n",
  );
  return useMemo(() => {
    if (!declared)
      return {
        variables: names
          .split("\n")
          .filter(Boolean)
          .map((name) => newArgument(name)),
      };
    const declare = (argument: Argument) =>
      draft.update((item) => {
        const { body } = item;
        if (body.kind !== "prompt" || body.arguments.some(({ name }) => name === argument.name))
          return item;
        return { ...item, body: { ...body, arguments: [...body.arguments, argument] } };
      }, "text");
    return { variables: declared.filter(({ name }) => name), declare };
  }, [draft, declared, names]);
}

/** Adds the entry of each repeat that surrounds `position`. */
export function scopeAt(scope: Scope, tags: Tag[], position: number): Scope {
  const entries = tags.flatMap(({ kind, to, block }) => {
    const inside =
      to <= position && tags.some((end) => end.block === block && end.from >= position);
    return kind.type === "repeat" && inside ? [newArgument(kind.item)] : [];
  });
  return { ...scope, variables: [...entries, ...scope.variables] };
}
