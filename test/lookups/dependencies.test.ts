import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { githubToken } from "../support/secrets.js";
import { projectWith, toolsOn } from "./tools.js";

const IGNORE = { ".gitignore": "node_modules\n.venv\nprivate\n" };

/** `installed` are written and not committed. */
function projectOf(tracked, installed) {
  const project = projectWith({ ...IGNORE, ...tracked });
  for (const name of ["VIRTUAL_ENV", "CONDA_PREFIX", "GOPATH", "GOMODCACHE", "CARGO_HOME"]) vi.stubEnv(name, "");
  for (const [path, content] of Object.entries(installed)) project.write(path, content);
  return project;
}

function link(project, path, target) {
  mkdirSync(dirname(join(project.root, path)), { recursive: true });
  symlinkSync(target, join(project.root, path));
}

describe("npm", () => {
  test("a declared package is read and searched at its path or by name, masked", async () => {
    const project = projectOf(
      { "package.json": { dependencies: { pad: "^1" }, devDependencies: { "@org/kit": "1", absent: "1" } } },
      {
        "node_modules/pad/lib/index.js": `pad();\nconst token = "${githubToken("a")}";\n`,
        "node_modules/.pnpm/kit@1/node_modules/@org/kit/kit.js": "pad(kit);\n",
      },
    );
    link(project, "node_modules/@org/kit", "../.pnpm/kit@1/node_modules/@org/kit");
    const { read, search, list, snapshot } = await toolsOn(project);
    for (const folder of ["node_modules/pad", "dep:pad", "pad", join(project.root, "node_modules/pad")]) {
      expect(await read(`${folder}/lib/index.js`)).toBe('1: pad();\n2: const token = "[masked GitHub token]";');
      expect(await search("pad\\(", folder)).toBe("node_modules/pad/lib/index.js:1: pad();");
      expect(await list(`${folder}/**/*.js`)).toBe("node_modules/pad/lib/index.js");
    }
    expect(await read("dep:@org/kit/kit.js")).toBe("1: pad(kit);");
    expect(await list("node_modules")).toBe("node_modules/@org/kit/kit.js\nnode_modules/pad/lib/index.js");
    expect(await list("dep:")).toBe("dep:@org/kit\ndep:pad");
    expect(await read("dep:pad/index.js")).toContain('Did you mean ["node_modules/pad/lib/index.js"]');
    expect(await read("dep:pad")).toContain("That is a folder");
    expect(await search("pad\\(")).toBe("No line matches.");
    expect(await search(githubToken("a").slice(0, 10), "dep:pad")).toBe("No line matches.");
    expect([...(await snapshot.readAll(["node_modules/@org/kit/kit.js"])).values()]).toEqual(["pad(kit);\n"]);
  });

  test("a manifest with a byte-order mark declares its packages", async () => {
    const manifest = `\ufeff${JSON.stringify({ dependencies: { pad: "1" } })}`;
    const { list } = await toolsOn(projectOf({ "package.json": manifest }, { "node_modules/pad/a.js": "pad();\n" }));
    expect(await list("dep:")).toBe("dep:pad");
  });

  test("no manifest and no link brings anything else into reach", async () => {
    const names = ["pad", "../private", "..", ".cache", "linked", "outside", "hidden", "pad/../../private", "@a/.."];
    const dependencies = { ...Object.fromEntries(names.map((name) => [name, "1"])), copied: "file:private" };
    const secret = [
      ...["private/a.js", "../elsewhere/node_modules/outside/a.js", "node_modules/.cache/a.js"],
      ...["undeclared", "copied", "hidden", "pad/node_modules/inner"].map((name) => `node_modules/${name}/a.js`),
      ...[".npmrc", ".env", "server.key"].map((name) => `node_modules/pad/${name}`),
    ];
    const project = projectOf(
      { "package.json": { dependencies } },
      { ...Object.fromEntries(secret.map((path) => [path, "MARK\n"])), "node_modules/pad/a.js": "MARK\n" },
    );
    link(project, "node_modules/linked", "../private");
    link(project, "node_modules/outside", "../../elsewhere/node_modules/outside");
    link(project, "node_modules/pad/folder", "../../private");
    link(project, "node_modules/pad/file.js", "../../private/a.js");
    const { read, search } = await toolsOn(project, { patterns: [["hidden/"]] });
    expect(await search("MARK", "node_modules")).toBe("node_modules/pad/a.js:1: MARK");
    const others = ["dep:pad/file.js", "dep:pad/folder/a.js", "dep:pad/../../private/a.js"];
    for (const path of [...secret, ...others, ...names.slice(1).map((name) => `dep:${name}/a.js`)]) {
      expect(await read(path), path).toMatch(/^Error: No such file/);
    }
  });

  test("someone else's change declares nothing: the base's manifest counts", async () => {
    const project = projectOf(
      { "package.json": { dependencies: { old: "1" } } },
      { "node_modules/old/a.js": "x\n", "node_modules/new/a.js": "x\n" },
    );
    const base = project.git("rev-parse", "HEAD");
    const head = project.commit({ "package.json": { dependencies: { old: "1", new: "1" } } });
    const listed = async (more) =>
      (await toolsOn(project, {}, { head, base, overlay: new Map(), ...more })).list("dep:");
    expect([await listed({}), await listed({ isOwnWork: true })]).toEqual(["dep:old", "dep:new\ndep:old"]);
  });

  test("each package of a workspace gets the copy that Node would give it", async () => {
    const manifest = { dependencies: { pad: "*" } };
    const { read } = await toolsOn(
      projectOf(
        { "a/package.json": manifest, "b/package.json": manifest, "c/package.json": "{ broken" },
        { "node_modules/pad/v.js": "one\n", "b/node_modules/pad/v.js": "two\n" },
      ),
    );
    expect([await read("node_modules/pad/v.js"), await read("b/node_modules/pad/v.js")]).toEqual(["1: one", "1: two"]);
  });
});

describe("Python", () => {
  const environmentAt = (folder) =>
    Object.fromEntries([
      [`${folder}/pyvenv.cfg`, ""],
      ...Object.entries({
        "PyYAML-6.0.dist-info/RECORD":
          "yaml/load.py,sha256=x,1\nspace/mine.py,,\n../../../pyvenv.cfg,,\nyaml/../other.py,,\n",
        "other-1.dist-info/RECORD": "other.py,,\nspace/theirs.py,,\n",
        ...Object.fromEntries(
          ["yaml/load", "space/mine", "space/theirs", "other"].map((name) => [`${name}.py`, "MARK\n"]),
        ),
      }).map(([path, text]) => [`${folder}/lib/python3.12/site-packages/${path}`, text]),
    ]);
  const SITE = ".venv/lib/python3.12/site-packages";

  test.for([
    ["requirements.txt", "# other\n-r more.txt\npyyaml>=6 ; python_version > '3'\n"],
    ["requirements/dev.txt", "PyYAML[extra]==6.0\r\n"],
    ["pyproject.toml", '[project]\nname = "other"\ndependencies = ["PyYAML >= 6"]\n'],
    ["pyproject.toml", '[dependency-groups]\ndev = ["pyyaml", {include-group = "other"}]\n'],
    ["pyproject.toml", '[tool.poetry.group.dev.dependencies]\nPyYAML = "^6"\n'],
    ["Pipfile", '[packages]\npyyaml = "*"\n'],
    ["setup.py", 'setup(name="other", install_requires=["a[b]", \'PyYAML\'])\n'],
    ["setup.cfg", "[options]\ninstall_requires =\n    PyYAML\nother = 1\n"],
  ])("%s declares a package, whose own files alone are in reach", async ([manifest, text]) => {
    const { search } = await toolsOn(projectOf({ [manifest]: text }, environmentAt(".venv")));
    expect(await search("MARK", ".venv")).toBe(`${SITE}/space/mine.py:1: MARK\n${SITE}/yaml/load.py:1: MARK`);
  });

  test("a package of one file is read by its name", async () => {
    const { read } = await toolsOn(projectOf({ "requirements.txt": "other\n" }, environmentAt(".venv")));
    expect(await read("dep:other.py")).toBe("1: MARK");
  });

  test("an activated environment is found by name, and a link to one is not followed", async () => {
    const project = projectOf({ "requirements.txt": "pyyaml\n" }, environmentAt("../env"));
    link(project, ".venv", "../env");
    expect(await (await toolsOn(project)).list("dep:")).toContain("No declared dependency");
    vi.stubEnv("VIRTUAL_ENV", join(project.top, "env"));
    const { read, list } = await toolsOn(project);
    for (const folder of [
      "dep:PyYAML",
      "dep:yaml",
      "yaml",
      join(project.top, "env/lib/python3.12/site-packages/yaml"),
    ]) {
      expect(await read(`${folder}/load.py`), folder).toBe("1: MARK");
    }
    expect(await list("dep:pyyaml")).toBe("dep:space/mine.py\ndep:yaml/load.py");
  });
});

test("a Go module is the version that go.mod requires, or what replaces it", async () => {
  const modules = [
    "x.io/!big/a@v1.2.0",
    "x.io/!big/a@v1.0.0",
    "x.io/fork@v2.0.0",
    "x.io/b@v1.0.0",
    "x.io/local@v1.0.0",
  ];
  const goMod = `module m\nrequire x.io/Big/a v1.2.0\nrequire (\n\tx.io/b v1.0.0 // indirect\n\tx.io/local v1.0.0\n\t../../secret v1\n)
replace x.io/b => x.io/fork v2.0.0\nreplace x.io/local v1.0.0 => ../local\n`;
  const installed = [...modules, "../../secret@v1"].map((module) => [
    `../home/go/pkg/mod/${module}/a.go`,
    `${module}\n`,
  ]);
  const { read, list } = await toolsOn(projectOf({ "go.mod": goMod }, Object.fromEntries(installed)));
  expect(await list("dep:")).toBe("dep:x.io/Big/a\ndep:x.io/b");
  for (const folder of ["x.io/Big/a", "dep:x.io/Big/a@v1.2.0", "~/go/pkg/mod/x.io/!big/a@v1.2.0"]) {
    expect(await read(`${folder}/a.go`), folder).toBe("1: x.io/!big/a@v1.2.0");
  }
  expect(await read("dep:x.io/b/a.go")).toBe("1: x.io/fork@v2.0.0");
  expect(await read("~/go/pkg/mod/x.io/!big/a@v1.0.0/a.go")).toMatch(/^Error: No such file/);
});

test("a crate is the locked version, or else the newest that fits", async () => {
  const crates = [
    "serde-1.0.1",
    "serde-1.0.9",
    "serde-json-1.0.5",
    "rand-0.8.1",
    "rand-0.8.5",
    "rand-0.9.0",
    "local-1.0.0",
  ];
  const tracked = {
    "Cargo.toml": `[dependencies]\nserde = { version = "1", features = ["derive"] }\nlocal = { path = "x", version = "1" }
[target.'cfg(unix)'.dev-dependencies.dice]\npackage = "rand"\nversion = "0.8.1"\n`,
    "Cargo.lock":
      '[[package]]\nname = "serde"\nversion = "1.0.1"\n\n[[package]]\nname = "serde-json"\nversion = "1.0.5"\n',
  };
  const installed = crates.map((crate) => [`../home/.cargo/registry/src/index-1/${crate}/src/lib.rs`, `${crate}\n`]);
  const { read, list, search } = await toolsOn(projectOf(tracked, Object.fromEntries(installed)));
  expect(await list("dep:")).toBe("dep:dice\ndep:serde");
  expect(await search(".", "dep:serde")).toBe("dep:serde-1.0.1/src/lib.rs:1: serde-1.0.1");
  for (const folder of ["dep:dice", "rand", "~/.cargo/registry/src/index-1/rand-0.8.5"]) {
    expect(await read(`${folder}/src/lib.rs`), folder).toBe("1: rand-0.8.5");
  }
});
