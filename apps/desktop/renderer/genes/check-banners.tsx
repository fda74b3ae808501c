import type { Check } from "@rotifer/engine";
import type { ReactElement } from "react";
import { Advice } from "../controls/advice.tsx";
import { Banner } from "../controls/banner.tsx";

/** The checks that failed, unless the list of tests already tells the same. */
export function CheckBanners({
  checks,
  listed,
}: {
  checks: readonly Check[];
  /** The messages of the tests that failed. */
  listed: readonly (string | undefined)[];
}): ReactElement {
  const shown = checks.filter(
    ({ id, status, message }) =>
      status === "failed" && id !== "suite" && !listed.includes(message),
  );
  return (
    <>
      {shown.map(({ id, name, message, hint }) => (
        <Banner
          key={id}
          text={
            <>
              The check “{name}” failed: {message}.{" "}
              <span className="muted">
                Help: <Advice text={hint} />.
              </span>
            </>
          }
        />
      ))}
    </>
  );
}
