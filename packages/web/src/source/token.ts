import { TOKEN_CHARACTERS_MAX } from "../limits.ts";

const TOKEN_KEY = "jobclock.token";

/** The token stays in this tab, goes only into a header, and is forgotten when the tab closes. */
export const token = {
  get: () => sessionStorage.getItem(TOKEN_KEY),
  set: (text: string) => sessionStorage.setItem(TOKEN_KEY, text),
  forget: () => sessionStorage.removeItem(TOKEN_KEY),
};

export const TOO_LONG = "That is too long for a token. Paste the token alone.";

/** People copy a token with its header, with quotes, or broken over a terminal's lines. */
export function readPaste(paste: string): { text: string } | { fault: string } {
  const text = paste.replace(/^[\s"']*(authorization:\s*)?(bearer\s+)?/i, "").replace(/[\s"']/g, "");
  if (text.length > TOKEN_CHARACTERS_MAX) return { fault: TOO_LONG };
  return /^[!-~]+$/.test(text)
    ? { text }
    : { fault: "That is not a token: one has only ASCII letters, digits and signs." };
}
