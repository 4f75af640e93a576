import { render } from "preact";
import { App } from "./app.tsx";
import { fileSource } from "./source/file-source.ts";
import { liveSource } from "./source/live-source.ts";

const root = document.getElementById("page") as HTMLElement;
root.replaceChildren();
render(<App source={root.dataset.source === "service" ? liveSource() : fileSource()} />, root);
