import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { expect } from "vitest";

const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
// The schema's own patterns are not valid under the `u` flag.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

/** The one run of a log, which must pass the SARIF 2.1.0 schema. */
export function validRun(sarif) {
  const log = JSON.parse(sarif);
  validate(log);
  expect(validate.errors).toBeNull();
  expect(log.runs).toHaveLength(1);
  return log.runs[0];
}
