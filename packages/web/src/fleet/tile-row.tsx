import type { SetParams } from "../shell/route.ts";
import { type Tile, UNKNOWN } from "./tiles.ts";

/** The fleet in a few figures. Each leads to the workloads behind it. */
export const Tiles = ({ tiles, list }: { tiles: Tile[]; list: SetParams }) => (
  <div class="tiles">
    {tiles.map(({ title, figure, note, alarming, params }) => (
      <button key={title} type="button" class={alarming ? "card alarming" : "card"} onClick={() => list(params)}>
        <span>{title}</span> <b class={figure === UNKNOWN ? "muted" : ""}>{figure}</b> <span class="muted">{note}</span>
      </button>
    ))}
  </div>
);
