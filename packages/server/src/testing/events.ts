/** Collects a stream's `changes` events as they come. `ended` resolves when the service lets go. */
export function collectChanges(response) {
  const changes = [];
  async function read() {
    let rest = "";
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n");
      rest = lines.pop();
      for (const line of lines) if (line.startsWith("data: ")) changes.push(JSON.parse(line.slice(6)));
    }
  }
  return { changes, rows: () => changes.flatMap(({ rows }) => rows), ended: read().catch(() => {}) };
}
