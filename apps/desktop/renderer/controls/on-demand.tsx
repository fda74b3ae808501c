import { useEffect, type ComponentType, type ReactElement } from "react";
import { createStore, useStore } from "../state/store.ts";

type Loaded<Props> = { View: ComponentType<Props> } | { thrown: unknown };

/**
 * A component whose code is read when it is first drawn. React's own `lazy`
 * would hold it back for 300 ms after its placeholder.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const loaded = createStore<Loaded<Props> | undefined>(undefined);
  let loading: Promise<void> | undefined;
  return function OnDemand(props: Props): ReactElement | undefined {
    const state = useStore(loaded);
    useEffect(() => {
      loading ??= load().then(
        (View) => loaded.set({ View }),
        (thrown: unknown) => loaded.set({ thrown }),
      );
    }, []);
    if (state && "thrown" in state) throw state.thrown;
    return state && <state.View {...props} />;
  };
}
