import { Redo2, Undo2 } from "lucide-react";
import { useRef } from "react";
import { useEditing, useIsInvalid, useJumpTarget } from "../draft/context";
import { FieldFindings } from "../fields/FieldFindings";
import { ClashNotice } from "../history/ClashNotice";
import { call } from "../host/call";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Notice } from "../kit/display";
import { CommitInput, isEnter, TextArea, TextInput } from "../kit/inputs";
import { MoreMenu } from "../kit/Menu";
import { shortcutText } from "../kit/shortcuts";
import { itemMenu } from "../library/operations";
import { ModeMenu } from "./ModeMenu";

export function Header() {
  const {
    draft,
    item,
    detail: { summary },
  } = useEditing();
  const [title, name] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  useJumpTarget({ name: "name" }, () => {
    const field = item.name && !item.title ? name.current : title.current;
    field?.focus();
    field?.select();
  });

  // Until the user leaves a new item or names it, its name follows its title.
  const derived = useRef({ title: "", name: "" });
  const nameAfterTitle = async () => {
    const { title, name } = draft.item;
    if (name && (name !== derived.current.name || title === derived.current.title)) return;
    const suggested = await call("suggest_name", { kind: summary.kind, title, own: name });
    if (!suggested || draft.item.name !== name) return;
    derived.current = { title, name: suggested };
    draft.update((item) => ({ ...item, name: suggested }), "title");
  };
  // Without a title, agents show the name too.
  const titleHint = item.name || t("Untitled");
  return (
    <header className="stack item-header">
      <div className="row">
        <h1 className="fit" data-text={item.title || titleHint}>
          <TextInput
            ref={title}
            label={t("Title")}
            title={item.title ? undefined : t("Add a title")}
            className="bare"
            placeholder={titleHint}
            value={item.title}
            onChange={(title) => draft.update((item) => ({ ...item, title }), "title")}
            onBlur={nameAfterTitle}
            onKeyDown={(event) => isEnter(event) && nameAfterTitle()}
          />
        </h1>
        <CommitInput
          ref={name}
          label={t("Name")}
          title={t("The name that agents call it by")}
          className="bare mono muted item-name"
          placeholder={t("name")}
          aria-invalid={useIsInvalid({ name: "name" })}
          value={item.name}
          onCommit={(name) => draft.update((item) => ({ ...item, name }))}
        />
        <ModeMenu />
        <MoreMenu
          label={t("Item actions")}
          entries={[
            {
              text: t("Undo"),
              icon: Undo2,
              shortcut: shortcutText("Mod+Z"),
              run: () => draft.undo(),
            },
            {
              text: t("Redo"),
              icon: Redo2,
              shortcut: shortcutText("Mod+Shift+Z"),
              run: () => draft.redo(),
            },
            "separator",
            ...itemMenu([summary]),
          ]}
        />
      </div>
      <TextArea
        label={t("Description")}
        className="bare description"
        placeholder={
          summary.kind === "snippet"
            ? t("Say what it is for")
            : t("Say what it is for. People and models choose by this line.")
        }
        value={item.description}
        onChange={(description) =>
          draft.update((item) => ({ ...item, description }), "description")
        }
      />
      <FieldFindings field={{ name: "name" }} />
      <ClashNotice />
      {summary.trashedAt !== null && (
        <Notice
          tone="warn"
          actions={
            <Button onPress={() => call("untrash_items", { ids: [summary.id] })}>
              {t("Restore")}
            </Button>
          }
        >
          {t("This item is in the trash, so agents do not get it.")}
        </Notice>
      )}
    </header>
  );
}
