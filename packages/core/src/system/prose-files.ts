const PROSE = ["md", "mdc", "mdx", "markdown", "txt", "rst", "adoc", "asciidoc", "org"];

/** Matches the name of a file that holds plain prose, or has one of these other extensions. */
export const proseOr = (...extensions: string[]): RegExp =>
  new RegExp(`\\.(?:${[...PROSE, ...extensions].join("|")})$`, "i");
