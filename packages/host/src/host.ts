export type HostName = "opencode" | "dsh" | "qoder" | "workbuddy" | "claude-code";

/** Where `init` deploys, and how the deployed files reach this installation. */
export interface Site {
  /** True for `--global`. */
  global: boolean;
  home: string;
  /** The project's root. */
  root: string;
  env: NodeJS.ProcessEnv;
  /** The program and first arguments that start `xp-gate` with a bare PATH. */
  command: string[];
}

/** One thing that `init` puts in and `uninstall` takes out. Paths are absolute. */
export type Deployment =
  /** A whole file that belongs to xp-gate. */
  | { kind: "file"; path: string; content: string }
  /** One value in a JSON or JSONC file that belongs to the user. */
  | { kind: "key"; path: string; key: string[]; value: unknown }
  /** One item of a list in such a file. */
  | { kind: "item"; path: string; key: string[]; value: unknown }
  /** One item of a YAML file of the user's whose top level is a list. */
  | { kind: "yaml-item"; path: string; value: unknown };

export interface Check {
  status: "ok" | "warn" | "fail";
  text: string;
  fix?: string;
}

/** A host says where its files go. It writes nothing itself, and holds no review logic. */
export interface Host {
  name: HostName;
  title: string;
  isInstalled(site: Site): boolean;
  deployments(site: Site): Deployment[] | Promise<Deployment[]>;
  /** What the user must do before the host sees the change, such as a restart. */
  afterInit: string;
  /** What only this host can tell `init` and `doctor`, beyond whether its files are in place. */
  inspect?(site: Site): Check[] | Promise<Check[]>;
  /** The three models of a panel that exists inside this host, with no `.delphi-config.json`. */
  ownPanel?(site: Site): string[] | undefined;
}
