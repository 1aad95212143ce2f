import { DESIGN } from "../support/project.js";

export const PLAIN = "Passwords are stored in plain text.";
export const EVAL = "eval(input);";
export const API = "# API\n\n## Errors\nEvery error has a code and a message. Tokens never expire.\n";

/** The commits and files on which versions 0.1 and 0.2 made the records in `fixtures/reviews-*-history`. Fixed dates fix the ids. */
export function buildOlderProject(project) {
  Object.assign(project.env, { GIT_AUTHOR_DATE: "2026-07-25T08:00:00Z", GIT_COMMITTER_DATE: "2026-07-25T08:00:00Z" });
  const handler = (line) => ({
    "a.js": `function handle(input) {\n${"abcdefgh".replace(/./g, "  $&();\n")}${line}}\n`,
  });
  project.commit(handler(""), "Start");
  for (const [branch, line] of [
    ["good", "parse(input);"],
    ["bad", EVAL],
  ]) {
    project.git("switch", "--create", branch, "main");
    project.commit(handler(`  ${line}\n`), "Handle the input");
  }
  project.write("design.md", DESIGN);
  project.write("api.md", API.replace("never expire", "expire"));
}
