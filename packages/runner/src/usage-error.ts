/** A fault in the call or in a file that the user wrote, as opposed to a failed case. */
export class UsageError extends Error {
  override name = "UsageError";
}
