// When the server is needed: as soon as there is an instruction file, however it came.

import { readdir } from "node:fs/promises";
import * as vscode from "vscode";
import { INSTRUCTION_GLOB, INSTRUCTION_PATH } from "./files";

const NOT_THE_PROJECTS = /(^|\/)(node_modules|\.git)(\/|$)/;
const NEW_FOLDER_DEPTH = 4; // From a new `.claude` to `skills/group/name/SKILL.md`.

/** Calls back once an instruction file is in the workspace, is created there or is opened. It then stops looking. */
export function onInstructionFile(callback: () => void): vscode.Disposable {
  const found = () => {
    listeners.dispose();
    callback();
  };
  const search = async () => {
    if ((await vscode.workspace.findFiles(INSTRUCTION_GLOB, "**/node_modules/**", 1)).length) {
      found();
    }
  };
  const consider = async (uri: vscode.Uri, depth = 0) => {
    if (await holdsInstructions(uri, depth)) {
      found();
    }
  };
  // Every path, since a folder that arrives with files in it is reported alone.
  const watcher = vscode.workspace.createFileSystemWatcher("**/*", false, true, true);
  const listeners = vscode.Disposable.from(
    watcher,
    watcher.onDidCreate((uri) => isTheProjects(uri) && consider(uri, NEW_FOLDER_DEPTH)),
    vscode.workspace.onDidOpenTextDocument(({ uri }) => consider(uri)),
    vscode.workspace.onDidChangeWorkspaceFolders(search),
  );
  vscode.workspace.textDocuments.forEach(({ uri }) => void consider(uri));
  void search();
  return listeners;
}

function isTheProjects(uri: vscode.Uri): boolean {
  return !NOT_THE_PROJECTS.test(vscode.workspace.asRelativePath(uri, false));
}

async function holdsInstructions(uri: vscode.Uri, depth: number): Promise<boolean> {
  if (uri.scheme !== "file") {
    return false;
  }
  if (INSTRUCTION_PATH.test(uri.path)) {
    return true;
  }
  for (const entry of depth ? await readdir(uri.fsPath, { withFileTypes: true }).catch(() => []) : []) {
    const below = entry.isDirectory() && !NOT_THE_PROJECTS.test(entry.name) ? depth - 1 : 0;
    if (await holdsInstructions(vscode.Uri.joinPath(uri, entry.name), below)) {
      return true;
    }
  }
  return false;
}
