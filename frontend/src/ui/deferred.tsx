import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { Loading } from "./Progress";

/**
 * A component whose code loads on first use, or earlier through `preload`. Unlike `lazy`, it shows
 * as soon as the code is there: React holds a suspended tree back for up to 300 ms.
 */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  fallback: ReactNode = <Loading />,
) {
  let loaded: ComponentType<Props> | undefined;

  async function preload() {
    loaded ??= await load();
  }

  // biome-ignore lint/correctness/noComponentHookFactories: called once per module, like React.lazy
  function Deferred(props: Props) {
    const [View, setView] = useState(() => loaded);
    useEffect(() => {
      preload().then(
        () => setView(() => loaded),
        // Thrown from an update, the failure reaches the nearest error boundary.
        (error: unknown) =>
          setView(() => {
            throw error;
          }),
      );
    }, []);
    return View ? <View {...props} /> : fallback;
  }

  return Object.assign(Deferred, { preload });
}
