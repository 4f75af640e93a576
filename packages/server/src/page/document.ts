import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#2f6fed" stroke-width="2.6" stroke-linecap="round"><path d="M12 2.5a9.5 9.5 0 1 1-9.5 9.5M9.7 9v6M14.3 9v6"/></svg>',
);

/** The build puts the page beside the command. */
const built = (name: string) => readFileSync(new URL(name, import.meta.url), "utf8");

const hashOf = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** The page with its script, style and font inside. Only that script can run, and a file can request nothing. */
export function documentFor(source: "file" | "service") {
  const [script, style] = [built("page.js"), built("page.css")];
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "img-src data:",
    "font-src data:",
    `connect-src ${source === "service" ? "'self'" : "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  // The end tags of body and html are optional, which lets a report append its data.
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>jobclock</title>
<link rel="icon" href="data:image/svg+xml,${ICON}">
<style>${style}</style>
<script type="module">${script}</script>
<div id="page" data-source="${source}"><p class="notice">Loading. If this stays, open the page in a browser that runs its JavaScript.</p></div>
`;
  return { html, policy };
}

/** For the service to send at `/`. It holds no data, so it needs no token. */
export function livePage(): { html: string; contentSecurityPolicy: string } {
  const { html, policy } = documentFor("service");
  return { html, contentSecurityPolicy: `${policy}; frame-ancestors 'none'` };
}
