export type Restate = (text: string) => string | undefined;

/**
 * An allow-list of fields, each with its type: `[shape]` is a list, and the key `*` stands for any key of a map.
 * `scalar` takes a string or a number, as Kubernetes' quantities come. A function takes text, and gives what may be
 * stored of it.
 */
export type Shape =
  "string" | "number" | "boolean" | "scalar" | Restate | readonly [Shape] | { readonly [field: string]: Shape };

/** The type of a value that was cut to a shape. Any field may be absent. */
export type Shaped<S> = S extends "string" | Restate
  ? string
  : S extends "number"
    ? number
    : S extends "boolean"
      ? boolean
      : S extends "scalar"
        ? string | number
        : S extends readonly [infer Item]
          ? Shaped<Item>[]
          : S extends { "*": infer Value }
            ? Record<string, Shaped<Value>>
            : { -readonly [Field in keyof S]?: Shaped<S[Field]> };
