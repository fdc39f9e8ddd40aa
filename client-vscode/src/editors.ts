// Small things that the views share.

import * as vscode from "vscode";
import type { Target } from "./protocol";

/** Of a preview's URI. */
export const SCHEME = "agentreads";

/** The document in the active editor, if it is a file on disk. */
export function activeFile(): vscode.TextDocument | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document?.uri.scheme === "file" ? document : undefined;
}

export function location(target: Target): vscode.Location {
  return new vscode.Location(vscode.Uri.parse(target.uri), new vscode.Position(target.line, 0));
}

/** Opens it where a file is already shown, and so never over the preview. */
export async function reveal(target: Target): Promise<void> {
  const { uri, range } = location(target);
  const files = vscode.window.visibleTextEditors.filter((editor) => editor.document.uri.scheme === "file");
  const editor = files.find(({ document }) => document.uri.toString() === uri.toString()) ?? files[0];
  const viewColumn = editor?.viewColumn ?? besidePreview();
  await vscode.commands.executeCommand("vscode.open", uri, { selection: range, viewColumn });
}

export function visiblePreview(): vscode.TextEditor | undefined {
  return vscode.window.visibleTextEditors.find(({ document }) => document.uri.scheme === SCHEME);
}

function besidePreview(): vscode.ViewColumn | undefined {
  const { One, Two } = vscode.ViewColumn;
  const taken = visiblePreview()?.viewColumn;
  return taken && (taken === One ? Two : One);
}

/** Code lenses, quick picks and the status bar would draw `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}

/** Never runs the task twice at once. Calls that come during a run share one more run after it. */
export function coalesced(task: () => Promise<void>): () => void {
  let runs = 0;
  const drain = async () => {
    try {
      await task();
    } finally {
      runs -= 1;
      if (runs) {
        void drain();
      }
    }
  };
  return () => {
    runs = Math.min(2, runs + 1);
    if (runs === 1) {
      void drain();
    }
  };
}
