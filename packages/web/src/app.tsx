import { workloadKey } from "@jobclock/engine";
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { FleetView } from "./fleet/fleet-view.tsx";
import { Failure, Loading, SignIn } from "./shell/notices.tsx";
import { useRoute } from "./shell/route.ts";
import { ZoneContext } from "./shell/time.ts";
import { TopBar } from "./shell/top-bar.tsx";
import { usePreference } from "./shell/use-preference.ts";
import { isRefusal, token } from "./source/api.ts";
import type { Fleet, Source } from "./source/source.ts";
import { WorkloadPage } from "./workload/workload-page.tsx";

function Views({ source, fleet }: { source: Source; fleet: Fleet | undefined }) {
  const [{ view, params }, setParams] = useRoute();
  const [fault] = useErrorBoundary();
  if (fault) return <Failure error={fault} />;
  // The report of one incident opens on that incident.
  const only = !view && !source.recordsOf && !fleet?.report && fleet?.rows.length === 1 ? fleet.rows[0] : undefined;
  const id = view === "workload" ? { cluster: params.cluster ?? "", uid: params.uid ?? "" } : only;
  if (id) return <WorkloadPage key={workloadKey(id)} {...{ id, source, fleet, params, setParams }} />;
  return fleet ? <FleetView {...{ fleet, params, setParams }} /> : <Loading what="workloads" />;
}

export function App({ source }: { source: Source }) {
  const [zone, setZone] = usePreference("zone", ["utc", "local"]);
  const [theme, setTheme] = usePreference("theme", ["auto", "light", "dark"]);
  const [{ fleet, error }, setState] = useState<{ fleet?: Fleet; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  const restart = () => {
    setState({});
    setAttempt(attempt + 1);
  };
  const signOut = () => {
    token.forget();
    restart();
  };

  useLayoutEffect(() => document.documentElement.setAttribute("data-theme", theme), [theme]);
  useEffect(() => {
    const watching = new AbortController();
    source.watch((fleet) => setState({ fleet }), watching.signal).catch((error) => setState({ error }));
    return () => watching.abort();
  }, [attempt]);

  return (
    <ZoneContext.Provider value={zone}>
      <TopBar {...{ fleet, zone, setZone, theme, setTheme, signOut }} />
      <main>
        {isRefusal(error, 401) && <SignIn onToken={restart} />}
        {isRefusal(error, 403) && <Failure error={error} action={["Use another token", signOut]} />}
        {!error ? (
          <Views key={attempt} {...{ source, fleet }} />
        ) : (
          !isRefusal(error, 401, 403) && <Failure error={error} />
        )}
      </main>
    </ZoneContext.Provider>
  );
}
