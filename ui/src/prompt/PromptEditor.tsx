import { Arguments } from "./Arguments";
import { Messages } from "./Messages";
import "./prompt.css";

export function PromptEditor() {
  return (
    <>
      <Arguments />
      <Messages />
    </>
  );
}
