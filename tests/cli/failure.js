import { expect } from "vitest";

/** The command failed with nothing on standard output, and named `cause`. Misuse has status 2. */
export function expectFailure({ status, stdout, stderr }, cause, expected = 1) {
  expect.soft({ status, stdout, stderr }).toEqual({
    status: expected,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
}
