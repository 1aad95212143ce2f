/** A fault that the user can put right. Its message names the cause, the place and the fix. */
export class DelphiError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.name = code;
    this.code = code;
  }
}

/** The config breaks a rule of the panel, or does not parse. */
export class DelphiConfigError extends DelphiError {
  constructor(message: string) {
    super("DelphiConfigError", message);
  }
}

/** Something that the config relies on is absent: the file itself, a provider, a key. */
export class DelphiSetupError extends DelphiError {
  constructor(message: string) {
    super("DelphiSetupError", message);
  }
}

/** No config names a panel. A front end that can propose one puts that in the place of `advice`. */
export class NoPanelError extends DelphiSetupError {
  readonly advice: string;

  constructor(fault: string, advice: string) {
    super(`${fault} ${advice}`);
    this.advice = advice;
  }
}

/** The request or the subject cannot be used. */
export class DelphiInputError extends DelphiError {
  constructor(message: string) {
    super("DelphiInputError", message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT`-style code of a system error. */
export function errnoOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
