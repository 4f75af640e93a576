import { useState } from "preact/hooks";
import { isRefusal } from "../source/api.ts";
import { readPaste, TOO_LONG, token } from "../source/token.ts";
import { Notice } from "./notices.tsx";

/** A proxy answers 400 or 431 to a header that is longer than it takes. */
export const needsSignIn = (error: unknown): boolean =>
  isRefusal(error, 401) || (isRefusal(error, 400, 431) && token.get() !== null);

function faultIn(error: unknown): string | undefined {
  if (token.get() === null) return undefined;
  return isRefusal(error, 401) ? "The cluster does not accept that token. It may have expired." : TOO_LONG;
}

export function SignIn({ error, onToken }: { error: unknown; onToken(): void }) {
  const [fault, setFault] = useState(faultIn(error));
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const read = readPaste(String(new FormData(form).get("token")));
    form.reset();
    if ("fault" in read) return setFault(read.fault);
    token.set(read.text);
    onToken();
  };
  return (
    <Notice title="Sign in">
      <p>Paste a Kubernetes token. You will see the namespaces in which it may list pods.</p>
      <code>kubectl create token SERVICE_ACCOUNT -n NAMESPACE</code>
      <form onSubmit={submit}>
        <input type="password" name="token" aria-label="Token" placeholder="Token" autocomplete="off" required />
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
      {fault && (
        <p class="bad" role="alert">
          {fault}
        </p>
      )}
      <p class="muted">The token is kept only until you close this tab.</p>
    </Notice>
  );
}
