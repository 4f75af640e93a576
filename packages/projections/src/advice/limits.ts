/** With fewer finished runs than this, the longest so far says too little about the next. */
export const RUNS_MIN = 20;
/** A tail cannot be drawn from fewer successes. */
export const SUCCESSES_MIN = 5;
/** Only a series' latest runs are judged, and fewer still are handed out for a chart. */
export const RUNS_JUDGED_MAX = 2000;
export const RUNS_SHOWN_MAX = 200;

/** A suggestion covers this share of runs on a tail that is heavier than a log-normal one. */
export const COVERED_SHARE = 0.997;
/** A suggestion is at least this many times the longest run. Tightening can kill what would have lived, so it takes more. */
export const RAISE_FACTOR_MIN = 1.5;
export const TIGHTEN_FACTOR_MIN = 2;
/** However steep the tail looks, it is followed no further than this many times the longest run. */
export const EXTRAPOLATION_FACTOR_MAX = { exact: 4, killed: 6 };
/** Once this share of the runs was killed, the rest say little of them, and the advice says so. */
export const HIDDEN_SHARE_MAX = 0.1;
/** A limit is worth tightening if it is this many times the suggestion. */
export const LOOSE_FACTOR_MIN = 2;
/** A success that took this share of the limit was a near miss. */
export const NEAR_MISS_SHARE_MIN = 0.9;

/** A run that lasts this many times the longest success looks hung, unless more than this share of all runs do. */
export const HUNG_FACTOR_MIN = 4;
export const HUNG_SHARE_MAX = 0.25;

/** A trend must stand this many standard errors clear of none, and add this share over the history. */
export const TREND_SCORE_MIN = 4;
export const TREND_GROWTH_MIN = 0.1;
/** In lengths of the history: how far ahead a suggestion must hold, and how far ahead a trend is worth a word. */
export const HORIZON_LENGTHS = 2;
export const OUTLOOK_LENGTHS = 10;
