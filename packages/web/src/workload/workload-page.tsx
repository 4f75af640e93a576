import type { WorkloadId } from "@jobclock/engine";
import { Answered, Notice } from "../shell/notices.tsx";
import { fleetHref, type Routed } from "../shell/route.ts";
import { useAnswer } from "../source/use-answer.ts";
import { WorkloadView } from "./workload-view.tsx";

export function WorkloadPage({ id, ...routed }: Routed & { id: WorkloadId }) {
  const asked = useAnswer((source, signal) => source.subject(id, signal), []);
  return (
    <Answered asked={asked} what="the workload">
      {(subject) =>
        subject ? (
          <WorkloadView subject={subject} {...routed} />
        ) : (
          <Notice title="No such workload">
            <p>It is not in this data, or it lies in a namespace that you may not see.</p>
            <a href={fleetHref()}>All workloads</a>
          </Notice>
        )
      }
    </Answered>
  );
}
