// What may be stored of a message: all of it if its form is known from start to end, and otherwise only facts from it.
// Restating what was restated changes nothing, and it reads as the original did.
import { isControllerSentence, restateControllerFacts } from "./controllers.ts";
import { restateRefusal } from "./refusal.ts";
import { rejectionIn } from "./scheduler.ts";

/** A scheduler's plugins can say anything. The count of nodes that an unknown one turned down stays. */
export function restateRejection(message: string): string | undefined {
  const rejection = rejectionIn(message);
  if (!rejection || rejection.isRecognised) return rejection && message;
  const parts = rejection.objections.map(({ nodes, words }) =>
    [nodes, words || "node(s) didn't satisfy plugin(s) [unknown]"].filter((part) => part !== undefined).join(" "),
  );
  const head = rejection.nodes === undefined ? "" : `0/${rejection.nodes} nodes are available: `;
  return head || parts.length ? `${head}${parts.join(", ")}.` : undefined;
}

/** For the conditions and Events of workloads and their queues. */
export function restateControllerMessage(message: string): string | undefined {
  if (isControllerSentence(message)) return message;
  const refusal = restateRefusal(message);
  // The MPI operator tells a refusal from a failure only by these words.
  const lead = /^(?:worker|launcher) pod created failed: /.exec(message)?.[0];
  if (lead) return lead + (restateRefusal(message.slice(lead.length)) ?? "");
  return refusal ?? restateControllerFacts(message) ?? restateRejection(message);
}
