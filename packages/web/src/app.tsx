import { workloadKey } from "@jobclock/engine";
import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { FleetView } from "./fleet/fleet-view.tsx";
import { STATUS_REST_MS } from "./limits.ts";
import { HealthNotice } from "./shell/health.tsx";
import { Failure, Loading, Notice } from "./shell/notices.tsx";
import type { Routed } from "./shell/route.ts";
import { needsSignIn, SignIn } from "./shell/sign-in.tsx";
import { ZoneContext } from "./shell/time.ts";
import { TopBar } from "./shell/top-bar.tsx";
import { usePreference } from "./shell/use-preference.ts";
import { PlaceContext, useRoute } from "./shell/use-route.ts";
import { isRefusal } from "./source/api.ts";
import { once, type Pace } from "./source/keep-asking.ts";
import type { Source } from "./source/source.ts";
import { token } from "./source/token.ts";
import { LinkContext, useAsking, useLink } from "./source/use-answer.ts";
import { TimeoutsView } from "./timeouts/timeouts-view.tsx";
import { WorkloadPage } from "./workload/workload-page.tsx";

/** Asking again would not help, and what was shown before may be shown no longer. */
const isShutOut = (error: unknown): boolean => needsSignIn(error) || isRefusal(error, 403);

const untilShutOut: Pace = (_, error) => (isShutOut(error) ? undefined : STATUS_REST_MS);

function View({ view, ...routed }: Routed & { view: string }) {
  const { only, namespaces, user } = useLink().outline;
  const [fault] = useErrorBoundary();
  if (fault) return <Failure error={fault} />;
  if (namespaces?.length === 0) {
    return (
      <Notice title="Nothing that you may see">
        <p>
          {user} may not list pods in any namespace that has had a workload. Ask for that right, or sign out and use
          another token.
        </p>
      </Notice>
    );
  }
  const { cluster = "", uid = "" } = routed.params;
  // The report of one incident opens on that incident.
  const id = view === "workload" ? { cluster, uid } : view ? undefined : only;
  if (id) return <WorkloadPage key={workloadKey(id)} id={id} {...routed} />;
  return view === "timeouts" ? <TimeoutsView {...routed} /> : <FleetView {...routed} />;
}

/** All that one token is shown. */
function Session({ source, restart }: { source: Source; restart(): void }) {
  const [zone, setZone] = usePreference("zone", ["utc", "local"]);
  const [theme, setTheme] = usePreference("theme", ["auto", "light", "dark"]);
  const [visit, setParams] = useRoute();
  const { answer: outline, error } = useAsking(source.outline, source.isService ? untilShutOut : once, "outline");
  const link = outline && !isShutOut(error) ? { source, outline, error } : undefined;
  const signOut = () => {
    token.forget();
    restart();
  };
  useLayoutEffect(() => document.documentElement.setAttribute("data-theme", theme), [theme]);

  function content() {
    if (link) return <View key={visit.number} view={visit.view} params={visit.params} setParams={setParams} />;
    if (!error) return <Loading what="workloads" />;
    if (needsSignIn(error)) return <SignIn error={error} onToken={restart} />;
    if (!isShutOut(error)) return <Failure error={error}>{source.isService && <p>The page keeps trying.</p>}</Failure>;
    return (
      <Failure error={error}>
        <button type="button" class="primary" onClick={signOut}>
          Use another token
        </button>
      </Failure>
    );
  }

  return (
    <ZoneContext.Provider value={zone}>
      <TopBar route={visit} {...{ link, zone, setZone, theme, setTheme, signOut }} />
      {link && <HealthNotice {...link} />}
      <LinkContext.Provider value={link}>
        <PlaceContext.Provider value={visit.place}>
          <main>{content()}</main>
        </PlaceContext.Provider>
      </LinkContext.Provider>
    </ZoneContext.Provider>
  );
}

export function App({ source }: { source: Source }) {
  const [session, setSession] = useState(0);
  return <Session key={session} source={source} restart={() => setSession(session + 1)} />;
}
