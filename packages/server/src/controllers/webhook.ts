import { readFile } from "node:fs/promises";
import { UserError } from "@jobclock/engine";
import { ApiError } from "@jobclock/kube";
import type { NotifyOptions } from "../settings.ts";
import { REQUEST_MS_MAX } from "./limits.ts";

const URL_VARIABLE = "JOBCLOCK_NOTIFY_URL";

// Whoever has a webhook's URL can post to it, so no message here quotes any part of it.

/** The file is read each time, since a mounted Secret changes when it is rotated. */
export async function webhookUrlOf({ notifyUrlFile }: NotifyOptions): Promise<URL> {
  const text = notifyUrlFile
    ? await readFile(notifyUrlFile, "utf8").catch(({ code }: NodeJS.ErrnoException) => {
        throw new UserError(`cannot read the file that --notify-url-file names (${code})`);
      })
    : process.env[URL_VARIABLE];
  if (!text?.trim()) throw new UserError(`--notify needs a URL, in ${URL_VARIABLE} or in --notify-url-file`);
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new UserError("the webhook's URL must begin with https:// or http://, and hold no user name or password");
}

/** A redirect is not followed, since it could send a cluster's names anywhere. */
export async function postJson(url: URL, body: object, stop: AbortSignal): Promise<void> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    redirect: "manual",
    signal: AbortSignal.any([stop, AbortSignal.timeout(REQUEST_MS_MAX)]),
  }).catch((error: Error) => {
    throw new ApiError(`no answer from the webhook (${(error.cause as NodeJS.ErrnoException)?.code ?? error.name})`);
  });
  await response.body?.cancel();
  if (response.ok) return;
  const retryAfterSeconds = Number(response.headers.get("retry-after"));
  throw new ApiError(`the webhook answered ${response.status}`, response.status, retryAfterSeconds);
}
