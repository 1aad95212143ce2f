import { existsSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { parse } from "@decimalturn/toml-patch";
import { isInside, projectPath } from "../../system/project.js";
import { bytesAt } from "../snapshot/stored-files.js";
import { plainFileAt } from "../snapshot/work-tree.js";
import {
  DEPENDENCY_PREFIX,
  type Dependency,
  type Ecosystem,
  entriesAt,
  foldersIn,
  isThroughNoLink,
  parsedOrEmpty,
  realPathOf,
  valuesAt,
} from "./dependency.js";

const LISTS = [
  "project.dependencies.*",
  "project.optional-dependencies.*.*",
  "dependency-groups.*.*",
  "tool.uv.dev-dependencies.*",
  "tool.pdm.dev-dependencies.*.*",
];
const TABLES = [
  "tool.poetry.dependencies",
  "tool.poetry.dev-dependencies",
  "tool.poetry.group.*.dependencies",
  "packages",
  "dev-packages",
];

/** Names that differ only in case and punctuation are one package. */
const normalName = (name: string) => name.toLowerCase().replace(/[-_.]+/g, "-");

/** Each opens with a package's name, as `requests>=2` does. */
function requirementsIn(path: string, text: string): string[] {
  if (/(?:\.toml|Pipfile)$/.test(path)) {
    const data = parsedOrEmpty(parse, text);
    const listed = LISTS.flatMap((keys) => valuesAt(data, keys)).filter((value) => typeof value === "string");
    return [...listed, ...entriesAt(data, ...TABLES).map(([name]) => name)];
  }
  if (path.endsWith(".py")) {
    const list = /install_requires\s*=\s*\[((?:"[^"]*"|'[^']*'|[^\]"'])*)/.exec(text)?.[1] ?? "";
    return (list.match(/"[^"]*"|'[^']*'/g) ?? []).map((quoted) => quoted.slice(1));
  }
  const lines = path.endsWith(".cfg") ? /^install_requires\s*=(.*(?:\r?\n[ \t].*)*)/m.exec(text)?.[1] : text;
  return lines?.split("\n") ?? [];
}

/** Of the environments beside a manifest or at the root, and of the one that is activated. */
function sitePackagesFolders(root: string, manifests: string[], env: NodeJS.ProcessEnv): string[] {
  const homes = new Set([root, ...manifests.map((path) => join(root, posix.dirname(path)))]);
  const inProject = [...homes].flatMap(foldersIn).filter((folder) => existsSync(join(folder, "pyvenv.cfg")));
  const activated = [env.VIRTUAL_ENV, env.CONDA_PREFIX].flatMap((folder) => (folder && realPathOf(folder)) || []);
  return [...new Set([...inProject, ...activated])]
    .flatMap((folder) => [join(folder, "Lib"), ...foldersIn(join(folder, "lib"))])
    .map((folder) => join(folder, "site-packages"))
    .filter(isThroughNoLink);
}

/** One for each top-level module that the package's record lists, since several packages can share a folder. */
function modulesOf(root: string, site: string, name: string, record: string): Dependency[] {
  const modules = new Map<string, string[]>();
  for (const line of (plainFileAt(record) && bytesAt(record))?.toString().split("\n") ?? []) {
    const [top = "", ...rest] = line.split(",")[0]?.split("/") ?? [];
    if (!/^\w+(?:\.pyi?|-stubs)?$/.test(top) || top === "__pycache__") continue;
    if (!modules.has(top)) modules.set(top, []);
    modules.get(top)?.push(rest.join("/"));
  }
  const folder = isInside(root, site) ? `${projectPath(root, site)}/` : DEPENDENCY_PREFIX;
  return [...modules].map(([top, files]) => ({
    names: [name, top, top.replace(/\.py$/, "")],
    path: folder + top,
    location: join(site, top),
    files,
  }));
}

export const python: Ecosystem = {
  manifests: /(?:^|\/)(?:pyproject\.toml|Pipfile|setup\.(?:py|cfg)|[^/]*requirements[^/]*(?:\/[^/]+)?\.(?:txt|in))$/,
  find(root, manifests, env) {
    const requirements = [...manifests].flatMap(([path, text]) => requirementsIn(path, text));
    const names = requirements.flatMap((requirement) => /^[a-z\d][\w.-]*/i.exec(requirement.trim())?.[0] ?? []);
    const declared = new Map(names.map((name) => [normalName(name), name]));
    return sitePackagesFolders(root, [...manifests.keys()], env).flatMap((site) =>
      foldersIn(site).flatMap((folder) => {
        const name = declared.get(normalName(/^(.+)-[^-]+\.dist-info$/.exec(basename(folder))?.[1] ?? ""));
        return name ? modulesOf(root, site, name, join(folder, "RECORD")) : [];
      }),
    );
  },
};
