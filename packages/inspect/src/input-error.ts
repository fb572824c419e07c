/** The input cannot be read. The message is one line that names the file and the cause. */
export class InputError extends Error {
  override name = "InputError";
}
