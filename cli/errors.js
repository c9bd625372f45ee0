/** A failure that its message explains in full. The command exits with 1. */
export class CommandError extends Error {}

/** The command line itself is wrong. The command exits with 2. */
export class UsageError extends CommandError {}

/** @param {unknown} error */
export const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;
