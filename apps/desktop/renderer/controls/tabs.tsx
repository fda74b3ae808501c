import { Tabs as Primitive } from "radix-ui";
import { useEffect, useRef, type ReactElement, type ReactNode } from "react";

export interface Tab<Id> {
  id: Id;
  label: ReactNode;
  tooltip?: string;
}

interface Props<Id> {
  label: string;
  tabs: readonly Tab<Id>[];
  selected: Id;
  onSelect(id: Id): void;
  /** Controls at the end of the strip. */
  actions?: ReactNode;
  /** The contents of the selected tab. */
  children: ReactNode;
}

export function Tabs<Id extends string>({
  label,
  tabs,
  selected,
  onSelect,
  actions,
  children,
}: Props<Id>): ReactElement {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const strip = list.current;
    if (!strip) return;
    // It also reports once at the start.
    const observer = new ResizeObserver(() =>
      strip
        .querySelector("[aria-selected=true]")
        ?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    );
    observer.observe(strip);
    return () => observer.disconnect();
  }, [selected, tabs.length]);
  return (
    // The primitive only ever gives back the id of one of `tabs`.
    <Primitive.Root
      className="column"
      value={selected}
      onValueChange={(id) => onSelect(id as Id)}
    >
      <div className="tab-strip">
        <Primitive.List
          ref={list}
          className="tab-list"
          aria-label={label}
          onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}
        >
          {tabs.map(({ id, label, tooltip }) => (
            <Primitive.Trigger
              key={id}
              className="tab"
              value={id}
              title={tooltip}
            >
              {label}
            </Primitive.Trigger>
          ))}
        </Primitive.List>
        {actions}
      </div>
      <Primitive.Content className="column" value={selected} tabIndex={-1}>
        {children}
      </Primitive.Content>
    </Primitive.Root>
  );
}
