import { expect, test } from "vitest";
import { projectWithPanel } from "../support/project.js";

const page = (head, body) =>
  `<!DOCTYPE html>\n<html lang="en">\n<head>${head}</head>\n<body>${body}<script>function start() { class App {} }</script></body>\n</html>\n`;

test.for([
  ["a title alone", page("<title>Design</title>", '<div id="root"></div>')],
  [
    "a notice",
    page(
      "<title>Requirements portal of the shop</title>",
      "<noscript>You need to enable JavaScript to run this app.</noscript>",
    ),
  ],
  [
    "headings alone",
    page("", "<h1>Design of the session service</h1><h2>Requirements</h2><p></p><h2>Interfaces and storage</h2>"),
  ],
])("an HTML page with %s is partial, and opens no gate", async ([, html]) => {
  const { project } = await projectWithPanel();
  project.write("design.html", html);
  expect(await project.review(["design.html"])).toMatchObject({
    input: "partial",
    verdict: "PASS_WITH_CAVEATS",
    evidence: [],
  });
});
