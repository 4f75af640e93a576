/** A fault in what the user gave us. Its message is one line that says what failed and where. */
export class UserError extends Error {}
