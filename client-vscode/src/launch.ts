// The command that starts the server.

import { execFile } from "node:child_process";
import { access, constants } from "node:fs/promises";
import { promisify } from "node:util";
import * as vscode from "vscode";
import type { Executable } from "vscode-languageclient/node";
import { pathSetting } from "./settings";

// Isolated and without site-packages: neither the workspace nor the environment can add a module.
const ISOLATED = ["-I", "-S", "-X", "utf8"];
const PROBE = "import sys; sys.version_info >= (3, 11) or sys.exit('older than 3.11'); print(sys.executable)";
const ON_PATH = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11"];
const PROBE_TIMEOUT_MS = 30_000;

interface PythonExtension {
  environments?: { getActiveEnvironmentPath(): { path: string } };
}

/** Undefined if there is no suitable Python. */
export async function serverCommand(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<Executable | undefined> {
  // Never the workspace: Windows looks there for programs, and version managers for their settings.
  const options = { cwd: context.extensionPath };
  const executable = pathSetting("executable");
  if (executable) {
    return { command: executable, args: ["serve", "--stdio"], options };
  }
  for await (const candidate of pythons(log)) {
    try {
      const probing = { ...options, timeout: PROBE_TIMEOUT_MS, windowsHide: true };
      const { stdout } = await promisify(execFile)(candidate, [...ISOLATED, "-c", PROBE], probing);
      const args = [...ISOLATED, ...(await bytecodeOptions(context)), context.asAbsolutePath("bundled/server.py")];
      return { command: stdout.trim() || candidate, args, options };
    } catch (error) {
      const { stderr, code } = error as { stderr?: string; code?: string | number };
      log.info(`${candidate} will not do: ${stderr?.trim() || String(code)}`);
    }
  }
  return undefined;
}

async function* pythons(log: vscode.LogOutputChannel): AsyncGenerator<string> {
  const named = pathSetting("python");
  if (named) {
    yield named;
  }
  // Its choice is often an environment inside the workspace.
  const extension = vscode.workspace.isTrusted && vscode.extensions.getExtension<PythonExtension>("ms-python.python");
  if (extension) {
    try {
      const chosen = (await extension.activate()).environments?.getActiveEnvironmentPath().path;
      if (chosen) {
        yield chosen;
      }
    } catch (error) {
      log.info(`The Python extension names no interpreter: ${String(error)}`);
    }
  }
  yield* process.platform === "win32" ? ["py", ...ON_PATH] : ON_PATH;
}

/** Python caches bytecode beside the modules. Where it cannot, each start would compile them all again. */
async function bytecodeOptions(context: vscode.ExtensionContext): Promise<string[]> {
  try {
    await access(context.asAbsolutePath("bundled/libs"), constants.W_OK);
    return [];
  } catch {
    return ["-X", `pycache_prefix=${vscode.Uri.joinPath(context.globalStorageUri, "bytecode").fsPath}`];
  }
}
