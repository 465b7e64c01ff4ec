import { useEditing, useJumpTarget } from "../draft/context";
import { useCall } from "../host/queries";
import { say } from "../i18n";
import { FailureNotice, Notice } from "../kit/display";
import { numbered } from "../kit/lists";
import { ProblemActions } from "./ProblemActions";

/** The editor marks these at the very spot, on each keystroke. */
const MARKED_BY_EDITOR = ["refused-draft", "broken-link", "undeclared-argument"];

/** The open item's problems. They stand below the editor, so that it never moves under the caret. */
export function ProblemNotices() {
  const { id } = useEditing().draft;
  const { data = [], error } = useCall("item_problems", { id });
  useJumpTarget({ name: "description" }, () =>
    document.querySelector<HTMLElement>(".item-header .description")?.focus(),
  );
  const problems = data.filter(({ rule }) => !MARKED_BY_EDITOR.includes(rule));
  if (problems.length === 0) return <FailureNotice failure={error} />;
  return (
    <div className="stack problem-notices">
      {numbered(problems).map(({ entry: problem, index }) => (
        <Notice
          key={index}
          tone={problem.level === "error" ? "error" : "warn"}
          actions={<ProblemActions id={id} problem={problem} />}
        >
          {say(problem.phrase)}
        </Notice>
      ))}
    </div>
  );
}
