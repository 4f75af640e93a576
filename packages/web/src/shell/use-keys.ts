import { useLayoutEffect } from "preact/hooks";

/** Single-key shortcuts, which stay out of the way of typing and of the browser's own. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const act = (event: KeyboardEvent) => {
      const typing = event.target instanceof Element && event.target.matches("input:not([type=range]), select");
      const action = actions[event.key];
      if (!action || typing || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", act);
    return () => removeEventListener("keydown", act);
  });
}
