type HostName = "opencode" | "dsh" | "qoder" | "workbuddy" | "claude-code" | "codex";

/** Where `init` deploys, and how the deployed files reach this installation. */
export interface Site {
  /** True for `--global`. */
  global: boolean;
  home: string;
  /** The project's root. */
  root: string;
  env: NodeJS.ProcessEnv;
  /** The program and first arguments that start `xp-gate` with a bare PATH. */
  command: [string, ...string[]];
  /** What the MCP server needs in its environment, should the host pass none on. It holds no secret. */
  serverEnv: Record<string, string>;
  /** The variables that the config takes its keys from. */
  variables: string[];
}

/** One thing that `init` puts in and `uninstall` takes out. Paths are absolute. */
export type Deployment = {
  path: string;
  /** What of this installation the host starts from it. It then holds this machine's paths, and `doctor` runs it. */
  starts?: "server" | "guard" | "plugin";
  /** It makes sense only beside a file that has this machine's paths, so it stays out of git as well. */
  local?: boolean;
} & (
  | /** A whole file that belongs to xp-gate. */ { kind: "file"; content: string }
  | /** One value in a JSON or JSONC file that belongs to the user, or one table in a TOML file. */ {
      kind: "key" | "toml-table";
      key: string[];
      value: unknown;
    }
  | /** One item of a list in such a file, or in a YAML file whose top level is a list. */ {
      kind: "item" | "yaml-item";
      key: string[];
      value: unknown;
      /** The words by which the item is still known after an edit or an upgrade. */
      marks: string[];
      /** What the host needs in the file besides, should `init` have to make it. */
      seed?: string;
    }
);

export interface Check {
  status: "ok" | "warn" | "fail";
  text: string;
  fix?: string;
}

type Fault = Omit<Check, "status">;

/** A host says where its files go. It writes nothing itself, and holds no review logic. */
export interface Host {
  name: HostName;
  title: string;
  /** The host counts as installed when one of these folders exists, or its program is on PATH. */
  homes(site: Site): string[];
  program?: string;
  /** The releases that the tests run, as an npm range. `doctor` asks `program --version`, and warns of any other. */
  tested?: string;
  /**
   * Why the installed release, such as "2.2.5", would not load what stands in this site's files now. Node may well load
   * what the host refuses. `doctor` asks once for each scope that is deployed, and fails with the answer.
   */
  loadFault?(
    installed: { program: string; version: string },
    site: Site,
  ): Fault | undefined | Promise<Fault | undefined>;
  deployments(site: Site): Deployment[] | Promise<Deployment[]>;
  /** Which part of the host starts the tool without the shell's variables, if any does. */
  withoutVariables?: string;
  /** What the user must do before the host sees the change, such as a restart. */
  afterInit: string;
  /** What only this host can tell `init` and `doctor`, beyond whether its files are in place. */
  inspect?(site: Site): Check[] | Promise<Check[]>;
  /** What the host's own records say of the models that it ran. For `doctor`. */
  history?(site: Site): Check[];
  /** The three models of a panel that exists inside this host, with no `.delphi-config.json`. */
  ownPanel?(site: Site): string[] | undefined;
  /** The providers that a seat can name and that only this host can call. */
  ownProviders?(site: Site): string[];
}
