// The entry point. The server computes everything; this client knows nothing of any agent's loader.

import * as vscode from "vscode";
import { registerAgentChoice } from "./agents";
import { onInstructionFile } from "./documents";
import { registerPreviewCommands } from "./preview/commands";
import { Previews } from "./preview/documents";
import { registerMarks } from "./preview/marks";
import { Server } from "./server";
import { registerStatus } from "./status";
import { registerTree } from "./tree";

let active: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (active = new Server(context));
  const previews = new Previews(server);
  context.subscriptions.push(
    server,
    previews,
    registerMarks(previews),
    registerPreviewCommands(previews),
    registerTree(server, previews),
    registerStatus(server),
    registerAgentChoice(server, context.globalState),
    vscode.commands.registerCommand("agentreads.restart", () => server.restart()),
    vscode.commands.registerCommand("agentreads.showLog", () => server.log.show()),
    onInstructionFile(() => void server.start()),
  );
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
