// When a file reaches each agent, or why it never does, as a read-only document that follows edits.

import * as path from "node:path";
import * as vscode from "vscode";
import { activeFile } from "./editors";
import { whyRequest } from "./protocol";
import type { Server } from "./server";

const SCHEME = "agentreads-why";

export function registerWhy(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const provideTextDocumentContent = async ({ query }: vscode.Uri) => {
    await server.start();
    const why = await server.ask(whyRequest, { uri: query, compact: true });
    return why?.text ?? `${server.whyNoAnswer()}\n`;
  };
  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent,
    }),
    server.onDidChange(() => {
      for (const { uri } of vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === SCHEME)) {
        changed.fire(uri);
      }
    }),
    vscode.commands.registerCommand("agentreads.why", show),
  );
}

async function show(given: unknown): Promise<void> {
  const file = given instanceof vscode.Uri ? given : activeFile()?.uri;
  if (!file) {
    void vscode.window.showInformationMessage("Open a file first.");
    return;
  }
  const title = `Why ${path.basename(file.fsPath)} loads or not`;
  const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${title}`, query: file.toString() });
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: true });
}
