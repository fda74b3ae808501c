import type { ReactElement, ReactNode } from "react";

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="section">
      <div className="row section-head">
        <h2 className="heading clip">{title}</h2>
        {aside && <span className="trailing small">{aside}</span>}
      </div>
      {children}
    </div>
  );
}
