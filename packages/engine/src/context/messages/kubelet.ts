// The words of the kubelet, and of the controllers that attach volumes and make claims, about a pod that cannot start.
import { bare, type Forms, readBy, whole } from "./grammar.ts";

export type Obstacle =
  | { is: "missing"; kind: "Secret" | "ConfigMap"; name: string; key?: string }
  | { is: "missing-key"; key: string }
  | { is: "root-user" }
  | { is: "volume"; volume?: string; isAttachedElsewhere?: boolean }
  | { is: "image"; image?: string; fault?: "absent" | "denied" | "invalid" | "throttled"; failure?: string }
  | { is: "device"; driver?: string }
  | { is: "missing-template"; name: string }
  | { is: "sandbox"; fault?: string };

const kindOf = (word: string) => (/^secret/i.test(word) ? "Secret" : "ConfigMap");

/** Registries word their answers freely, and a timeout must not pass for a missing image. */
const IMAGE_FAULTS = [
  [/toomanyrequests|429 Too Many|rate limit|pull QPS exceeded/i, "throttled"],
  [/invalid reference format|couldn't parse image|InvalidImageName/, "invalid"],
  [
    /pull access denied|unauthorized|403 Forbidden|denied:|authorization failed|authentication required|no basic auth credentials/i,
    "denied",
  ],
  [
    /code = NotFound|: not found|manifest unknown|manifest for \S+ not found|repository does not exist|is not present with pull policy|ErrImageNeverPull|no match for platform/,
    "absent",
  ],
] as const;

/** What kept the node from the registry, or from unpacking. These phrases are Go's and the kernel's, and quote nothing. */
const PULL_FAILURE =
  /connection refused|connection reset by peer|i\/o timeout|TLS handshake timeout|no such host|no route to host|network is unreachable|context deadline exceeded|certificate signed by unknown authority|certificate has expired|server gave HTTP response to HTTPS client|no space left on device/;

const SANDBOX_FAULT =
  /failed to assign an IP address|no IP addresses available|failed to setup network|network is not ready|context deadline exceeded|no runtime for "[\w.-]+" is configured|no space left on device/;

function imageObstacle(text: string): Obstacle {
  const image = /image (?:tag |name )?"([\w./:@-]+)"/.exec(text)?.[1];
  const fault = IMAGE_FAULTS.find(([pattern]) => pattern.test(text))?.[1];
  return { is: "image", image, fault, failure: PULL_FAILURE.exec(text)?.[0] };
}

const FORMS: Forms<Obstacle> = [
  [
    /^((?:Failed (?:to )?create pod sandbox|network is not ready).*)/is,
    (text) => ({ is: "sandbox", fault: SANDBOX_FAULT.exec(text)?.[0] }),
  ],
  [
    /^Failed to prepare dynamic resources(?:.*?(?:DRA driver|plugin name) "?([\w.-]*\w))?/is,
    (driver) => ({ is: "device", driver: driver || undefined }),
  ],
  [/resource claim template "([\w.-]+)".* not found/s, (name) => ({ is: "missing-template", name })],
  [/^PodResourceClaim /, () => ({ is: "device" })],
  [/\b(secret|configmap)s? "([\w.-]+)" not found/i, (kind, name) => ({ is: "missing", kind: kindOf(kind), name })],
  [
    /couldn't find key ([\w.-]+) in (Secret|ConfigMap) [\w.-]+\/([\w.-]+)/,
    (key, kind, name) => ({ is: "missing", kind: kindOf(kind), name, key }),
  ],
  [/references non-existent (?:secret|config) key: ([\w.-]+)/, (key) => ({ is: "missing-key", key })],
  [/container has runAsNonRoot/, () => ({ is: "root-user" })],
  [/^Multi-Attach error for volume "([\w.-]+)"/, (volume) => ({ is: "volume", volume, isAttachedElsewhere: true })],
  [/^(?:Mount|Attach|Map)Volume\.\w+ failed for volume "([\w.-]+)"/, (volume) => ({ is: "volume", volume })],
  [
    /^Unable to (?:attach or )?mount volumes(?:.*?unmounted volumes=\[([\w.-]+))?/s,
    (volume) => ({ is: "volume", volume: volume || undefined }),
  ],
  [/^(.*(?:image|manifest|reference|ErrImage|pull).*)/is, imageObstacle],
];

export const obstacleIn = (message: string | undefined): Obstacle | undefined => readBy(FORMS, message);

const WHOLE = whole(
  /(?:Error: |MountVolume\.SetUp failed for volume "NAME" : )?(?:(?:secret|configmap) "NAME" not found|couldn't find key NAME in (?:Secret|ConfigMap) NAME|(?:configmap )?references non-existent (?:secret|config) key: NAME)|(?:Back-off pulling|Pulling) image "NAME"|Error: (?:ErrImagePull|ImagePullBackOff|InvalidImageName|ErrImageNeverPull)|Container image "NAME" is not present with pull policy of Never/,
);

const IMAGE_WORDS = {
  absent: ": not found",
  denied: ": unauthorized",
  invalid: ": invalid reference format",
  throttled: ": toomanyrequests",
};

function wordsOf(obstacle: Obstacle): string {
  switch (obstacle.is) {
    case "missing": {
      const { kind, name, key } = obstacle;
      return key
        ? `Error: couldn't find key ${key} in ${kind} namespace/${name}`
        : `Error: ${kind.toLowerCase()} "${name}" not found`;
    }
    case "missing-key":
      return `references non-existent config key: ${obstacle.key}`;
    case "root-user":
      return "Error: container has runAsNonRoot";
    case "volume":
      if (obstacle.isAttachedElsewhere) return `Multi-Attach error for volume "${obstacle.volume}"`;
      return `Unable to attach or mount volumes${obstacle.volume ? `: unmounted volumes=[${obstacle.volume}]` : ""}`;
    case "image": {
      const { image, fault, failure } = obstacle;
      const why = fault ? IMAGE_WORDS[fault] : failure && `: ${failure}`;
      return `Failed to pull image${image ? ` "${image}"` : ""}${why ?? ""}`;
    }
    case "device":
      return `Failed to prepare dynamic resources${obstacle.driver ? `: DRA driver ${obstacle.driver}` : ""}`;
    case "missing-template":
      return `resource claim template "${obstacle.name}" not found`;
    case "sandbox":
      return `Failed to create pod sandbox${obstacle.fault ? `: ${obstacle.fault}` : ""}`;
  }
}

/** The message if all of it has a known form, or else only the names and phrases that were read from it. */
export function restateObstacle(message: string): string | undefined {
  if (WHOLE.test(bare(message))) return message;
  const obstacle = obstacleIn(message);
  return obstacle && wordsOf(obstacle);
}
