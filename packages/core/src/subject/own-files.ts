const OWN_PATH =
  /(?:^|\/)(?:\.git|\.xp-gate|\.sprint-state|\.delphi-config\.json|\.code-walkthrough-result\.json[^/]*)(?:\/|$)/i;

/** Whether a path is in git's folder, is a config, which may hold keys, or is among xp-gate's records and evidence. */
export const isOwnFile = (path: string): boolean => OWN_PATH.test(path);
