// Commander stops at the first bad value. Someone who deploys a long list of flags should hear of all of them at once.
import { UserError } from "@jobclock/engine";
import { type Command, Option } from "commander";
import * as A from "fp-ts/lib/Array.js";
import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { warn } from "../terminal.ts";

type Checked<Value = unknown> = E.Either<string[], Value>;

const allOf = A.sequence(E.getApplicativeValidation(A.getSemigroup<string>()));

/** Options that mean nothing without one of some others. */
const NEEDS = [
  {
    options: ["--enforce-namespace", "--enforce-rate", "--enforce-inherited"],
    anyOf: ["--enforce", "--enforce-dry-run"],
  },
  { options: ["--pause-namespace", "--pause-rate", "--max-pause"], anyOf: ["--pause-deadlines", "--pause-dry-run"] },
  { options: ["--notify-url-file", "--notify-label", "--page-url"], anyOf: ["--notify"] },
  { options: ["--tls-cert"], anyOf: ["--tls-key"] },
  { options: ["--tls-key"], anyOf: ["--tls-cert"] },
];

function checkNeeds(command: Command): Checked[] {
  const isGiven = (flag: string) => command.getOptionValueSource(new Option(flag).attributeName()) === "cli";
  const known = new Set(command.options.map(({ long }) => long));
  return NEEDS.filter(({ anyOf }) => anyOf.every((flag) => known.has(flag))).flatMap(({ options, anyOf }) =>
    options.filter(isGiven).map(
      E.fromPredicate(
        () => anyOf.some(isGiven),
        (flag) => [`${flag} needs ${anyOf.join(" or ")}`],
      ),
    ),
  );
}

function refuse(faults: string[]): never {
  for (const fault of faults.slice(0, -1)) warn(fault);
  throw new UserError(faults.at(-1) as string);
}

/** Makes every command below `program` decode all of its options before it refuses any. */
export function reportEveryFault(program: Command): void {
  const decoded: Checked[] = [];
  const optionsOf = (command: Command): Option[] => [...command.options, ...command.commands.flatMap(optionsOf)];
  for (const option of optionsOf(program)) {
    const parse = option.parseArg?.bind(option);
    if (!parse) continue;
    option.parseArg = <Value>(text: string, earlier: Value): Value => {
      const value = E.tryCatch(
        () => parse(text, earlier),
        (error) => [`option '${option.flags}' argument '${text}' is invalid. ${(error as Error).message}`],
      );
      decoded.push(value);
      return pipe(
        value,
        E.getOrElse(() => earlier),
      );
    };
  }
  program.hook("preAction", (_, command) => {
    pipe(allOf([...decoded, ...checkNeeds(command)]), E.getOrElseW(refuse));
  });
}
