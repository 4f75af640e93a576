// The API server's words when it refuses to create a pod, as a controller's FailedCreate Event quotes them.
import { bare, type Forms, readBy, whole } from "./grammar.ts";

export type Refusal =
  | { by: "quota"; quota: string; resource: string; requested: string; used: string; limited: string }
  | { by: "quota-rule" | "quota-unknown"; quota: string; resources?: string }
  | { by: "pod-security"; level: string }
  | { by: "webhook" | "webhook-down" | "policy" | "service-account" | "priority-class" | "runtime-class"; name: string }
  | { by: "limit-range" | "security-context-constraint" | "invalid" | "terminating" };

const QUOTA =
  /exceeded quota: ([\w.-]+), requested: ([\w./-]+)=([\w.]+)\S*, used: \S*?\2=([\w.]+)\S*, limited: \S*?\2=([\w.]+)/;

// A webhook can say anything, so the forms that carry its words come before those that it could imitate.
const FORMS: Forms<Refusal> = [
  [/admission webhook "([\w.-]+)" denied/, (name) => ({ by: "webhook", name })],
  [/failed calling (?:admission )?webhook "([\w.-]+)"/, (name) => ({ by: "webhook-down", name })],
  [/ValidatingAdmissionPolicy '([\w.:-]+)'/, (name) => ({ by: "policy", name })],
  [QUOTA, (quota, resource, requested, used, limited) => ({ by: "quota", quota, resource, requested, used, limited })],
  [/failed quota: ([\w.-]+): must specify ([\w./,-]+)/, (quota, resources) => ({ by: "quota-rule", quota, resources })],
  [/(?:exceeded quota|status unknown for quota): ([\w.-]+)/, (quota) => ({ by: "quota-unknown", quota })],
  [/violates PodSecurity "([\w.:-]+)"/, (level) => ({ by: "pod-security", level })],
  [/serviceaccount "([\w.-]+)" not found/, (name) => ({ by: "service-account", name })],
  [/no PriorityClass with name ([\w.-]+) was found/, (name) => ({ by: "priority-class", name })],
  [/RuntimeClass "([\w.-]+)" not found/, (name) => ({ by: "runtime-class", name })],
  [
    /(?:maximum|minimum) [\w./-]+ usage per (?:Container|Pod)|max limit to request ratio per/,
    () => ({ by: "limit-range" }),
  ],
  [/unable to validate against any security context constraint/, () => ({ by: "security-context-constraint" })],
  [/because it is being terminated/, () => ({ by: "terminating" })],
  [/Pod "[\w.-]*" is invalid/, () => ({ by: "invalid" })],
];

export const refusalIn = (message: string | undefined): Refusal | undefined => readBy(FORMS, message);

const WHOLE = whole(
  /(?:Error creating: )?pods "[\w.-]*" is forbidden: (?:exceeded quota: NAME, requested: [\w./=,-]+, used: [\w./=,-]+, limited: [\w./=,-]+|error looking up service account NAME: serviceaccount "NAME" not found|no PriorityClass with name NAME was found|pod rejected: RuntimeClass "NAME" not found)/,
);

function wordsOf(refusal: Refusal): string {
  switch (refusal.by) {
    case "quota": {
      const { quota, resource, requested, used, limited } = refusal;
      return `exceeded quota: ${quota}, requested: ${resource}=${requested}, used: ${resource}=${used}, limited: ${resource}=${limited}`;
    }
    case "quota-rule":
      return `failed quota: ${refusal.quota}: must specify ${refusal.resources}`;
    case "quota-unknown":
      return `exceeded quota: ${refusal.quota}`;
    case "pod-security":
      return `violates PodSecurity "${refusal.level}"`;
    case "webhook":
      return `admission webhook "${refusal.name}" denied the request`;
    case "webhook-down":
      return `failed calling webhook "${refusal.name}"`;
    case "policy":
      return `ValidatingAdmissionPolicy '${refusal.name}' denied request`;
    case "service-account":
      return `serviceaccount "${refusal.name}" not found`;
    case "priority-class":
      return `no PriorityClass with name ${refusal.name} was found`;
    case "runtime-class":
      return `RuntimeClass "${refusal.name}" not found`;
    case "limit-range":
      return "outside the minimum or maximum resource usage per Container";
    case "security-context-constraint":
      return "unable to validate against any security context constraint";
    case "terminating":
      return "unable to create new content in the namespace because it is being terminated";
    case "invalid":
      return 'Pod "" is invalid';
  }
}

/** The message if all of it has a known form, or else only the part that says who refused. */
export function restateRefusal(message: string): string | undefined {
  if (WHOLE.test(bare(message))) return message;
  const refusal = refusalIn(message);
  return refusal && wordsOf(refusal);
}
