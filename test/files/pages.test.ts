import { expect, test } from "vitest";
import { markdownOf } from "../../packages/core/src/subject/readable/converters/markdown.js";
import { documentOf } from "../../packages/core/src/subject/readable/document.js";
import { readableDocument } from "../../packages/core/src/subject/readable/readable.js";
import { githubToken, noise } from "../support/secrets.js";
import { PLOT, wordPage } from "./samples.js";

const seen = async (html) => readableDocument(await documentOf(Buffer.from(html), "a.html"), "a.html");

test("a page is its text, without Word's settings, scripts and the data of images", async () => {
  const { text } = await seen(
    wordPage(`<h2><span\n lang=EN>Limits</span></h2>
<ul><li>Five&nbsp;<b>tries</b> <s>a day</s></li><li>See <a href="api.md">the API</a></li></ul>
<p><img alt="Flow" src="data:image/png;base64,${PLOT}"><script>track()</script><o:p></o:p></p>`),
  );
  expect(text).toBe(
    "## Limits\n\n-   Five tries ~~a day~~\n-   See [the API](api.md)\n\n![Flow](data:image/png;base64,[image/png left out, 80 KB])",
  );
});

test.for([
  ["10<sup>6</sup> of CO<sub>2</sub>", "10^(6) of CO_(2)"],
  ['<style>.c1{vertical-align:super}</style>10<span class="c1">6</span>', "10^(6)"],
  ['<span style="TEXT-DECORATION: line-through">a &amp; <b>b</b></span> c', "~~a & b~~ c"],
  [
    '<p class="x old">a</p><p class="older">b</p><style>/* c */ i, p.old { text-decoration: line-through }</style>',
    "~~a~~\n\nb",
  ],
  [
    '<style>.done li{text-decoration-line:line-through}</style><ul class="done"><li>a</ul><ul><li>b</ul>',
    "-   ~~a~~\n\n-   b",
  ],
  ["<style>a:hover, ..a, > b, 1a! {text-decoration:line-through}</style><a>a</a>", "a"],
  ["<del>a<br>b</del>", "~~a~~\n~~b~~"],
  ['<ol start="3"><li>a<li>b</ol>', "3.  a\n4.  b"],
  ['<ul><li><input type="checkbox" checked>a<li><input type="checkbox">b</ul>', "-   [x] a\n-   [ ] b"],
  ['<ul><li><div class="checkbox checkbox-on"></div><span>a</span></ul>', "-   [x] a"],
  ['<ul class="inline-task-list"><li class="checked">a<li>b</ul>', "- [x] a\n- [ ] b"],
  ["<p>user_id * 2 [a]</p><pre>if a:\n  b &lt; c</pre>", "user_id * 2 [a]\n\n```\nif a:\n  b < c\n```"],
  [
    "<table><caption>T</caption><thead><tr><th>a<th><tbody><tr><td><ul><li>b<li>c</ul><td>d || e</table>",
    "T\n\n| a |  |\n| -   b ⏎ -   c | d \\|\\| e |",
  ],
  ['<table><tr><td rowspan="2">a<td>b<tr><td>c</table>', "| a [spans 2 rows] | b |\n| c |"],
  ["<table><tr><td><h1>a</h1><table><tr><td>b<td>c</table><td>d</table>", "# a\n\n| b | c |\n\nd"],
])("keeps the meaning of %j", ([html, text]) => expect(markdownOf(html)).toBe(text));

test("secrets are masked, whether tags mark them, hide them or put them in a column", async () => {
  const secrets = [noise(24, "a"), noise(24, "b"), noise(24, "c"), githubToken("page").slice(4)];
  const { text } = await seen(`<password>${secrets[0]}</password><p><b>password</b> = <i>"${secrets[1]}"</i></p>
<table><tr><td>User<td>Password<tr><td>app<td><p>${secrets[2]}</table><p><span>ghp</span>_${secrets[3]}</p>`);
  expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
  expect(text.match(/\[masked/g)).toHaveLength(4);
});
