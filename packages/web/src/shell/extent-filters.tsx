import { formatInstant } from "@jobclock/engine";
import { useMemo, useState } from "preact/hooks";
import { useLink } from "../source/use-answer.ts";
import { Choice } from "./controls.tsx";
import { extentOf, isEmpty } from "./extent.ts";
import type { Params, Routed } from "./route.ts";
import { useTime } from "./time.ts";

interface PickerProps {
  label: string;
  names: string[];
  value: string | undefined;
  onChange(name: string): void;
}

const Picker = ({ label, names, value = "", onChange }: PickerProps) => (
  <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
    <option value="">All {label.toLowerCase()}s</option>
    {[...new Set([...names, value])].filter(Boolean).map((name) => (
      <option key={name}>{name}</option>
    ))}
  </select>
);

interface DateProps {
  label: string;
  instant: string | undefined;
  isInvalid: boolean;
  onChange(instant: string | undefined): void;
}

/** The input is left to itself while one types: half of a date is no date, and writing that back would wipe it. */
function DateField({ label, instant = "", isInvalid, onChange }: DateProps) {
  const time = useTime();
  const first = useMemo(() => (Number.isNaN(Date.parse(instant)) ? "" : time.toField(Date.parse(instant))), [time]);
  return (
    <label class="field">
      {label}
      <input
        key={first}
        type="datetime-local"
        max="9999-12-31T23:59"
        defaultValue={first}
        aria-invalid={isInvalid}
        onInput={({ currentTarget }) => {
          onChange(currentTarget.value ? formatInstant(time.fromField(currentTarget.value)) : undefined);
        }}
      />
    </label>
  );
}

const PERIODS: [string, string][] = [
  ["1h", "Hour"],
  ["1d", "Day"],
  ["7d", "Week"],
  ["30d", "30 days"],
  ["", "All"],
  ["dates", "Dates"],
];

export function ExtentFilters({ params, setParams, namespaces }: Routed & { namespaces: string[] }) {
  const { outline } = useLink();
  const [wantsDates, setWantsDates] = useState(false);
  const hasDates = wantsDates || Boolean(params.since || params.until);
  const change = (changes: Params) => setParams({ ...changes, page: undefined, reportPage: undefined });
  const choosePeriod = (period: string) => {
    setWantsDates(period === "dates");
    change(period === "dates" ? { last: undefined } : { last: period, since: undefined, until: undefined });
  };
  const dateField = (label: string, name: "since" | "until") => (
    <DateField
      label={label}
      instant={params[name]}
      isInvalid={isEmpty(extentOf(params, outline))}
      onChange={(instant) => change({ [name]: instant })}
    />
  );
  const clusters = outline.clusters.map(({ name }) => name);
  return (
    <div class="filters">
      {hasDates && (outline.report?.sinceMs ?? outline.report?.untilMs) !== undefined && (
        <span class="muted">Within the report's own window:</span>
      )}
      {hasDates && dateField("From", "since")}
      {hasDates && dateField("To", "until")}
      <Choice
        label="Period"
        value={hasDates ? "dates" : (params.last ?? "")}
        options={PERIODS}
        onChange={choosePeriod}
      />
      {(clusters.length > 1 || params.cluster) && (
        <Picker label="Cluster" names={clusters} value={params.cluster} onChange={(cluster) => change({ cluster })} />
      )}
      <Picker
        label="Namespace"
        names={namespaces}
        value={params.namespace}
        onChange={(namespace) => change({ namespace })}
      />
    </div>
  );
}
