import { Dialog as Primitive } from "radix-ui";
import { useState, type ReactElement, type ReactNode } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { closeDialog, openDialog } from "../state/dialogs.ts";
import { Button } from "./button.tsx";
import { FailureNotice } from "./failure-notice.tsx";

interface DialogProps {
  title: string;
  description: string;
  /** A palette has no visible title. */
  size?: "normal" | "roomy" | "wide" | "palette";
  children: ReactNode;
}

/** Show one with `showDialog`. */
export function Dialog({
  title,
  description,
  size = "normal",
  children,
}: DialogProps): ReactElement {
  const [opener] = useState(document.activeElement);
  const giveFocusBack = (event: Event): void => {
    event.preventDefault();
    // What the dialog did may have put the focus somewhere better.
    if (
      document.activeElement === document.body &&
      opener instanceof HTMLElement
    )
      opener.focus();
  };
  return (
    <Primitive.Root open onOpenChange={closeDialog}>
      <Primitive.Portal>
        <Primitive.Overlay className="overlay" />
        <Primitive.Content
          className={`dialog ${size}`}
          onCloseAutoFocus={giveFocusBack}
          // A stray click must not throw away what was typed.
          onInteractOutside={(event) =>
            size !== "palette" && event.preventDefault()
          }
        >
          <div className={size === "palette" ? "unseen" : "dialog-head"}>
            <Primitive.Title className="title wrap">{title}</Primitive.Title>
            <Primitive.Description className="muted">
              {description}
            </Primitive.Description>
          </div>
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface FormProps {
  /** The label of the button that submits. */
  action: string;
  canSubmit?: boolean;
  /** The dialog closes when this succeeds, and otherwise shows why it did not. */
  onSubmit(): Promise<unknown>;
  children: ReactNode;
}

/** A dialog's fields, over its buttons. */
export function Form({
  action,
  canSubmit = true,
  onSubmit,
  children,
}: FormProps): ReactElement {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<ShownFailure>();
  const submit = async (): Promise<void> => {
    const shown = openDialog.get();
    setBusy(true);
    try {
      await onSubmit();
      if (openDialog.get() === shown) closeDialog();
    } catch (thrown) {
      setFailure(failureOf(thrown));
      setBusy(false);
    }
  };
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (canSubmit && !isBusy) void submit();
      }}
    >
      {children}
      {failure && <FailureNotice failure={failure} />}
      <div className="dialog-actions">
        <Button onClick={closeDialog}>Cancel</Button>
        <Button primary type="submit" aria-disabled={!canSubmit || isBusy}>
          {action}
        </Button>
      </div>
    </form>
  );
}

export function FormDialog({
  title,
  description,
  size,
  ...form
}: DialogProps & FormProps): ReactElement {
  return (
    <Dialog title={title} description={description} size={size}>
      <Form {...form} />
    </Dialog>
  );
}
