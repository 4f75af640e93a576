import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ADDRESS_DELAY_MS } from "../limits.ts";
import { hrefOf, type Route, routeOf, type SetParams } from "./route.ts";

/** Where the reader was in a view. The browser keeps it with that entry of its history. */
interface Place {
  scrollY: number;
  /** Of the link that they left by. */
  href?: string;
}

export interface Visit extends Route {
  /** Each step through the history has its own. */
  number: number;
  place: Place | null;
}

export const PlaceContext = createContext<Place | null>(null);

const visitNow = (number: number): Visit => ({ ...routeOf(location.hash), number, place: history.state });

/** Links add to the browser's history. Changes of a view's own settings replace the current entry. */
export function useRoute(): [Visit, SetParams] {
  const [visit, setVisit] = useState(() => visitNow(0));
  useLayoutEffect(() => {
    // The browser would scroll before the view has its data, and its height.
    history.scrollRestoration = "manual";
    const follow = () => setVisit(({ number }) => visitNow(number + 1));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  useLayoutEffect(() => {
    let hash = location.hash;
    let timer: number | undefined;
    function save(href?: string) {
      if (location.hash !== hash) return;
      history.replaceState({ scrollY, href } satisfies Place, "", hrefOf(visit));
      hash = location.hash;
    }
    function saveSoon() {
      clearTimeout(timer);
      timer = setTimeout(save, ADDRESS_DELAY_MS);
    }
    function saveBeforeLink({ target }: Event) {
      const href = target instanceof Element && target.closest("a")?.getAttribute("href");
      if (href) save(href);
    }
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("scroll", saveSoon, { signal });
    addEventListener("click", saveBeforeLink, { signal, capture: true });
    if (hrefOf(visit) !== hrefOf(routeOf(hash))) saveSoon();
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [visit]);

  return [visit, (changes) => setVisit((before) => ({ ...before, params: { ...before.params, ...changes } }))];
}

/** Names the tab. Once the view is drawn, puts the reader back where they were, or else at its heading. */
export function useArrival(title: string, isDrawn = true): void {
  const place = useContext(PlaceContext);
  const hasArrived = useRef(false);
  useLayoutEffect(() => {
    document.title = `${title} · jobclock`;
    return () => {
      document.title = "jobclock";
    };
  }, [title]);
  useLayoutEffect(() => {
    if (!isDrawn || hasArrived.current) return;
    hasArrived.current = true;
    // A reader who has begun to type while the rest was loading keeps their place.
    if (document.activeElement?.matches("main :is(input, select, button)")) return;
    const links = [...document.querySelectorAll<HTMLElement>("main a")];
    const left = links.findLast((link) => link.getAttribute("href") === place?.href);
    const first =
      document.querySelector<HTMLElement>("main form input") ?? document.querySelector<HTMLElement>("main h1");
    (left ?? first)?.focus({ preventScroll: true });
    scrollTo(0, place?.scrollY ?? 0);
  }, [isDrawn]);
}
