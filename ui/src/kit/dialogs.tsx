// One dialog at a time, opened from anywhere.
import { type ReactNode, useState } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { create } from "zustand";
import type { Failure } from "../host/bindings";
import { asFailure } from "../host/call";
import { t } from "../i18n";
import { Button } from "./Button";
import { FailureNotice } from "./display";
import { TextInput } from "./inputs";

const useDialog = create<{ content: ReactNode }>(() => ({ content: null }));

export function openDialog(content: ReactNode) {
  useDialog.setState({ content });
}

export function closeDialog() {
  openDialog(null);
}

export function DialogHost() {
  return useDialog((state) => state.content);
}

type OverlayProps = {
  className?: string /** A click beside it would lose what was typed, so it does not close it. */;
  holdsInput?: boolean;
  onClose?: () => void;
  children: ReactNode;
};

export function Overlay({
  className = "",
  holdsInput,
  onClose = closeDialog,
  children,
}: OverlayProps) {
  return (
    <ModalOverlay className="overlay" isOpen isDismissable={!holdsInput} onOpenChange={onClose}>
      <Modal className={`modal ${className}`}>{children}</Modal>
    </ModalOverlay>
  );
}

type Confirmation = {
  text: string;
  run: () => unknown;
  danger?: boolean;
  disabled?: boolean;
};

type FormProps = {
  confirm?: Confirmation;
  extra?: ReactNode;
  onClose: () => void;
  children: ReactNode;
};

/** Closes once `confirm.run` succeeds. If that fails it stays, with what was typed, and says why. */
export function Form({ confirm, extra, onClose, children }: FormProps) {
  const [failure, setFailure] = useState<Failure>();
  const [busy, setBusy] = useState(false);
  const submit = async () => {
    setBusy(true);
    try {
      await confirm?.run();
      onClose();
    } catch (thrown) {
      setFailure(asFailure(thrown));
    }
    setBusy(false);
  };
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {children}
      <FailureNotice failure={failure} />
      <div className="row form-actions">
        <div className="row grow">{extra}</div>
        <Button onPress={onClose}>{confirm ? t("Cancel") : t("Close")}</Button>
        {confirm && (
          <Button
            type="submit"
            look={confirm.danger ? "danger" : "primary"}
            isDisabled={confirm.disabled}
            isPending={busy}
          >
            {confirm.text}
          </Button>
        )}
      </div>
    </form>
  );
}

type Props = { title: string; wide?: boolean; onClose?: () => void } & Omit<FormProps, "onClose">;

export function Dialog({ title, wide, onClose = closeDialog, ...form }: Props) {
  return (
    <Overlay className={wide ? "wide" : ""} holdsInput={!!form.confirm} onClose={onClose}>
      <AriaDialog className="dialog stack">
        <Heading slot="title">{title}</Heading>
        <Form {...form} onClose={onClose} />
      </AriaDialog>
    </Overlay>
  );
}

type Question = {
  title: string;
  hint?: string;
  initial?: string;
  confirm: string;
  run: (text: string) => unknown;
};

export function askForText(question: Question) {
  openDialog(<TextDialog {...question} />);
}

function TextDialog({ title, hint, initial = "", confirm, run }: Question) {
  const [text, setText] = useState(initial);
  return (
    <Dialog title={title} confirm={{ text: confirm, run: () => run(text.trim()) }}>
      <TextInput
        label={title}
        value={text}
        onChange={setText}
        autoFocus
        onFocus={(event) => event.target.select()}
      />
      {hint && <p className="muted small">{hint}</p>}
    </Dialog>
  );
}
