import { CircleAlert, X } from "lucide-react";
import type { ReactElement } from "react";
import { Advice } from "../controls/advice.tsx";
import { Button, IconButton } from "../controls/button.tsx";
import { useStore } from "../state/store.ts";
import { dismissToast, toasts } from "../state/toasts.ts";

export function Toasts(): ReactElement {
  return (
    <section className="toasts" aria-label="Notifications" aria-live="polite">
      {useStore(toasts).map(({ id, text, detail, isFailure, action }) => (
        <div key={id} className="toast">
          {isFailure && <CircleAlert className="bad" />}
          <div className="grow">
            <p>{text}</p>
            {detail && (
              <p className="muted">
                <Advice text={detail} />
              </p>
            )}
          </div>
          {action && (
            <Button
              onClick={() => {
                dismissToast(id);
                action.run();
              }}
            >
              {action.label}
            </Button>
          )}
          <IconButton
            icon={X}
            label="Dismiss"
            onClick={() => dismissToast(id)}
          />
        </div>
      ))}
    </section>
  );
}
