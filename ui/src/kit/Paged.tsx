import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { t } from "../i18n";
import { Button } from "./Button";

type Props<T> = {
  entries: T[];
  size?: number /** When one entry is added, it turns to the end. */;
  followsEnd?: boolean;
  children: (shown: T[], first: number) => ReactNode;
};

/** Keeps a long list quick by showing a page of it. */
export function Paged<T>({ entries, size = 50, followsEnd, children }: Props<T>) {
  const [{ page, count }, setState] = useState({ page: 0, count: entries.length });
  const last = Math.max(0, Math.ceil(entries.length / size) - 1);
  if (entries.length !== count)
    setState({
      page: followsEnd && entries.length === count + 1 ? last : Math.min(page, last),
      count: entries.length,
    });
  const first = Math.min(page, last) * size;
  return (
    <>
      {children(entries.slice(first, first + size), first)}
      {last > 0 && (
        <div className="row end muted small">
          {t("{from}–{to} of {count}", {
            from: first + 1,
            to: Math.min(first + size, count),
            count,
          })}
          <PageButtons
            page={page}
            hasNext={page < last}
            onTurn={(page) => setState({ page, count })}
          />
        </div>
      )}
    </>
  );
}

type ButtonsProps = { page: number; hasNext: boolean; onTurn: (page: number) => void };

export function PageButtons({ page, hasNext, onTurn }: ButtonsProps) {
  return (
    <>
      <Button
        look="link"
        icon={ChevronLeft}
        label={t("Previous page")}
        isDisabled={page === 0}
        onPress={() => onTurn(page - 1)}
      />
      <Button
        look="link"
        icon={ChevronRight}
        label={t("Next page")}
        isDisabled={!hasNext}
        onPress={() => onTurn(page + 1)}
      />
    </>
  );
}
