/** Owlbear refuses with a plain `{ error: { name, message } }`; only the SDK's own timeouts are `Error`s. */
export function failureOf(thrown: unknown): { name: string; message: string } {
  const outer = Object(thrown) as { error?: unknown };
  const { name = "Error", message = "No reason was given" } = Object(outer.error ?? outer) as Partial<Error>;
  return { name, message };
}

/** For work that nobody waits on. A scene can close between any two calls, which is no fault. */
export function logFailure(thrown: unknown): void {
  const { name, message } = failureOf(thrown);
  if (name !== "MissingDataError") console.error(`Gambeson: ${name}: ${message}`);
}
