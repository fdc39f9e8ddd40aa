// The editor's settings.

import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

export const SECTION = "agentreads";

const PROJECT_KEYS = ["agents", "exclude", "launch-folders", "rules", "ignore", "token-budget"];

/** Only what the user has set: a default would outrank the project's settings file. */
export function serverSettings(): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration(SECTION);
  const entries = PROJECT_KEYS.map((key): [string, unknown] => [key, section.get(key)]);
  entries.push(["home", pathSetting("home")]);
  return Object.fromEntries(entries.filter(([, value]) => !isEmpty(value)));
}

/** VS Code gives an empty list, map or null for a setting that has no value. */
function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "object" && Object.keys(value).length === 0);
}

/** An absolute path, or for a program, a name to look for on PATH. */
export function pathSetting(key: "python" | "executable" | "home"): string | undefined {
  const value = vscode.workspace.getConfiguration(SECTION).get<unknown>(key);
  if (typeof value !== "string" || !value.trim()) {
    return undefined;
  }
  const named = value.trim().replace(/^~(?=$|[/\\])/, () => homedir());
  if (path.isAbsolute(named) || (key !== "home" && path.basename(named) === named)) {
    return named;
  }
  // Even the user's own setting must not lead into a workspace that is not trusted.
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0] : undefined;
  return folder && path.resolve(folder.uri.fsPath, named.replace("${workspaceFolder}", "."));
}
