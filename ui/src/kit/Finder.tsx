// A search field over a list of actions. One result is always active, so Enter always acts, even
// while results are still arriving.
import { type KeyboardEvent, useEffect, useId, useState } from "react";
import { isComposing } from "./inputs";
import { ActionContent, type MenuAction } from "./Menu";

export type Found = MenuAction & { id: string };

type Props = {
  label: string;
  placeholder: string;
  query: string;
  onQuery: (query: string) => void;
  groups: { title: string; entries: Found[] }[];
  /** Shown when nothing is found. */
  empty: string;
};

export function Finder({ label, placeholder, query, onQuery, groups, empty }: Props) {
  const list = useId();
  const [chosen, setChosen] = useState<string>();
  const all = groups.flatMap(({ entries }) => entries);
  const active = all.find(({ id }) => id === chosen) ?? all[0];
  const activeId = active && `${list}-${active.id}`;
  useEffect(
    () => void document.getElementById(activeId ?? "")?.scrollIntoView({ block: "nearest" }),
    [activeId],
  );

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!active || isComposing(event) || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step) setChosen(all.at((all.indexOf(active) + step) % all.length)?.id);
    else active.run();
  };
  return (
    <>
      <input
        // biome-ignore lint/a11y/noAutofocus: it is opened in order to type here
        autoFocus
        className="search-input"
        role="combobox"
        aria-label={label}
        aria-expanded={!!active}
        aria-controls={list}
        aria-activedescendant={activeId}
        placeholder={placeholder}
        value={query}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setChosen(undefined);
          onQuery(event.target.value);
        }}
      />
      {!active && (
        <p className="muted padded" role="status">
          {empty}
        </p>
      )}
      <div id={list} className="menu found" role="listbox" aria-label={label} hidden={!active}>
        {groups
          .filter(({ entries }) => entries.length > 0)
          .map(({ title, entries }) => (
            <fieldset key={title} aria-label={title}>
              {groups.length > 1 && (
                <p className="menu-heading" aria-hidden>
                  {title}
                </p>
              )}
              {entries.map((entry) => (
                // biome-ignore lint/a11y: the field keeps the focus and takes the keys
                <div
                  key={entry.id}
                  id={`${list}-${entry.id}`}
                  role="option"
                  className="menu-item"
                  aria-selected={entry === active}
                  onMouseMove={() => setChosen(entry.id)}
                  onClick={() => entry.run()}
                >
                  <ActionContent action={entry} />
                </div>
              ))}
            </fieldset>
          ))}
      </div>
    </>
  );
}
