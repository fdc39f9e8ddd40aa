// The commands that may start the server.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { promisify } from "node:util";
import * as vscode from "vscode";
import type { Executable } from "vscode-languageclient/node";
import { pathSetting } from "./settings";

// Isolated and without site-packages: neither the workspace nor the environment can add a module.
const ISOLATED = ["-I", "-S", "-X", "utf8"];
const PROBE = "import sys; sys.version_info >= (3, 11) or sys.exit('it is older than Python 3.11'); print(sys.executable)";
const ON_PATH = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11"];
const PROBE_TIMEOUT_MS = 30_000;
const BUNDLED = process.platform === "win32" ? "bundled/python/python.exe" : "bundled/python/bin/python3";
const SERVER = "bundled/server.py";
const REASONS: Record<string, string> = { ENOENT: "it was not found", EACCES: "it is not a program that you may run" };

interface ProbeFailure {
  stderr?: string;
  code?: string | number | null;
  killed?: boolean;
}

interface PythonExtension {
  environments?: { getActiveEnvironmentPath(): { path: string } };
}

export interface Candidate {
  program: string;
  /** The setting that names it. */
  setting?: "executable" | "python";
}

/** In the order in which to try them. */
export async function* candidates(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): AsyncGenerator<Candidate> {
  for (const setting of ["executable", "python"] as const) {
    const program = pathSetting(setting);
    if (program) {
      yield { program, setting };
    }
  }
  // Only the packages for one platform have it.
  if (existsSync(context.asAbsolutePath("bundled/python"))) {
    yield { program: context.asAbsolutePath(BUNDLED) };
  }
  for await (const program of installedPythons(log)) {
    yield { program };
  }
}

/** Rejects, with the reason, if it is no suitable Python. */
export async function serverCommand(context: vscode.ExtensionContext, candidate: Candidate): Promise<Executable> {
  // Never the workspace: Windows looks there for programs, and version managers for their settings.
  const options = { cwd: context.extensionPath };
  if (candidate.setting === "executable") {
    return { command: candidate.program, args: ["serve", "--stdio"], options };
  }
  try {
    const probing = { ...options, timeout: PROBE_TIMEOUT_MS, windowsHide: true };
    const { stdout } = await promisify(execFile)(candidate.program, [...ISOLATED, "-c", PROBE], probing);
    const args = [...ISOLATED, ...(await bytecodeOptions(context, candidate)), context.asAbsolutePath(SERVER)];
    return { command: stdout.trim() || candidate.program, args, options };
  } catch (error) {
    throw new Error(reason(error as ProbeFailure), { cause: error });
  }
}

function reason({ stderr, code, killed }: ProbeFailure): string {
  if (killed) {
    return "it did not answer";
  }
  const lastLine = stderr?.trim().split("\n").at(-1);
  return lastLine || REASONS[String(code)] || `it ended with ${code ?? "a signal"}`;
}

async function* installedPythons(log: vscode.LogOutputChannel): AsyncGenerator<string> {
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
async function bytecodeOptions(context: vscode.ExtensionContext, { program }: Candidate): Promise<string[]> {
  if (program === context.asAbsolutePath(BUNDLED)) {
    return []; // Its bytecode is in the package.
  }
  try {
    await access(context.asAbsolutePath("bundled/libs"), constants.W_OK);
    return [];
  } catch {
    return ["-X", `pycache_prefix=${vscode.Uri.joinPath(context.globalStorageUri, "bytecode").fsPath}`];
  }
}
