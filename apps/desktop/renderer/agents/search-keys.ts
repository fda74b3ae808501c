import type { KeyboardEvent } from "react";
import { stepFor } from "../controls/step.ts";

interface SearchedList<Item> {
  items: readonly Item[];
  current: Item | undefined;
  choose(item: Item): void;
  insert(item: Item): void;
  leave(): void;
}

/** The keys of a palette's search field, which steer the list below it. */
export function searchKeys<Item>(
  list: SearchedList<Item>,
): (event: KeyboardEvent<HTMLInputElement>) => void {
  const { items, current } = list;
  return (event) => {
    const { key, currentTarget } = event;
    const place = current ? items.indexOf(current) : -1;
    const next =
      /^Arrow(Up|Down)$/.test(key) &&
      items[stepFor(key, place, items.length, 1) ?? -1];
    if (next) list.choose(next);
    else if (key === "Enter" && current) list.insert(current);
    else if (key === "Escape" && currentTarget.value === "") list.leave();
    else return;
    event.preventDefault();
  };
}
