import type { Source } from "../sources/source.ts";
import { LOGS_START } from "./container-logs.ts";
import { frameJson, framePrefixedLines } from "./json.ts";
import type { DataFormat } from "./window.ts";
import { frameYaml } from "./yaml.ts";

export type Format = DataFormat | Refusal;

export interface Refusal {
  /** Why it cannot be read, and what to do instead. */
  refusal: string;
  /** It is likely what the user meant to give, so it is the one to name if a whole folder is of no use. */
  isNearMiss?: boolean;
}

export const NOT_KUBERNETES: Refusal = {
  refusal: "it holds no Kubernetes objects; save them with kubectl get -o json",
};

const MARKS =
  /\b(apiVersion|metadata|involvedObject|protoPayload|audit(ID|Id)|AuditId|items)\\*"?\s*:|"(TICK|GAP|NOTE)"|kube-a\w*-?audit/;
const DATA_NAME = /\.(json|jsonl|ndjson|ya?ml)(\.(gz|zst))?$/i;
// Where must-gather, Troubleshoot, Rancher and cluster-info dump keep what containers wrote.
const CONTAINER_LOG =
  /(^|[/:])(logs\.txt|logs\/(current|previous)[\w.]*\.log|logs\/[^/]+\/[^/]+\/(?![^/]*audit)[^/]+\.log)$/;

const REFUSALS: (Refusal & { pattern: RegExp })[] = [
  {
    pattern: /^(NAMESPACE|NAME|EVENT)( {2,}|\t)[A-Z]/,
    refusal: "this is kubectl's table output, which has too few times; use -o json or kubectl describe",
    isNearMiss: true,
  },
  {
    pattern: /^JCLK/,
    refusal: "this is part of a jobclock log; give its folder to jobclock replay --log",
    isNearMiss: true,
  },
  {
    pattern: /^No resources found/,
    refusal: "kubectl found nothing; check the namespace, or use -A",
    isNearMiss: true,
  },
  {
    pattern: /^(error: |Error from server|The connection to the server)/,
    refusal: "this is an error message from kubectl, not its output",
  },
  { pattern: /^(BZh\d|.7zXZ|7z..'|Rar!)/, refusal: "only gzip, zstd, tar and zip are read; unpack it first" },
  {
    pattern: /^[^\n{]*,[^\n{]*\n[^\n]*""audit(ID|Id|\.k8s)/,
    refusal: "this is CSV; export the audit log as JSON",
    isNearMiss: true,
  },
];

export const isContainerLog = ({ name }: Source): boolean => CONTAINER_LOG.test(name.replaceAll("\\", "/"));

export const isManual = ({ name }: Source): boolean => /(^|[/\\:])(README|CHANGELOG|CONTRIBUTING)[^/\\]*$/i.test(name);

/** Whether a file that was only found is worth a try. */
export const mayBeKubernetes = (head: string): boolean => MARKS.test(head);

/** Whether damage in a file that was only found matters, although nothing in it could be read. */
export const isNamedAsData = ({ name }: Source): boolean => DATA_NAME.test(name);

/** Tells the format from the first bytes. Names are not trusted: `.json` files hold lines, and `.log` files hold JSON. */
export function sniff(head: string): Format {
  const text = head.trimStart();
  if (/^(\{\s*("|\}|$)|\[\s*([{["\]]|$))/.test(text) || text.startsWith(LOGS_START)) {
    return { syntax: "json", framer: frameJson };
  }
  if (/^(\S+[ \t]+){1,3}\{"kind":"Event","apiVersion":"audit\.k8s\.io/.test(text)) {
    return { syntax: "json", framer: framePrefixedLines };
  }
  const refusal = REFUSALS.find(({ pattern }) => pattern.test(text));
  if (refusal) return refusal;
  if (text.includes("\0")) return { refusal: "it is not text in UTF-8, or in UTF-16 with a byte order mark" };
  // JSON after other text, or after the first half of a record: the JSON reader can name the line, and go on.
  if (/^\{\s*"/m.test(text)) return { syntax: "json", framer: frameJson };
  const isYaml = /^[ -]*["']?(apiVersion|kind|items|metadata|protoPayload|insertId)["']?:(\s|$)|^\{\s*\w+: /m.test(
    text,
  );
  return isYaml ? { syntax: "yaml", framer: frameYaml } : NOT_KUBERNETES;
}
