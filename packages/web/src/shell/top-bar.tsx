import { useRef } from "preact/hooks";
import type { Link } from "../source/use-answer.ts";
import { Choice } from "./controls.tsx";
import { extentParams } from "./extent.ts";
import { Pulse } from "./health.tsx";
import { Logo } from "./notices.tsx";
import { fleetHref, hrefOf, type Route } from "./route.ts";
import type { Zone } from "./time.ts";
import { useKeys } from "./use-keys.ts";

type Theme = "auto" | "light" | "dark";

interface Props {
  link: Link | undefined;
  route: Route;
  zone: Zone;
  setZone(zone: Zone): void;
  theme: Theme;
  setTheme(theme: Theme): void;
  signOut(): void;
}

const VIEWS = { fleet: "Fleet", timeouts: "Timeouts" };

/** The chosen part of the fleet goes along from one view to the other. */
function Views({ view, params, first }: Route & { first: string }) {
  return (
    <nav aria-label="Views">
      {Object.entries(VIEWS).map(([name, title]) => (
        <a
          key={name}
          href={hrefOf({ view: name, params: view === "workload" ? {} : extentParams(params) })}
          aria-current={name === (view || first) ? "page" : undefined}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}

const KEYS = [
  ["/", "Search"],
  ["f", "Go to the fleet"],
  ["← →", "Previous or next interval, or move the time cursor"],
  ["+ - 0", "Zoom in, zoom out, show everything"],
  ["[ ]", "Move a zoomed timeline"],
  ["u", "UTC or local time"],
  ["?", "This list"],
];

export function TopBar({ link, route, zone, setZone, theme, setTheme, signOut }: Props) {
  const help = useRef<HTMLDialogElement>(null);
  const showHelp = () => help.current?.showModal();
  useKeys({
    "/": () => document.querySelector<HTMLElement>("input[type=search]")?.focus(),
    f: () => location.assign(fleetHref()),
    u: () => setZone(zone === "utc" ? "local" : "utc"),
    "?": showHelp,
  });
  return (
    <header class="top-bar">
      <a class="brand" href={fleetHref()}>
        <Logo />
        jobclock
      </a>
      {link && <Views {...route} first={link.outline.only ? "workload" : "fleet"} />}
      {link && <Pulse {...link} />}
      <span class="settings">
        <Choice
          label="Time zone"
          value={zone}
          onChange={setZone}
          options={[
            ["utc", "UTC"],
            ["local", "Local"],
          ]}
        />
        <select aria-label="Theme" value={theme} onChange={(event) => setTheme(event.currentTarget.value as Theme)}>
          <option value="auto">Auto theme</option>
          <option value="light">Light</option>
          <option value="dark">Dark</option>
        </select>
        <button type="button" class="wide-only" aria-label="Keyboard shortcuts" onClick={showHelp}>
          ?
        </button>
        {link?.outline.user && (
          <button type="button" title={`Signed in as ${link.outline.user}`} onClick={signOut}>
            Sign out
          </button>
        )}
      </span>
      <dialog ref={help} class="card" aria-label="Keyboard shortcuts">
        <h2>Keyboard shortcuts</h2>
        <dl>
          {KEYS.map(([keys = "", meaning]) => [
            <dt key={keys}>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>,
            <dd key={meaning}>{meaning}</dd>,
          ])}
        </dl>
        <button type="button" onClick={() => help.current?.close()}>
          Close
        </button>
      </dialog>
    </header>
  );
}
